// Statuses, check runs and check suites.
import { z } from "zod";
import { groupBy } from "../../kit/lists.js";
import { parameter } from "../../kit/rest/operation.js";
import { forbidden, found, unprocessable } from "../errors.js";
import { isBot, nodeId } from "../ids.js";
import { type CheckRun, checkRunsOf, latestChecks, openCheckRun, statusesOf } from "../model/checks.js";
import { runAutoMerges } from "../model/merging.js";
import { outcomeOfJobs, verdictOfStatus, worstOf } from "../model/outcomes.js";
import type { Repo } from "../model/repo.js";
import { jobPlace, openRun, settleRun } from "../model/workflows.js";
import { encodePath, type Fields, stamps } from "../render/accounts.js";
import { renderApp, renderCheckRun, renderStatus, suiteId } from "../render/automation.js";
import { renderSimpleCommit } from "../render/git.js";
import { renderMinimalRepo } from "../render/repositories.js";
import { CONCLUSIONS } from "../tables/index.js";
import { openCommit } from "./commits.js";
import { counted, each, inRepo, optional, paged, short, time, whole } from "./operation.js";

const MAX_ANNOTATIONS = 1000;
const long = optional(z.string().max(65_535));
const annotation = z.object({
  path: short,
  start_line: whole,
  end_line: whole,
  annotation_level: z.enum(["notice", "warning", "failure"]),
  message: z.string().max(65_535),
  title: short.nullable().default(null),
});
const report = z.object({
  name: optional(short.min(1)),
  details_url: optional(short),
  external_id: optional(short),
  status: optional(z.enum(["queued", "in_progress", "completed"])),
  conclusion: optional(z.enum(CONCLUSIONS)),
  started_at: optional(time),
  completed_at: optional(time),
  output: optional(
    z.object({
      title: optional(short),
      summary: long,
      text: long,
      annotations: z.array(annotation).max(50).default([]),
    }),
  ),
});

/** Makes a check run, or changes `old`. */
async function saveCheck(
  repo: Repo,
  sha: string,
  { output, ...given }: z.output<typeof report>,
  old?: CheckRun,
): Promise<Fields> {
  const { session } = repo;
  repo.require("write");
  if (session.context.strictAuth && !isBot(session.login)) throw forbidden("You must authenticate via a GitHub App.");
  const status = given.conclusion ? "completed" : (given.status ?? old?.status ?? "queued");
  const conclusion = status === "completed" ? (given.conclusion ?? old?.conclusion) : null;
  if (conclusion === undefined || (status === "completed" && !conclusion))
    throw unprocessable(`Invalid request.\n\n"conclusion" wasn't supplied.`);
  const annotations = [...(old?.annotations ?? []), ...(output?.annotations ?? [])].slice(0, MAX_ANNOTATIONS);
  const columns = {
    ...given,
    ...output,
    annotations,
    status,
    conclusion,
    completed_at: conclusion && (given.completed_at ?? old?.completed_at ?? session.now),
  };
  const name = given.name!;
  const query = old
    ? repo.db.updateTable("check_runs").set(columns).where("id", "=", old.id).returningAll()
    : repo.db
        .insertInto("check_runs")
        .values({
          ...columns,
          id: await session.nextId("check_runs"),
          repo: repo.name,
          sha,
          name,
          started_at: given.started_at ?? session.now,
          ...(await jobPlace(repo, name, sha)),
        })
        .returningAll();
  const check = await query.executeTakeFirstOrThrow();
  if (check.run_id !== null) await settleRun(repo, check.run_id);
  await runAutoMerges(repo);
  return renderCheckRun(repo, check);
}

async function renderSuite(repo: Repo, id: number, checks: readonly CheckRun[]): Promise<Fields> {
  const { sha, run_id, started_at } = checks[0]!;
  const url = `${repo.url}/check-suites/${id}`;
  return {
    ...{
      id,
      node_id: nodeId("CheckSuite", repo.row.id, id),
      head_branch: run_id && (await openRun(repo, run_id)).branch,
      head_sha: sha,
      ...outcomeOfJobs(checks),
      url,
    },
    ...{
      before: null,
      after: sha,
      pull_requests: [],
      app: renderApp(repo, run_id !== null),
      ...stamps({ created_at: started_at }),
    },
    ...{
      latest_check_runs_count: checks.length,
      check_runs_url: `${url}/check-runs`,
      head_commit: renderSimpleCommit(await repo.git.commit(sha)),
      repository: renderMinimalRepo(repo),
    },
  };
}

const filters = {
  check_name: parameter.text,
  status: parameter.oneOf("queued", "in_progress", "completed"),
  filter: parameter.oneOf("latest", "all"),
};

async function listChecks(
  input: Parameters<typeof paged>[0] & { query: z.output<z.ZodObject<typeof filters>> },
  repo: Repo,
  sha: string,
  suite?: string,
): Promise<unknown> {
  const { check_name, status, filter } = input.query;
  const all = filter === "all" ? await checkRunsOf(repo, sha) : (await latestChecks(repo, sha)).runs.toReversed();
  const fitting = all.filter(
    (one) =>
      one.name === (check_name || one.name) &&
      one.status === (status ?? one.status) &&
      (!suite || String(suiteId(one)) === suite),
  );
  return paged(
    input,
    fitting,
    each((one) => renderCheckRun(repo, one)),
    counted("check_runs"),
  );
}

const listStatuses = async (input: Parameters<typeof paged>[0], repo: Repo, ref: string): Promise<unknown> =>
  paged(
    input,
    await statusesOf(repo, await openCommit(repo, ref)),
    each((status) => renderStatus(repo, status)),
  );

export const checks = [
  inRepo({
    name: "repos/create-commit-status",
    route: "POST /statuses/{sha}",
    status: 201,
    body: z.object({
      state: z.enum(["error", "failure", "pending", "success"]),
      target_url: short.nullish(),
      description: z.string().max(140).nullish(),
      context: optional(z.string().max(255)),
    }),
    async run({ params, body }, repo) {
      const { session } = repo;
      repo.require("write");
      const own = {
        id: await session.nextId("statuses"),
        repo: repo.name,
        sha: await openCommit(repo, params.sha),
        creator: session.login,
        created_at: session.now,
      };
      const status = await repo.db
        .insertInto("statuses")
        .values({ ...body, ...own })
        .returningAll()
        .executeTakeFirstOrThrow();
      await runAutoMerges(repo);
      return renderStatus(repo, status);
    },
  }),
  inRepo({
    name: "repos/list-commit-statuses-for-ref",
    route: "GET /commits/{+ref}/statuses",
    run: (input, repo) => listStatuses(input, repo, input.params.ref),
  }),
  inRepo({
    name: "repos/list-commit-statuses-for-ref",
    route: "GET /statuses/{+ref}",
    run: (input, repo) => listStatuses(input, repo, input.params.ref),
  }),
  inRepo({
    name: "repos/get-combined-status-for-ref",
    route: "GET /commits/{+ref}/status",
    async run(input, repo) {
      const sha = await openCommit(repo, input.params.ref);
      const all = (await latestChecks(repo, sha)).statuses;
      const [state, commit_url] = [
        all.length === 0 ? "pending" : worstOf(all.map(verdictOfStatus)),
        `${repo.url}/commits/${sha}`,
      ];
      const wrap = (statuses: unknown[], total_count: number): Fields => ({
        state,
        statuses,
        sha,
        total_count,
        repository: renderMinimalRepo(repo),
        commit_url,
        url: `${commit_url}/status`,
      });
      return paged(
        input,
        all,
        each((status) => renderStatus(repo, status)),
        { wrap },
      );
    },
  }),
  inRepo({
    name: "checks/create",
    route: "POST /check-runs",
    status: 201,
    body: report.extend({ name: short.min(1), head_sha: z.string() }),
    differences: "Only under `strictAuth` must the caller be a bot",
    run: async ({ body: { head_sha, ...given } }, repo) => saveCheck(repo, await openCommit(repo, head_sha), given),
  }),
  inRepo({
    name: "checks/update",
    route: "PATCH /check-runs/{check_run_id}",
    body: report,
    async run({ params, body }, repo) {
      const old = await openCheckRun(repo, params.check_run_id);
      return saveCheck(repo, old.sha, body, old);
    },
  }),
  inRepo({
    name: "checks/get",
    route: "GET /check-runs/{check_run_id}",
    run: async ({ params }, repo) => renderCheckRun(repo, await openCheckRun(repo, params.check_run_id)),
  }),
  inRepo({
    name: "checks/rerequest-run",
    route: "POST /check-runs/{check_run_id}/rerequest",
    status: 201,
    async run({ params }, repo) {
      const old = await openCheckRun(repo, params.check_run_id);
      await saveCheck(repo, old.sha, { status: "queued" }, old);
      return {};
    },
  }),
  inRepo({
    name: "checks/list-annotations",
    route: "GET /check-runs/{check_run_id}/annotations",
    async run(input, repo) {
      const { annotations, sha } = await openCheckRun(repo, input.params.check_run_id);
      const blank = {
        start_line: 1,
        start_column: null,
        end_column: null,
        annotation_level: "failure",
        title: null,
        message: null,
        raw_details: null,
      };
      const render = (one: Fields): Fields => ({
        ...blank,
        end_line: one.start_line ?? 1,
        ...one,
        blob_href: `${repo.html}/blob/${sha}/${encodePath(String(one.path))}`,
      });
      return paged(input, annotations, each(render));
    },
  }),
  inRepo({
    name: "checks/list-for-ref",
    route: "GET /commits/{+ref}/check-runs",
    query: filters,
    run: async (input, repo) => listChecks(input, repo, await openCommit(repo, input.params.ref)),
  }),
  inRepo({
    name: "checks/list-suites-for-ref",
    route: "GET /commits/{+ref}/check-suites",
    async run(input, repo) {
      const { runs } = await latestChecks(repo, await openCommit(repo, input.params.ref));
      return paged(
        input,
        [...groupBy(runs, suiteId)],
        each(([id, own]) => renderSuite(repo, id, own)),
        counted("check_suites"),
      );
    },
  }),
  inRepo({
    name: "checks/list-for-suite",
    route: "GET /check-suites/{check_suite_id}/check-runs",
    query: filters,
    async run(input, repo) {
      const { check_suite_id } = input.params;
      const all = await repo.db
        .selectFrom("check_runs")
        .select(["run_id", "sha"])
        .where("repo", "=", repo.name)
        .orderBy("id")
        .execute();
      return listChecks(
        input,
        repo,
        found(all.find((one) => String(suiteId(one)) === check_suite_id)).sha,
        check_suite_id,
      );
    },
  }),
];
