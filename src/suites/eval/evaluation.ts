import { isDeepStrictEqual } from "node:util";
import { createHash } from "node:crypto";
import { Refusal } from "../../errors.js";
import { writeLines } from "../../files/json-lines.js";
import { plural } from "../../grading/wording.js";
import { concurrently } from "../concurrently.js";
import type { Test } from "../../protocol/suite.js";
import { type Episode, type Outline, outlineOf } from "./episode.js";
import { isSameTask, regrade, taskOf } from "./regrade.js";
import type { ResultFolder } from "./result-folder.js";
import { runEpisode, type Setting } from "./run-episode.js";
import { savedEpisodes } from "./saved-episodes.js";
import type { Summary } from "./summary.js";
import type { Registry } from "../../services/registry.js";

export interface Evaluation extends Setting {
  readonly folder: ResultFolder;
  readonly registry: Registry;
  /** The suite's tests, and those of them to run. */
  readonly allTests: readonly Test[];
  readonly tests: readonly Test[];
  readonly trials: number;
  readonly concurrency: number;
  /** Tells this agent from another, so that one does not go on with another's results. */
  readonly agentIdentity: unknown;
  /** By default, only if just this evaluation was interrupted. */
  readonly resume: boolean | undefined;
  onStart(done: readonly Outline[], remaining: number): void;
  onEpisode(episode: Episode): void;
}

/** Leaves in the folder the episodes that need no second try, graded by today's specs. */
async function keepGraded({ folder, suite, allTests, registry }: Evaluation): Promise<Outline[]> {
  const kept: Outline[] = [];
  async function* episodes(): AsyncGenerator<Episode> {
    for await (const saved of savedEpisodes(folder.results)) {
      const test = allTests.find(({ key }) => key === saved.testId);
      if (saved.suite !== suite || !test || !isSameTask(test, saved.test)) {
        const cause = `${saved.suite}/${saved.testId} there is not a test of this suite as it is now`;
        throw new Refusal(409, `cannot resume in ${folder.path}: ${cause}. Use --no-resume, or another --out`);
      }
      if (saved.status === "error") continue;
      // An unchanged spec needs none of its services, which may be plug-ins that only the server has.
      const isKept =
        isDeepStrictEqual(test.expected_output, saved.test.expected_output) &&
        !saved.services.every((name) => registry.find(name));
      const episode = isKept ? saved : await regrade(saved, test, registry);
      kept.push(outlineOf(episode));
      yield episode;
    }
  }
  await writeLines(folder.results, episodes());
  return kept;
}

/** Runs every trial of every test that the folder lacks. If interrupted, it rejects, and can be run again. */
export async function evaluate(evaluation: Evaluation): Promise<Summary> {
  const { folder, tests, trials, signal } = evaluation;
  // Hashed, since a command line may hold a secret.
  const described = JSON.stringify([evaluation.suite, tests.map(taskOf), trials, evaluation.agentIdentity]);
  const plan = { sha256: createHash("sha256").update(described).digest("hex") };

  let outlines: Outline[] = [];
  if (folder.hasResults && (evaluation.resume ?? (await folder.wasInterrupted(plan)))) {
    outlines = await keepGraded(evaluation);
    evaluation.warn(`Resuming after ${plural(outlines.length, "episode")} in ${folder.path}`);
  } else if (folder.hasResults) {
    evaluation.warn(`Moved earlier results to ${await folder.setAside()}`);
  }
  await folder.begin(plan);

  const done = new Set(outlines.map(({ testId, trial }) => `${testId}/${trial}`));
  // Every test's first trial comes before any second one, so that partial results cover the suite.
  const remaining = Array.from({ length: trials }, (_, index) => tests.map((test) => ({ test, trial: index + 1 })))
    .flat()
    .filter(({ test, trial }) => !done.has(`${test.key}/${trial}`));
  evaluation.onStart(outlines, remaining.length);

  await concurrently(remaining, evaluation.concurrency, async ({ test, trial }) => {
    signal.throwIfAborted();
    const episode = await runEpisode(evaluation, test, trial);
    folder.append(episode);
    outlines.push(outlineOf(episode));
    evaluation.onEpisode(episode);
  });
  return folder.finish(outlines);
}
