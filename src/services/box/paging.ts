import { decodeCursor, encodeCursor, pageSize } from "../kit/paging.js";
import { parameter } from "../kit/rest/operation.js";
import { badParameter } from "./errors.js";

export const byOffset = { offset: parameter.integer, limit: parameter.integer };
export const byMarker = { marker: parameter.text, limit: parameter.integer };

export interface Paging {
  readonly offset?: number | undefined;
  readonly limit?: number | undefined;
  readonly marker?: string | undefined;
}

export function windowOf({ offset = 0, limit }: Paging, usual = 100, most = 1000): { offset: number; limit: number } {
  if (offset < 0) throw badParameter("offset", `Invalid value '${offset}'.`);
  if (limit !== undefined && limit < 0) throw badParameter("limit", `Invalid value '${limit}'.`);
  return { offset, limit: pageSize(limit, usual, most) };
}

export function offsetPage<Row>(
  rows: readonly Row[],
  paging: Paging,
): { total_count: number; offset: number; limit: number; entries: Row[] } {
  const { offset, limit } = windowOf(paging);
  return { total_count: rows.length, offset, limit, entries: rows.slice(offset, offset + limit) };
}

export const markerAt = (key: string): string => encodeCursor("box", key);

export function readMarker(marker: string | undefined): string | undefined {
  if (!marker) return undefined;
  const key = decodeCursor("box", marker);
  if (key === undefined) throw badParameter("marker", "Invalid marker.");
  return key;
}

/** Sorts by `keyOf`, which must tell all rows apart. A marker holds a key, so it outlasts changes to the list. */
export function markerPage<Row>(
  rows: readonly Row[],
  paging: Paging,
  keyOf: (row: Row) => string,
  descending = false,
): { limit: number; next_marker: string | null; entries: Row[] } {
  const { limit } = windowOf(paging);
  const from = readMarker(paging.marker);
  const compare = (a: string, b: string): number => (a < b ? -1 : +(a > b)) * (descending ? -1 : 1);
  const rest = rows
    .map((row) => ({ row, key: keyOf(row) }))
    .filter(({ key }) => from === undefined || compare(key, from) >= 0)
    .sort((a, b) => compare(a.key, b.key));
  const next = rest[limit];
  return { limit, next_marker: next ? markerAt(next.key) : null, entries: rest.slice(0, limit).map(({ row }) => row) };
}
