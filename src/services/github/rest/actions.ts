// Workflows, runs, jobs and logs.
import { sql } from "kysely";
import { z } from "zod";
import { parameter } from "../../kit/rest/operation.js";
import { forbidden, notFound } from "../errors.js";
import { numberIn } from "../ids.js";
import { type CheckRun, openCheckRun } from "../model/checks.js";
import { queryListing } from "../model/listing.js";
import { outcomeOfJobs, verdictOfCheck } from "../model/outcomes.js";
import type { Repo } from "../model/repo.js";
import {
  cancelRun,
  dispatch,
  jobsOf,
  openRun,
  openWorkflow,
  rerun,
  type Run,
  type Workflow,
  workflowsOf,
} from "../model/workflows.js";
import { renderJob, renderRun, renderWorkflow } from "../render/automation.js";
import { timeRange } from "../search/ranges.js";
import { counted, each, inRepo, optional, paged } from "./operation.js";
import { redirectTo } from "./signed-links.js";

export const LOGS_HOST = "objects.githubusercontent.com";

const { text } = parameter;
const filters = {
  actor: text,
  branch: text,
  event: text,
  status: text,
  created: text,
  head_sha: text,
  check_suite_id: parameter.integer,
};
const retry = { status: 201, ignores: ["enable_debug_logging", "enable_debugger"] };

function listRuns(
  input: Parameters<typeof paged>[0] & { query: z.output<z.ZodObject<typeof filters>> },
  repo: Repo,
  workflow?: Workflow,
): Promise<unknown> {
  const { actor, branch, event, status, created, head_sha, check_suite_id } = input.query;
  let query = repo.db
    .selectFrom("workflow_runs")
    .selectAll()
    .where("repo", "=", repo.name)
    .orderBy("created_at", "desc")
    .orderBy("id", "desc");
  for (const [column, value] of [
    ["actor", actor],
    ["branch", branch],
    ["event", event],
    ["sha", head_sha],
    ["path", workflow?.path],
  ] as const) {
    if (value) query = query.where(column, "=", value);
  }
  if (check_suite_id) query = query.where("id", "=", check_suite_id);
  if (status) query = query.where(sql<boolean>`${status} in (status, conclusion)`);
  if (created) query = query.where(timeRange(sql`created_at`, created));
  return paged(
    input,
    queryListing(query),
    each((run) => renderRun(repo, run)),
    counted("workflow_runs"),
  );
}

export async function openJob(repo: Repo, id: string): Promise<CheckRun> {
  const job = await openCheckRun(repo, id);
  if (job.run_id === null) throw notFound();
  return job;
}

export async function openAttempt(repo: Repo, params: { run_id: string; attempt_number: string }): Promise<Run> {
  const [run, attempt] = [await openRun(repo, params.run_id), numberIn(params.attempt_number)];
  if (attempt < 1 || attempt > run.attempt) throw notFound();
  return attempt === run.attempt ? run : { ...run, attempt, ...outcomeOfJobs(await jobsOf(repo, run, attempt)) };
}

const listJobs = (input: Parameters<typeof paged>[0], repo: Repo, jobs: readonly CheckRun[]): Promise<unknown> =>
  paged(
    input,
    jobs,
    each((job) => renderJob(repo, job)),
    counted("jobs"),
  );
const runLogs = (repo: Repo, { id, attempt }: Run): Promise<unknown> =>
  redirectTo(repo.session, LOGS_HOST, `${repo.name}/runs/${id}/attempts/${attempt}/logs`);

async function setDisabled(repo: Repo, idOrFile: string, disabled: boolean): Promise<void> {
  const { path } = await openWorkflow(repo, idOrFile);
  repo.require("write");
  const disabled_workflows = [
    ...repo.row.disabled_workflows.filter((one) => one !== path),
    ...(disabled ? [path] : []),
  ].sort();
  await repo.db.updateTable("repositories").set({ disabled_workflows }).where("full_name", "=", repo.name).execute();
}

const done = async (work: Promise<void>): Promise<object> => work.then(() => ({}));

export const actions = [
  inRepo({
    name: "actions/list-repo-workflows",
    route: "GET /actions/workflows",
    run: async (input, repo) =>
      paged(
        input,
        await workflowsOf(repo),
        each((workflow) => renderWorkflow(repo, workflow)),
        counted("workflows"),
      ),
  }),
  inRepo({
    name: "actions/get-workflow",
    route: "GET /actions/workflows/{workflow_id}",
    run: async ({ params }, repo) => renderWorkflow(repo, await openWorkflow(repo, params.workflow_id)),
  }),
  inRepo({
    name: "actions/disable-workflow",
    route: "PUT /actions/workflows/{workflow_id}/disable",
    run: ({ params }, repo) => setDisabled(repo, params.workflow_id, true),
  }),
  inRepo({
    name: "actions/enable-workflow",
    route: "PUT /actions/workflows/{workflow_id}/enable",
    run: ({ params }, repo) => setDisabled(repo, params.workflow_id, false),
  }),
  inRepo({
    name: "actions/create-workflow-dispatch",
    route: "POST /actions/workflows/{workflow_id}/dispatches",
    body: z.object({
      ref: z.string(),
      inputs: optional(
        z.record(z.string(), z.union([z.string().max(65_535), z.number(), z.boolean()]).transform(String)),
      ),
      return_run_details: optional(z.boolean()),
    }),
    differences: "The run stays queued until a caller reports on its jobs",
    async run({ params, body }, repo) {
      const { id } = await dispatch(repo, await openWorkflow(repo, params.workflow_id), body.ref, body.inputs ?? {});
      return body.return_run_details
        ? {
            workflow_run_id: id,
            run_url: `${repo.url}/actions/runs/${id}`,
            html_url: `${repo.html}/actions/runs/${id}`,
          }
        : undefined;
    },
  }),
  inRepo({
    name: "actions/list-workflow-runs-for-repo",
    route: "GET /actions/runs",
    query: filters,
    ignores: ["exclude_pull_requests"],
    run: (input, repo) => listRuns(input, repo),
  }),
  inRepo({
    name: "actions/list-workflow-runs",
    route: "GET /actions/workflows/{workflow_id}/runs",
    query: filters,
    ignores: ["exclude_pull_requests"],
    run: async (input, repo) => listRuns(input, repo, await openWorkflow(repo, input.params.workflow_id)),
  }),
  inRepo({
    name: "actions/get-workflow-run",
    route: "GET /actions/runs/{run_id}",
    ignores: ["exclude_pull_requests"],
    run: async ({ params }, repo) => renderRun(repo, await openRun(repo, params.run_id)),
  }),
  inRepo({
    name: "actions/get-workflow-run-attempt",
    route: "GET /actions/runs/{run_id}/attempts/{attempt_number}",
    ignores: ["exclude_pull_requests"],
    run: async ({ params }, repo) => renderRun(repo, await openAttempt(repo, params)),
  }),
  inRepo({
    name: "actions/delete-workflow-run",
    route: "DELETE /actions/runs/{run_id}",
    async run({ params }, repo) {
      const { id, status } = await openRun(repo, params.run_id);
      repo.require("write");
      if (status !== "completed") throw forbidden("Could not delete the workflow run");
      await repo.db.deleteFrom("workflow_runs").where("id", "=", id).execute();
      await repo.session.bookkeeping.deleteFrom("check_runs").where("run_id", "=", id).execute();
    },
  }),
  inRepo({
    name: "actions/cancel-workflow-run",
    route: "POST /actions/runs/{run_id}/cancel",
    status: 202,
    run: async ({ params }, repo) => done(cancelRun(repo, await openRun(repo, params.run_id))),
  }),
  inRepo({
    name: "actions/re-run-workflow",
    route: "POST /actions/runs/{run_id}/rerun",
    ...retry,
    run: async ({ params }, repo) => done(rerun(repo, await openRun(repo, params.run_id), () => true)),
  }),
  inRepo({
    name: "actions/re-run-workflow-failed-jobs",
    route: "POST /actions/runs/{run_id}/rerun-failed-jobs",
    ...retry,
    run: async ({ params }, repo) =>
      done(rerun(repo, await openRun(repo, params.run_id), (job) => verdictOfCheck(job) === "failure")),
  }),
  inRepo({
    name: "actions/re-run-job-for-workflow-run",
    route: "POST /actions/jobs/{job_id}/rerun",
    ...retry,
    async run({ params }, repo) {
      const { id, run_id } = await openJob(repo, params.job_id);
      return done(rerun(repo, await openRun(repo, run_id!), (job) => job.id === id));
    },
  }),
  inRepo({
    name: "actions/list-jobs-for-workflow-run",
    route: "GET /actions/runs/{run_id}/jobs",
    query: { filter: parameter.oneOf("latest", "all") },
    run: async (input, repo) =>
      listJobs(
        input,
        repo,
        await jobsOf(repo, await openRun(repo, input.params.run_id), input.query.filter === "all" ? "all" : undefined),
      ),
  }),
  inRepo({
    name: "actions/list-jobs-for-workflow-run-attempt",
    route: "GET /actions/runs/{run_id}/attempts/{attempt_number}/jobs",
    run: async (input, repo) => listJobs(input, repo, await jobsOf(repo, await openAttempt(repo, input.params))),
  }),
  inRepo({
    name: "actions/get-job-for-workflow-run",
    route: "GET /actions/jobs/{job_id}",
    run: async ({ params }, repo) => renderJob(repo, await openJob(repo, params.job_id)),
  }),
  inRepo({
    name: "actions/download-job-logs-for-workflow-run",
    route: "GET /actions/jobs/{job_id}/logs",
    run: async ({ params }, repo) =>
      redirectTo(repo.session, LOGS_HOST, `${repo.name}/jobs/${(await openJob(repo, params.job_id)).id}/logs`),
  }),
  inRepo({
    name: "actions/download-workflow-run-logs",
    route: "GET /actions/runs/{run_id}/logs",
    run: async ({ params }, repo) => runLogs(repo, await openRun(repo, params.run_id)),
  }),
  inRepo({
    name: "actions/download-workflow-run-attempt-logs",
    route: "GET /actions/runs/{run_id}/attempts/{attempt_number}/logs",
    run: async ({ params }, repo) => runLogs(repo, await openAttempt(repo, params)),
  }),
  // Nothing runs, so nothing makes an artifact.
  inRepo({
    name: "actions/list-workflow-run-artifacts",
    route: "GET /actions/runs/{run_id}/artifacts",
    ignores: ["name", "direction"],
    run: async ({ params }, repo) => (await openRun(repo, params.run_id)) && { total_count: 0, artifacts: [] },
  }),
  inRepo({
    name: "actions/list-artifacts-for-repo",
    route: "GET /actions/artifacts",
    ignores: ["name"],
    run: async () => ({ total_count: 0, artifacts: [] }),
  }),
];
