import { createHash } from "node:crypto";
import { type Database, prepared, type Queryable, type Transaction } from "./database.js";
import type { Rows, Tables } from "./tables.js";

/** Bytes by their hash. */
export type Contents = ReadonlyMap<string, Buffer>;

/** An environment as of one of its requests, or a template version. */
export interface Holder {
  readonly owner: string;
  readonly request: number;
}

export const hashOf = (content: Buffer): string => createHash("sha256").update(content).digest("hex");

// The share lock keeps the collector away until the hold is committed. Bytes that it has in hand are stored anew.
const HOLD = `
  WITH wanted AS MATERIALIZED (
    SELECT given.*,
      (SELECT id FROM soundstage.bytes WHERE hash = given.hash ORDER BY id LIMIT 1 FOR KEY SHARE SKIP LOCKED) AS id
    FROM json_to_recordset($3) AS given (hash text, start integer, size integer)
    WHERE (SELECT true FROM soundstage.byte_holds WHERE owner = $1 AND hash = given.hash) IS NULL),
  added AS (
    INSERT INTO soundstage.bytes (hash, content)
    SELECT hash, substring((SELECT decode($4, 'base64')) FROM start + 1 FOR size) FROM wanted WHERE id IS NULL
    RETURNING hash, id),
  held AS (
    INSERT INTO soundstage.byte_holds
    SELECT $1, hash, $2::integer, id FROM (SELECT hash, id FROM wanted WHERE id IS NOT NULL UNION ALL TABLE added) found)
  SELECT coalesce(sum(size), 0) AS size FROM wanted`;

const READ = `
  SELECT given.hash, (
    SELECT encode((SELECT content FROM soundstage.bytes WHERE id = bytes_id), 'base64') FROM soundstage.byte_holds
    WHERE owner IN ($1, $2) AND hash = given.hash LIMIT 1) AS content
  FROM json_array_elements_text($3) AS given (hash)`;

const RELEASE = prepared("DELETE FROM soundstage.byte_holds WHERE owner = $1 AND request > $2");

const SHARE = prepared(`
  INSERT INTO soundstage.byte_holds SELECT $2, hash, request, bytes_id
  FROM soundstage.byte_holds WHERE owner = $1 AND request <= $3`);

const COLLECTED_AT_ONCE = 5_000;

/** Stores bytes that are new, and holds them all, in one statement. Resolves with the size of those newly held. */
export async function holdBytes(source: Queryable, { owner, request }: Holder, contents: Contents): Promise<number> {
  let end = 0;
  const places = [...contents].map(([hash, { length }]) => ({ hash, start: (end += length) - length, size: length }));
  const joined = Buffer.concat([...contents.values()]).toString("base64");
  return (await source.query<{ size: number }>(HOLD, [owner, request, places, joined])).rows[0]!.size;
}

export class MissingBytes extends Error {}

/** Throws unless one of the owners holds each hash, so that knowing a hash gives nobody its bytes. */
export async function readHeldBytes(
  source: Queryable,
  [owner, other = owner]: readonly [string, string?],
  hashes: Iterable<string>,
): Promise<Map<string, Buffer>> {
  const distinct = [...new Set(hashes)];
  if (distinct.length === 0) return new Map();
  const { rows } = await source.query<{ hash: string; content: string | null }>(READ, [owner, other, distinct]);
  return new Map(
    rows.map(({ hash, content }) => {
      if (content === null) throw new MissingBytes(`No row here names the bytes ${hash.slice(0, 64)}`);
      return [hash, Buffer.from(content, "base64")];
    }),
  );
}

/** Lets go of what an owner came to hold after a request. */
export function releaseBytes(transaction: Transaction, { owner, request }: Holder): void {
  transaction.dontWait(transaction.query(RELEASE, [owner, request]));
}

/** Has `heir` hold what an owner held up to a request. */
export function shareBytes(transaction: Transaction, { owner, request }: Holder, heir: string): void {
  transaction.dontWait(transaction.query(SHARE, [owner, heir, request]));
}

/** Deletes bytes that nothing holds, up to a batch of them. Any number of servers may do so at once. */
export function collectBytes(database: Database): Promise<number> {
  const unheld = "NOT EXISTS (SELECT FROM soundstage.byte_holds WHERE bytes_id = bytes.id)";
  return database.transaction(async (transaction) => {
    const { rows } = await transaction.query<{ id: number }>(
      `SELECT id FROM soundstage.bytes WHERE ${unheld} LIMIT ${COLLECTED_AT_ONCE} FOR UPDATE SKIP LOCKED`,
    );
    if (rows.length === 0) return 0;
    // Only a second statement sees the holds that were committed while the first was taking its locks.
    const { written } = await transaction.query(
      `DELETE FROM soundstage.bytes WHERE id = ANY (ARRAY(SELECT json_array_elements_text($1)::bigint)) AND ${unheld}`,
      [rows.map(({ id }) => id)],
    );
    return written;
  });
}

/** The hashes in the `bytes` columns of some rows. */
export function hashesIn(tables: Tables, rows: Rows): Set<string> {
  const hashes = new Set<string>();
  for (const [name, { columns }] of Object.entries(tables)) {
    for (const column in columns) {
      if (!columns[column]!.holdsBytes) continue;
      for (const { [column]: hash } of rows[name] ?? []) if (typeof hash === "string") hashes.add(hash);
    }
  }
  return hashes;
}
