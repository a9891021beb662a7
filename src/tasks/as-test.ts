import { v5 as uuidOfName } from "uuid";
import { Place } from "../grading/problems.js";
import type { Test } from "../protocol/suite.js";
import { readTests } from "../suites/written-test.js";
import type { WrittenTask } from "./compose.js";
import { TASKS_VERSION } from "./id.js";

/** A task is never written or changed, so all have the same time. */
export const HOME = {
  suiteId: uuidOfName(`task${TASKS_VERSION}`, "5d0c1b7e-3a52-4f68-9c41-7e2b8a6d9f10"),
  suiteVersion: `task${TASKS_VERSION}`,
  time: "2026-01-01T00:00:00.000Z",
};

/** Reads a task as it would be read from a suite file, and refuses one that is ill-formed. */
export function checkedTest(task: WrittenTask): Test {
  const place = new Place();
  const [test] = readTests([task], { ...HOME, defaults: {} }, place);
  place.throwIfAny();
  return { ...test!, id: task.id };
}

/** The same for a built-in family, whose tests have shown its form. Checking it again would take a third of a start. */
export function trustedTest(task: WrittenTask): Test {
  const { id, templates, clock, randomSeed, setup, script, faults, rigorous, miss_cost, assertions, allow, ...rest } =
    task;
  const { suiteId, suiteVersion, time } = HOME;
  return {
    ...{ id, key: id, suiteId, suiteVersion, ...rest, created_at: time, updated_at: time },
    seed_template: templates[0],
    templates: templates.map((name) => ({ name })),
    options: {
      clock,
      randomSeed,
      setup,
      ...(script !== undefined && { script }),
      ...(faults !== undefined && { faults }),
    },
    expected_output: {
      ...{ assertions, rigorous, ...(miss_cost !== undefined && { miss_cost }) },
      ...((allow as unknown[]).length > 0 && { allow }),
    },
  } as unknown as Test;
}
