import { sql, type RawBuilder } from "kysely";

/** `column in (values)`, with one parameter however many values there are, and false for none. */
export function isAmong(column: string, values: readonly string[]): RawBuilder<boolean> {
  return sql`${sql.ref(column)} = any (array(select json_array_elements_text(${JSON.stringify(values)}::text::json)))`;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function indexBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item> {
  return new Map(items.map((item) => [keyOf(item), item]));
}
