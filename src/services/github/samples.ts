import type { Samples } from "../samples.js";

const API = "/repos/puffinway/api";
const read = (path: string): Samples["reads"][number] => ({ method: "GET", path });

export const samples: Samples = {
  reads: [
    ...[
      "/issues?state=all",
      "/pulls?state=all",
      "/branches",
      "/commits",
      "/labels",
      "/releases",
      "/git/trees/main?recursive=1",
    ].map((path) => read(API + path)),
    {
      path: "/graphql",
      body: {
        query:
          '{ repository(owner: "puffinway", name: "api") { issues(last: 5) { nodes { title labels(first: 5) { nodes { name } } } } } }',
      },
    },
    read("/search/issues?q=org:puffinway+is:open+time"),
    read("/puffinway/api.git/info/refs?service=git-upload-pack"),
  ],
  writes: [
    {
      id: "issue",
      path: `${API}/issues`,
      body: { title: "Sample", body: "For @sam-whitlock", labels: ["bug"], assignees: ["pip"] },
    },
    { id: "comment", path: `${API}/issues/{{issue.number}}/comments`, body: { body: "A comment" } },
    {
      id: "tree",
      path: `${API}/git/trees`,
      body: { base_tree: "main", tree: [{ path: "docs/sample.md", mode: "100644", content: "Sample\n" }] },
    },
    {
      id: "file",
      method: "PUT",
      path: "/repos/puffinway/handbook/contents/sample.md",
      body: { message: "Add a sample", content: "U2FtcGxlCg==" },
    },
    { path: "/repos/puffinway/handbook/git/refs", body: { ref: "refs/heads/sample", sha: "{{file.commit.sha}}" } },
    {
      method: "PUT",
      path: "/repos/puffinway/handbook/contents/sample.md",
      body: { message: "Edit it", content: "RWRpdGVkCg==", sha: "{{file.content.sha}}", branch: "sample" },
    },
    {
      id: "pull",
      path: "/repos/puffinway/handbook/pulls",
      body: { title: "Edit the sample", head: "sample", base: "main" },
    },
    { method: "PUT", path: "/repos/puffinway/handbook/pulls/{{pull.number}}/merge", body: { merge_method: "squash" } },
    { method: "PATCH", path: `${API}/labels/bug`, body: { description: "Changed" } },
    { method: "DELETE", path: `${API}/issues/comments/{{comment.id}}` },
  ],
  gap: read("/gists"),
};
