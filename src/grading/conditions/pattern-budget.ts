import { processorMs, runWithin } from "../../services/kit/bounded.js";
import { show } from "../wording.js";
import type { Pattern } from "./python-pattern.js";

const BUDGET_MS = 250;
const MOST_TRIES = 5;
/** What one pass over a text may cost, free of the budget. Otherwise sheer volume would turn a failure into an error. */
const FREE_MS_PER_CHARACTER = 0.0005;

export class RunawayPattern extends Error {
  constructor(pattern: string) {
    super(`the pattern ${show(pattern)} was cut off after ${BUDGET_MS} ms; rewrite it to backtrack less`);
  }
}

/** The time that the patterns of one grade may take together. */
export class PatternBudget {
  #leftMs = BUDGET_MS;

  /** Throws `RunawayPattern` once the budget is spent. */
  test(pattern: Pattern, written: string, text: string): boolean {
    const freeMs = text.length * FREE_MS_PER_CHARACTER;
    // Time in which the machine ran something else is not the pattern's, so a match that was starved is tried again.
    for (let tries = 0; tries < MOST_TRIES && this.#leftMs > 0; tries++) {
      let matched: boolean | undefined;
      let elapsedMs = Infinity;
      const match = (): void => {
        const start = performance.now();
        matched = pattern.test(text);
        elapsedMs = performance.now() - start;
      };
      const cpuBefore = processorMs();
      try {
        runWithin(Math.ceil(BUDGET_MS + freeMs), match);
      } catch (error) {
        // V8 gives up on a pattern that outgrows its stack.
        if (error instanceof RangeError || error instanceof SyntaxError) break;
        throw error;
      }
      this.#leftMs -= Math.max(Math.min(elapsedMs, processorMs() - cpuBefore) - freeMs, 0);
      if (matched !== undefined) return matched;
      if (this.#leftMs < BUDGET_MS / 5) break;
    }
    throw new RunawayPattern(written);
  }
}
