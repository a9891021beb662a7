// Statuses and check runs. Nothing is executed: seeds and callers say how each went.
import { found } from "../errors.js";
import { numberIn } from "../ids.js";
import type { Stored } from "../tables/index.js";
import { type Verdict, verdictOfCheck, verdictOfStatus } from "./outcomes.js";
import type { Repo } from "./repo.js";

export type Status = Stored<"statuses">;
export type CheckRun = Stored<"check_runs">;

/** The newest first. */
export function statusesOf(repo: Repo, sha: string): Promise<Status[]> {
  const query = repo.db.selectFrom("statuses").selectAll().where("repo", "=", repo.name).where("sha", "=", sha);
  return repo.remember(`checks statuses ${sha}`, () =>
    query.orderBy("created_at", "desc").orderBy("id", "desc").execute(),
  );
}

/** The newest first. */
export function checkRunsOf(repo: Repo, sha: string): Promise<CheckRun[]> {
  const query = repo.db.selectFrom("check_runs").selectAll().where("repo", "=", repo.name).where("sha", "=", sha);
  return repo.remember(`checks runs ${sha}`, () => query.orderBy("id", "desc").execute());
}

function firstOfEach<Row>(rows: readonly Row[], keyOf: (row: Row) => string): Row[] {
  const seen = new Set<string>();
  return rows.filter((row) => !seen.has(keyOf(row)) && seen.add(keyOf(row)));
}

/** Those that count: the newest of each name. */
export async function latestChecks(repo: Repo, sha: string): Promise<{ statuses: Status[]; runs: CheckRun[] }> {
  const [statuses, runs] = await Promise.all([statusesOf(repo, sha), checkRunsOf(repo, sha)]);
  return {
    statuses: firstOfEach(statuses, ({ context }) => context.toLowerCase()).reverse(),
    runs: firstOfEach(runs, ({ name }) => name).reverse(),
  };
}

export async function verdictsOf(repo: Repo, sha: string): Promise<{ name: string; verdict: Verdict }[]> {
  const { statuses, runs } = await latestChecks(repo, sha);
  return [
    ...statuses.map((one) => ({ name: one.context, verdict: verdictOfStatus(one) })),
    ...runs.map((one) => ({ name: one.name, verdict: verdictOfCheck(one) })),
  ];
}

export async function openCheckRun(repo: Repo, id: string): Promise<CheckRun> {
  return found(
    await repo.db
      .selectFrom("check_runs")
      .selectAll()
      .where("repo", "=", repo.name)
      .where("id", "=", numberIn(id))
      .executeTakeFirst(),
  );
}
