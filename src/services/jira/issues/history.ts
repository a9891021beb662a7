// The changelog.
import type { Json } from "../../../store/tables.js";
import { groupBy } from "../../kit/lists.js";
import { customValue } from "../fields/editors.js";
import { priorityId, resolutionId, statusId, timeOf, typeId, userOf, type Shown } from "../render.js";
import { nextId, type Session } from "../session.js";
import type { Issue, JiraRow } from "../tables.js";
import { byId, RANK, SPRINT, STORY_POINTS } from "../vocabulary.js";

type Change = JiraRow<"changelog">;
export type Item = Pick<Change, "field"> &
  Partial<Pick<Change, "field_id" | "from_id" | "from_text" | "to_id" | "to_text">>;

/** A value's id, if it has one, and its words. */
type Side = readonly [id: string | null, text: string | null];

const plain = (value: Json): Side => [null, value === null ? null : [value].flat().join(" ")];
const twice = (value: string | number | null): Side => (value === null ? [null, null] : [String(value), String(value)]);

export const sprintIdsOf = (issue: Issue): string[] => [
  ...issue.past_sprint_ids,
  ...(issue.sprint_id ? [issue.sprint_id] : []),
];

export async function changesBetween(session: Session, before: Issue, after: Issue): Promise<Item[]> {
  const items: Item[] = [];
  const add = (field: string, field_id: string, [from_id, from_text]: Side, [to_id, to_text]: Side): void => {
    if (from_id !== to_id || from_text !== to_text) items.push({ field, field_id, from_id, from_text, to_id, to_text });
  };
  const compare = (field: string, side: (issue: Issue) => Side, id = field): void =>
    add(field, id, side(before), side(after));
  const named = (name: string | null, idOf: typeof typeId): Side => [name && idOf(session, name), name];
  const person = (id: string | null): Side => [id, id && (session.people.nameOf(id) ?? null)];

  for (const role of ["assignee", "reporter"] as const) {
    if (before[`${role}_id`] === after[`${role}_id`]) continue;
    await session.people.load([before[`${role}_id`], after[`${role}_id`]]);
    compare(role, (issue) => person(issue[`${role}_id`]));
  }
  for (const column of ["summary", "description", "environment"] as const)
    compare(column, (issue) => plain(issue[column]));
  compare("issuetype", ({ type }) => named(type, typeId));
  compare("priority", ({ priority }) => named(priority, priorityId));
  compare("resolution", ({ resolution }) => named(resolution, resolutionId));
  compare("status", ({ status }) => named(status, statusId));
  compare("labels", ({ labels }) => plain(labels));
  compare("duedate", ({ due_date }) => [due_date, due_date && `${due_date} 00:00:00.0`]);
  compare("IssueParentAssociation", ({ parent_key }) => plain(parent_key), "parent");
  compare("timeoriginalestimate", (issue) => twice(issue.original_estimate_seconds));
  compare("timeestimate", (issue) => twice(issue.remaining_estimate_seconds));
  compare("Story Points", ({ story_points }) => plain(story_points), STORY_POINTS);
  for (const field of session.customFields) compare(field.name, (issue) => plain(customValue(issue, field)), field.id);
  if (before.rank !== after.rank)
    add("Rank", RANK, ["", ""], ["", `Ranked ${after.rank < before.rank ? "higher" : "lower"}`]);
  if (sprintIdsOf(before).join() !== sprintIdsOf(after).join()) {
    const sprints = await session.sprints();
    const nameOf = (id: string): string | undefined => sprints.find((sprint) => sprint.id === id)?.name;
    compare("Sprint", (issue) => [sprintIdsOf(issue).join(", "), sprintIdsOf(issue).map(nameOf).join(", ")], SPRINT);
  }
  for (const [column, field, id, table] of [
    ["components", "Component", "components", "components"],
    ["fix_versions", "Fix Version", "fixVersions", "versions"],
    ["affects_versions", "Version", "versions", "versions"],
  ] as const) {
    if (before[column] === after[column]) continue;
    const rows = (await session[table]()).filter(({ project }) => project === after.project);
    const side = (name: string, issue: Issue): Side =>
      issue[column].includes(name) ? [rows.find((row) => row.name === name)?.id ?? null, name] : [null, null];
    for (const name of new Set([...before[column], ...after[column]]))
      add(field, id, side(name, before), side(name, after));
  }
  return items;
}

export async function record(session: Session, issue: Issue, items: readonly Item[]): Promise<void> {
  if (items.length === 0) return;
  const common = {
    issue_key: issue.key,
    id: await nextId(session),
    author_id: session.user.account_id,
    created_at: session.now,
  };
  await session.db
    .insertInto("changelog")
    .values(items.map((item, position) => ({ ...common, ...item, position })))
    .execute();
}

export const byAge = (a: { created_at: string; id: string }, b: { created_at: string; id: string }): number =>
  Date.parse(a.created_at) - Date.parse(b.created_at) || byId(a, b);

/** The rows of each change, oldest change first. */
export const historiesIn = (rows: readonly Change[]): Change[][] => [
  ...groupBy(
    rows.toSorted((a, b) => byAge(a, b) || a.position - b.position),
    ({ id }) => id,
  ).values(),
];

export function renderHistory(session: Session, rows: readonly Change[]): Shown {
  const { id, author_id, created_at } = rows[0]!;
  const items = rows.map((row) => ({
    field: row.field,
    fieldtype: row.field_id?.startsWith("customfield_") ? "custom" : "jira",
    fieldId: row.field_id ?? undefined,
    from: row.from_id,
    fromString: row.from_text,
    to: row.to_id,
    toString: row.to_text,
  }));
  return { id, author: userOf(session, author_id), created: timeOf(session, created_at), items };
}
