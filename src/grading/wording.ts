const LONGEST_VALUE = 200;

/** A value as it appears in a failure: on one line, and short. */
export function show(value: unknown): string {
  const text = JSON.stringify(value) ?? "null";
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE).toWellFormed()}...` : text;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The first few of `items`, and how many more there are. */
export function firstFew<Item>(items: readonly Item[], describe: (item: Item) => string, most = 3): string {
  const shown = items.slice(0, most).map(describe).join("; ");
  return items.length > most ? `${shown}; and ${items.length - most} more` : shown;
}
