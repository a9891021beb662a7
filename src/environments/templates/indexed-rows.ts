import type { TemplateRows } from "../../services/contract.js";
import { type Contents, hashesIn } from "../../store/bytes.js";
import type { Row, Rows, Tables } from "../../store/tables.js";
import { valuesOf } from "../seeds/integrity.js";

function remembered<Key, Value>(memory: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!memory.has(key)) memory.set(key, make());
  return memory.get(key)!;
}

/** A template version's rows in memory. Each index is built at its first use, so a setup costs what it adds. */
export class IndexedRows implements TemplateRows {
  /** The template's bytes, once a setup has needed them. */
  contents: Contents | undefined;
  private readonly byColumn = new Map<string, Map<unknown, Row[]>>();
  private readonly byValues = new Map<string, Map<unknown, Row>>();
  private readonly derived = new Map<unknown, unknown>();
  private hashes: Set<string> | undefined;

  constructor(
    private readonly tables: Tables,
    readonly all: Rows,
  ) {}

  where(table: string, column: string, values: Iterable<unknown>): Row[] {
    const wanted = [...new Set(values)];
    if (wanted.length === 0) return [];
    const index = remembered(this.byColumn, `${table} ${column}`, () => {
      const built = new Map<unknown, Row[]>();
      for (const row of this.all[table]!) {
        for (const value of [row[column]].flat()) if (value !== null) remembered(built, value, () => []).push(row);
      }
      return built;
    });
    return [...new Set(wanted.flatMap((value) => index.get(value) ?? []))];
  }

  once<Result>(derive: (rows: Rows) => Result): Result {
    return remembered(this.derived, derive, () => derive(this.all)) as Result;
  }

  /** By `valuesOf` their key, or other columns that are unique. */
  unique(table: string, columns: readonly string[]): ReadonlyMap<unknown, Row> {
    const build = (): Map<unknown, Row> => new Map(this.all[table]!.map((row) => [valuesOf(row, columns), row]));
    return remembered(this.byValues, `${table} ${columns.join(" ")}`, build);
  }

  namesBytes(hash: string): boolean {
    return (this.hashes ??= hashesIn(this.tables, this.all)).has(hash);
  }
}
