import { expect, test } from "vitest";
import { passRate, repeats } from "../../src/suites/eval/statistics.js";

const tests = (count, passed, graded) => Array.from({ length: count }, () => ({ passed, graded }));
const rounded = (tallies) => passRate(tallies).interval.map((bound) => Number(bound.toFixed(4)));

test("one trial each gives the textbook Wilson interval", () => {
  expect(rounded([...tests(8, 1, 1), ...tests(2, 0, 1)])).toEqual([0.4902, 0.9433]);
  expect(rounded(tests(10, 0, 1))).toEqual([0, 0.2775]);
  expect(rounded(tests(10, 1, 1))).toEqual([0.7225, 1]);
});

test("trials that only repeat each other do not narrow it", () => {
  expect(rounded([...tests(8, 5, 5), ...tests(2, 0, 5)])).toEqual([0.4902, 0.9433]);
  expect(rounded(tests(10, 4, 5))).toEqual([0.6696, 0.8876]);
});

test("nothing graded has no rate", () => {
  expect(passRate(tests(2, 0, 0))).toBeNull();
  expect(repeats(tests(2, 0, 0))).toEqual([]);
});

test("pass@k and pass^k count the draws, over the tests that have k trials", () => {
  const [one, two, , four] = repeats([...tests(1, 2, 4), ...tests(1, 1, 1)]);
  expect(one).toEqual({ k: 1, any: 0.75, all: 0.75, tests: 2 });
  expect(two).toEqual({ k: 2, any: expect.closeTo(5 / 6), all: expect.closeTo(1 / 6), tests: 1 });
  expect(four).toEqual({ k: 4, any: 1, all: 0, tests: 1 });
});
