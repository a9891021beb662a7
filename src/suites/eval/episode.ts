import { z } from "zod";
import type { RequestEntry } from "../../protocol/episodes.js";
import { Refusal } from "../../errors.js";
import { pathText } from "../../files/document.js";
import type { Derived } from "../../grading/derive.js";
import { type Grade, gradeSchema } from "../../grading/result.js";
import type { Change, Diff } from "../../store/changes.js";
import type { Test } from "../../protocol/suite.js";
import { type Transcript, transcriptSchema } from "./transcript.js";

export const EPISODE_FORMAT = 1;

/** How the agent's command ended. */
export interface AgentExit {
  readonly exitCode: number | null;
  readonly timedOut: boolean;
  /** Its end, if it was long. */
  readonly stderr: string;
}

/** A line of `results.jsonl`: all that is needed to show an episode, to grade it again and to train on it. */
export interface Episode {
  readonly format: typeof EPISODE_FORMAT;
  /** The suite's slug. */
  readonly suite: string;
  /** The test's id within its suite. */
  readonly testId: string;
  /** Counts from 1. */
  readonly trial: number;
  readonly status: Grade["status"];
  readonly passed: boolean;
  readonly reward: number | null;
  readonly tags: readonly string[];
  readonly prompt: string;
  readonly answer: string;
  readonly startedAt: string;
  readonly durationMs: number;
  readonly agent: AgentExit;
  readonly grade: Grade;
  /** With its spec, as `expected_output`. */
  readonly test: Test;
  readonly services: readonly string[];
  /** Null if Soundstage failed before the run could be read; `requests` and `journal` are then empty. */
  readonly diff: Diff | null;
  /** Each with its reply and the rows that it changed. */
  readonly requests: readonly RequestEntry[];
  /** Every write, in order. */
  readonly journal: readonly Change[];
  /** What the services said of the journal's rows, such as their visible text. Earlier releases did not keep it. */
  readonly derived?: Derived;
  readonly transcript: Transcript | null;
}

/** The little of an episode that summaries need, so that a long evaluation is not held in memory. */
export interface Outline extends Pick<
  Episode,
  "suite" | "testId" | "trial" | "status" | "tags" | "answer" | "durationMs"
> {
  readonly name: string;
  readonly suiteVersion?: string | undefined;
  readonly failures: readonly string[];
  readonly gaps: readonly string[];
  readonly timedOut: boolean;
  readonly crashed: boolean;
}

const LONGEST_OUTLINED_ANSWER = 2000;

export function outlineOf({
  suite,
  testId,
  trial,
  status,
  tags,
  answer,
  durationMs,
  test,
  grade,
  agent,
}: Episode): Outline {
  return {
    ...{ suite, testId, trial, status, tags, durationMs },
    answer: answer.slice(0, LONGEST_OUTLINED_ANSWER),
    name: test.name,
    suiteVersion: grade.suiteVersion,
    failures: grade.failures,
    gaps: [...new Set(grade.gaps.map(({ operation }) => operation))],
    timedOut: agent.timedOut,
    crashed: !agent.timedOut && agent.exitCode !== 0 && status !== "error",
  };
}

type Position = Pick<Episode, "testId" | "trial">;

export function byTestAndTrial(a: Position, b: Position): number {
  return a.testId.localeCompare(b.testId, "en", { numeric: true }) || a.trial - b.trial;
}

/** The parts of an episode that follow from its grade. */
export function verdictOf(
  given: Grade,
  { suiteVersion }: Test,
): Pick<Episode, "status" | "passed" | "reward" | "grade"> {
  const grade = { ...given, ...(suiteVersion !== undefined && { suiteVersion }) };
  return { status: grade.status, passed: grade.passed, reward: grade.reward, grade };
}

const savedEpisode = z.object({
  format: z.literal(EPISODE_FORMAT),
  suite: z.string(),
  testId: z.string(),
  trial: z.int(),
  status: gradeSchema.shape.status,
  passed: z.boolean(),
  tags: z.array(z.string()),
  prompt: z.string(),
  answer: z.string(),
  agent: z.object({ timedOut: z.boolean() }),
  grade: gradeSchema,
  test: z.object({ name: z.string(), templates: z.array(z.unknown()) }),
  services: z.array(z.string()),
  requests: z.array(z.object({ number: z.int(), calls: z.array(z.unknown()), gaps: z.array(z.unknown()) })),
  journal: z.array(z.object({ service: z.string(), table: z.string(), key: z.string() })),
  transcript: transcriptSchema.nullable(),
});

export function readEpisode(line: unknown, place: string): Episode {
  const [issue] = savedEpisode.safeParse(line).error?.issues ?? [];
  if (!issue) return line as Episode;
  const cause = `${pathText(issue.path as string[])}: ${issue.message}`;
  throw new Refusal(400, `${place}: is not an episode that this release can read (${cause})`);
}
