import { distance } from "fastest-levenshtein";

const LONGEST_COMPARED = 100;

/** `; did you mean "x"?` for the nearest known name, or nothing if none is near. */
export function suggestion(name: string, known: Iterable<string>): string {
  const wanted = name.slice(0, LONGEST_COMPARED).toLowerCase();
  let best: { name: string; cost: number } | undefined;
  for (const candidate of known) {
    const folded = candidate.toLowerCase();
    const cost = wanted.length > 2 && folded.includes(wanted) ? 1.5 : distance(wanted, folded);
    if (cost <= Math.max(2, wanted.length / 3) && cost < (best?.cost ?? Infinity)) best = { name: candidate, cost };
  }
  return best ? `; did you mean "${best.name}"?` : "";
}
