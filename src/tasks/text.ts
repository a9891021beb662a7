export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const slug = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");

/** "a, b and c". */
export function listed(items: readonly string[], last = "and"): string {
  return items.length < 2 ? items.join() : `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}`;
}

export const bullets = (lines: readonly (string | false | undefined)[]): string =>
  lines.flatMap((line) => (line ? `- ${line}` : [])).join("\n");

export const paragraphs = (...parts: readonly (string | false | undefined)[]): string =>
  parts.filter(Boolean).join("\n\n");

export const sentences = (...parts: readonly (string | false | undefined)[]): string => parts.filter(Boolean).join(" ");

export const grouped = (amount: number): string => String(amount).replace(/\B(?=(\d{3})+$)/g, ",");

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** By a key that is a number or text, without the locale's say. */
export function sortBy<Item>(items: readonly Item[], keyOf: (item: Item) => number | string): Item[] {
  return items.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : keyOf(a) > keyOf(b) ? 1 : 0));
}

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, one) => total + one, 0);
