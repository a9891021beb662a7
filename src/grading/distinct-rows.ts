import type { Outcome } from "./assertions/assertion.js";

/**
 * Where several assertions matched one row, gives each such row to one of them, so that as many as can be get the
 * rows that they need. By row, the index of its assertion; undefined if none is contested.
 */
export function shareOutRows(outcomes: readonly Outcome[]): Map<string, number> | undefined {
  const matched = outcomes.flatMap(({ demand }) => demand?.rows ?? []);
  if (new Set(matched).size === matched.length) return undefined;

  const owners = new Map<string, number>();
  const held = outcomes.map(() => 0);
  /** Where each assertion's search for a free row has got to. A row that is taken never becomes free. */
  const searched = outcomes.map(() => 0);
  const takeOne = (index: number, tried: Set<number>): boolean => {
    const { rows } = outcomes[index]!.demand!;
    tried.add(index);
    while (searched[index]! < rows.length && owners.has(rows[searched[index]!]!)) searched[index]!++;
    const row =
      rows[searched[index]!] ?? rows.find((one) => !tried.has(owners.get(one)!) && takeOne(owners.get(one)!, tried));
    if (row !== undefined) owners.set(row, index);
    return row !== undefined;
  };
  for (const bound of ["min", "max"] as const) {
    outcomes.forEach(({ demand }, index) => {
      while (demand && held[index]! < demand[bound] && takeOne(index, new Set())) held[index]!++;
    });
  }
  return owners;
}
