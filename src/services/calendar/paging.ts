import { readPageToken } from "../google/resources.js";
import { encodeCursor, pageSize } from "../kit/paging.js";
import { fail, invalid } from "./errors.js";
import { etagFrom, numberFrom } from "./ids.js";
import type { Session } from "./session.js";
import { syncToken } from "./versions.js";

/** The last item of the page before, and the revision at the first page: a later write is left to the next sync. */
export interface Position {
  readonly revision: number;
  readonly key: number;
  readonly id: string;
}

export function pageToken(list: readonly unknown[], { revision, key, id }: Position): string {
  return encodeCursor(String(numberFrom(list)), `${revision} ${key} ${id}`);
}

export function positionOf(list: readonly unknown[], token: string | undefined): Position | undefined {
  const parts = readPageToken(String(numberFrom(list)), token, /^(\d{1,15}) (-?\d{1,15}) (.+)$/s);
  return parts && { revision: Number(parts[0]), key: Number(parts[1]), id: parts[2]! };
}

export function sizeOf(maxResults: number | undefined, usual: number, most: number): number {
  if (maxResults !== undefined && maxResults < 1) {
    fail(invalid(`Invalid value '${maxResults}'. Values must be within the range: [1, 2147483647]`));
  }
  return pageSize(maxResults, usual, most);
}

export const compareIds = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

interface ShortList<Item> {
  readonly kind: string;
  readonly list: readonly unknown[];
  readonly revision: number;
  readonly items: readonly Item[];
}

/** A page of a list that is short enough to be read whole, in the order of its ids. */
export function shortPage<Item extends { id: string }>(
  session: Session,
  query: { maxResults?: number | undefined; pageToken?: string | undefined },
  { kind, list, revision: latest, items }: ShortList<Item>,
): object {
  const size = sizeOf(query.maxResults, 100, 250);
  const after = positionOf(list, query.pageToken);
  const revision = after?.revision ?? latest;
  const rest = items.filter(({ id }) => !after || id > after.id).sort((a, b) => compareIds(a.id, b.id));
  const next =
    rest.length > size
      ? { nextPageToken: pageToken(list, { revision, key: 0, id: rest[size - 1]!.id }) }
      : { nextSyncToken: syncToken(session, list, revision) };
  return { kind, etag: etagFrom(rest), ...next, items: rest.slice(0, size) };
}
