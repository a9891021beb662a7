import { parseEnvironmentId } from "../environments/environment.js";
import { parseRunId } from "../environments/lifecycle/runs.js";
import { Refusal } from "../errors.js";
import type { CompiledSpec } from "../grading/compile.js";
import { ALL_BUT_REPLIES } from "../grading/derive.js";
import { gradeRun, needsOf } from "../grading/grade-run.js";
import { judgeFromVariables } from "../grading/judging.js";
import { compiledSpec } from "../suites/compiled-specs.js";
import type { Platform } from "./platform.js";
import { jsonRoute, type Route } from "./route.js";
import { startingRows } from "./starting-rows.js";
import {
  evaluateRunRequest,
  type EvaluateRunRequest,
  evaluation,
  type Evaluation,
  result,
  resultPage,
  resultQuery,
  runRecordReply,
  startingRowsReply,
} from "../protocol/evaluation.js";

const NO_ANSWER =
  "no answer was passed, and this test grades the agent's final reply: give it as `answer` when you evaluate the run";

async function evaluateRun(
  { environments, suites, grader }: Platform,
  request: EvaluateRunRequest,
): Promise<Evaluation> {
  const { expectedOutput, answer = null } = request;
  const run = await environments.findRun(request.runId);
  const { id: runId, testId } = run;
  const test =
    testId === null
      ? undefined
      : await suites.getTest(testId).catch((error: unknown) => {
          // The test may have left its file since the run began, but a spec of the caller's does not need it.
          if (expectedOutput === undefined || !(error instanceof Refusal)) throw error;
        });
  const spec = expectedOutput ?? test?.expected_output;
  if (spec === undefined) throw new Refusal(400, "the run has no test, so expectedOutput is required");
  let compiled!: CompiledSpec;
  const [record, judgments] = await Promise.all([
    environments.runRecord(run, async (services) => {
      compiled = await compiledSpec(spec, services, environments.registry);
      return needsOf(compiled, answer);
    }),
    // Whatever the spec, so that a grade without a judge does not lose the verdicts of one.
    run.wasGraded ? suites.results.judgmentsOf(runId) : undefined,
  ]);
  const suiteVersion = test?.suiteVersion;
  const verdict = {
    ...(await gradeRun(compiled, { answer, judgments, ...record }, judgeFromVariables(), grader)),
    ...(suiteVersion && { suiteVersion }),
  };
  if (answer === null && verdict.assertions.some(({ passed }, at) => !passed && compiled.assertions[at]!.readsAnswer)) {
    verdict.failures.push(NO_ANSWER);
  }
  const { diff, span, templateFingerprints } = record;
  await suites.results.save(runId, {
    ...verdict,
    diff,
    answer,
    prompt: test?.prompt ?? null,
    span,
    templateFingerprints,
  });
  return { runId, ...verdict };
}

const evaluateRoute = (name: string, summary: string): Route =>
  jsonRoute({
    method: "post",
    path: `/api/platform/${name}`,
    summary,
    body: evaluateRunRequest,
    reply: evaluation,
    handle: ({ platform, body }) => evaluateRun(platform, body),
  });

const UNGRADED = {
  ...{ score: null, diff: null, answer: null, prompt: null },
  ...{ failures: [], assertions: [], unexpectedChanges: [], gaps: [] },
};

export const evaluationRoutes: readonly Route[] = [
  evaluateRoute("evaluateRun", "Grade what has happened since a run's start. A run may be graded again"),
  evaluateRoute("endRun", "Another name for evaluateRun"),
  jsonRoute({
    method: "get",
    path: "/api/platform/results/{runId}",
    summary: "A run's latest grade, with its diff. It outlives the environment",
    reply: result,
    async handle({ platform, params }) {
      const found = await platform.suites.results.find(parseRunId(params.runId!));
      if (!found) throw new Refusal(404, "run not found");
      const { detail, ...run } = found;
      return { ...run, ...(detail ?? UNGRADED) };
    },
  }),
  jsonRoute({
    method: "get",
    path: "/api/platform/results/{runId}/starting-rows",
    summary: "The rows of a graded run's templates and of its test's setup. They outlive the environment",
    reply: startingRowsReply,
    handle: async ({ platform, params }) => ({ rows: await startingRows(platform, parseRunId(params.runId!)) }),
  }),
  jsonRoute({
    method: "get",
    path: "/api/platform/results",
    summary: "Runs and their verdicts, newest first",
    query: resultQuery,
    reply: resultPage,
    async handle({ platform: { suites }, query: { envId, testId, status, before, limit } }) {
      const found = await suites.results.list({
        environmentId: envId && parseEnvironmentId(envId),
        testId: testId && (await suites.getTest(testId)).id,
        status,
        before: before ? parseRunId(before) : undefined,
        limit: limit + 1,
      });
      return { results: found.slice(0, limit), next: found.length > limit ? found[limit - 1]!.runId : null };
    },
  }),
  jsonRoute({
    method: "get",
    path: "/api/platform/runs/{runId}/record",
    summary: "The writes that a run is graded on, to keep for grading it again once its environment is gone",
    reply: runRecordReply,
    async handle({ platform, params }) {
      const { services, diff, changes, derived } = await platform.environments.runRecord(
        params.runId!,
        () => ALL_BUT_REPLIES,
      );
      return { services, diff, journal: changes.map((change) => ({ ...change })), derived: { ...derived } };
    },
  }),
];
