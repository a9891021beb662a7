// A seeded sample of tasks, played on a real server in every way that `check` knows.
import { expect, test } from "vitest";
import { checkTest } from "../../src/suites/check/check-test.js";
import { FAMILIES } from "../../src/tasks/families/index.js";
import { useStage } from "../support/stage.js";

const stage = useStage();

// Each family at one level. Levels 4 and 5 cost the most, and have every kind of trap.
const LEVELS = [1, 2, 3, 4, 3, 2, 5];

test.each(FAMILIES.map(({ name }, index) => [name, LEVELS[index % LEVELS.length]!] as const))(
  "%s is sound at level %i",
  async (family, level) => {
    const [task] = await stage.client.drawTasks({ split: "test", family, level, count: 1, seed: "proof" });
    const { problems, plays } = await checkTest(stage.client, await stage.client.getTest(task!.id));
    expect(problems).toEqual([]);
    expect(plays).toBeGreaterThan(4);
  },
);

test("a slip that a later review writes over is no counterexample", async () => {
  const task = await stage.client.getTest("task1.test.carry-change-through-review.3.qv3punky6e");
  expect((await checkTest(stage.client, task)).problems).toEqual([]);
});
