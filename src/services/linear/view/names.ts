import type { Row } from "../../../store/tables.js";
import type { RowChange } from "../../../inspector/model/changes.js";
import { clip, groupBy, textOf } from "../../../inspector/model/format.js";
import type { World } from "../../../inspector/model/world.js";

export function nameOf(table: string, row: Row): string | undefined {
  if (table === "issues") return `${textOf(row.identifier)} ${textOf(row.title)}`;
  if (table === "cycles") return textOf(row.name) || `Cycle ${textOf(row.number)}`;
  return typeof row.body === "string" ? clip(row.body, 60) : undefined;
}

function issueIdOf(table: string, row: Row, world: World): string {
  return textOf(
    table === "issues" ? row.id : (row.issueId ?? row.issue_id ?? world.find("comments", row.commentId)?.issueId),
  );
}

export function pathOf(table: string, row: Row, world: World): string[] | undefined {
  if (table === "teams") return ["team", textOf(row.key)];
  const issue = world.find("issues", issueIdOf(table, row, world));
  return issue && ["issue", textOf(issue.identifier)];
}

/** Changes to issues and to what hangs on them, by the issue's id. */
export function changesByIssue(world: World): Map<string, RowChange[]> {
  const changes = world.changes.filter(({ bookkeeping }) => !bookkeeping);
  return groupBy(changes, ({ table, row }) => issueIdOf(table, row, world));
}

export function missingAt([kind, name]: readonly string[], world: World): string | undefined {
  if (kind === "issue") return world.where("issues", "identifier", name).length > 0 ? undefined : "issue";
  return kind === "team" && world.where("teams", "key", name).length > 0 ? undefined : "team";
}
