import type { Column, Row, Rows, Table, Tables } from "../../store/tables.js";

export interface Violation {
  readonly table: string;
  readonly row: Row;
  readonly column?: string;
  readonly cause: string;
  /** The earlier row that this one repeats. */
  readonly twin?: Row;
}

interface CheckedColumn {
  readonly name: string;
  readonly column: Column;
  readonly isIndexed: boolean;
}

/** Whether a template has a row with these `valuesOf` in columns that are unique. */
export type TemplateLookup = (table: string, columns: readonly string[]) => (values: unknown) => boolean;

const NO_TEMPLATE: TemplateLookup = () => () => false;

/** Postgres refuses an index entry of more than about 2,700 bytes. */
const LONGEST_INDEXED_BYTES = 800;

/** Equal for rows that agree in these columns. */
export function valuesOf(row: Row, columns: readonly string[]): unknown {
  const first = row[columns[0]!];
  return columns.length === 1 && typeof first !== "object" ? first : JSON.stringify(columns.map((column) => row[column]));
}

const checked = new WeakMap<Table, readonly CheckedColumn[]>();

/** The columns in which a row may be at fault. Any other may hold anything of its type, or be left out. */
export function checkedColumns(table: Table): readonly CheckedColumn[] {
  if (!checked.has(table)) {
    const indexed = new Set([table.key, ...(table.unique ?? []), ...(table.indexes ?? [])].flat());
    const all = Object.entries(table.columns).map(([name, column]) => ({ name, column, isIndexed: indexed.has(name) }));
    const isFree = ({ nullable, default: usual, references, holdsBytes }: Column): boolean =>
      (nullable || usual != null) && !references && !holdsBytes;
    checked.set(table, all.filter(({ column, isIndexed }) => isIndexed || !isFree(column)));
  }
  return checked.get(table)!;
}

function* repeats(name: string, table: Table, rows: readonly Row[], template: TemplateLookup): Generator<Violation> {
  for (const columns of [table.key, ...(table.unique ?? [])]) {
    const seen = new Map<unknown, Row>();
    const isInTemplate = template(name, columns);
    for (const row of rows) {
      if (columns.some((column) => row[column] === null)) continue;
      const values = valuesOf(row, columns);
      const twin = seen.get(values);
      if (!twin) seen.set(values, row);
      if (!twin && !isInTemplate(values)) continue;
      const key = columns.map((column) => `${column} ${JSON.stringify(row[column])}`).join(", ");
      yield { table: name, row, twin, cause: `duplicate key: ${key}${twin ? "" : ", as in the template"}` };
    }
  }
}

/** Missing values, repeated keys and dangling references in whole rows, which may be added to a template's. */
export function* violations(tables: Tables, rows: Rows, template = NO_TEMPLATE): Generator<Violation> {
  const keys = new Map<string, (value: unknown) => boolean>();
  const hasKey = (name: string, value: unknown): boolean => {
    if (!keys.has(name)) {
      const column = tables[name]!.key[0]!;
      const [own, isInTemplate] = [new Set<unknown>(rows[name]!.map((row) => row[column])), template(name, [column])];
      keys.set(name, (key) => own.has(key) || isInTemplate(key));
    }
    return keys.get(name)!(value);
  };
  for (const [name, table] of Object.entries(tables)) {
    if (rows[name]!.length === 0) continue;
    for (const { name: column, column: definition, isIndexed } of checkedColumns(table)) {
      const { nullable, references } = definition;
      for (const row of rows[name]!) {
        const value = row[column];
        if (value === null) {
          if (!nullable) yield { table: name, row, column, cause: "is required" };
        } else if (references && !hasKey(references, value)) {
          yield { table: name, row, column, cause: `dangling reference: ${references} has no row ${JSON.stringify(value)}` };
        } else if (isIndexed && Buffer.byteLength(String(value)) > LONGEST_INDEXED_BYTES) {
          yield { table: name, row, column, cause: `is longer than ${LONGEST_INDEXED_BYTES} bytes` };
        }
      }
    }
    yield* repeats(name, table, rows[name]!, template);
  }
}

/** Hashes in `bytes` columns that name no bytes of the rows' own. */
export function* unknownBytes(tables: Tables, rows: Rows, isKnown: (hash: string) => boolean): Generator<Violation> {
  const cause = 'names bytes that are not given; write them as {"text": "..."} or {"base64": "..."}';
  for (const [table, { columns }] of Object.entries(tables)) {
    if (rows[table]!.length === 0) continue;
    for (const column in columns) {
      for (const row of columns[column]!.holdsBytes ? rows[table]! : []) {
        if (row[column] !== null && !isKnown(row[column] as string)) yield { table, row, column, cause };
      }
    }
  }
}
