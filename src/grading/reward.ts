import type { Assertion, Outcome } from "./assertions/assertion.js";
import type { Finding } from "./closed-world/findings.js";
import { type RowChange, withSources } from "./row-change.js";

/** An assertion, and what came of it. */
export interface Graded {
  readonly assertion: Assertion & { readonly weight: number };
  readonly outcome: Outcome;
}

/** Whether an unexpected change is the task's own kind of work, done to the wrong thing or done wrongly. */
function isMiss({ kind, change, columns }: Finding, goals: readonly Graded[]): boolean {
  const alike = goals.flatMap(({ assertion: { asksFor } }) =>
    asksFor?.entity === change.entity && asksFor.type === change.type ? [asksFor.columns] : [],
  );
  if (kind !== "standing" || alike.length === 0) return false;
  const asked = withSources(change, alike.flat());
  return alike.some(({ length }) => length === 0) || columns.every((column) => asked.includes(column));
}

/** The reward of a run that did not pass, under `reward: progress`. `breaches` are the changes that fail it. */
export function progressOf(
  graded: readonly Graded[],
  breaches: readonly Finding[],
  missCost: number | undefined,
): number {
  if (graded.some(({ assertion, outcome }) => assertion.isBan && !outcome.passed && !outcome.isMoot)) return 0;
  const goals = graded.filter(({ assertion }) => !assertion.isBan);
  if (breaches.some((breach) => missCost === undefined || !isMiss(breach, goals))) return 0;

  const misses = new Set<RowChange>(breaches.map(({ change }) => change));
  let [earned, total] = [0, 0];
  for (const { assertion, outcome } of goals) {
    // A row whose set is partly right is that goal's, and no miss.
    const attempt = outcome.attempts?.find(({ change }) => misses.delete(change));
    earned += assertion.weight * (outcome.passed ? 1 : Math.max(outcome.credit ?? 0, attempt?.credit ?? 0));
    total += assertion.weight;
  }
  if (total === 0) return 0;
  const count = goals.filter(({ assertion }) => assertion.weight > 0).length;
  const share = Math.max(earned - misses.size * (missCost ?? 0), 0) / total;
  // All the work, yet no pass, as when a required call is missing: above all but one of the goals, and short of 1.
  return share < 1 ? share : count / (count + 1);
}
