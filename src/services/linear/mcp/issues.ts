import { z } from "zod";
import type { Row } from "../../../store/tables.js";
import { UUID } from "../../../uuid.js";
import { VendorError } from "../../kit/errors.js";
import {
  type Api,
  clearable,
  type Fields,
  getOf,
  hasId,
  holds,
  isSince,
  type Kind,
  listOf,
  paging,
  saveOf,
  since,
  text,
  tool,
} from "./api.js";

const ISSUE: Kind = {
  ...{ one: "issue", many: "issues", type: "Issue", table: "issues" },
  fields: `id identifier title description priority priorityLabel estimate dueDate url gitBranchName: branchName createdAt updatedAt
    archivedAt completedAt status: state { id name } team { id name } assignee { id name } delegate { id name } project { id name }
    cycle { number } parent { identifier } labels(first: 20) { nodes { name } }`,
};
const COMMENT: Kind = {
  one: "comment",
  many: "comments",
  type: "Comment",
  table: "comments",
  fields: "id body createdAt updatedAt parentId author: user { id name }",
};
const LABEL: Kind = {
  one: "issueLabel",
  many: "issueLabels",
  type: "IssueLabel",
  table: "issue_labels",
  fields: "id name color description team { id name }",
};
const STATUS: Kind = {
  one: "workflowState",
  many: "workflowStates",
  type: "WorkflowState",
  table: "workflow_states",
  fields: "id name type",
};
const RELATIONS = `relations { nodes { type relatedIssue { identifier title } } } inverseRelations { nodes { type issue { identifier title } } }`;

const keys = z.array(z.string()).max(50).optional();
const priority = z.int().min(0).max(4).optional().describe("0 none, 1 urgent, 2 high, 3 medium, 4 low");

const inTeam =
  (id: unknown) =>
  (row: Row): boolean =>
    row.teamId === id || row.teamId === null;
const named = (key: string): Fields => (UUID.test(key) ? { id: { eq: key } } : { name: { eqIgnoreCase: key } });

async function inOrder<Item, Result>(
  items: readonly Item[] | undefined,
  each: (item: Item) => Promise<Result>,
): Promise<Result[] | undefined> {
  if (!items) return undefined;
  const results: Result[] = [];
  for (const item of items) results.push(await each(item));
  return results;
}

const attach = (api: Api, input: Fields): Promise<Fields> =>
  saveOf(
    api,
    { one: "attachment", many: "attachments", type: "Attachment", table: "attachments", fields: "id title url" },
    undefined,
    input,
  );

const relate = (api: Api, type: string, issueId: unknown, relatedIssueId: unknown): Promise<Fields> =>
  api.ask("mutation($input: IssueRelationCreateInput!) { issueRelationCreate(input: $input) { success } }", {
    input: { type, issueId, relatedIssueId },
  });

export const issueTools = {
  list_issues: tool({
    description: 'Lists issues. Names stand for ids, and "me" for you.',
    operation: "issues",
    input: {
      ...{
        query: text.describe("In the title or description"),
        team: text,
        state: text,
        assignee: clearable,
        delegate: text,
      },
      ...{
        label: text,
        project: text,
        cycle: text,
        parentId: text,
        priority,
        includeArchived: z.boolean().optional(),
        ...since,
        ...paging,
      },
    },
    async run({ query, state, label, cycle, includeArchived, ...given }, api) {
      const filter = {
        ...isSince(given),
        or: query ? [{ title: holds(query) }, { description: holds(query) }] : undefined,
        team: hasId(await api.idOf("teams", given.team)),
        state: state && { or: [named(state), { type: { eq: state } }] },
        assignee: hasId(await api.idOf("users", given.assignee)),
        delegate: hasId(await api.idOf("users", given.delegate)),
        labels: label && { some: named(label) },
        project: hasId(await api.idOf("projects", given.project)),
        parent: hasId(await api.idOf("issues", given.parentId)),
        cycle: cycle && (/^\d+$/.test(cycle) ? { number: { eq: Number(cycle) } } : named(cycle)),
        priority: given.priority === undefined ? undefined : { eq: given.priority },
      };
      return listOf(api, ISSUE, given, filter, includeArchived);
    },
  }),

  get_issue: tool({
    description: "Reads an issue, with its attachments.",
    operation: "issue",
    input: { id: z.string().describe("Such as ENG-12"), includeRelations: z.boolean().optional() },
    run: ({ id, includeRelations }, api) =>
      getOf(api, ISSUE, id, `attachments { nodes { id title url } } ${includeRelations ? RELATIONS : ""}`),
  }),

  save_issue: tool({
    description:
      "Updates the issue that id names, or else creates one, which needs title and team. Null clears a field.",
    operation: "issueCreate",
    input: {
      ...{
        id: text,
        title: text,
        team: text,
        description: text,
        state: text,
        assignee: clearable,
        delegate: clearable,
        priority,
      },
      ...{
        labels: keys,
        project: clearable,
        milestone: clearable,
        cycle: clearable,
        parentId: clearable,
        dueDate: clearable,
      },
      ...{ estimate: z.int().nullish(), template: text, blocks: keys, blockedBy: keys, relatedTo: keys },
      links: z
        .array(z.object({ url: z.string(), title: z.string() }))
        .max(50)
        .optional(),
    },
    async run({ title, description, dueDate, estimate, parentId, ...given }, api) {
      const present = given.id === undefined ? undefined : await api.find("issues", given.id);
      const teamId = await api.idOf("teams", given.team);
      if (!present && teamId === undefined) throw new VendorError("invalid_input", "A new issue needs a team.");
      const ofTeam = inTeam(teamId ?? present!.teamId);
      const projectId = await api.idOf("projects", given.project);
      const issue = await saveOf(api, ISSUE, present?.id as string | undefined, {
        ...{ title, description, dueDate, estimate, parentId, teamId, projectId, priority: given.priority },
        stateId: await api.idOf("workflow_states", given.state, ofTeam),
        assigneeId: await api.idOf("users", given.assignee),
        delegateId: await api.idOf("users", given.delegate),
        cycleId: await api.idOf("cycles", given.cycle, ofTeam),
        projectMilestoneId: await api.idOf(
          "project_milestones",
          given.milestone,
          (row) => row.projectId === (projectId ?? present?.projectId),
        ),
        templateId: await api.idOf("templates", given.template, ofTeam),
        labelIds: await inOrder(given.labels, (label) => api.idOf("issue_labels", label, ofTeam)),
      });
      await inOrder(given.links, (link) => attach(api, { ...link, issueId: issue.id }));
      await inOrder(given.blocks, (other) => relate(api, "blocks", issue.id, other));
      await inOrder(given.blockedBy, (other) => relate(api, "blocks", other, issue.id));
      await inOrder(given.relatedTo, (other) => relate(api, "related", issue.id, other));
      return issue;
    },
  }),

  list_comments: tool({
    description: "Lists an issue's comments.",
    operation: "comments",
    input: { issueId: z.string(), ...paging },
    run: async ({ issueId, ...page }, api) =>
      listOf(api, COMMENT, page, { issue: hasId(await api.idOf("issues", issueId)) }),
  }),

  save_comment: tool({
    description: "Edits the comment that id names, or else comments on an issue. With parentId it is a reply.",
    operation: "commentCreate",
    input: { id: text, issueId: text, body: z.string(), parentId: text },
    async run({ id, body, parentId, issueId }, api) {
      if (id !== undefined) return saveOf(api, COMMENT, id, { body });
      const ofParent =
        issueId === undefined && parentId !== undefined ? (await api.find("comments", parentId)).issueId : undefined;
      return saveOf(api, COMMENT, undefined, { body, parentId, issueId: issueId ?? ofParent });
    },
  }),

  delete_comment: tool({
    description: "Deletes a comment.",
    operation: "commentDelete",
    input: { id: z.string() },
    run: ({ id }, api) => api.ask("mutation($id: String!) { commentDelete(id: $id) { success } }", { id }),
  }),

  list_issue_statuses: tool({
    description: "Lists a team's statuses.",
    operation: "workflowStates",
    input: { team: z.string() },
    run: async ({ team }, api) =>
      (await listOf(api, STATUS, { limit: 250 }, { team: hasId(await api.idOf("teams", team)) })).workflowStates,
  }),

  get_issue_status: tool({
    description: "Reads a team's status, by its id or name.",
    operation: "workflowState",
    input: { id: text, name: text, team: z.string() },
    run: async ({ id, name, team }, api) =>
      getOf(api, STATUS, id ?? name ?? "", "", inTeam(await api.idOf("teams", team))),
  }),

  list_issue_labels: tool({
    description: "Lists the labels of the workspace, and of a team or all teams.",
    operation: "issueLabels",
    input: { name: text, team: text, ...paging },
    async run({ name, team, ...page }, api) {
      const teamId = await api.idOf("teams", team);
      return listOf(api, LABEL, page, {
        name: holds(name),
        or: teamId && [{ team: hasId(teamId) }, { team: hasId(null) }],
      });
    },
  }),

  create_issue_label: tool({
    description: "Makes a label, for a team or the whole workspace.",
    operation: "issueLabelCreate",
    input: {
      name: z.string(),
      description: text,
      color: text,
      teamId: text,
      parent: text,
      isGroup: z.boolean().optional(),
    },
    run: async ({ teamId, parent, ...values }, api) =>
      saveOf(api, LABEL, undefined, {
        ...values,
        teamId: await api.idOf("teams", teamId),
        parentId: await api.idOf("issue_labels", parent),
      }),
  }),

  prepare_attachment_upload: tool({
    description: "Gives a URL to PUT a file to within a minute, with the headers to send.",
    operation: "fileUpload",
    input: { issue: text, filename: z.string(), contentType: z.string(), size: z.int() },
    async run({ issue, ...file }, api) {
      await api.idOf("issues", issue);
      const { uploadFile } = await api.ask<{
        uploadFile: { uploadUrl: string; assetUrl: string; headers: { key: string; value: string }[] };
      }>(
        `mutation($filename: String!, $contentType: String!, $size: Int!) {
          fileUpload(filename: $filename, contentType: $contentType, size: $size) { uploadFile { uploadUrl assetUrl headers { key value } } } }`,
        file,
      );
      const headers = {
        "content-type": file.contentType,
        ...Object.fromEntries(uploadFile.headers.map(({ key, value }) => [key, value])),
      };
      return { assetUrl: uploadFile.assetUrl, uploadRequest: { url: uploadFile.uploadUrl, method: "PUT", headers } };
    },
  }),

  create_attachment_from_upload: tool({
    description: "Attaches an uploaded file to an issue.",
    operation: "attachmentCreate",
    input: { issue: z.string(), assetUrl: z.string(), title: text, subtitle: text },
    run: ({ issue, assetUrl, title = assetUrl, subtitle }, api) =>
      attach(api, { issueId: issue, url: assetUrl, title, subtitle }),
  }),
};
