"""Takes an issue to a merged pull request and a release, with PyGithub."""

import io
import json
import os

from github import Auth, Github, GithubException

github = Github(
    auth=Auth.Token(os.environ["GITHUB_TOKEN"]), per_page=4, seconds_between_requests=0, seconds_between_writes=0
)
repo = github.get_organization("puffinway").get_repo("api")

listed = repo.get_issues(state="all")
assert listed.totalCount == len(list(listed))
count = listed.totalCount
issue = github.search_issues("repo:puffinway/api is:issue passengers")[0]
repo.create_git_ref("refs/heads/fix/cap", repo.get_branch("main").commit.sha)
file = repo.get_contents("src/limits.js")
repo.update_file(file.path, "Raise the cap", file.decoded_content.replace(b"= 9", b"= 24"), file.sha, branch="fix/cap")
pull = repo.create_pull(title="Cap", head="fix/cap", base="main", body=f"Fixes #{issue.number}", draft=True)
pull.mark_ready_for_review()
try:
    pull.create_review(event="APPROVE")
except GithubException as error:
    refused = error.status
additions = pull.get_files()[0].additions
pull.merge(merge_method="squash", delete_branch=True)
notes = "Größe".encode()
repo.create_git_release("v4", "Four", "").upload_asset_from_memory(
    io.BytesIO(notes), len(notes), "notes.txt", "text/plain"
)
issue.update()
assets = [asset.size for asset in repo.get_latest_release().get_assets()]

print(json.dumps({"listed": count, "refused": refused, "additions": additions, "state": issue.state, "assets": assets}))
