import type { Place } from "../problems.js";
import type { ExpectedCount } from "../spec.js";
import { plural } from "../wording.js";

export class Count {
  readonly min: number;
  readonly max: number;

  constructor(written: ExpectedCount | null | undefined, place: Place) {
    const range = typeof written === "number" ? { min: written, max: written } : (written ?? { min: 1 });
    this.min = range.min ?? 0;
    this.max = range.max ?? Infinity;
    if (range.min === undefined && range.max === undefined) place.report("expected min, max or both");
    if (this.min > this.max) place.report("min is above max");
  }

  admits(count: number): boolean {
    return count >= this.min && count <= this.max;
  }

  describe(noun: string): string {
    const { min, max } = this;
    if (max === 0) return `no ${noun}`;
    if (min === max) return `exactly ${plural(min, noun)}`;
    if (max === Infinity) return `at least ${plural(min, noun)}`;
    return min === 0 ? `at most ${plural(max, noun)}` : `${min} to ${plural(max, noun)}`;
  }
}
