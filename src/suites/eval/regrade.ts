import { isDeepStrictEqual } from "node:util";
import { Refusal } from "../../errors.js";
import { gradeRun } from "../../grading/grade-run.js";
import { InvalidInput } from "../../grading/problems.js";
import { foldAgentDiff } from "../../store/diff.js";
import { compiledSpec } from "../compiled-specs.js";
import type { Test } from "../../protocol/suite.js";
import { type Episode, verdictOf } from "./episode.js";
import type { Registry } from "../../services/registry.js";

/** What an agent meets in a test, however it is then graded. */
export function taskOf({ key, prompt, templates, options }: Test): unknown {
  return JSON.parse(JSON.stringify([key, prompt, templates, options]));
}

export function isSameTask(a: Test, b: Test): boolean {
  return isDeepStrictEqual(taskOf(a), taskOf(b));
}

/** A saved episode, graded against another version of its test. It needs no server. */
export async function regrade(episode: Episode, test: Test, registry: Registry): Promise<Episode> {
  // Soundstage failed before the run could be read, so there is nothing to grade it on again.
  if (!episode.diff) return episode;
  const spec = await compiledSpec(test.expected_output, episode.services, registry).catch((error: unknown) => {
    throw error instanceof InvalidInput ? new Refusal(400, `test ${test.key}:\n${error.message}`) : error;
  });
  const { requests, answer, derived, journal: changes } = episode;
  const record = {
    agentDiff: foldAgentDiff(changes),
    changes,
    requests,
    answer,
    derived,
    judgments: episode.grade.judgments,
  };
  const verdict = verdictOf(await gradeRun(spec, record), test);
  // The task stays the one that the agent was given.
  const { prompt, templates, seed_template, options } = episode.test;
  return { ...episode, ...verdict, tags: test.tags, test: { ...test, prompt, templates, seed_template, options } };
}
