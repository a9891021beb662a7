// Issues as the agile API shows and moves them.
import { z } from "zod";
import { fail } from "../errors.js";
import { selectFields } from "../fields/list.js";
import { findIssues, NO_SUCH_ISSUE, requireIssue, requireWork } from "../issues/find.js";
import { ranksBeside } from "../issues/ranking.js";
import { sprintsOf } from "../issues/render-fields.js";
import type { Showing } from "../issues/render.js";
import { saveIssue } from "../issues/save.js";
import { renderSprint, type Shown } from "../render.js";
import { categoryOf, levelOf, type Session } from "../session.js";
import type { Issue } from "../tables.js";
import { SPRINT } from "../vocabulary.js";

const MOST_MOVED = 50;
const named = z.union([z.string(), z.number()]).transform(String);

export const moving = z.object({
  issues: z.array(named),
  rankBeforeIssue: named.nullish(),
  rankAfterIssue: named.nullish(),
});

export function renderEpic(
  session: Session,
  { id, key, summary, status }: Pick<Issue, "id" | "key" | "summary" | "status">,
): Shown {
  const self = `${session.base}/rest/agile/1.0/epic/${id}`;
  return {
    id: Number(id),
    key,
    self,
    name: summary,
    summary,
    color: { key: "color_1" },
    done: categoryOf(session, status) === "done",
  };
}

/** With `sprint`, `closedSprints`, `epic` and `flagged` among the fields. */
export function agileShowing(
  session: Session,
  asked: { fields: readonly string[]; expand: readonly string[] },
): Showing {
  const wants = (name: string): boolean =>
    asked.fields.length === 0 || asked.fields.some((one) => one === name || one.startsWith("*"));
  const needed = [...(wants("sprint") || wants("closedSprints") ? [SPRINT] : []), ...(wants("epic") ? ["parent"] : [])];
  return {
    fields: selectFields(session, asked.fields.length > 0 ? [...asked.fields, ...needed] : [], "*all"),
    expand: asked.expand,
    more(issue, related) {
      const sprints = sprintsOf(issue, session, related).map((sprint) => renderSprint(session, sprint));
      const epic = levelOf(session, issue.type) === 0 ? related.brief(issue.parent_key) : undefined;
      const all = {
        sprint: sprints.find(({ state }) => state !== "closed") ?? null,
        closedSprints: sprints.filter(({ state }) => state === "closed"),
        epic: epic ? renderEpic(session, epic) : null,
        flagged: Object.hasOwn(issue.custom_fields, "Flagged"),
      };
      return Object.fromEntries(Object.entries(all).filter(([name]) => wants(name)));
    },
  };
}

/** Changes each of the issues, and ranks them if the request says where. */
export async function moveIssues(
  session: Session,
  body: z.output<typeof moving>,
  change?: (issue: Issue) => Promise<void>,
): Promise<void> {
  if (body.issues.length === 0 || body.issues.length > MOST_MOVED) fail(400, `Give from 1 to ${MOST_MOVED} issues.`);
  const found = new Set(await findIssues(session, body.issues));
  const issues = [...found].map((issue) =>
    requireWork(session, issue ?? fail(400, NO_SUCH_ISSUE, "not_found"), "schedule issues"),
  );
  const { rankBeforeIssue: before, rankAfterIssue: after } = body;
  if (before && after) fail(400, "Only one of rankBeforeIssue and rankAfterIssue may be given.");
  const anchor = before || after;
  const ranks = anchor
    ? await ranksBeside(session, issues, before ? "before" : "after", await requireIssue(session, anchor))
    : [];
  for (const [index, issue] of issues.entries()) {
    const moved = { ...issue, rank: ranks[index] ?? issue.rank };
    await change?.(moved);
    await saveIssue(session, issue, moved);
  }
}
