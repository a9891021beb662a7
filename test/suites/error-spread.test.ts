import { expect, test } from "vitest";
import { summarise, summaryLines } from "../../src/suites/eval/summary.js";

/** `errors` gives each test's number of them. */
const summaryOf = (trials: number, errors: number[], tagsOf = (_test: number): string[] => []) =>
  summarise(
    errors.flatMap((count, at) =>
      Array.from({ length: trials }, (_, trial) => ({
        ...{ suite: "demo", testId: `t${at}`, trial, tags: tagsOf(at), gaps: [] },
        status: trial < count ? "error" : "passed",
      })),
    ) as never,
  );

test("errors that gather in one test are warned of", () => {
  const summary = summaryOf(8, [0, 6, 0, 1, 0]);
  expect(summary).toMatchObject({ errorsByTest: { t1: 0.75, t3: 0.125 }, unevenErrors: ["t1"] });
  expect(summaryLines(summary).slice(-2)).toEqual([
    "Share of errors: t1 75%, t3 12.5%.",
    expect.stringContaining("not spread evenly: they gather in t1."),
  ]);
});

test.each([[[2, 1, 2, 3, 1]], [[0, 1, 0, 0, 0]], [[8, 8, 8]], [[5]]])(
  "%j in eight trials each is no sign",
  (errors) => {
    expect(summaryOf(8, errors).unevenErrors).toEqual([]);
  },
);

test("tasks that are played once are taken by family", () => {
  const errors = Array.from({ length: 40 }, (_, at) => Number(at < 7));
  expect(summaryOf(1, errors, (at) => [`family:f${Math.floor(at / 10)}`]).unevenErrors).toEqual(["family:f0"]);
});
