// The conditions that a table's `invertedIndex` answers. Tested row by row, those on words are slow.
import { sql, type RawBuilder } from "kysely";

/** The words of the column are parted by single spaces, and none is longer than 2,000 bytes. */
export function hasWords(column: string, words: readonly string[]): RawBuilder<boolean> {
  return sql`string_to_array(${sql.ref(column)}, ' ') @> string_to_array(${words.join(" ")}::text, ' ')`;
}

export function hasItem(column: string, item: string): RawBuilder<boolean> {
  return sql`${sql.ref(column)} ? ${item}::text`;
}

export function isTrue(column: string): RawBuilder<boolean> {
  return sql`array[${sql.ref(column)}] @> array[true]`;
}
