import { onTestFinished } from "vitest";
import { LIMITS } from "../../src/environments/limits.js";

/** For the rest of one test, in the servers of this process. */
export function setLimits(limits: Partial<Record<keyof typeof LIMITS, number>>) {
  const original = { ...LIMITS };
  Object.assign(LIMITS, limits);
  onTestFinished(() => void Object.assign(LIMITS, original));
}

/** For a test of the first try's short cuts, which a busy machine would otherwise send to the slow lane. */
export const keepFirstTries = () => setLimits({ firstTrySeconds: 60 });
