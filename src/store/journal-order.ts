// An UPDATE or DELETE meets its rows in whatever order they are stored, which differs between copies. Their entries
// are put in the order of their keys, so that diffs, events and triggers come out the same in every copy.
import { prepared, type Transaction } from "./database.js";
import { ENTRY_COLUMNS, type Writer } from "./journal.js";
import type { Tables } from "./tables.js";

/** What one statement wrote. */
export interface Written {
  readonly sql: string;
  readonly rows: number;
}

type Key = readonly (string | number | boolean | null)[];

interface Entry {
  readonly sequence: number;
  readonly before: Key;
  readonly after: Key;
}

const keyIn = (side: "before" | "after"): string => `(
  SELECT jsonb_agg(${side} -> name ORDER BY place)
  FROM jsonb_array_elements_text($3::text::jsonb -> table_name) WITH ORDINALITY AS columns (name, place)) AS ${side}`;

const READ_KEYS = prepared(`
  SELECT sequence, ${keyIn("before")}, ${keyIn("after")}
  FROM soundstage.journal WHERE environment_id = $1 AND request = $2 ORDER BY sequence`);

const REARRANGE = prepared(`
  WITH taken AS (DELETE FROM soundstage.journal WHERE environment_id = $1 AND request = $2 RETURNING *)
  INSERT INTO soundstage.journal (environment_id, ${ENTRY_COLUMNS})
  SELECT environment_id, ${ENTRY_COLUMNS} FROM taken ORDER BY ($3::text::jsonb ->> sequence::text)::integer`);

const INSERT = /^(\/\*\w+\*\/)?\s*insert\b/i;

const isUnordered = ({ sql, rows }: Written): boolean => rows > 1 && !INSERT.test(sql);

function compareKeys(one: Key, other: Key): number {
  const column = one.findIndex((value, index) => value !== other[index]);
  return column < 0 ? 0 : one[column]! < other[column]! ? -1 : 1;
}

/** If a row takes the key that another gave up, the order is part of what happened. */
function handsKeysOn(entries: readonly Entry[]): boolean {
  const given = new Set(entries.map(({ before }) => JSON.stringify(before)));
  return entries.some(({ before, after }) => compareKeys(before, after) !== 0 && given.has(JSON.stringify(after)));
}

/** `statements` are all of a request's that wrote. Asks the database nothing unless one changed several rows. */
export async function orderJournal(
  transaction: Transaction,
  { environmentId, request }: Writer,
  tables: Tables,
  statements: readonly Written[],
): Promise<void> {
  if (!statements.some(isUnordered)) return;
  const keys = JSON.stringify(Object.fromEntries(Object.entries(tables).map(([name, { key }]) => [name, key])));
  const { rows: entries } = await transaction.query<Entry>(READ_KEYS, [environmentId, request, keys]);
  // Postgres does not count what a WITH clause writes, and then there is no telling where each statement ends.
  if (entries.length !== statements.reduce((sum, { rows }) => sum + rows, 0)) return;
  let end = 0;
  const ordered = statements.flatMap((statement) => {
    const own = entries.slice(end, (end += statement.rows));
    return isUnordered(statement) && !handsKeysOn(own) ? own.sort((a, b) => compareKeys(a.before, b.before)) : own;
  });
  if (ordered.every((entry, place) => entry === entries[place])) return;
  const places = JSON.stringify(Object.fromEntries(ordered.map(({ sequence }, place) => [sequence, place])));
  transaction.dontWait(transaction.query(REARRANGE, [environmentId, request, places]));
}
