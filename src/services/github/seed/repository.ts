// One repository's git data, while a seed adds to it.
import { SEED_TIME } from "../../contract.js";
import { Graph } from "../git/graph.js";
import { isRefName } from "../git/names.js";
import {
  type Commit,
  commitBody,
  GitError,
  type GitObject,
  headlineOf,
  parseCommit,
  type Signature,
  signature,
} from "../git/objects.js";
import { objectOfEntry, packEntry } from "../git/pack.js";
import { addCommits, commitRows } from "../git/records.js";
import { Objects, type Reading } from "../git/store.js";
import { loginByEmail, privateEmail } from "../ids.js";
import type { Stored } from "../tables/index.js";
import { type Given, minutesAfter, type SeedWork } from "./work.js";

/** What a repository shares with its forks. */
class Network {
  readonly objects = new Objects(Infinity);
  readonly graph: Graph;
  readonly stored: Map<string | undefined, string | undefined>;
  readonly commits: Stored<"commits">[];

  constructor(
    private readonly work: SeedWork,
    id: number | undefined,
  ) {
    this.stored = new Map(
      work.rows.git_objects.filter(({ network }) => network === id).map(({ sha, content }) => [sha, content]),
    );
    this.commits = work.rows.commits.filter(({ network }) => network === id) as Stored<"commits">[];
    this.graph = addCommits(new Graph(), this.commits);
  }

  load(shas: readonly string[]): GitObject[] {
    return shas.flatMap((sha) => {
      const entry = this.work.seed.getBytes(this.stored.get(sha) ?? "");
      return entry ? objectOfEntry(entry) : [];
    });
  }
}

export class SeedRepository {
  readonly name: string;
  readonly branches: Map<string | undefined, Given<"branches">>;
  /** The branches that this seed has made or moved. */
  readonly moved = new Set<string>();
  /** Where each branch that is yet to be made starts. */
  readonly starts = new Map<string, string>();

  constructor(
    private readonly all: SeedRepositories,
    readonly row: Given<"repositories">,
    private readonly network: Network,
  ) {
    this.name = row.full_name!;
    this.branches = new Map(
      all.work.rows.branches.filter(({ repo }) => repo === this.name).map((branch) => [branch.name, branch]),
    );
  }

  get objects(): Objects {
    return this.network.objects;
  }

  get graph(): Graph {
    return this.network.graph;
  }

  run<Result>(work: Reading<Result>): Result {
    return this.objects.runNow(work, (shas) => this.network.load(shas));
  }

  /** How many branches lie between this one and the default branch. */
  depthOf(branch: string): number {
    const line = new Set([branch]);
    for (const name of line)
      if (name !== this.row.default_branch) line.add(this.starts.get(name) ?? this.row.default_branch!);
    return line.size;
  }

  /** Where a branch is or, if it is yet to be made, where it would start. Undefined in an empty repository. */
  tipOf(branch: string): string | undefined {
    const line = new Set([branch]);
    for (const name of line) {
      const sha =
        this.branches.get(name)?.sha ??
        (name === branch || this.starts.has(name) || name === this.row.default_branch ? undefined : this.resolve(name));
      if (sha) return sha;
      line.add(this.starts.get(name) ?? this.row.default_branch!);
    }
    const parent = this.row.fork_of ? this.all.get(this.row.fork_of) : undefined;
    return parent?.network === this.network ? parent.tipOf(parent.row.default_branch!) : undefined;
  }

  /** The commit that a branch, a tag, a hash or a commit's first line names. */
  resolve(ref: string): string {
    const sha =
      this.branches.get(ref)?.sha ??
      this.all.work.rows.tags.find(({ repo, name }) => repo === this.name && name === ref)?.commit_sha ??
      this.network.commits.find(
        ({ sha, message = "" }) => headlineOf(message) === ref || (ref.length >= 7 && sha.startsWith(ref)),
      )?.sha;
    if (!sha) throw new GitError(`${this.name} has no branch, tag or commit ${JSON.stringify(ref)}`);
    return sha;
  }

  /** Where a branch was at a time, if it is old enough. Any other ref is where it is. */
  resolveAt(ref: string, time: string | null | undefined): string {
    const tip = this.resolve(ref);
    let sha: string | undefined = tip;
    while (time && this.branches.has(ref) && sha && this.graph.secondsOf(sha) * 1000 > Date.parse(time))
      sha = this.graph.parentsOf(sha)[0];
    return sha ?? tip;
  }

  messageOf(sha: string): string {
    return this.run(this.objects.commits([sha]))[0]!.message;
  }

  /** The time of what comes next after a commit, if the seed gives none. */
  timeAfter(sha: string | undefined): string {
    return sha
      ? minutesAfter(new Date(this.graph.secondsOf(sha) * 1000).toISOString(), 1)
      : (this.row.created_at ?? SEED_TIME);
  }

  commit(commit: Commit): string {
    const body = commitBody({ ...commit, message: `${commit.message.trimEnd()}\n` });
    // So that what could not be read back is refused now.
    parseCommit(body);
    return this.save(this.objects.write("commit", body));
  }

  /** Adds the rows of all that is new below `sha`. */
  save(sha: string): string {
    const { work, loginOf } = this.all;
    const { stored, commits } = this.network;
    const network = this.row.network!;
    const fresh = new Map([...this.objects.takeUnsaved([sha])].filter(([name]) => !stored.has(name)));
    for (const [name, object] of fresh) {
      const content = work.seed.putBytes(packEntry(object));
      stored.set(name, content);
      work.rows.git_objects.push({ network, sha: name, type: object.type, size: object.body.length, content });
    }
    const rows = this.run(commitRows(this.objects, fresh, { network, repo: this.name }, loginOf));
    addCommits(this.graph, rows);
    for (const row of rows) {
      commits.push(row);
      work.rows.commits.push(row);
    }
    return sha;
  }

  move(name: string, sha: string): void {
    if (!isRefName(`refs/heads/${name}`)) throw new GitError(`${JSON.stringify(name)} cannot be the name of a branch`);
    if (!this.branches.has(name)) {
      const row = { repo: this.name, name };
      this.branches.set(name, row);
      this.all.work.rows.branches.push(row);
    }
    this.branches.get(name)!.sha = sha;
    this.moved.add(name);
  }

  remove(name: string): void {
    const { rows } = this.all.work;
    rows.branches = rows.branches.filter((row) => row !== this.branches.get(name));
    this.branches.delete(name);
    this.moved.delete(name);
  }
}

/** Each is opened when it is first needed, so that a seed's whole rows cost nothing. */
export class SeedRepositories {
  readonly opened = new Map<object, SeedRepository>();
  readonly loginOf: (email: string) => string | null;
  private readonly networks = new Map<number | undefined, Network>();

  constructor(readonly work: SeedWork) {
    this.loginOf = loginByEmail(work.rows.users.filter(({ login }) => login) as Stored<"users">[]);
  }

  get(name: string | undefined): SeedRepository | undefined {
    const row = this.work.repository(name);
    if (!row?.full_name) return undefined;
    if (!this.networks.has(row.network)) this.networks.set(row.network, new Network(this.work, row.network));
    if (!this.opened.has(row)) this.opened.set(row, new SeedRepository(this, row, this.networks.get(row.network)!));
    return this.opened.get(row);
  }

  signature(login: string | null | undefined, time: string): Signature {
    const user = this.work.rows.users.find((one) => one.login === (login ?? this.work.someone));
    if (!user?.login) throw new GitError(`no user has the login ${JSON.stringify(login)}`);
    return signature(user.name ?? user.login, user.email ?? privateEmail(user.login), time);
  }

  /** Does `step` in a row's repository, and reports what git would refuse as a problem of that column. */
  within(
    table: Parameters<SeedWork["report"]>[0],
    row: { repo?: string },
    column: string,
    step: (repository: SeedRepository) => void,
  ): void {
    const repository = this.get(row.repo);
    if (!repository)
      return this.work.report(table, row, "repo", row.repo ? `no one repository is called ${row.repo}` : "is required");
    try {
      step(repository);
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      this.work.report(table, row, column, error.message);
    }
  }
}
