import { fail } from "./errors.js";

/** A cursor names its list and the key that the next page starts from, so a page costs the same anywhere. */
export function encodeCursor(list: string, key: string): string {
  return Buffer.from(`${list}:${key}`).toString("base64");
}

export function decodeCursor(
  list: string,
  cursor: string | undefined,
  isKey: (key: string) => boolean = () => true,
): string | undefined {
  if (!cursor) return undefined;
  const key = Buffer.from(cursor, "base64")
    .toString()
    .slice(list.length + 1);
  if (encodeCursor(list, key) !== cursor || key === "" || key.includes("\0") || !isKey(key)) fail("invalid_cursor");
  return key;
}

export function pageSize(limit: number | undefined, usual: number, most: number): number {
  return limit === undefined || limit <= 0 ? usual : Math.min(limit, most);
}

/** Cuts a page from rows that were fetched with one to spare. */
export function cutPage<Row>(
  rows: readonly Row[],
  size: number,
  list: string,
  keyOf: (row: Row) => string,
): { rows: Row[]; response_metadata: { next_cursor: string } } {
  const next = rows[size];
  return {
    rows: rows.slice(0, size),
    response_metadata: { next_cursor: next === undefined ? "" : encodeCursor(list, keyOf(next)) },
  };
}

export interface Paging {
  readonly count: number;
  readonly total: number;
  readonly page: number;
  readonly pages: number;
}

/** The older style of paging, by number. */
export function numberedPage<Row>(rows: readonly Row[], count: number, wanted = 1): { rows: Row[]; paging: Paging } {
  const page = Math.max(1, wanted);
  return {
    rows: rows.slice((page - 1) * count, page * count),
    paging: { count, total: rows.length, page, pages: Math.ceil(rows.length / count) },
  };
}
