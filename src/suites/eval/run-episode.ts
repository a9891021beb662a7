import type { Soundstage } from "../../client/soundstage.js";
import { SoundstageError } from "../../client/transport.js";
import { errorGrade } from "../../grading/result.js";
import { withTestRun } from "../test-run.js";
import type { Test } from "../../protocol/suite.js";
import type { Agent, Attempt } from "./agent.js";
import { type Episode, EPISODE_FORMAT, verdictOf } from "./episode.js";

/** How long an environment outlives its agent's time limit, should this process die before deleting it. */
const SPARE_SECONDS = 600;

export interface Setting {
  readonly client: Soundstage;
  readonly suite: string;
  /** Runs then name their tests. A file's never do: the server may have another version under the same id. */
  readonly serverHasSuite: boolean;
  readonly agent: Agent;
  readonly timeoutSeconds: number;
  readonly signal: AbortSignal;
  warn(message: string): void;
}

type Outcome = Pick<Episode, "grade" | "services" | "diff" | "requests" | "journal" | "derived">;

const NO_RECORD = { services: [], diff: null, requests: [], journal: [] };

/** An agent that crashes or runs out of time is graded on what it did. Rejects if the evaluation is interrupted. */
export async function runEpisode(setting: Setting, test: Test, trial: number): Promise<Episode> {
  const { client, signal } = setting;
  const started = new Date();
  let attempt: Attempt = { answer: "", exit: { exitCode: null, timedOut: false, stderr: "" }, transcript: null };
  let durationMs = 0;

  const outcome = await withTestRun(
    client,
    test,
    async (testRun): Promise<Outcome> => {
      const start = performance.now();
      attempt = await setting.agent({ ...testRun, test, trial, signal });
      durationMs = Math.round(performance.now() - start);
      signal.throwIfAborted();
      const { runId, environmentId } = testRun;
      const graded = { runId, answer: attempt.answer, expectedOutput: test.expected_output };
      const { runId: _, ...grade } = await client.evaluateRun(graded);
      try {
        const [record, requests] = await Promise.all([client.getRunRecord(runId), client.getRequests(environmentId)]);
        return { grade, ...record, requests };
      } catch (error) {
        if (!(error instanceof SoundstageError)) throw error;
        // The grade stands, or a record too large to fetch would be a way out of failing.
        setting.warn(`${test.key}: the episode was graded, but its record was left out: ${error.message}`);
        return { grade, ...NO_RECORD };
      }
    },
    {
      ttlSeconds: Math.ceil(setting.timeoutSeconds) + SPARE_SECONDS,
      testId: setting.serverHasSuite ? test.id : undefined,
    },
  ).catch((error: unknown): Outcome => {
    signal.throwIfAborted();
    if (!(error instanceof SoundstageError)) throw error;
    return { grade: errorGrade([error.message]), ...NO_RECORD };
  });

  const { grade, ...record } = outcome;
  if (attempt.warning) setting.warn(`${test.key}: ${attempt.warning}`);
  return {
    format: EPISODE_FORMAT,
    suite: setting.suite,
    testId: test.key,
    trial,
    ...verdictOf(grade, test),
    tags: test.tags,
    prompt: test.prompt,
    answer: attempt.answer,
    startedAt: started.toISOString(),
    durationMs,
    agent: attempt.exit,
    test,
    ...record,
    transcript: attempt.transcript,
  };
}
