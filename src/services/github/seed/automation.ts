// Checks, workflow runs, releases and webhooks.
import { SEED_TIME } from "../../contract.js";
import { groupBy } from "../../kit/lists.js";
import { headlineOf } from "../git/objects.js";
import { slugOf } from "../ids.js";
import { outcomeOfJobs } from "../model/outcomes.js";
import { keyOf } from "./discussion.js";
import type { SeedRepositories } from "./repository.js";
import { type Given, minutesAfter, type SeedWork } from "./work.js";

type Progress = Pick<Given<"check_runs">, "status" | "conclusion">;

function completeProgress(row: Progress): void {
  row.status ??= "completed";
  if (row.status === "completed") row.conclusion ??= "success";
}

function completeRun(
  all: SeedRepositories,
  run: Given<"workflow_runs">,
  pull: Given<"pull_requests"> | undefined,
): void {
  const { work } = all;
  run.workflow ??= "CI";
  run.path ??= `.github/workflows/${slugOf(run.workflow)}.yml`;
  if (pull)
    Object.assign(run, {
      event: "pull_request",
      branch: pull.head,
      sha: pull.head_sha,
      title: pull.title,
      actor: pull.author,
      created_at: pull.created_at,
      ...run,
    });
  all.within("workflow_runs", run, "branch", (repository) => {
    run.branch ??= repository.row.default_branch;
    run.sha ??= repository.resolveAt(run.ref ?? run.branch!, run.created_at);
    run.title ??= headlineOf(repository.messageOf(run.sha));
    run.created_at ??= repository.timeAfter(run.sha);
  });
  run.actor ??= work.someone;
  run.updated_at ??= minutesAfter(run.created_at ?? SEED_TIME, 3);
}

function completeChecks(all: SeedRepositories): void {
  const { work } = all;
  const { rows } = work;
  const pulls = new Map(rows.pull_requests.map((pull) => [keyOf(pull), pull]));
  const pullOf = (
    table: "check_runs" | "statuses" | "workflow_runs",
    row: { repo?: string; number?: number },
  ): Given<"pull_requests"> | undefined =>
    row.number === undefined
      ? undefined
      : (pulls.get(keyOf(row)) ?? work.report(table, row, "number", `${row.repo} has no such pull request`));
  for (const pull of rows.pull_requests) {
    const { repo, head_sha: sha, created_at } = pull;
    work.adopt("check_runs", "pull_requests", pull, "checks", () => ({ repo, sha, started_at: created_at }));
    work.adopt("statuses", "pull_requests", pull, "statuses", () => ({ repo, sha, created_at }));
  }

  const runs = rows.workflow_runs.filter(({ id, sha }) => id === undefined || !sha);
  for (const run of runs) completeRun(all, run, pullOf("workflow_runs", run));
  work.giveIds(rows.workflow_runs, ({ created_at }) => created_at);
  work.giveNumbers(rows.workflow_runs, "run_number", ({ repo, path }) => `${repo} ${path}`);
  for (const run of runs) {
    const { repo, sha, id: run_id, attempt, created_at: started_at } = run;
    const jobs = work.adopt("check_runs", "workflow_runs", run, "jobs", () => ({
      repo,
      sha,
      run_id,
      attempt,
      started_at,
    }));
    jobs.forEach(completeProgress);
    if (jobs.length > 0) Object.assign(run, { ...outcomeOfJobs(jobs), ...run });
    completeProgress(run);
  }

  for (const table of ["check_runs", "statuses"] as const) {
    for (const row of rows[table]) {
      row.sha ??= pullOf(table, row)?.head_sha;
      if (!row.sha)
        all.within(
          table,
          row,
          "ref",
          (repository) => (row.sha = repository.resolve(row.ref ?? repository.row.default_branch!)),
        );
    }
  }
  for (const check of rows.check_runs) {
    completeProgress(check);
    check.started_at ??= all.get(check.repo)?.timeAfter(check.sha);
    if (check.status === "completed") check.completed_at ??= minutesAfter(check.started_at ?? SEED_TIME, 2);
  }
  for (const status of rows.statuses) status.created_at ??= all.get(status.repo)?.timeAfter(status.sha);
  work.giveIds(rows.check_runs, ({ started_at }) => started_at);
  work.giveIds(rows.statuses, ({ created_at }) => created_at);
}

function completeReleases(work: SeedWork): void {
  const { releases, release_assets: assets } = work.rows;
  const terse = releases.filter(({ id }) => id === undefined);
  for (const release of releases) {
    release.created_at ??= release.published_at ?? SEED_TIME;
    release.target ??= work.repository(release.repo)?.default_branch;
    release.author ??= work.someone;
    if (!release.draft) release.published_at ??= release.created_at;
  }
  work.giveIds(releases, ({ created_at }) => created_at);
  for (const [repo, added] of groupBy(terse, (release) => release.repo)) {
    const all = releases.filter((release) => release.repo === repo);
    const eligible = all.filter((release) => !release.draft && !release.prerelease && (release.latest ?? true));
    const latest =
      added.find((release) => release.latest) ??
      eligible.sort((a, b) => Date.parse(a.published_at!) - Date.parse(b.published_at!)).at(-1);
    for (const release of all) release.latest = release === latest;
  }
  for (const release of releases) {
    const { repo, id: release_id, author: uploader, created_at } = release;
    work.adopt("release_assets", "releases", release, "assets", () => ({ repo, release_id, uploader, created_at }));
  }
  for (const asset of assets) {
    asset.content ??= work.seed.putBytes(Buffer.from(asset.text ?? ""));
    asset.size ??= work.seed.getBytes(asset.content)?.length;
  }
  work.giveIds(assets, ({ created_at }) => created_at);
}

export function completeAutomation(all: SeedRepositories): void {
  completeChecks(all);
  completeReleases(all.work);
  all.work.giveIds(all.work.rows.webhooks, ({ created_at }) => created_at);
}
