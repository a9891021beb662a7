const Z_95 = 1.959964;

/** The graded trials of one test. */
export interface Tally {
  readonly passed: number;
  readonly graded: number;
}

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

export interface PassRate {
  readonly rate: number;
  /** At 95% confidence. */
  readonly interval: readonly [number, number];
}

/**
 * A Wilson interval. Trials of one test tend to agree, so the sample's size is taken to lie between the number of
 * tests and the number of episodes, as the spread between tests says.
 */
export function passRate(tallies: readonly Tally[]): PassRate | null {
  const tests = tallies.filter(({ graded }) => graded > 0);
  if (tests.length === 0) return null;
  const episodes = sum(tests.map(({ graded }) => graded));
  const rate = sum(tests.map(({ passed }) => passed)) / episodes;
  const spread = rate * (1 - rate);
  const variance = sum(tests.map(({ passed, graded }) => (passed - rate * graded) ** 2)) / episodes ** 2;
  const size = spread === 0 ? tests.length : Math.min(Math.max(spread / variance, tests.length), episodes);

  const pull = Z_95 ** 2 / size;
  const centre = (rate + pull / 2) / (1 + pull);
  const margin = (Z_95 * Math.sqrt(spread / size + pull / (4 * size))) / (1 + pull);
  return { rate, interval: [rate === 0 ? 0 : centre - margin, rate === 1 ? 1 : centre + margin] };
}

/** The chance that `k` of `total` trials, drawn without replacement, are all among `some` of them. */
function allAmong(some: number, total: number, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(some - drawn, 0) / (total - drawn);
  return chance;
}

export interface Repeats {
  readonly k: number;
  /** pass@k: the chance that at least one of k trials passes. */
  readonly any: number;
  /** pass^k: the chance that all of k trials pass. */
  readonly all: number;
  /** How many tests have k graded trials, and so count. */
  readonly tests: number;
}

/** Unbiased estimates for each k up to the most trials that a test has. */
export function repeats(tallies: readonly Tally[]): Repeats[] {
  const most = tallies.reduce((highest, { graded }) => Math.max(highest, graded), 0);
  return Array.from({ length: most }, (_, index) => {
    const k = index + 1;
    const tests = tallies.filter(({ graded }) => graded >= k);
    const mean = (chance: (tally: Tally) => number) => sum(tests.map(chance)) / tests.length;
    return {
      k,
      any: mean(({ passed, graded }) => 1 - allAmong(graded - passed, graded, k)),
      all: mean(({ passed, graded }) => allAmong(passed, graded, k)),
      tests: tests.length,
    };
  });
}
