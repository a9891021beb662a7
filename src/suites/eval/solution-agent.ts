import { playSolution } from "../solution.js";
import type { Agent } from "./agent.js";

/** Plays each test's reference solution. For a test that has none it does nothing. */
export const solutionAgent: Agent = async ({ test, send }) => {
  const { answer = "", troubles } = await playSolution(test.solution ?? { calls: [] }, send);
  const stderr = test.solution ? troubles.join("\n") : "the test has no solution";
  return { answer, exit: { exitCode: stderr ? 1 : 0, timedOut: false, stderr }, transcript: null };
};
