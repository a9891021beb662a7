import { TooCostly } from "../errors.js";
import { RunawayPattern } from "./conditions/pattern-budget.js";
import { TooMuchText } from "./reading/texts.js";
import { errorGrade, type Grade } from "./result.js";

/** Whether what the agent wrote was too much to read: in time, in length, or in depth for the stack. */
export const isUngradable = (error: unknown): error is Error =>
  [RunawayPattern, TooMuchText, TooCostly, RangeError].some((kind) => error instanceof kind);

export const causeOf = (error: Error): string =>
  error instanceof RunawayPattern || error instanceof TooMuchText
    ? error.message
    : `what the agent wrote cannot be graded: ${error.message}`;

/** Such a run fails and earns nothing. As an error it would be left out of scores, which is a way out of failing. */
export function ungradable(cause: string, assertions: number, gaps: Grade["gaps"] = []): Grade {
  const score = { passed: 0, total: assertions || 1, percent: 0 };
  return { ...errorGrade([cause], gaps), status: "failed", score, reward: 0 };
}
