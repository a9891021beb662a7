// Takes an issue to a merged pull request and a release, with Octokit.
import { Octokit } from "@octokit/rest";

const quiet = { debug() {}, info() {}, warn() {}, error() {} };
const octokit = new Octokit({ auth: process.env.GITHUB_TOKEN, log: quiet });
const { git, issues, pulls, repos, search } = octokit.rest;
const api = { owner: "puffinway", repo: "api" };

const all = await octokit.paginate(issues.listForRepo, { ...api, state: "all", per_page: 4 });
const [issue] = (await search.issuesAndPullRequests({ q: "repo:puffinway/api is:issue passengers" })).data.items;
const { object } = (await git.getRef({ ...api, ref: "heads/main" })).data;
await git.createRef({ ...api, ref: "refs/heads/fix/cap", sha: object.sha });
const file = (await repos.getContent({ ...api, path: "src/limits.js" })).data;
const content = btoa(atob(file.content).replace("= 9", "= 24"));
await repos.createOrUpdateFileContents({
  ...api,
  path: file.path,
  sha: file.sha,
  branch: "fix/cap",
  message: "Raise the cap",
  content,
});
const pull = (
  await pulls.create({ ...api, title: "Cap", head: "fix/cap", base: "main", body: `Fixes #${issue.number}` })
).data;
const pull_number = pull.number;
const refused = await pulls.createReview({ ...api, pull_number, event: "APPROVE" }).catch(({ status }) => status);
const [{ additions }] = (await pulls.listFiles({ ...api, pull_number })).data;
await pulls.merge({ ...api, pull_number, merge_method: "squash" });
const release = (await repos.createRelease({ ...api, tag_name: "v4" })).data;
await repos.uploadReleaseAsset({ ...api, release_id: release.id, name: "notes.txt", data: "Größe" });
const { node } = await octokit.graphql("query($id: ID!) { node(id: $id) { ... on Issue { state } } }", {
  id: issue.node_id,
});
const assets = (await repos.getLatestRelease(api)).data.assets.map(({ size }) => size);

console.log(JSON.stringify({ listed: all.length, refused, additions, state: node.state.toLowerCase(), assets }));
