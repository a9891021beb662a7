// Plays a seed's commits, merges and tags in the order of their dates. What has no date comes last.
import { GitError } from "../git/objects.js";
import { changedPaths } from "../git/records.js";
import { slugOf } from "../ids.js";
import type { TableName } from "../tables/index.js";
import type { SeedRepositories, SeedRepository } from "./repository.js";
import { addCommit, mergePull, pinPull, placeTag, unpack } from "./steps.js";
import { type Given, minutesAfter, type SeedWork } from "./work.js";

interface Step {
  readonly at: number;
  /** Orders steps of one time: a branch after the one that it starts from, then merges, then tags. */
  rank(): number;
  run(): void;
}

type Edits = Pick<Given<"commits">, "files" | "delete" | "executable">;

const [FIRST, LAST] = [-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER];
const [MERGES, TAGS] = [1e6, 2e6];

const instant = (time: string | null | undefined, otherwise = LAST): number => (time ? Date.parse(time) : otherwise);

class Timeline {
  private readonly steps: Step[] = [];
  private readonly work: SeedWork;

  constructor(private readonly all: SeedRepositories) {
    this.work = all.work;
  }

  add(at: number, rank: () => number, ...step: Parameters<SeedRepositories["within"]>): void {
    this.steps.push({ at, rank, run: () => this.all.within(...step) });
  }

  /** The commit that a row's own `files` make, and then those in its `commits`. */
  commitsOf(table: TableName, row: Edits, own: Given<"commits">): Given<"commits">[] {
    const { files, delete: removed, executable } = row;
    const first = files || removed || executable ? [{ ...own, files, delete: removed, executable }] : [];
    return [
      ...first,
      ...this.work.nested("commits", table, row, "commits").map((commit) => ({ author: own.author, ...commit })),
    ];
  }

  /** Keeps the commits in their order, whatever their dates, and gives the time of the last. */
  addBranch(
    repository: SeedRepository,
    branch: string,
    commits: readonly Given<"commits">[],
    from: string | undefined,
    start: number,
    blame: [TableName, object, string],
  ): number {
    if (from !== undefined || !repository.starts.has(branch))
      repository.starts.set(branch, from ?? repository.row.default_branch!);
    const [table, row, column] = blame;
    const step = (at: number, run: () => void): void => {
      const guarded = (): void => {
        try {
          run();
        } catch (error) {
          if (!(error instanceof GitError)) throw error;
          this.work.report(table, row, column, error.message);
        }
      };
      this.steps.push({ at, rank: () => repository.depthOf(branch), run: guarded });
    };
    const dated = commits.find(({ date }) => date);
    let at = dated && start !== FIRST ? instant(dated.date) : start;
    for (const commit of commits)
      step((at = Math.max(at, instant(commit.date, at))), () => addCommit(this.all, repository, branch, commit));
    if (commits.length > 0) return at;
    step(at, () => {
      const tip = repository.tipOf(branch);
      if (!tip) throw new GitError(`${repository.name} has no commit for ${branch} to start from`);
      repository.move(branch, tip);
    });
    return at;
  }

  play(): void {
    const ranked = this.steps.map((step) => ({ step, rank: step.rank() }));
    for (const { step } of ranked.sort((a, b) => Math.sign(a.step.at - b.step.at) || a.rank - b.rank)) step.run();
  }
}

function planPull(
  all: SeedRepositories,
  timeline: Timeline,
  repository: SeedRepository,
  pull: Given<"pull_requests">,
): void {
  const { title = "", author, created_at } = pull;
  pull.base ??= repository.row.default_branch;
  pull.head ??= slugOf(title).slice(0, 60) || `patch-${pull.number}`;
  const source = all.get(pull.head_repo ?? pull.repo) ?? repository;
  pull.head_repo = source.name;
  const commits = timeline.commitsOf("pull_requests", pull, { message: title, author });
  if (created_at && commits.every(({ date }) => !date)) {
    for (const [index, commit] of commits.entries())
      commit.date = minutesAfter(created_at, 7 * (index - commits.length));
  }
  const from = pull.from ?? (source === repository ? pull.base : undefined);
  const ready =
    commits.length > 0
      ? timeline.addBranch(source, pull.head, commits, from, LAST, [
          "pull_requests",
          pull,
          pull.commits ? "commits" : "files",
        ])
      : FIRST;
  if (pull.state !== "merged") return;
  pull.closed_at ??= created_at && minutesAfter(created_at, 90);
  timeline.add(
    Math.max(ready, instant(pull.closed_at)),
    () => MERGES,
    "pull_requests",
    pull,
    "state",
    () => mergePull(all, repository, pull),
  );
}

function plan(all: SeedRepositories, timeline: Timeline): void {
  const { rows, seed } = all.work;
  const [commits, branches] = [rows.commits.filter(({ sha }) => !sha), rows.branches.filter(({ sha }) => !sha)];
  rows.commits = rows.commits.filter(({ sha }) => sha);
  rows.branches = rows.branches.filter(({ sha }) => sha);

  for (const row of rows.repositories) {
    const own = timeline.commitsOf("repositories", row, { message: "Initial commit" });
    const isBareFork =
      row.fork_of && !seed.template?.has(row) && !rows.branches.some(({ repo }) => repo === row.full_name);
    const repository = own.length > 0 || row.pack || isBareFork ? all.get(row.full_name) : undefined;
    if (!repository) continue;
    try {
      if (row.pack) unpack(repository, seed.getBytes(row.pack) ?? Buffer.alloc(0));
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      all.work.report("repositories", row, "pack", error.message);
    }
    const start = row.fork_of ? instant(row.created_at) : FIRST;
    if (own.length > 0 || isBareFork)
      timeline.addBranch(repository, row.default_branch!, own, undefined, start, [
        "repositories",
        row,
        row.commits ? "commits" : "files",
      ]);
  }
  for (const row of commits) {
    all.within("commits", row, "repo", (repository) =>
      timeline.addBranch(repository, row.branch ?? repository.row.default_branch!, [row], row.from, LAST, [
        "commits",
        row,
        "files",
      ]),
    );
  }
  for (const row of branches) {
    const { name = "", from, message, author, date } = row;
    const own = timeline.commitsOf("branches", row, { message, author, date });
    all.within("branches", row, "repo", (repository) =>
      timeline.addBranch(repository, name, own, from, instant(date), ["branches", row, "name"]),
    );
  }
  for (const row of rows.pull_requests) {
    if (!row.head_sha)
      all.within("pull_requests", row, "repo", (repository) => planPull(all, timeline, repository, row));
  }
  const tagged = new Set(rows.tags.map(({ repo, name }) => `${repo} ${name}`));
  for (const { id, repo, tag: name, target: ref, draft, published_at, created_at } of rows.releases) {
    if (id !== undefined || draft || !name || tagged.has(`${repo} ${name}`)) continue;
    tagged.add(`${repo} ${name}`);
    rows.tags.push({ repo, name, ref, date: published_at ?? created_at });
  }
  for (const row of rows.tags) {
    if (!row.sha || !row.commit_sha)
      timeline.add(
        instant(row.date),
        () => TAGS,
        "tags",
        row,
        "ref",
        (repository) => placeTag(all, repository, row),
      );
  }
}

/** Brings up to date what follows from where the branches now are. */
function settle(all: SeedRepositories): void {
  const { rows } = all.work;
  const hasMoved = (repo: string | null | undefined, branch: string | undefined): boolean =>
    all.opened.get(all.work.repository(repo ?? "?") ?? {})?.moved.has(branch!) ?? false;
  for (const pull of rows.pull_requests) {
    if (pull.head_sha && (pull.state ?? "open") === "open" && hasMoved(pull.head_repo, pull.head))
      pull.head_sha = pull.base_sha = undefined;
    if (!pull.head_sha || !pull.base_sha || !pull.changed_paths)
      all.within("pull_requests", pull, "head", (repository) => pinPull(all, repository, pull));
  }
  for (const branch of rows.branches) {
    if (branch.changed_paths !== undefined && !hasMoved(branch.repo, branch.name)) continue;
    all.within("branches", branch, "sha", (repository) => {
      const { objects, graph, branches, row } = repository;
      const [sha, main] = [repository.resolve(branch.name!), branches.get(row.default_branch)?.sha];
      if (!graph.has(sha)) throw new GitError(`${repository.name} has no commit ${sha}`);
      branch.changed_paths =
        branch.name === row.default_branch ? null : repository.run(changedPaths(objects, graph, main, sha));
    });
  }
}

export function completeHistory(all: SeedRepositories): void {
  const timeline = new Timeline(all);
  plan(all, timeline);
  timeline.play();
  settle(all);
}
