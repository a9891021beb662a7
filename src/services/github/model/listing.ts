import type { SelectQueryBuilder } from "kysely";

/** A list in a total order, of which only the wanted part is read. REST and GraphQL each page it in their own way. */
export interface Listing<Item> {
  count(): Promise<number>;
  slice(offset: number, limit: number): Promise<Item[]>;
  /** For a list that changes under its reader: a mark for an item, and how many items come before or at that mark now. */
  readonly marks?: { of(item: Item): string; countUpTo(mark: string): Promise<number> };
}

export function listingOf<Item>(items: readonly Item[] | Listing<Item>): Listing<Item> {
  if ("count" in items) return items;
  return { count: async () => items.length, slice: async (offset, limit) => items.slice(offset, offset + limit) };
}

export function queryListing<Tables, From extends keyof Tables, Item>(
  query: SelectQueryBuilder<Tables, From, Item>,
): Listing<Item> {
  const counting = query
    .clearSelect()
    .clearOrderBy()
    .select(({ fn }) => fn.countAll().as("count"));
  return {
    count: async () => ((await counting.executeTakeFirstOrThrow()) as { count: number }).count,
    slice: (offset, limit) => query.offset(offset).limit(limit).execute() as Promise<Item[]>,
  };
}

export function mapListing<Item, Mapped>(
  items: readonly Item[] | Listing<Item>,
  map: (items: Item[]) => Promise<Mapped[]> | Mapped[],
): Listing<Mapped> {
  const listing = listingOf(items);
  return { count: () => listing.count(), slice: async (offset, limit) => map(await listing.slice(offset, limit)) };
}

/** A stable sort. */
export function sortedBy<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string | number,
  direction = "asc",
): Item[] {
  const keyed = items.map((item) => ({ item, key: keyOf(item) }));
  const sorted = keyed.sort((a, b) => (a.key < b.key ? -1 : +(a.key > b.key))).map(({ item }) => item);
  return direction.toLowerCase() === "desc" ? sorted.reverse() : sorted;
}
