import type { Swaps } from "../store/journal.js";
import { keyOf, type Rows, type Tables } from "../store/tables.js";

/** A template's rows as a setup leaves them. */
export function withSwaps(rows: Rows, tables: Tables, swaps: Swaps = {}): Rows {
  const changed = Object.entries(swaps).map(([name, { leaving, arriving }]) => {
    const gone = new Set(leaving.map((row) => keyOf(tables[name]!, row)));
    return [name, [...(rows[name] ?? []).filter((row) => !gone.has(keyOf(tables[name]!, row))), ...arriving]];
  });
  return { ...rows, ...(Object.fromEntries(changed) as Rows) };
}
