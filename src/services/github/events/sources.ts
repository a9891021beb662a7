import type { NetChange } from "../../../store/diff.js";
import type { Repo } from "../model/repo.js";
import type { Stored, TableName } from "../tables/index.js";
import type { Announcement } from "./names.js";

/** By table, what a change to one row announces. `others` are all the changes of the same request. */
export type Sources = {
  readonly [Name in TableName]?: (
    repo: Repo,
    before: Stored<Name> | null,
    after: Stored<Name> | null,
    others: readonly NetChange[],
  ) => Promise<Announcement[]>;
};

/** `created`, `deleted`, or `edited` with what the named columns were. Undefined if none of those changed. */
export function editOf<Row>(
  before: Row | null,
  after: Row | null,
  columns: readonly (keyof Row)[],
): { action: string; changes?: object } | undefined {
  if (!before || !after) return { action: after ? "created" : "deleted" };
  const changed = columns.filter((column) => before[column] !== after[column]);
  const changes = Object.fromEntries(changed.map((column) => [column, { from: before[column] ?? "" }]));
  return changed.length > 0 ? { action: "edited", changes } : undefined;
}
