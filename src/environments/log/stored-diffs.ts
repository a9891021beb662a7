import { isDeepStrictEqual } from "node:util";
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

/**
 * A recorded diff and its replay, made fit to compare. A write that now fills a column which the recording's release
 * lacked is stored in another way, as a large file is, so its table is left out of both.
 */
export function comparable(registry: Registry, recorded: Diff, replayed: Diff): [Diff, Diff] {
  const nameOf = ({ __service__, __table__ }: DiffRow | DiffUpdate): string => `${__service__}.${__table__}`;
  const rowsOf = ({ inserts, updates, deletes }: Diff): [DiffRow | DiffUpdate, Row][] => [
    ...[...inserts, ...deletes].map((row): [DiffRow, Row] => [row, row]),
    ...updates.map((update): [DiffUpdate, Row] => [update, update.after]),
  ];
  const earlier = new Map(rowsOf(recorded).map(([place, row]) => [nameOf(place), row]));
  const usesNewColumn = ([place, row]: [DiffRow | DiffUpdate, Row]): boolean => {
    const was = earlier.get(nameOf(place));
    return Object.entries(was ? registry.table(place.__service__, place.__table__).columns : {}).some(
      ([name, column]) =>
        column.addedLater && was![name] === undefined && !isDeepStrictEqual(row[name], usualValue(column)),
    );
  };
  const changed = new Set(
    rowsOf(replayed)
      .filter(usesNewColumn)
      .map(([place]) => nameOf(place)),
  );
  const isKept = (place: DiffRow | DiffUpdate): boolean => !changed.has(nameOf(place));
  const kept = ({ inserts, updates, deletes }: Diff): Diff => ({
    inserts: inserts.filter(isKept),
    updates: updates.filter(isKept),
    deletes: deletes.filter(isKept),
  });
  return [kept(withNewColumns(registry, recorded)), kept(replayed)];
}
