import type { Registry } from "../../services/registry.js";
import type { Diff, DiffRow, DiffUpdate } from "../../store/changes.js";
import { type Row, usualValue } from "../../store/tables.js";

function filled<Filled extends Row>(
  registry: Registry,
  row: Filled,
  { __service__, __table__ }: DiffRow | DiffUpdate,
): Filled {
  const columns = Object.entries(registry.find(__service__)?.tables[__table__]?.columns ?? {});
  const gained = columns.filter(([name]) => row[name] === undefined);
  return { ...row, ...Object.fromEntries(gained.map(([name, column]) => [name, usualValue(column)])) };
}

/** A diff that was kept, with the columns that its tables have gained since. */
export function withNewColumns(registry: Registry, { inserts, updates, deletes }: Diff): Diff {
  return {
    inserts: inserts.map((row) => filled(registry, row, row)),
    updates: updates.map((update) => ({
      ...update,
      before: filled(registry, update.before, update),
      after: filled(registry, update.after, update),
    })),
    deletes: deletes.map((row) => filled(registry, row, row)),
  };
}
