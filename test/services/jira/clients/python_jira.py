import io
import json

from jira import JIRA

jira = JIRA("https://puffinway.atlassian.net", basic_auth=("pip@puffinway.example", "ATATT-any"))
found = jira.search_issues('summary ~ "fridge"')
epic = jira.create_issue(project="IT", issuetype="Epic", summary="New phones")
story = jira.create_issue(project="IT", issuetype={"name": "Story"}, summary="Choose", parent={"key": epic.key})
story.update(summary="Choose a model", description="Under *300* pounds")
jira.assign_issue(story, "Noor Haddad")
jira.add_watcher(story, "Noor Haddad")
jira.add_worklog(story, timeSpent="1h")
jira.create_issue_link("blocks", story.key, "IT-5")
board = jira.boards(projectKeyOrID="IT")[0]
jira.add_issues_to_sprint(jira.sprints(board.id, state="active")[0].id, [story.key])
jira.transition_issue(story, "In Progress")
jira.add_comment(story, "Started")
attachment = jira.add_attachment(story, io.BytesIO(b"A or B"), "models.txt")
assert len(jira.search_issues("project = IT", maxResults=False)) == 34
print(json.dumps([found[0].key, attachment.get().decode()]))
