import { pageSize } from "../kit/paging.js";
import { parameter } from "../kit/rest/operation.js";
import { fail } from "./errors.js";

export const paging = { startAt: parameter.integer, maxResults: parameter.integer };

export interface PageQuery {
  readonly startAt?: number | undefined;
  readonly maxResults?: number | undefined;
}

export interface Page<Item> {
  readonly startAt: number;
  readonly maxResults: number;
  readonly total: number;
  readonly isLast: boolean;
  readonly values: Item[];
}

export function pageOf<Item>(items: readonly Item[], query: PageQuery, usual = 50, most = 100): Page<Item> {
  const [startAt, maxResults] = [Math.max(0, query.startAt ?? 0), pageSize(query.maxResults, usual, most)];
  const values = items.slice(startAt, startAt + maxResults);
  return { maxResults, startAt, total: items.length, isLast: startAt + maxResults >= items.length, values };
}

/** A page with the links that Jira's clients follow. */
export function linkedPage<Item>(
  { base, path, url }: { base: string; path: string; url: URL },
  page: Page<Item>,
  show: (item: Item) => unknown,
): object {
  const at = (startAt: number): string => {
    const query = new URLSearchParams(url.search);
    query.set("maxResults", String(page.maxResults));
    query.set("startAt", String(startAt));
    return `${base}${path}?${query}`;
  };
  const nextPage = page.isLast ? undefined : at(page.startAt + page.maxResults);
  return { self: at(page.startAt), nextPage, ...page, values: page.values.map(show) };
}

/** Sorts by an `orderBy` such as `-name`. The first of `keys` is the default. */
export function ordered<Item>(
  items: readonly Item[],
  orderBy: string | undefined,
  keys: Readonly<Record<string, (item: Item) => string | number>>,
): Item[] {
  const name = orderBy?.replace(/^[-+ ]/, "") || Object.keys(keys)[0]!;
  if (!Object.hasOwn(keys, name)) {
    fail(400, `The field to order by should be one of [${Object.keys(keys).join(", ")}]. Instead, it was: ${name}.`);
  }
  const keyOf = keys[name]!;
  const sorted = items.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : keyOf(a) > keyOf(b) ? 1 : 0));
  return orderBy?.startsWith("-") ? sorted.reverse() : sorted;
}

export const contains = (text: string | null, part: string | undefined): boolean =>
  (text ?? "").toLowerCase().includes((part ?? "").toLowerCase());
