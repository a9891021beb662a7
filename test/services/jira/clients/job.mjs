import { createAgileClient, createCloudClient } from "jira.js";

const config = {
  host: "https://puffinway.atlassian.net",
  auth: { type: "basic", email: "pip@puffinway.example", apiToken: "ATATT-any" },
  onSchemaMismatch: "throw",
};
const [jira, agile] = [createCloudClient(config), createAgileClient(config)];

const found = await jira.issueSearch.searchAndReconsileIssuesUsingJql({
  jql: 'summary ~ "fridge"',
  fields: ["summary"],
});
const create = (type, summary, more) =>
  jira.issues.createIssue({ fields: { project: { key: "IT" }, issuetype: { name: type }, summary, ...more } });
const epic = await create("Epic", "New phones");
const { key } = await create("Story", "Choose a model", {
  parent: { key: epic.key },
  description: "Under *300* pounds",
});
const [board] = (await agile.board.getAllBoards({ projectKeyOrId: "IT" })).values;
const [sprint] = (await agile.board.getAllSprints({ boardId: board.id, state: "active" })).values;
await agile.sprint.moveIssuesToSprintAndRank({ sprintId: sprint.id, issues: [key] });
const { transitions } = await jira.issues.getTransitions({ issueIdOrKey: key });
await jira.issues.doTransition({
  issueIdOrKey: key,
  transition: { id: transitions.find(({ name }) => name === "In Progress").id },
});
await jira.issueComments.addComment({ issueIdOrKey: key, body: "Started" });
const [file] = await jira.issueAttachments.addAttachment({
  issueIdOrKey: key,
  attachments: { filename: "models.txt", content: "A or B" },
});
const content = Buffer.from(await jira.issueAttachments.getAttachmentContent({ id: file.id })).toString();
console.log(JSON.stringify([found.issues[0].key, content]));
