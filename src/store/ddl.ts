import { createHash } from "node:crypto";
import { quoteName, quoteText } from "./database.js";
import type { Column, ColumnKind, Table, Tables } from "./tables.js";

const SQL_TYPES: Record<ColumnKind, string> = {
  // Byte order is the one order that every store has.
  text: 'text COLLATE "C"',
  boolean: "boolean",
  integer: "bigint",
  number: "double precision",
  time: "timestamptz(3)",
  date: "date",
  json: "jsonb",
};

export const qualifiedName = (schema: string, table: string): string => `${quoteName(schema)}.${quoteName(table)}`;

const nameList = (columns: readonly string[]): string => columns.map(quoteName).join(", ");

export function columnSql(name: string, column: Column): string {
  const parts = [quoteName(name), SQL_TYPES[column.kind]];
  if (!column.nullable) parts.push("NOT NULL");
  if (column.default !== undefined && column.default !== null) {
    parts.push("DEFAULT", quoteText(column.kind === "json" ? JSON.stringify(column.default) : String(column.default)));
  }
  return parts.join(" ");
}

export function tableSql(schema: string, name: string, { columns }: Table): string {
  const definitions = Object.entries(columns).map(([column, definition]) => columnSql(column, definition));
  return `CREATE TABLE ${qualifiedName(schema, name)} (${definitions.join(", ")})`;
}

export const indexSql = (table: string, columns: readonly string[], kind: "INDEX" | "UNIQUE INDEX"): string =>
  `CREATE ${kind} ON ${table} (${nameList(columns)})`;

/** The schema and its bare tables. */
export function tablesSql(schema: string, tables: Tables): string {
  const statements = Object.entries(tables).map(([name, table]) => tableSql(schema, name, table));
  return [`CREATE SCHEMA ${quoteName(schema)}`, ...statements].join(";\n");
}

function invertedIndexSql(table: string, names: readonly string[], columns: Table["columns"]): string {
  const terms = names.map((name) => {
    const { kind } = columns[name]!;
    if (kind === "json") return quoteName(name);
    return kind === "text" ? `(string_to_array(${quoteName(name)}, ' '))` : `(ARRAY[${quoteName(name)}])`;
  });
  // A list of pending entries would be read by every search, and undo keeps it long.
  return `CREATE INDEX ON ${table} USING gin (${terms.join(", ")}) WITH (fastupdate = off)`;
}

/** Keys, indexes and journal triggers, which come after the rows. */
export function indexesAndTriggersSql(schema: string, tables: Tables): string {
  return Object.entries(tables)
    .flatMap(([name, { key, unique = [], indexes = [], invertedIndex, columns }]) => {
      const table = qualifiedName(schema, name);
      return [
        `ALTER TABLE ${table} ADD PRIMARY KEY (${nameList(key)})`,
        ...unique.map((columns) => indexSql(table, columns, "UNIQUE INDEX")),
        ...indexes.map((columns) => indexSql(table, columns, "INDEX")),
        ...(invertedIndex ? [invertedIndexSql(table, invertedIndex, columns)] : []),
        `CREATE TRIGGER journal AFTER INSERT OR UPDATE OR DELETE ON ${table}
           FOR EACH ROW EXECUTE FUNCTION soundstage.journal_row()`,
      ];
    })
    .join(";\n");
}

const hashes = new WeakMap<Tables, string>();

/** Equal for tables that build the same schema. */
export function ddlHash(tables: Tables): string {
  if (!hashes.has(tables)) {
    const ddl = tablesSql("", tables) + indexesAndTriggersSql("", tables);
    hashes.set(tables, createHash("sha256").update(ddl).digest("hex").slice(0, 16));
  }
  return hashes.get(tables)!;
}
