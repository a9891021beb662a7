/** Those of `items` that are not in `list`. */
export function missingFrom<Item>(list: readonly Item[], items: readonly Item[]): Item[] {
  return items.filter((item) => !list.includes(item));
}

/** The ids of `rows`, with those among `before` first and in that order, so that the same ids are no change. */
export function idsOf(rows: readonly { id: string }[], before: readonly string[] = []): string[] {
  const ids = [...new Set(rows.map(({ id }) => id))];
  return [...before.filter((id) => ids.includes(id)), ...missingFrom(before, ids)];
}
