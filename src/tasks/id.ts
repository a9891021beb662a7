// A task's id is all that there is to store of it: `task1.train.page-on-call.3.k9x2m4p1q0`.
import { Refusal } from "../errors.js";
import type { Split } from "./companies/company.js";
import type { Level } from "./task.js";

/** Anything that would change a released task's world or prompt takes a new version. */
export const TASKS_VERSION = 1;

/** The suite that holds the project's benchmark. */
export const BENCHMARK = "task-bench-1";

export interface TaskName {
  readonly split: Split;
  readonly family: string;
  readonly level: Level;
  readonly seed: string;
  readonly isTwin: boolean;
}

export const isTaskId = (reference: string): boolean => /^task\d+\.[^/]*$/.test(reference);

export function taskId({ split, family, level, seed, isTwin }: TaskName): string {
  return [`task${TASKS_VERSION}`, split, family, level, seed, ...(isTwin ? ["twin"] : [])].join(".");
}

export function parseTaskId(id: string): TaskName {
  const refuse = (cause: string): never => {
    throw new Refusal(400, `invalid task id: ${cause}`);
  };
  const [version, split = "", family = "", level = "", seed = "", ...rest] = id.split(".");
  if (version !== `task${TASKS_VERSION}`) refuse(`this release makes the tasks of version ${TASKS_VERSION}`);
  if (seed === "" || !["", "twin"].includes(rest.join(".")) || id.endsWith(".")) {
    refuse(`expected task${TASKS_VERSION}.<split>.<family>.<level>.<seed>`);
  }
  if (split !== "train" && split !== "test") return refuse("the split is train or test");
  if (!/^[1-5]$/.test(level)) refuse("the level is from 1 to 5");
  if (!/^[a-z0-9]{1,32}$/.test(seed)) refuse("the seed is up to 32 small letters and digits");
  return { split, family, level: Number(level) as Level, seed, isTwin: rest.length > 0 };
}

/** By its form alone, which needs no company to be generated. */
export const isCompanyTemplate = (name: string): boolean => name.includes(`_task${TASKS_VERSION}_`);
