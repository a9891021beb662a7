// Workflows, their runs and their jobs. Nothing is executed: a run waits until a caller reports on its jobs.
import { parse } from "yaml";
import { isObject } from "../../kit/bodies.js";
import { conflict, forbidden, found, unprocessable } from "../errors.js";
import { headlineOf, isPlainFile } from "../git/objects.js";
import { idOfName, numberIn } from "../ids.js";
import type { Stored } from "../tables/index.js";
import type { CheckRun } from "./checks.js";
import { folderAt } from "./files.js";
import { sortedBy } from "./listing.js";
import { outcomeOfJobs } from "./outcomes.js";
import { branchesOf, findRef, shortName, tipOf } from "./refs.js";
import type { Repo } from "./repo.js";

export type Run = Stored<"workflow_runs">;

export interface Workflow {
  readonly id: number;
  readonly name: string;
  readonly path: string;
  readonly disabled: boolean;
  /** Undefined if it cannot be started by hand. Otherwise whether each input must be given. */
  readonly inputs?: ReadonlyMap<string, boolean>;
}

const [MAX_WORKFLOWS, MAX_WORKFLOW_BYTES] = [100, 64 * 1024];

export const workflowId = ({ row }: Repo, path: string): number => idOfName(`${row.id} ${path}`);

function readWorkflow(content: Buffer): Pick<Workflow, "inputs"> & { name?: string } {
  let file: unknown;
  try {
    file =
      content.length > MAX_WORKFLOW_BYTES ? null : parse(content.toString(), { logLevel: "error", uniqueKeys: false });
  } catch {
    // GitHub lists a broken workflow under its path.
  }
  if (!isObject(file)) return {};
  const triggers = isObject(file.on)
    ? file.on
    : Object.fromEntries([file.on].flat().map((name) => [typeof name === "string" ? name : "", null]));
  const manual = triggers.workflow_dispatch;
  const inputs = Object.entries(isObject(manual) && isObject(manual.inputs) ? manual.inputs : {});
  return {
    ...(typeof file.name === "string" && { name: file.name }),
    ...(manual !== undefined && {
      inputs: new Map(
        inputs.map(([name, input]) => [
          name,
          isObject(input) && input.required === true && input.default === undefined,
        ]),
      ),
    }),
  };
}

/** Those that the default branch has a file for, and those that have run. */
export function workflowsOf(repo: Repo): Promise<Workflow[]> {
  return repo.remember("workflows", async () => {
    const { git, row } = repo;
    const tip = await tipOf(repo, row.default_branch);
    const files = ((tip && (await folderAt(repo, tip, ".github/workflows"))) || [])
      .filter((file) => isPlainFile(file) && /\.ya?ml$/.test(file.path))
      .slice(0, MAX_WORKFLOWS);
    const ran = await repo.db
      .selectFrom("workflow_runs")
      .select(["path", "workflow"])
      .distinct()
      .where("repo", "=", repo.name)
      .orderBy("path")
      .orderBy("workflow")
      .execute();
    const all = new Map<string, Partial<Workflow>>(ran.map(({ path, workflow }) => [path, { name: workflow }]));
    for (const [index, { body }] of (await git.run(git.objects.read(files.map(({ sha }) => sha)))).entries())
      all.set(files[index]!.path, readWorkflow(body));
    const workflows = [...all].map(([path, own]) => ({
      id: workflowId(repo, path),
      name: path,
      path,
      disabled: row.disabled_workflows.includes(path),
      ...own,
    }));
    return sortedBy(workflows, ({ path }) => path);
  });
}

export const openWorkflow = async (repo: Repo, idOrFile: string): Promise<Workflow> =>
  found(
    (await workflowsOf(repo)).find(
      ({ id, path }) => id === numberIn(idOrFile) || path === idOrFile || path.endsWith(`/${idOrFile}`),
    ),
  );

export function openRun(repo: Repo, id: string | number): Promise<Run> {
  const query = repo.db
    .selectFrom("workflow_runs")
    .selectAll()
    .where("repo", "=", repo.name)
    .where("id", "=", numberIn(String(id)));
  return repo.remember(`checks run ${id}`, async () => found(await query.executeTakeFirst()));
}

/** As of one attempt, which keeps from earlier ones the jobs that it did not run again. */
export async function jobsOf(repo: Repo, run: Run, attempt: number | "all" = run.attempt): Promise<CheckRun[]> {
  const all = await repo.db
    .selectFrom("check_runs")
    .selectAll()
    .where("sha", "=", run.sha)
    .where("run_id", "=", run.id)
    .orderBy("id")
    .execute();
  return attempt === "all"
    ? all
    : [...new Map(all.filter((job) => job.attempt <= attempt).map((job) => [job.name, job])).values()];
}

export async function startRun(
  repo: Repo,
  { name, path }: Workflow,
  given: Pick<Run, "event" | "branch" | "sha" | "title"> & Partial<Run>,
): Promise<Run> {
  const { session } = repo;
  const last = await repo.db
    .selectFrom("workflow_runs")
    .select(({ fn }) => fn.max("run_number").as("number"))
    .where("repo", "=", repo.name)
    .where("path", "=", path)
    .executeTakeFirst();
  const fixed = {
    id: await session.nextId("workflow_runs"),
    repo: repo.name,
    workflow: name,
    path,
    run_number: (last?.number ?? 0) + 1,
    actor: session.login,
  };
  const values = { ...fixed, ...given, status: "queued", created_at: session.now, updated_at: session.now };
  return repo.db.insertInto("workflow_runs").values(values).returningAll().executeTakeFirstOrThrow();
}

export async function dispatch(
  repo: Repo,
  workflow: Workflow,
  refName: string,
  inputs: Record<string, string>,
): Promise<Run> {
  repo.require("write");
  if (workflow.disabled) throw unprocessable("Cannot trigger a 'workflow_dispatch' on a disabled workflow");
  if (!workflow.inputs) throw unprocessable("Workflow does not have 'workflow_dispatch' trigger");
  const ref = await findRef(repo, refName);
  if (!ref) throw unprocessable(`No ref found for: ${refName}`);
  const unexpected = Object.keys(inputs).filter((name) => !workflow.inputs!.has(name));
  if (unexpected.length > 0) throw unprocessable(`Unexpected inputs provided: ${JSON.stringify(unexpected)}`);
  const [missing] = [...workflow.inputs].find(([name, required]) => required && !Object.hasOwn(inputs, name)) ?? [];
  if (missing) throw unprocessable(`Required input '${missing}' not provided`);
  return startRun(repo, workflow, {
    event: "workflow_dispatch",
    branch: shortName(ref.name),
    sha: ref.commit,
    title: workflow.name,
    inputs,
  });
}

/** A check run named `Workflow / job` is a job of that workflow's newest run for the commit, which is started if need be. */
export async function jobPlace(repo: Repo, name: string, sha: string): Promise<Partial<CheckRun>> {
  const workflow = name.includes(" / ")
    ? (await workflowsOf(repo)).find((one) => name.startsWith(`${one.name} / `))
    : undefined;
  if (!workflow) return {};
  const known = await repo.db
    .selectFrom("workflow_runs")
    .selectAll()
    .where("repo", "=", repo.name)
    .where("sha", "=", sha)
    .where("path", "=", workflow.path)
    .orderBy("id", "desc")
    .executeTakeFirst();
  const branch = [...(await branchesOf(repo)).values()].find((one) => one.sha === sha)?.name ?? repo.row.default_branch;
  const run =
    known ??
    (await startRun(repo, workflow, {
      event: "push",
      branch,
      sha,
      title: headlineOf((await repo.git.commit(sha)).message),
    }));
  return { name: name.slice(workflow.name.length + 3), run_id: run.id, attempt: run.attempt };
}

/** Has a run's status follow its jobs'. */
export async function settleRun(repo: Repo, id: number): Promise<void> {
  repo.forget("checks");
  const outcome = outcomeOfJobs(await jobsOf(repo, await openRun(repo, id)));
  await repo.session.bookkeeping
    .updateTable("workflow_runs")
    .set({ ...outcome, updated_at: repo.session.now })
    .where("id", "=", id)
    .execute();
  repo.forget("checks");
}

/** Queues the chosen jobs again, as a new attempt. */
export async function rerun(repo: Repo, run: Run, chosen: (job: CheckRun) => boolean): Promise<void> {
  const { session } = repo;
  repo.require("write");
  if (run.status !== "completed") throw forbidden("This workflow is already running");
  const all = await jobsOf(repo, run);
  const jobs = all.filter(chosen);
  if (jobs.length === 0 && all.length > 0) throw forbidden("This workflow run cannot be retried");
  const attempt = run.attempt + 1;
  await repo.db.updateTable("workflow_runs").set({ attempt }).where("id", "=", run.id).execute();
  await session.bookkeeping
    .updateTable("workflow_runs")
    .set({ status: "queued", conclusion: null, updated_at: session.now })
    .where("id", "=", run.id)
    .execute();
  const first = await session.nextId("check_runs");
  const queued = jobs.map(({ name, sha }, index) => ({
    id: first + index,
    repo: repo.name,
    sha,
    name,
    status: "queued",
    run_id: run.id,
    attempt,
    started_at: session.now,
  }));
  if (queued.length > 0) await session.bookkeeping.insertInto("check_runs").values(queued).execute();
}

export async function cancelRun(repo: Repo, { id, status }: Run): Promise<void> {
  const { now, bookkeeping } = repo.session;
  repo.require("write");
  if (status === "completed") throw conflict("Cannot cancel a workflow run that is completed.");
  const cancelled = { status: "completed", conclusion: "cancelled" };
  await repo.db
    .updateTable("workflow_runs")
    .set({ ...cancelled, updated_at: now })
    .where("id", "=", id)
    .execute();
  await bookkeeping
    .updateTable("check_runs")
    .set({ ...cancelled, completed_at: now })
    .where("run_id", "=", id)
    .where("status", "<>", "completed")
    .execute();
}

export interface Step {
  readonly number: number;
  readonly name: string;
  readonly status: string;
  readonly conclusion: string | null;
  readonly log: string;
}

/** A job that was given no steps has one, which holds its log. Each line has its time, as in GitHub's logs. */
export function stepsOf(job: CheckRun): Step[] {
  const stamp = job.started_at.replace("Z", "0000Z");
  const steps =
    job.steps.length > 0
      ? job.steps
      : job.status === "queued"
        ? []
        : [{ name: `Run ${job.name}`, conclusion: job.conclusion, log: job.text }];
  return steps.map(({ name, conclusion = "success", log }, index) => ({
    number: index + 1,
    name: String(name),
    status: conclusion === null ? "in_progress" : "completed",
    conclusion: conclusion === null ? null : String(conclusion),
    log: String(log ?? "").replace(/[^\n]*\n|[^\n]+/g, (line) => `${stamp} ${line.trimEnd()}\n`),
  }));
}
