import { randomBytes } from "node:crypto";
import { Refusal } from "../errors.js";
import { type Database, prepared, type Queryable, quoteName, type Transaction } from "./database.js";
import { ddlHash, indexesAndTriggersSql, qualifiedName, tablesSql } from "./ddl.js";
import { recordsSql } from "./rows.js";
import type { Tables } from "./tables.js";

/** Leases an idle copy of a version that was built with some DDL, if `condition` holds, and gives its `schema`. */
export const claimSql = (versionId: string, builtWith: string, condition = "true"): string => `
  UPDATE soundstage.copies SET idle_since = NULL
  WHERE schema_name = (
    -- The copy returned last is the likeliest to be in every cache.
    SELECT schema_name FROM soundstage.copies
    WHERE version_id = ${versionId} AND built_with = ${builtWith} AND idle_since > '-infinity' AND ${condition}
    ORDER BY idle_since DESC LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED)
  RETURNING schema_name AS schema`;

const CLAIM = prepared(claimSql("$1", "$2"));

const COUNT_IDLE = prepared(`
  SELECT count(*) AS idle FROM soundstage.copies WHERE version_id = $1 AND built_with = $2 AND idle_since > '-infinity'`);

// The lock keeps it from being dropped, and not from being leased. The one returned first will be leased last.
const FIND_MODEL = `
  SELECT schema_name AS schema FROM soundstage.copies WHERE version_id = $1 AND built_with = $2 AND idle_since > '-infinity'
  ORDER BY idle_since LIMIT 1 FOR KEY SHARE SKIP LOCKED`;

// An altered copy has its columns in another order than a new one, so it is not used again.
const RETURN = prepared(`
  UPDATE soundstage.copies SET idle_since = CASE WHEN altered_to IS NULL THEN clock_timestamp() ELSE '-infinity' END
  WHERE schema_name = $1`);

/** Leases an idle copy of a template version, if there is one. */
export async function claimCopy(
  transaction: Transaction,
  versionId: string,
  tables: Tables,
): Promise<string | undefined> {
  return (await transaction.query<{ schema: string }>(CLAIM, [versionId, ddlHash(tables)])).rows[0]?.schema;
}

/** The copy must equal its template again by the time the transaction commits. */
export function returnCopy(transaction: Transaction, schema: string): void {
  transaction.dontWait(transaction.query(RETURN, [schema]));
}

/**
 * Fills `table` from an idle copy, at a tenth of the cost of reading JSON. One statement sees one moment, so it either
 * finds that copy still idle, and so equal to its template, or writes nothing and resolves with false.
 */
async function cloneRows(transaction: Transaction, model: string, name: string, table: string): Promise<boolean> {
  const { written } = await transaction.query(
    `INSERT INTO ${table} SELECT * FROM ${qualifiedName(model, name)}
     WHERE EXISTS (SELECT FROM soundstage.copies WHERE schema_name = $1 AND idle_since > '-infinity')`,
    [model],
  );
  return written > 0;
}

/** Adds an idle copy to the pool. It is one transaction, so a crash leaves no schema behind. */
export async function buildCopy(database: Database, versionId: string, tables: Tables): Promise<void> {
  const schema = `soundstage_${randomBytes(8).toString("hex")}`;
  await database.transaction(async (transaction) => {
    // A version that was freed meanwhile would give a copy with no rows.
    const lock = "SELECT FROM soundstage.template_versions WHERE id = $1 FOR KEY SHARE";
    if ((await transaction.query(lock, [versionId])).rows.length === 0) {
      throw new Refusal(409, "the template has been deleted");
    }
    transaction.dontWait(transaction.script(tablesSql(schema, tables)));
    const { rows: filled } = await transaction.query<{ name: string; chunks: number }>(
      `SELECT table_name AS name, count(*) AS chunks FROM soundstage.template_rows WHERE version_id = $1 GROUP BY 1`,
      [versionId],
    );
    const model = filled.some(({ chunks }) => chunks > 1)
      ? (await transaction.query<{ schema: string }>(FIND_MODEL, [versionId, ddlHash(tables)])).rows[0]?.schema
      : undefined;
    for (const { name, chunks } of filled) {
      const table = qualifiedName(schema, name);
      if (model !== undefined && chunks > 1 && (await cloneRows(transaction, model, name, table))) continue;
      const insert = `
        INSERT INTO ${table} SELECT filled.*
        FROM soundstage.template_rows stored, ${recordsSql(table, tables[name]!, "stored.rows")} filled
        WHERE stored.version_id = $1 AND stored.table_name = $2`;
      transaction.dontWait(transaction.query(insert, [versionId, name]));
    }
    transaction.dontWait(transaction.script(indexesAndTriggersSql(schema, tables)));
    // Without statistics the planner guesses well enough for small tables, but not for large ones.
    for (const { name } of filled.filter(({ chunks }) => chunks > 1)) {
      transaction.dontWait(transaction.script(`ANALYZE ${qualifiedName(schema, name)}`));
    }
    await transaction.query("INSERT INTO soundstage.copies VALUES ($1, $2, clock_timestamp(), $3)", [
      schema,
      versionId,
      ddlHash(tables),
    ]);
  }, schema);
}

/** Of one version, those that could be leased now. */
export async function countIdle(source: Queryable, versionId: string, tables: Tables): Promise<number> {
  const { rows } = await source.query<{ idle: number }>(COUNT_IDLE, [versionId, ddlHash(tables)]);
  return rows[0]!.idle;
}

export async function dropCopy(transaction: Transaction, schema: string): Promise<void> {
  await transaction.query("DELETE FROM soundstage.copies WHERE schema_name = $1", [schema]);
  await transaction.script(`DROP SCHEMA IF EXISTS ${quoteName(schema)} CASCADE`);
}

/** Drops the copy that has been idle longest, if that is too long or too many are idle. False if it dropped none. */
export function dropIdleCopy(database: Database, keep: { seconds: number; count: number }): Promise<boolean> {
  return database.transaction(async (transaction) => {
    const { rows } = await transaction.query<{ schema: string }>(
      `SELECT schema_name AS schema FROM soundstage.copies
       WHERE idle_since < now() - make_interval(secs => $1)
         OR (idle_since IS NOT NULL AND (SELECT count(*) FROM soundstage.copies WHERE idle_since IS NOT NULL) > $2)
       ORDER BY idle_since LIMIT 1 FOR UPDATE SKIP LOCKED`,
      [keep.seconds, keep.count],
    );
    if (rows[0]) await dropCopy(transaction, rows[0].schema);
    return rows.length > 0;
  });
}

export async function countCopies(source: Queryable): Promise<{ leased: number; idle: number }> {
  const { rows } = await source.query<{ leased: number; idle: number }>(
    "SELECT count(*) - count(idle_since) AS leased, count(idle_since) AS idle FROM soundstage.copies",
  );
  return rows[0]!;
}
