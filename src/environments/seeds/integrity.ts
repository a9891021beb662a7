import type { Row, Rows, Table, Tables } from "../../store/tables.js";

export interface Violation {
  readonly table: string;
  readonly row: Row;
  readonly column?: string;
  readonly cause: string;
  /** The earlier row that this one repeats. */
  readonly twin?: Row;
}

/** Postgres refuses an index entry of more than about 2,700 bytes. */
const LONGEST_INDEXED_BYTES = 800;

function* repeats(name: string, table: Table, rows: readonly Row[]): Generator<Violation> {
  for (const columns of [table.key, ...(table.unique ?? [])]) {
    const seen = new Map<string, Row>();
    for (const row of rows) {
      if (columns.some((column) => row[column] === null)) continue;
      const values = columns.map((column) => `${column} ${JSON.stringify(row[column])}`).join(", ");
      const twin = seen.get(values);
      if (twin) yield { table: name, row, twin, cause: `duplicate key: ${values}` };
      else seen.set(values, row);
    }
  }
}

/** Missing values, repeated keys and dangling references in whole rows. */
export function* violations(tables: Tables, rows: Rows): Generator<Violation> {
  const keys = new Map<string, Set<unknown>>();
  const keysOf = (name: string): Set<unknown> => {
    if (!keys.has(name)) keys.set(name, new Set(rows[name]!.map((row) => row[tables[name]!.key[0]!])));
    return keys.get(name)!;
  };
  for (const [name, table] of Object.entries(tables)) {
    const indexed = new Set([table.key, ...(table.unique ?? []), ...(table.indexes ?? [])].flat());
    for (const [column, { nullable, references }] of Object.entries(table.columns)) {
      for (const row of rows[name]!) {
        const value = row[column];
        const violation = (cause: string): Violation => ({ table: name, row, column, cause });
        if (value === null) {
          if (!nullable) yield violation("is required");
        } else if (references && !keysOf(references).has(value)) {
          yield violation(`dangling reference: ${references} has no row ${JSON.stringify(value)}`);
        } else if (indexed.has(column) && Buffer.byteLength(String(value)) > LONGEST_INDEXED_BYTES) {
          yield violation(`is longer than ${LONGEST_INDEXED_BYTES} bytes`);
        }
      }
    }
    yield* repeats(name, table, rows[name]!);
  }
}

/** Hashes in `bytes` columns that name no bytes of the rows' own. */
export function* unknownBytes(tables: Tables, rows: Rows, isKnown: (hash: string) => boolean): Generator<Violation> {
  const cause = 'names bytes that are not given; write them as {"text": "..."} or {"base64": "..."}';
  for (const [table, { columns }] of Object.entries(tables)) {
    for (const column in columns) {
      for (const row of columns[column]!.holdsBytes ? rows[table]! : []) {
        if (row[column] !== null && !isKnown(row[column] as string)) yield { table, row, column, cause };
      }
    }
  }
}
