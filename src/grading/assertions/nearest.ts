import { RunawayPattern } from "../conditions/pattern-budget.js";
import type { AssertionResult, Mismatch } from "../result.js";
import { isOwn, type RowChange } from "../row-change.js";
import type { Grading } from "./assertion.js";
import type { Selector } from "./selector.js";

/** A hint is not worth more, where a run wrote very many rows. */
const MOST_CANDIDATES = 300;

/** Patterns meet rows here that the verdict never showed them, so one that runs away costs only the hint. */
function mismatchesForHint(selector: Selector, change: RowChange, grading: Grading): Mismatch[] | undefined {
  try {
    return selector.mismatches(change, { ...grading, patterns: grading.hintPatterns });
  } catch (error) {
    if (error instanceof RunawayPattern) return undefined;
    throw error;
  }
}

/** The one of `candidates` that comes closest to what an assertion wants, and how it differs. */
export function nearestRow(
  selector: Selector,
  type: string,
  candidates: readonly RowChange[],
  grading: Grading,
): AssertionResult["nearest"] {
  const [nearest] = candidates
    .slice(0, MOST_CANDIDATES)
    .flatMap((change) => {
      const mismatches = mismatchesForHint(selector, change, grading);
      if (!mismatches) return [];
      if (change.type !== type) mismatches.unshift({ column: "diff_type", wanted: type, found: change.type });
      if (!mismatches.length)
        mismatches.push({ column: "diff_type", wanted: type, found: "changed in ignored columns" });
      return { change, mismatches, distance: mismatches.length + (isOwn(change) ? 0 : 0.5) };
    })
    .sort((a, b) => a.distance - b.distance);
  return nearest ? { ...grading.evidence.report(nearest.change), mismatches: nearest.mismatches } : null;
}
