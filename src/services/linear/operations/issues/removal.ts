// Archiving, trashing, restoring and erasing issues. What happens to sub-issues is bookkeeping.
import type { Tables } from "../../../../store/tables.js";
import { subtree, type Match, type RowSql } from "../../model/statement.js";
import type { Cause } from "../../model/writer.js";
import type { Session } from "../../session.js";
import { tables, type EntityTable, type TableName } from "../../tables/index.js";
import { changeIssue } from "./change.js";
import type { Issue } from "./fit.js";

/** The issues below `issue`, in sight, whose `archivedAt` is this. */
const below =
  (issue: Issue, archivedAt: string | null): RowSql =>
  (row, statement) =>
    `${row}.id IN ${subtree("issues", statement.value(issue.id))}
      AND ${row}."archivedAt" IS NOT DISTINCT FROM ${statement.value(archivedAt, "time")}
      AND ${row}."teamId" <> ALL(${statement.array(statement.viewpoint.hiddenTeamIds)})`;

export async function archiveIssue(session: Session, issue: Issue, trash: boolean): Promise<Issue> {
  const values = { archivedAt: issue.archivedAt ?? session.now, ...(trash && { trashed: true }) };
  const archived = await changeIssue(session, issue, values);
  await session.write.updateAll("issues", below(issue, null), values);
  return archived;
}

export async function unarchiveIssue(session: Session, issue: Issue): Promise<Issue> {
  if (!issue.archivedAt) return issue;
  const project = issue.projectId ? await session.read.load("projects", issue.projectId) : null;
  const effects = {
    autoArchivedAt: null,
    ...(project && !project.teamIds.includes(issue.teamId) && { projectId: null }),
  };
  const restored = await changeIssue(session, issue, { archivedAt: null, trashed: issue.trashed && false }, effects);
  await session.write.updateAll("issues", below(issue, issue.archivedAt), { archivedAt: null, trashed: false });
  return restored;
}

/** Tables whose rows make no sense without what they refer to, even by an optional column. */
const DEPENDENT = new Set(["comments", "reactions", "documents", "notifications"]);

/** Removes rows for good, with all that depends on them, and clears other references to them. */
async function erase(session: Session, table: EntityTable, ids: string[], cause: Cause): Promise<void> {
  if (ids.length === 0) return;
  await session.write.remove(table, { id: ids }, cause);
  for (const [name, { columns }] of Object.entries(tables as Tables)) {
    for (const [column, { references, nullable }] of Object.entries(columns)) {
      if (references !== table) continue;
      const match = { [column]: ids } as Match<object>;
      if (nullable && !DEPENDENT.has(name)) {
        await session.write.updateAll(name as EntityTable, match, { [column]: null });
      } else if ("id" in columns) {
        const rows = await session.read.where(name as EntityTable, match, { archivedToo: true });
        await erase(
          session,
          name as EntityTable,
          rows.map(({ id }) => id),
          "effect",
        );
      } else {
        await session.write.remove(name as TableName, match, "effect");
      }
    }
  }
}

export async function eraseIssue(session: Session, issue: Issue): Promise<null> {
  session.requireAdmin();
  await archiveIssue(session, issue, true);
  await erase(session, "issues", [issue.id], "asked");
  return null;
}
