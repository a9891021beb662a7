/** Merges lists that are each in order, reading no more of them than it must. */
export function* mergeInOrder<Item>(
  lists: readonly Iterable<Item>[],
  compare: (a: Item, b: Item) => number,
): Generator<Item> {
  // The list whose item comes next is last.
  const heads: { item: Item; rest: Iterator<Item> }[] = [];
  function advance(rest: Iterator<Item>): void {
    const next = rest.next();
    if (next.done) return;
    heads.splice(heads.findLastIndex(({ item }) => compare(item, next.value) > 0) + 1, 0, { item: next.value, rest });
  }
  for (const list of lists) advance(list[Symbol.iterator]());
  for (let head = heads.pop(); head; head = heads.pop()) {
    yield head.item;
    advance(head.rest);
  }
}
