import * as kit from "../kit/paging.js";
import { fail } from "./errors.js";

export const encodeCursor = (list: string, key: string): string => kit.encodeCursor(list, key, "base64");

export function decodeCursor(
  list: string,
  cursor: string | undefined,
  isKey: (key: string) => boolean = () => true,
): string | undefined {
  if (!cursor) return undefined;
  const key = kit.decodeCursor(list, cursor, "base64");
  return key !== undefined && isKey(key) ? key : fail("invalid_cursor");
}

/** Cuts a page from rows that were fetched with one to spare. */
export function cutPage<Row>(
  fetched: readonly Row[],
  size: number,
  list: string,
  keyOf: (row: Row) => string,
): { rows: Row[]; response_metadata: { next_cursor: string } } {
  const { rows, next } = kit.cutPage(fetched, size);
  return { rows, response_metadata: { next_cursor: next === undefined ? "" : encodeCursor(list, keyOf(next)) } };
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
