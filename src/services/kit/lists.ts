import { sql, type RawBuilder } from "kysely";

/** `column in (values)`, with one parameter however many values there are, and false for none. */
export function isAmong(column: string, values: readonly string[]): RawBuilder<boolean> {
  return sql`${sql.ref(column)} = any (array(select json_array_elements_text(${JSON.stringify(values)}::text::json)))`;
}

export { groupBy } from "../../group-by.js";

export function indexBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item> {
  return new Map(items.map((item) => [keyOf(item), item]));
}
