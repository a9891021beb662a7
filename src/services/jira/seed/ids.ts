// Ids follow from a row's content, so that a row added later looks like the rest and moves none of them.
import { createHash } from "node:crypto";
import { FIRST_FREE_ID } from "../vocabulary.js";

export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index += 1) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> 0;
}

export function uuidOf(text: string): string {
  const hex = createHash("sha256").update(text).digest("hex");
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-4${hex.slice(13, 16)}-a${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}

export const WIDE = { from: 10_000, size: FIRST_FREE_ID - 10_000 };
export const NARROW = { from: 10_100, size: 9900 };
export const SMALL = { from: 1, size: 999 };

/** The tables that can grow large, with the columns, as a seed gives them, that a row's id follows from. */
export const LARGE_TABLES = {
  issues: ["key"],
  comments: ["issue_key", "created_at", "body"],
  worklogs: ["issue_key", "started_at", "author_id"],
  attachments: ["issue_key", "filename"],
  changelog: ["issue_key", "field", "created_at"],
  issue_links: ["type", "from_key", "to_key"],
  remote_links: ["issue_key", "url"],
} as const;

export const largeTables = Object.keys(LARGE_TABLES) as (keyof typeof LARGE_TABLES)[];

export const contentIn = (table: keyof typeof LARGE_TABLES, row: object): unknown[] =>
  LARGE_TABLES[table].map((column) => (row as Record<string, unknown>)[column]);

/** A row takes this id or, if that is taken, the next that is free. */
export const firstChoice = (content: unknown[], { from, size } = WIDE): number =>
  from + (hashOf(content.join("\n")) % size);

/** Gives each row that has no id one that no other has. */
export function assignIds<Row extends { id?: string }>(
  rows: readonly Row[],
  contentOf: (row: Row) => unknown[],
  range = WIDE,
  prefix = "",
): void {
  const lacking = rows.filter(({ id }) => id === undefined);
  if (lacking.length === 0) return;
  const taken = new Set(rows.map(({ id }) => id));
  for (const row of lacking) {
    let number = firstChoice(contentOf(row), range);
    while (taken.has(prefix + number)) number += 1;
    taken.add((row.id = prefix + number));
  }
}
