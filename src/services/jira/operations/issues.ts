import { z } from "zod";
import { ApiError } from "../../kit/errors.js";
import { jsonReply } from "../../kit/replies.js";
import { parameter } from "../../kit/rest/operation.js";
import { envelopeOf, fail } from "../errors.js";
import { anyJson, editShape } from "../fields/apply.js";
import { setAssignee } from "../fields/editors.js";
import { selectFields } from "../fields/list.js";
import { findIssues, NO_SUCH_ISSUE, requireIssue, requireWork } from "../issues/find.js";
import { renderIssue, renderIssues, renderTransitions } from "../issues/render.js";
import { saveIssue } from "../issues/save.js";
import { createIssue, deleteIssue, editIssue, transitionIssue } from "../issues/write.js";
import type { Shown } from "../render.js";
import type { Session } from "../session.js";
import type { Issue } from "../tables.js";
import { byId } from "../vocabulary.js";
import { idText, platform, READ, words } from "./operation.js";
import { checkProperty } from "./properties.js";

const MOST_CREATED = 50;
const MOST_FETCHED = 100;

const update = z.object({
  ...editShape,
  transition: anyJson.optional(),
  properties: z
    .array(z.object({ key: z.string(), value: anyJson }))
    .max(100)
    .nullish(),
});
type Update = z.output<typeof update>;

const propertiesIn = ({ properties }: Update): Issue["properties"] =>
  Object.fromEntries((properties ?? []).map(({ key, value }) => [key, checkProperty(key, value)]));

async function create(session: Session, body: Update): Promise<Shown> {
  const issue = await createIssue(session, body, propertiesIn(body));
  const made = { id: issue.id, key: issue.key, self: `${session.api}/issue/${issue.id}` };
  if (!body.transition) return made;
  await transitionIssue(session, await requireIssue(session, issue.key), body.transition, {});
  return { ...made, transition: { status: 200, errorCollection: { errorMessages: [], errors: {} } } };
}

export const issueOperations = [
  platform({
    name: "issues.createIssue",
    route: "POST /issue",
    body: update,
    ignores: ["updateHistory"],
    status: 201,
    run: ({ body }, session) => create(session, body),
  }),
  platform({
    name: "issues.createIssues",
    route: "POST /issue/bulk",
    body: z.object({ issueUpdates: z.array(update) }),
    async run({ body: { issueUpdates } }, session) {
      if (issueUpdates.length > MOST_CREATED) fail(400, `You can create up to ${MOST_CREATED} issues in one request.`);
      const [issues, errors]: [Shown[], Shown[]] = [[], []];
      for (const [failedElementNumber, one] of issueUpdates.entries()) {
        try {
          issues.push(await session.context.atomically(() => create(session, one)));
        } catch (error) {
          if (!(error instanceof ApiError) || error.gap) throw error;
          errors.push({ status: error.status, elementErrors: envelopeOf(error), failedElementNumber });
        }
      }
      return jsonReply({ issues, errors }, issues.length > 0 ? 201 : 400);
    },
  }),
  platform({
    name: "issues.getIssue",
    route: "GET /issue/{issueIdOrKey}",
    query: { fields: parameter.commaList, expand: parameter.commaList, properties: parameter.commaList },
    ignores: ["fieldsByKeys", "updateHistory", "failFast"],
    async run({ params, query }, session) {
      const issue = await requireIssue(session, params.issueIdOrKey);
      return renderIssue(session, issue, { ...query, fields: selectFields(session, query.fields, "*all") });
    },
  }),
  platform({
    name: "issues.bulkFetchIssues",
    route: "POST /issue/bulkfetch",
    scopes: READ,
    body: z.object({ issueIdsOrKeys: z.array(idText), fields: words, expand: words, properties: words }),
    ignores: ["fieldsByKeys"],
    async run({ body }, session) {
      const asked = body.issueIdsOrKeys;
      if (asked.length === 0 || asked.length > MOST_FETCHED)
        fail(400, `Give from 1 to ${MOST_FETCHED} issue IDs or keys.`);
      const found = await findIssues(session, asked);
      const issues = [...new Set(found)].filter((issue) => issue !== undefined).sort(byId);
      return {
        issues: await renderIssues(session, issues, {
          ...body,
          fields: selectFields(session, body.fields, "*navigable"),
        }),
        issueErrors: asked.flatMap((id, index) => (found[index] ? [] : { id, errorMessage: NO_SUCH_ISSUE })),
      };
    },
  }),
  platform({
    name: "issues.editIssue",
    route: "PUT /issue/{issueIdOrKey}",
    query: { returnIssue: parameter.flag, expand: parameter.commaList },
    body: update,
    ignores: ["notifyUsers"],
    async run({ params, query, body }, session) {
      const issue = await requireIssue(session, params.issueIdOrKey);
      if (!body.fields && !body.update && !body.properties) fail(400, "one of 'fields' or 'update' required");
      await editIssue(session, issue, body, propertiesIn(body));
      if (!query.returnIssue) return undefined;
      const showing = { fields: selectFields(session, [], "*all"), expand: query.expand };
      return renderIssue(session, await requireIssue(session, issue.key), showing);
    },
  }),
  platform({
    name: "issues.deleteIssue",
    route: "DELETE /issue/{issueIdOrKey}",
    query: { deleteSubtasks: parameter.flag },
    run: async ({ params, query }, session) =>
      deleteIssue(session, await requireIssue(session, params.issueIdOrKey), query.deleteSubtasks ?? false),
  }),
  platform({
    name: "issues.assignIssue",
    route: "PUT /issue/{issueIdOrKey}/assignee",
    // The body is a whole user, of which Jira reads the account id.
    body: z.record(z.string(), anyJson),
    async run({ params, body }, session) {
      const before = requireWork(session, await requireIssue(session, params.issueIdOrKey), "assign issues");
      const { accountId = null } = body;
      if (accountId === null && (body.name ?? body.emailAddress)) {
        fail(400, "'accountId' must be the only user identifying query parameter in GDPR strict mode.");
      }
      const issue = { ...before };
      await setAssignee({ accountId }, issue, session);
      await saveIssue(session, before, issue);
    },
  }),
  platform({
    name: "issues.getTransitions",
    route: "GET /issue/{issueIdOrKey}/transitions",
    query: { expand: parameter.commaList, transitionId: parameter.text },
    ignores: ["skipRemoteOnlyCondition", "sortByOpsBarAndStatus"],
    async run({ params, query }, session) {
      const issue = await requireIssue(session, params.issueIdOrKey);
      const all = await renderTransitions(session, issue, query.expand.includes("transitions.fields"));
      return {
        expand: "transitions",
        transitions: all.filter(({ id }) => !query.transitionId || id === query.transitionId),
      };
    },
  }),
  platform({
    name: "issues.doTransition",
    route: "POST /issue/{issueIdOrKey}/transitions",
    body: update.omit({ properties: true }),
    run: async ({ params, body }, session) =>
      transitionIssue(session, await requireIssue(session, params.issueIdOrKey), body.transition, body),
  }),
];
