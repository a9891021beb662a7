/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<R, Key>(rows: readonly R[], keyOf: (row: R) => Key): Map<Key, R[]> {
  const groups = new Map<Key, R[]>();
  for (const row of rows) {
    const key = keyOf(row);
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  }
  return groups;
}
