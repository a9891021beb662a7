import type { Samples } from "../samples.js";

const document = {
  type: "doc",
  version: 1,
  content: [{ type: "paragraph", content: [{ type: "text", text: "Ordered." }] }],
};
const search = (jql: string): string =>
  `/rest/api/3/search/jql?${new URLSearchParams({ jql, fields: "*all", maxResults: "5" })}`;

export const samples: Samples = {
  reads: [
    { method: "GET", path: search("project = IT ORDER BY updated DESC") },
    { method: "GET", path: search('text ~ "laptop" OR status WAS "In Progress" ORDER BY priority') },
    {
      path: "/rest/api/2/search/jql",
      body: { jql: "labels is not EMPTY", fields: ["summary", "labels"], maxResults: 10 },
    },
    { method: "GET", path: "/rest/api/2/issue/IT-12?expand=changelog,renderedFields,transitions" },
    { method: "GET", path: "/rest/api/3/project/search?expand=lead" },
    { method: "GET", path: "/rest/api/3/user/search?query=sam" },
    { method: "GET", path: "/rest/agile/1.0/board/1/sprint?state=active,future" },
    { method: "GET", path: "/rest/agile/1.0/board/1/backlog?fields=summary&maxResults=10" },
  ],
  writes: [
    {
      id: "task",
      path: "/rest/api/2/issue",
      body: {
        fields: {
          project: { key: "IT" },
          issuetype: { name: "Task" },
          summary: "Order a laptop",
          description: "For *Jonas*",
          labels: ["hardware"],
          duedate: "2026-04-01",
        },
      },
    },
    { id: "comment", path: "/rest/api/3/issue/{{task.key}}/comment", body: { body: document } },
    { path: "/rest/api/3/issue/{{task.key}}/transitions", body: { transition: { id: "21" } } },
    {
      path: "/rest/api/3/issue/{{task.key}}/worklog",
      body: { timeSpent: "1h 30m", started: "2026-03-16T08:00:00.000+0000" },
    },
    {
      path: "/rest/api/3/issueLink",
      body: { type: { name: "Blocks" }, inwardIssue: { key: "{{task.key}}" }, outwardIssue: { key: "IT-12" } },
    },
    { path: "/rest/agile/1.0/sprint/12/issue", body: { issues: ["{{task.key}}"], rankBeforeIssue: "IT-12" } },
    {
      method: "PUT",
      path: "/rest/api/3/issue/IT-12",
      body: { fields: { priority: { name: "Lowest" } }, update: { labels: [{ add: "late" }] } },
    },
    {
      path: "/rest/agile/1.0/sprint",
      body: { name: "IT Sprint 14", originBoardId: 1, startDate: "2026-04-06T09:00:00.000Z" },
    },
    { path: "/rest/api/3/filter", body: { name: "Late", jql: "due < now()" } },
    { method: "DELETE", path: "/rest/api/3/issue/{{task.key}}/comment/{{comment.id}}" },
    { method: "DELETE", path: "/rest/api/3/issue/IT-20" },
  ],
  gap: { method: "GET", path: "/rest/api/3/dashboard" },
};
