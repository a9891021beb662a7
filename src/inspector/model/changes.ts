import type { ServiceDescription } from "../../protocol/server.js";
import type { Diff, DiffRow } from "../../store/changes.js";
import type { Row, Rows } from "../../store/tables.js";

export type Schemas = Readonly<Record<string, ServiceDescription["tables"]>>;
export type RowsByService = Readonly<Record<string, Rows>>;

/** One row of a diff, in one shape for all three types. */
export interface RowChange {
  /** The same wherever this row appears. */
  readonly id: string;
  readonly type: "added" | "changed" | "removed";
  readonly service: string;
  readonly table: string;
  readonly before: Row | null;
  /** As it is now, or as it was when it was removed. */
  readonly row: Row;
  /** Of a changed row: the columns that were changed on purpose, and those that followed. */
  readonly columns: readonly string[];
  readonly bookkeepingColumns: readonly string[];
  readonly bookkeeping: boolean;
  readonly script: boolean;
  /** Of a changed row: the columns that nothing but a script changed. */
  readonly scriptColumns: readonly string[];
}

export const schemasOf = (services: readonly ServiceDescription[]): Schemas =>
  Object.fromEntries(services.map(({ name, tables }) => [name, tables]));

export function rowId(schemas: Schemas, service: string, table: string, row: Record<string, unknown>): string {
  const key = schemas[service]?.[table]?.key ?? Object.keys(row);
  return JSON.stringify([service, table, ...key.map((column) => row[column])]);
}

export function changesOf(diff: Diff, schemas: Schemas): RowChange[] {
  const whole = (type: "added" | "removed") => (marked: DiffRow) => {
    const { __service__: service, __table__: table, __bookkeeping__, __script__, ...row } = marked;
    const marks = { bookkeeping: __bookkeeping__ === true, script: __script__ === true };
    const id = rowId(schemas, service, table, row);
    return {
      id,
      type,
      service,
      table,
      before: null,
      row,
      columns: [],
      bookkeepingColumns: [],
      scriptColumns: [],
      ...marks,
    };
  };
  const updates = diff.updates.map((update): RowChange => {
    const { __service__: service, __table__: table, __bookkeeping__ = [], __script__ = [], before, after } = update;
    const changed = Object.keys(after).filter((name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]));
    const columns = changed.filter((name) => !__bookkeeping__.includes(name));
    return {
      id: rowId(schemas, service, table, after),
      type: "changed",
      service,
      table,
      before,
      row: after,
      columns,
      bookkeepingColumns: __bookkeeping__,
      scriptColumns: __script__,
      bookkeeping: columns.length === 0,
      script: (columns.length > 0 ? columns : changed).every((name) => __script__.includes(name)),
    };
  });
  return [...diff.inserts.map(whole("added")), ...updates, ...diff.deletes.map(whole("removed"))];
}

/** The change to one column, as the work of whoever made it. */
export const changeTo = (column: string, change: RowChange | undefined): RowChange | undefined =>
  change?.columns.includes(column) ? { ...change, script: change.scriptColumns.includes(column) } : undefined;

/** The changes that take back `changes`, as far as `applyChanges` reads them. */
export const undoing = (changes: readonly RowChange[]): RowChange[] =>
  changes.toReversed().map((change) => ({
    ...change,
    type: ({ added: "removed", removed: "added", changed: "changed" } as const)[change.type],
    row: change.before ?? change.row,
  }));

/** Applying a change that the rows already hold does no harm. */
export function applyChanges(rows: RowsByService, changes: readonly RowChange[], schemas: Schemas): RowsByService {
  const touched = new Map<string, Map<string, Row>>();
  const result: Record<string, Rows> = { ...rows };
  for (const { id, type, service, table, row } of changes) {
    if (!rows[service]) continue;
    const place = JSON.stringify([service, table]);
    const byId =
      touched.get(place) ?? new Map(rows[service][table]?.map((old) => [rowId(schemas, service, table, old), old]));
    touched.set(place, byId);
    if (type === "removed") byId.delete(id);
    else byId.set(id, row);
  }
  for (const [place, byId] of touched) {
    const [service, table] = JSON.parse(place) as [string, string];
    result[service] = { ...result[service], [table]: [...byId.values()] };
  }
  return result;
}
