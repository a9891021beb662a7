// What an issue's history records.
import type { Json } from "../../../store/tables.js";
import { missingFrom } from "../lists.js";
import type { EntityTable, Stored } from "../tables/index.js";

export type HistoryChanges = Record<string, Json>;

/** The columns whose old and new values are kept, and the table that each refers to. */
export const TRACKED = {
  title: undefined,
  priority: undefined,
  estimate: undefined,
  dueDate: undefined,
  stateId: "workflow_states",
  teamId: "teams",
  assigneeId: "users",
  delegateId: "users",
  parentId: "issues",
  projectId: "projects",
  projectMilestoneId: "project_milestones",
  cycleId: "cycles",
} as const satisfies { [Column in keyof Stored<"issues">]?: EntityTable };

/** `stateId` is kept as `fromStateId` and `toStateId`. */
export function historyName(end: "from" | "to", column: string): string {
  return end + column.charAt(0).toUpperCase() + column.slice(1);
}

export function historyBetween(before: Stored<"issues">, after: Stored<"issues">): HistoryChanges {
  const changes: HistoryChanges = {};
  for (const column of Object.keys(TRACKED) as (keyof typeof TRACKED)[]) {
    if (before[column] === after[column]) continue;
    changes[historyName("from", column)] = before[column];
    changes[historyName("to", column)] = after[column];
  }
  const [added, removed] = [missingFrom(before.labelIds, after.labelIds), missingFrom(after.labelIds, before.labelIds)];
  if (added.length > 0) changes.addedLabelIds = added;
  if (removed.length > 0) changes.removedLabelIds = removed;
  if (before.description !== after.description) changes.updatedDescription = true;
  if (!before.archivedAt !== !after.archivedAt) changes.archived = after.archivedAt !== null;
  if (!before.trashed !== !after.trashed) changes.trashed = after.trashed === true;
  return changes;
}
