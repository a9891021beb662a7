import type { RowChange } from "../../../inspector/model/changes.js";
import { textOf } from "../../../inspector/model/format.js";
import type { Path } from "../../../inspector/model/route.js";
import type { World } from "../../../inspector/model/world.js";
import type { Json, Row } from "../../../store/tables.js";

export const listOf = (value: Json | undefined): string[] =>
  Array.isArray(value) ? value.map((item) => textOf(item)) : [];

const issueKeyOf = (table: string, row: Row): string =>
  textOf(table === "issues" ? row.key : (row.issue_key ?? row.from_key));

export function nameOf(table: string, row: Row, world: World): string | undefined {
  if (table === "issues") return `${textOf(row.key)} ${textOf(row.summary)}`;
  if (table === "comments") return `Comment on ${textOf(row.issue_key)}`;
  if (table === "worklogs") return `Work on ${textOf(row.issue_key)}`;
  if (table === "attachments") return textOf(row.filename);
  if (table === "issue_links") return `${textOf(row.from_key)} to ${textOf(row.to_key)}`;
  if (table === "watchers") return `${world.name("users", row.account_id)} watches ${textOf(row.issue_key)}`;
  return undefined;
}

export function pathOf(table: string, row: Row): Path | undefined {
  if (issueKeyOf(table, row)) return ["issue", issueKeyOf(table, row)];
  const project = table === "projects" ? row.key : row.project;
  return project ? ["project", textOf(project)] : undefined;
}

/** The first change to each issue or to what hangs on it, by key. */
export function changesByIssue(world: World): Map<string, RowChange> {
  const changes = world.changes.filter(({ bookkeeping, table, row }) => !bookkeeping && issueKeyOf(table, row));
  return new Map(changes.toReversed().map((change) => [issueKeyOf(change.table, change.row), change]));
}

export function missingAt([kind, key]: readonly string[], world: World): string | undefined {
  if (kind === "issue") return world.find("issues", key) ? undefined : "issue";
  return kind === "project" && world.find("projects", key) ? undefined : "project";
}
