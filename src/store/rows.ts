import { type Queryable, quoteName, quoteText, type Statement, statementFor, type Transaction } from "./database.js";
import { qualifiedName } from "./ddl.js";
import { type Row, type Rows, type Table, type Tables, usualValue } from "./tables.js";
import { isoTime, storableJson } from "./values.js";

/**
 * A row as Postgres writes it in JSON, with its columns put in the declared order and its times in ours.
 * A column that its table gained since has its default.
 */
export function rowFromJson(table: Table, stored: Row): Row {
  const row: Row = {};
  for (const name in table.columns) {
    const value = stored[name] === undefined ? usualValue(table.columns[name]!) : stored[name];
    row[name] = typeof value === "string" && table.columns[name]!.kind === "time" ? isoTime(value) : value;
  }
  return row;
}

/** SQL for the rows of `table`, which is qualified, in a JSON list. A column that a row lacks has its default. */
export function recordsSql(table: string, { columns }: Table, list: string): string {
  const defaults = Object.entries(columns).flatMap(([name, column]) =>
    column.default == null ? [] : [[name, column.default]],
  );
  const usual = `jsonb_populate_record(null::${table}, ${quoteText(storableJson(Object.fromEntries(defaults)))})`;
  return `jsonb_populate_recordset(${usual}, ${list})`;
}

/** Every row of a schema, in key order. */
export async function readRows(source: Queryable, schema: string, tables: Tables): Promise<Rows> {
  const entries = Object.entries(tables).map(async ([name, { key }]): Promise<[string, Row[]]> => {
    const sql = `SELECT * FROM ${qualifiedName(schema, name)} ORDER BY ${key.map(quoteName).join(", ")}`;
    return [name, (await source.query<Row>(sql)).rows];
  });
  return Object.fromEntries(await Promise.all(entries));
}

/** Swaps rows without journalling it. All leave before any arrives, so no unique index objects on the way. */
export function replaceRows(
  transaction: Transaction,
  target: { schema: string; name: string; table: Table },
  leaving: readonly Row[],
  arriving: readonly Row[],
): void {
  const table = qualifiedName(target.schema, target.name);
  const { key } = target.table;
  const records = `jsonb_populate_recordset(null::${table}, $1::jsonb)`;
  const statement = (text: string): Statement => statementFor(transaction, target.schema, text);
  if (leaving.length > 0) {
    const keys = leaving.map((row) => Object.fromEntries(key.map((column) => [column, row[column]])));
    const same = key.map((column) => `found.${quoteName(column)} = given.${quoteName(column)}`).join(" AND ");
    // One look-up for each key. Given a join, Postgres may read the whole table instead.
    const places = `ARRAY(SELECT (SELECT ctid FROM ${table} found WHERE ${same}) FROM ${records} given)`;
    transaction.dontWait(transaction.query(statement(`DELETE FROM ${table} WHERE ctid = ANY (${places})`), [keys]));
  }
  if (arriving.length > 0) {
    const insert = `INSERT INTO ${table} SELECT * FROM ${recordsSql(table, target.table, "$1::jsonb")}`;
    transaction.dontWait(transaction.query(statement(insert), [arriving]));
  }
}
