// Creating, editing, moving through the workflow and deleting.
import { sql } from "kysely";
import type { Json } from "../../../store/tables.js";
import { isObject } from "../../kit/bodies.js";
import { isAmong } from "../../kit/lists.js";
import { fail, failField } from "../errors.js";
import { applyEdit, type Addition, type Edit } from "../fields/apply.js";
import { customValue, defaultAssignee, readType } from "../fields/editors.js";
import { fieldsOf, type Field } from "../fields/list.js";
import { createScreen, editScreen, transitionScreen } from "../fields/screens.js";
import { propertyOf } from "../fields/values.js";
import { isOneOf, may } from "../permissions.js";
import { categoryOf, findProject, levelOf, nextId, projectOf, type Session } from "../session.js";
import type { Issue, Project, Transition } from "../tables.js";
import { defaultPriority, ISSUE_KEY, SPRINT, STORY_POINTS } from "../vocabulary.js";
import { addComment } from "./comments.js";
import { childrenOf, requireIssue, requireWork } from "./find.js";
import { addLink, linkedIssue } from "./links.js";
import { ranksOrFail } from "./ranking.js";
import { autowatch, saveIssue } from "./save.js";
import { addWorklog } from "./worklogs.js";

const COLUMN_OF: Readonly<Record<string, keyof Issue>> = {
  ...{ assignee: "assignee_id", reporter: "reporter_id", parent: "parent_key", duedate: "due_date" },
  ...{ fixVersions: "fix_versions", versions: "affects_versions", timetracking: "original_estimate_seconds" },
  ...{ issuetype: "type", [STORY_POINTS]: "story_points", [SPRINT]: "sprint_id" },
};

function isEmpty(issue: Issue, field: Field): boolean {
  const value = field.custom
    ? customValue(issue, field.custom)
    : issue[COLUMN_OF[field.id] ?? (field.id as keyof Issue)];
  return Array.isArray(value) ? value.length === 0 : (value ?? "") === "";
}

async function addAll(session: Session, { key }: Issue, additions: readonly Addition[]): Promise<void> {
  for (const { field, value } of additions) {
    const issue = await requireIssue(session, key);
    if (field === "comment") await addComment(session, issue, value);
    else if (field === "worklog") await addWorklog(session, issue, value);
    else if (!isObject(value)) failField(field, "data was not an object");
    else if (value.outwardIssue)
      await addLink(session, value.type, issue, await linkedIssue(session, value.outwardIssue));
    else await addLink(session, value.type, await linkedIssue(session, value.inwardIssue), issue);
  }
}

/** A remaining estimate that merely follows the original one is Jira's doing. */
const followers = (issue: Issue): (keyof Issue)[] =>
  issue.remaining_estimate_seconds === issue.original_estimate_seconds ? ["remaining_estimate_seconds"] : [];

async function blankIssue(session: Session, project: Project, type: string): Promise<Issue> {
  const { db, now, user } = session;
  const [id, { rows }] = await Promise.all([
    nextId(session),
    sql<{ number: number | null; rank: string | null }>`
      select (select max(number) from issues where project = ${project.key}) as number,
        (select max(rank) from issues) as rank`.execute(db),
  ]);
  const number = Math.max(rows[0]!.number ?? 0, project.retired_number) + 1;
  const key = `${project.key}-${number}`;
  if (!ISSUE_KEY.test(key)) fail(400, "The project has no issue keys left.");
  return {
    ...{ key, id, project: project.key, number, type, summary: "", description: null, environment: null, markup: {} },
    ...{ status: project.statuses[0]!, resolution: null, priority: defaultPriority(session.site.priorities) },
    ...{ assignee_id: null, reporter_id: user.account_id, creator_id: user.account_id, parent_key: null },
    ...{ labels: [], components: [], fix_versions: [], affects_versions: [], due_date: null, story_points: null },
    ...{ original_estimate_seconds: null, remaining_estimate_seconds: null, sprint_id: null, past_sprint_ids: [] },
    ...{ rank: ranksOrFail(rows[0]!.rank, null, 1)[0]!, custom_fields: {}, voter_ids: [], properties: {} },
    ...{ created_at: now, updated_at: now, resolved_at: null, category_changed_at: now },
  };
}

export async function createIssue(session: Session, edit: Edit, properties: Issue["properties"]): Promise<Issue> {
  const { project: named, issuetype, ...fields } = edit.fields ?? {};
  const project =
    findProject(session, propertyOf(named, "id") ?? propertyOf(named, "key") ?? "") ??
    failField("project", "Specify a valid project ID or key");
  if (!may(session, "work", project)) fail(403, "You do not have permission to create issues in this project.");
  const issue = { ...(await blankIssue(session, project, readType(session, issuetype, project.key))), properties };
  const needed = ["summary", ...(levelOf(session, issue.type) < 0 ? ["parent"] : [])];
  for (const id of needed) if (!edit.update?.[id]) fields[id] ??= null;
  const screen = createScreen(session, project, issue.type);
  const additions = await applyEdit(session, issue, { ...edit, fields }, screen, (field) => isEmpty(issue, field));
  if (fields.assignee === undefined && !edit.update?.assignee)
    issue.assignee_id = await defaultAssignee(session, issue);
  await Promise.all([session.db.insertInto("issues").values(issue).execute(), autowatch(session, issue)]);
  await addAll(session, issue, additions);
  return issue;
}

export async function editIssue(
  session: Session,
  before: Issue,
  edit: Edit,
  properties: Issue["properties"],
): Promise<void> {
  requireWork(session, before, "edit issues");
  const issue = { ...before, properties: { ...before.properties, ...properties } };
  const screen = editScreen(session, projectOf(session, issue.project), issue.type);
  const wasCleared = (field: Field): boolean => isEmpty(issue, field) && !isEmpty(before, field);
  const additions = await applyEdit(session, issue, edit, screen, wasCleared);
  await saveIssue(session, before, issue, { automatic: followers(issue) });
  await addAll(session, issue, additions);
}

/** Those that the caller may take from the issue's present status. */
export function openTransitions(session: Session, issue: Issue): Transition[] {
  const project = projectOf(session, issue.project);
  if (!may(session, "work", project)) return [];
  return project.transitions.filter(
    ({ from, only }) => (from?.includes(issue.status) ?? true) && (!only || isOneOf(session, only)),
  );
}

export async function transitionIssue(
  session: Session,
  before: Issue,
  chosen: Json | undefined,
  edit: Edit,
): Promise<void> {
  if (!isObject(chosen)) fail(400, "Missing 'transition' identifier");
  const id = propertyOf(chosen, "id") ?? fail(400, "Missing 'transition' identifier");
  if (!/^\d+$/.test(id)) fail(400, "'transition' identifier must be an integer");
  const transition =
    openTransitions(session, before).find((one) => one.id === id) ??
    fail(400, `Transition id '${id}' is not valid for this issue.`, "invalid_transition");
  const { fields, required } = transitionScreen(session, transition);
  const isDone = categoryOf(session, transition.to) === "done";
  const usual = isDone ? (transition.resolution ?? before.resolution ?? session.site.resolutions[0]!) : null;
  const issue = { ...before, status: transition.to, resolution: required.includes("resolution") ? null : usual };
  // Any transition takes a comment.
  const screen = { fields: [...fields, ...fieldsOf(session).filter((field) => field.id === "comment")], required };
  const additions = await applyEdit(session, issue, edit, screen, (field) => isEmpty(issue, field));
  const automatic = [...followers(issue), ...(issue.resolution === usual ? ["resolution" as const] : [])];
  await saveIssue(session, before, issue, { automatic });
  await addAll(session, issue, additions);
}

/** What hangs on the issues goes with them, as bookkeeping. An epic's children stay. */
export async function removeIssues({ db, context: { bookkeeping } }: Session, keys: readonly string[]): Promise<void> {
  for (const table of ["comments", "worklogs", "attachments", "remote_links", "watchers", "changelog"] as const) {
    await bookkeeping.deleteFrom(table).where(isAmong("issue_key", keys)).execute();
  }
  for (const end of ["from_key", "to_key"])
    await bookkeeping.deleteFrom("issue_links").where(isAmong(end, keys)).execute();
  await db.deleteFrom("issues").where(isAmong("key", keys)).execute();
  await bookkeeping.updateTable("issues").set({ parent_key: null }).where(isAmong("parent_key", keys)).execute();
}

export async function deleteIssue(session: Session, issue: Issue, withSubtasks: boolean): Promise<void> {
  requireWork(session, issue, "delete issues");
  const subtasks = levelOf(session, issue.type) === 0 ? await childrenOf(session, issue) : [];
  if (subtasks.length > 0 && !withSubtasks) {
    fail(
      400,
      `The issue '${issue.key}' has subtasks. You must specify the 'deleteSubtasks' parameter to delete this issue and all its subtasks.`,
    );
  }
  const gone = [issue, ...subtasks];
  await removeIssues(
    session,
    gone.map(({ key }) => key),
  );
  const highest = gone.reduce((most, { number }) => Math.max(most, number), 0);
  await session.db
    .updateTable("projects")
    .set({ retired_number: sql`greatest(retired_number, ${highest})` })
    .where("key", "=", issue.project)
    .execute();
}
