// Epics, rank and estimates.
import { z } from "zod";
import { notImplemented } from "../../kit/errors.js";
import { parameter } from "../../kit/rest/operation.js";
import { requireBoard } from "../agile/boards.js";
import { agileShowing, moveIssues, moving, renderEpic } from "../agile/issues.js";
import { fail } from "../errors.js";
import { setParent } from "../fields/editors.js";
import { findIssue, requireIssue } from "../issues/find.js";
import { renderIssue } from "../issues/render.js";
import { editIssue } from "../issues/write.js";
import { levelOf, type Session } from "../session.js";
import type { Issue } from "../tables.js";
import { STORY_POINTS } from "../vocabulary.js";
import { agile, idText } from "./operation.js";

const ignores = ["rankCustomFieldId"];

export async function requireEpic(session: Session, idOrKey: string): Promise<Issue> {
  const issue = await findIssue(session, idOrKey);
  return issue && levelOf(session, issue.type) > 0
    ? issue
    : fail(
        404,
        "The requested epic cannot be viewed because it either does not exist or you do not have permission to view it.",
      );
}

const setEpic = (session: Session, issues: string[], epic: string | null): Promise<void> =>
  moveIssues(session, { issues }, async (issue) => {
    if (levelOf(session, issue.type) !== 0) fail(400, `The issue ${issue.key} cannot be moved to or from an epic.`);
    await setParent("issues", epic, issue, session);
  });

async function estimated(session: Session, idOrKey: string, boardId: string | undefined): Promise<Issue> {
  await requireBoard(session, boardId ?? fail(400, "The query parameter 'boardId' is required."));
  return requireIssue(session, idOrKey);
}

export const epicOperations = [
  agile({
    name: "agile.epic.getEpic",
    route: "GET /epic/{epicIdOrKey}",
    run: async ({ params }, session) => renderEpic(session, await requireEpic(session, params.epicIdOrKey)),
  }),
  agile({
    name: "agile.epic.partiallyUpdateEpic",
    route: "POST /epic/{epicIdOrKey}",
    body: z.object({ summary: z.string().nullish(), name: z.string().nullish() }),
    differences: "An epic's name is its summary",
    async run({ params, body }, session) {
      const epic = await requireEpic(session, params.epicIdOrKey);
      if (body.name && body.summary && body.name !== body.summary)
        throw notImplemented("an epic's name other than its summary");
      await editIssue(session, epic, { fields: { summary: body.summary ?? body.name ?? epic.summary } }, {});
      return renderEpic(session, await requireEpic(session, epic.key));
    },
  }),
  agile({
    name: "agile.epic.moveIssuesToEpic",
    route: "POST /epic/{epicIdOrKey}/issue",
    body: moving.pick({ issues: true }),
    run: async ({ params, body }, session) =>
      setEpic(session, body.issues, (await requireEpic(session, params.epicIdOrKey)).key),
  }),
  agile({
    name: "agile.epic.removeIssuesFromEpic",
    route: "POST /epic/none/issue",
    body: moving.pick({ issues: true }),
    run: ({ body }, session) => setEpic(session, body.issues, null),
  }),
  agile({
    name: "agile.epic.rankEpics",
    route: "PUT /epic/{epicIdOrKey}/rank",
    body: z.object({ rankBeforeEpic: idText.nullish(), rankAfterEpic: idText.nullish() }),
    ignores,
    async run({ params, body: { rankBeforeEpic, rankAfterEpic } }, session) {
      await requireEpic(
        session,
        rankBeforeEpic ?? rankAfterEpic ?? fail(400, "One of rankBeforeEpic and rankAfterEpic is required."),
      );
      const { key } = await requireEpic(session, params.epicIdOrKey);
      await moveIssues(session, { issues: [key], rankBeforeIssue: rankBeforeEpic, rankAfterIssue: rankAfterEpic });
    },
  }),
  agile({
    name: "agile.issue.rankIssues",
    route: "PUT /issue/rank",
    body: moving,
    ignores,
    differences: "Ranks all or none, so it never answers 207",
    async run({ body }, session) {
      if (!body.rankBeforeIssue && !body.rankAfterIssue)
        fail(400, "One of rankBeforeIssue and rankAfterIssue is required.");
      await moveIssues(session, body);
    },
  }),
  agile({
    name: "agile.issue.getIssue",
    route: "GET /issue/{issueIdOrKey}",
    query: { fields: parameter.commaList, expand: parameter.commaList },
    ignores: ["updateHistory"],
    run: async ({ params, query }, session) =>
      renderIssue(session, await requireIssue(session, params.issueIdOrKey), agileShowing(session, query)),
  }),
  agile({
    name: "agile.issue.getIssueEstimationForBoard",
    route: "GET /issue/{issueIdOrKey}/estimation",
    query: { boardId: parameter.text },
    async run({ params, query }, session) {
      const { story_points } = await estimated(session, params.issueIdOrKey, query.boardId);
      return { fieldId: STORY_POINTS, value: story_points ?? undefined };
    },
  }),
  agile({
    name: "agile.issue.estimateIssueForBoard",
    route: "PUT /issue/{issueIdOrKey}/estimation",
    query: { boardId: parameter.text },
    body: z.object({ value: idText.nullish() }),
    async run({ params, query, body }, session) {
      const issue = await estimated(session, params.issueIdOrKey, query.boardId);
      const value = body.value ? Number(body.value) : null;
      if (value !== null && !Number.isFinite(value)) fail(400, "The estimate must be a number.");
      await editIssue(session, issue, { fields: { [STORY_POINTS]: value } }, {});
      return { fieldId: STORY_POINTS, value: value ?? undefined };
    },
  }),
];
