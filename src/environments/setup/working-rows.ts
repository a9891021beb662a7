import { isDeepStrictEqual } from "node:util";
import type { Service } from "../../services/contract.js";
import type { Swaps } from "../../store/journal.js";
import { type Json, keyOf, type Row, type Rows, type Table, type Tables, usualValue } from "../../store/tables.js";
import type { SeedReader } from "../seeds/reader.js";
import type { IndexedRows } from "../templates/indexed-rows.js";

/** What a setup does to its template, by table. A row that it changes leaves and arrives. */
export interface RowChanges {
  readonly leaving: Rows;
  readonly arriving: Rows;
}

function copyOf<Value extends Json>(value: Value): Value {
  if (Array.isArray(value))
    return value.map((item) => (typeof item === "object" && item !== null ? copyOf(item) : item)) as Value;
  const copy = { ...(value as Row) };
  for (const name in copy) {
    const item = copy[name];
    if (typeof item === "object" && item !== null) copy[name] = copyOf(item);
  }
  return copy as Value;
}

function isSame(original: Row, row: Row): boolean {
  for (const column in original) {
    const value = original[column];
    if (value !== row[column] && (typeof value !== "object" || !isDeepStrictEqual(value, row[column]))) return false;
  }
  return true;
}

/** The rows that a service completes: copies of those of the template that it needs, and then the added ones. */
export class WorkingRows {
  readonly rows: Rows = {};
  private readonly needed: Rows = {};
  private readonly originals = new Map<object, Row>();

  constructor(
    private readonly service: Service,
    template: IndexedRows,
    added: Rows,
  ) {
    const narrowed = service.setupNeeds?.(added, template) as Partial<Rows> | undefined;
    for (const [name, own] of Object.entries(added)) {
      const some = narrowed?.[name];
      const needed = (this.needed[name] = some ? [...new Set(some)] : (template.all[name] ?? []));
      const copies = needed.map(copyOf);
      for (const [index, copy] of copies.entries()) this.originals.set(copy, needed[index]!);
      this.rows[name] = copies.concat(own);
    }
  }

  readonly isTemplates = (row: object): boolean => this.originals.has(row);

  /** Once the rows are completed: finishes those that are new or changed, and says which they are. */
  changes(reader: SeedReader): RowChanges {
    const changes: RowChanges = { leaving: {}, arriving: {} };
    for (const [name, table] of Object.entries(this.service.tables)) {
      const gone = new Set(this.needed[name]);
      const others = this.rows[name]!.filter((row) => {
        const original = this.originals.get(row);
        return !(original && isSame(original, row) && gone.delete(original));
      });
      // Filling in dozens of defaults, only to leave them out again, would be much of a setup's cost.
      reader.finish(name, others, gone.size > 0 ? "all" : "checked");
      // A service may have replaced a row with its equal.
      const byKey = new Map([...gone].map((row) => [keyOf(table, row), row]));
      changes.arriving[name] = others.filter((row) => {
        const original = byKey.size > 0 && byKey.get(keyOf(table, row));
        return !(original && isSame(original, row) && gone.delete(original));
      });
      changes.leaving[name] = [...gone];
    }
    return changes;
  }

  /** The completed rows, each table of which gets all its defaults if it is read. */
  whole(reader: SeedReader, { arriving }: RowChanges): Rows {
    const unread = new Map<string | symbol, Row[]>(Object.entries(arriving));
    const get = (rows: Rows, name: string): Row[] | undefined => {
      reader.finish(name, unread.get(name) ?? []);
      unread.delete(name);
      return rows[name];
    };
    return new Proxy(this.rows, { get });
  }
}

function keysOf({ key }: Table, rows: readonly Row[]): Row[] {
  return rows.map((row) => Object.fromEntries(key.map((column) => [column, row[column]!])));
}

/** Most columns of most rows hold their default, which need not be sent or stored. */
function withoutDefaults({ columns }: Table, rows: readonly Row[]): Row[] {
  return rows.map((row) => {
    const terse: Row = {};
    for (const name in row) {
      const [value, column] = [row[name]!, columns[name]];
      if (column && value !== usualValue(column) && (value !== null || column.nullable)) terse[name] = value;
    }
    return terse;
  });
}

export function swapsOf(tables: Tables, leaving: Rows, arriving: Rows): Swaps {
  const touched = Object.entries(tables).filter(([name]) => leaving[name]!.length + arriving[name]!.length > 0);
  return Object.fromEntries(
    touched.map(([name, table]) => [
      name,
      { leaving: keysOf(table, leaving[name]!), arriving: withoutDefaults(table, arriving[name]!) },
    ]),
  );
}
