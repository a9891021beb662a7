import { SEED_TIME } from "../../contract.js";
import { groupBy, indexBy } from "../../kit/lists.js";
import { seededRank } from "../rank.js";
import { textOf, withSource, type Markup } from "../text/stored.js";
import { defaultPriority, ISSUE_KEY } from "../vocabulary.js";
import { hashOf } from "./ids.js";
import type { Directory } from "./people.js";
import type { Rows } from "./shorthand.js";

type Row = Rows["issues"][number];

const compare = (a = SEED_TIME, b = SEED_TIME): number => (a < b ? -1 : a > b ? 1 : 0);

/** Issues with no key are numbered after their project's others, oldest first. */
export function completeKeys(rows: Pick<Rows, "issues" | "projects">): void {
  const highest = new Map(rows.projects.map(({ key, retired_number = 0 }) => [key, retired_number]));
  for (const issue of rows.issues) {
    if (issue.project === undefined || issue.number === undefined) {
      const [, project, number] = ISSUE_KEY.exec(issue.key ?? "") ?? [];
      issue.project ??= project ?? ISSUE_KEY.exec(issue.parent_key ?? "")?.[1];
      if (number) issue.number ??= Number(number);
    }
    if ((issue.number ?? 0) > (highest.get(issue.project) ?? 0)) highest.set(issue.project, issue.number!);
  }
  const unnamed = rows.issues.filter(({ key, project }) => key === undefined && project !== undefined);
  for (const issue of unnamed.sort((a, b) => compare(a.created_at, b.created_at))) {
    if (issue.number === undefined) highest.set(issue.project, (issue.number = (highest.get(issue.project) ?? 0) + 1));
    issue.key = `${issue.project}-${issue.number}`;
  }
}

/** In a row with no `markup`, text is wiki markup: it moves there, and what a reader sees takes its place. */
export function readMarkup<Column extends string>(
  row: { markup?: Markup } & Partial<Record<Column, string | null>>,
  columns: readonly Column[],
  { nameOf }: Directory,
): void {
  const texts: Partial<Record<Column, string | null>> = row;
  if (row.markup !== undefined) return;
  row.markup = {};
  for (const column of columns) {
    const source = texts[column];
    if (!source) continue;
    const text = (texts[column] = textOf(source, nameOf));
    row.markup = withSource(row.markup, column, source, text);
  }
}

export function completeIssues(rows: Rows, directory: Directory): string[] {
  const { idOf } = directory;
  const problems: string[] = [];
  const site = rows.sites[0]!;
  const projects = indexBy(rows.projects, ({ key }) => key);
  const sprints = groupBy(rows.sprints, ({ name }) => name);
  const done = new Set(rows.statuses.flatMap(({ name, category }) => (category === "done" ? name : [])));
  const userFields = rows.fields.flatMap(({ name, type }) => (type === "userpicker" && name ? name : []));
  const isWhole = (issue: Row): boolean => issue.category_changed_at !== undefined && issue.markup !== undefined;

  for (const [index, issue] of rows.issues.entries()) {
    const project = projects.get(issue.project);
    if (issue.sprint) {
      const named = sprints.get(issue.sprint) ?? [];
      if (named.length === 1) issue.sprint_id ??= named[0]!.id;
      else problems.push(`issues[${index}].sprint: ${named.length || "no"} sprints have this name`);
    }
    for (const watcher of issue.watchers ?? []) rows.watchers.push({ issue_key: issue.key, account_id: watcher });
    issue.type ??= "Task";
    issue.status ??= project?.statuses?.[0];
    issue.rank ??= seededRank(issue.number ?? 0, hashOf(issue.project ?? ""));
    if (isWhole(issue)) continue;
    if (issue.priority === undefined) issue.priority = defaultPriority(site.priorities!);
    issue.assignee_id = idOf(issue.assignee_id);
    issue.reporter_id = idOf(
      issue.reporter_id === undefined ? (issue.creator_id ?? project?.lead_id) : issue.reporter_id,
    );
    issue.creator_id = idOf(issue.creator_id ?? issue.reporter_id ?? project?.lead_id);
    issue.voter_ids &&= issue.voter_ids.map(idOf);
    for (const name of userFields) {
      const value = issue.custom_fields?.[name];
      if (typeof value === "string") issue.custom_fields![name] = idOf(value);
    }
    issue.created_at ??= issue.resolved_at ?? issue.updated_at ?? SEED_TIME;
    if (issue.resolution === undefined && done.has(issue.status!)) issue.resolution = site.resolutions![0];
    if (issue.resolution) issue.resolved_at ??= issue.updated_at ?? issue.created_at;
    if (issue.remaining_estimate_seconds === undefined)
      issue.remaining_estimate_seconds = issue.original_estimate_seconds;
    issue.category_changed_at ??= issue.resolved_at ?? issue.created_at;
    readMarkup(issue, ["description", "environment"], directory);
  }
  return problems;
}
