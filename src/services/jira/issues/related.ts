// Reads what a page of issues needs in order to be shown, and no more, in two round trips.
import { groupBy, indexBy, isAmong } from "../../kit/lists.js";
import { customValue } from "../fields/editors.js";
import type { Field } from "../fields/list.js";
import { mentionsOf } from "../people.js";
import { levelOf, type Session } from "../session.js";
import type { Issue, JiraRow, Sprint } from "../tables.js";
import type { Source } from "../text/stored.js";
import { byId, SPRINT } from "../vocabulary.js";
import { peopleIn } from "./comments.js";
import { isVisible } from "./find.js";
import type { Link } from "./links.js";

const HANGING = ["comments", "worklogs", "attachments", "watchers", "changelog"] as const;
const BRIEF = ["id", "key", "project", "summary", "status", "priority", "type", "parent_key", "rank"] as const;

type Hanging = (typeof HANGING)[number];
export type Brief = Pick<Issue, (typeof BRIEF)[number] | "sprint_id" | "past_sprint_ids">;

export interface Related {
  of<Name extends Hanging>(table: Name, issue: Issue): JiraRow<Name>[];
  linksOf(issue: Issue): Link[];
  subtasksOf(issue: Issue): Brief[];
  /** A parent or the other end of a link, if the caller may see it. */
  brief(key: string | null): Brief | undefined;
  readonly components: readonly JiraRow<"components">[];
  readonly versions: readonly JiraRow<"versions">[];
  readonly sprints: readonly Sprint[];
}

export async function loadRelated(
  session: Session,
  issues: readonly Issue[],
  fields: readonly Field[],
  withHistory: boolean,
): Promise<Related> {
  const { db } = session;
  const ids = new Set(issues.length > 0 ? fields.map(({ id }) => id) : []);
  const wants = (...names: string[]): boolean => names.some((name) => ids.has(name));
  const keys = issues.map(({ key }) => key);
  const needs = {
    comments: wants("comment"),
    worklogs: wants("worklog", "timespent", "timetracking"),
    attachments: wants("attachment"),
    watchers: wants("watches"),
    changelog: withHistory,
  };
  const briefs = async (column: string, among: readonly string[]): Promise<Brief[]> =>
    among.length === 0
      ? []
      : db
          .selectFrom("issues")
          .select([...BRIEF, "sprint_id", "past_sprint_ids"])
          .where(isAmong(column, among))
          .orderBy("rank")
          .orderBy("key")
          .execute();
  const [hanging, links, subtasks, components, versions] = await Promise.all([
    Promise.all(
      HANGING.map(async (table) =>
        needs[table] ? db.selectFrom(table).selectAll().where(isAmong("issue_key", keys)).execute() : [],
      ),
    ),
    wants("issuelinks")
      ? db
          .selectFrom("issue_links")
          .selectAll()
          .where((where) => where.or([isAmong("from_key", keys), isAmong("to_key", keys)]))
          .execute()
      : [],
    briefs(
      "parent_key",
      wants("subtasks") ? issues.flatMap(({ key, type }) => (levelOf(session, type) === 0 ? key : [])) : [],
    ),
    wants("components") && issues.some((issue) => issue.components.length > 0) ? session.components() : [],
    wants("fixVersions", "versions") &&
    issues.some((issue) => issue.fix_versions.length + issue.affects_versions.length > 0)
      ? session.versions()
      : [],
  ]);
  const rowsOf = <Name extends Hanging>(table: Name): JiraRow<Name>[] =>
    hanging[HANGING.indexOf(table)] as JiraRow<Name>[];
  const userFields = fields.flatMap(({ custom }) => (custom?.type === "userpicker" ? custom : []));
  const [others, sprints] = await Promise.all([
    briefs("key", [
      ...(wants("parent", SPRINT) ? issues.flatMap(({ parent_key }) => parent_key ?? []) : []),
      ...links.flatMap(({ from_key, to_key }) => [from_key, to_key]),
    ]),
    wants(SPRINT) && issues.some((issue) => issue.sprint_id ?? issue.past_sprint_ids[0] ?? issue.parent_key)
      ? session.sprints()
      : [],
    session.people.load([
      ...issues.flatMap((issue) => [
        ...(["assignee", "reporter", "creator"] as const).map((role) => (wants(role) ? issue[`${role}_id`] : null)),
        ...userFields.map((field) => customValue(issue, field) as string | null),
        ...Object.entries(issue.markup).flatMap(([id, source]) => (wants(id) ? mentionsOf(source as Source) : [])),
      ]),
      ...[...rowsOf("comments"), ...rowsOf("worklogs")].flatMap(peopleIn),
      ...[...rowsOf("attachments"), ...rowsOf("changelog")].map(({ author_id }) => author_id),
    ]),
  ]);

  const byIssue = hanging.map((rows) => groupBy<{ issue_key: string }, string>(rows, (row) => row.issue_key));
  const [outward, inward] = [groupBy(links, (link) => link.from_key), groupBy(links, (link) => link.to_key)];
  const children = groupBy(subtasks, ({ parent_key }) => parent_key);
  const visible = indexBy(
    others.filter((issue) => isVisible(session, issue)),
    ({ key }): string | null => key,
  );
  return {
    of: <Name extends Hanging>(table: Name, { key }: Issue) =>
      (byIssue[HANGING.indexOf(table)]!.get(key) ?? []) as JiraRow<Name>[],
    linksOf: ({ key }) => [...(outward.get(key) ?? []), ...(inward.get(key) ?? [])].sort(byId),
    subtasksOf: ({ key }) => children.get(key) ?? [],
    brief: (key) => visible.get(key),
    components,
    versions,
    sprints,
  };
}
