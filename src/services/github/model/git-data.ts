// A repository's git objects in the environment: rows for their names, and the store for their bytes.
import { sql } from "kysely";
import { LRUCache } from "lru-cache";
import { isAmong } from "../../kit/lists.js";
import { Graph } from "../git/graph.js";
import { type Commit, type Entry, type GitObject, type ObjectType, parseTag } from "../git/objects.js";
import { objectOfEntry, packEntry } from "../git/pack.js";
import { diffFiles, type FileDiff } from "../git/patches.js";
import { addCommits, changedPaths, commitRows } from "../git/records.js";
import { Objects, type Reading } from "../git/store.js";
import { entryAt } from "../git/trees.js";
import { loginByEmail } from "../ids.js";
import type { Session } from "../session.js";
import type { Stored } from "../tables/index.js";

export type NamedCommit = Commit & { readonly sha: string };
export type ObjectRow = Stored<"git_objects">;

/** By the two trees, which settle it. */
const diffs = new LRUCache<string, FileDiff[]>({
  maxSize: 32 * 1024 * 1024,
  sizeCalculation: (files) => files.reduce((sum, { hunks }) => sum + 500 + hunks.length, 100),
});

export class GitData {
  readonly objects = new Objects();
  private history?: Promise<Graph>;

  constructor(
    private readonly session: Session,
    private readonly network: number,
  ) {}

  run<Result>(work: Reading<Result>): Promise<Result> {
    return this.objects.run(work, async (shas) => {
      const rows = await this.rowsOf(shas);
      // Charged before the bytes are fetched, as one small tree can name a great deal.
      this.objects.afford(rows.reduce((sum, { size }) => sum + size, 0));
      return (await this.entriesOf(rows)).map(objectOfEntry);
    });
  }

  /** Of those that the repository has. This is how a name from a request is checked. */
  async rowsOf(shas: readonly string[]): Promise<ObjectRow[]> {
    if (shas.length === 0) return [];
    return this.session.db
      .selectFrom("git_objects")
      .selectAll()
      .where("network", "=", this.network)
      .where(isAmong("sha", shas))
      .execute();
  }

  entriesOf(rows: readonly ObjectRow[]): Promise<Buffer[]> {
    return this.session.context.bytes.getMany(rows.map(({ content }) => content));
  }

  /** The one object whose hash starts so. */
  async find(start: string): Promise<{ sha: string; type: ObjectType } | undefined> {
    if (!/^[0-9a-f]{4,40}$/i.test(start)) return undefined;
    const prefix = start.toLowerCase();
    const rows = await this.session.db
      .selectFrom("git_objects")
      .select(["sha", "type"])
      .where("network", "=", this.network)
      .where("sha", ">=", prefix)
      .where("sha", "<", `${prefix}g`)
      .limit(2)
      .execute();
    return rows.length === 1 ? (rows[0] as { sha: string; type: ObjectType }) : undefined;
  }

  graph(): Promise<Graph> {
    const query = this.session.db
      .selectFrom("commits")
      .select(["sha", "parents", "committed_at"])
      .where("network", "=", this.network);
    return (this.history ??= query.execute().then((rows) => addCommits(new Graph(), rows)));
  }

  object(sha: string): Promise<GitObject> {
    return this.run(this.objects.object(sha));
  }

  async commits(shas: readonly string[]): Promise<NamedCommit[]> {
    return (await this.run(this.objects.commits(shas))).map((commit, index) => ({ ...commit, sha: shas[index]! }));
  }

  async commit(sha: string): Promise<NamedCommit> {
    return (await this.commits([sha]))[0]!;
  }

  treeOf(commit: string | undefined): Promise<string> {
    return this.run(this.objects.treeOf(commit));
  }

  /** Follows tags to the commit that they name, if they do. */
  async peel(sha: string): Promise<string | undefined> {
    for (;;) {
      const { type, body } = await this.object(sha);
      if (type !== "tag") return type === "commit" ? sha : undefined;
      sha = parseTag(body).object;
    }
  }

  async entryAt(commit: string, path: string): Promise<Entry | undefined> {
    return this.run(entryAt(this.objects, await this.treeOf(commit), path));
  }

  /** Between two commits. */
  async diff(from: string | undefined, to: string): Promise<FileDiff[]> {
    const [before, after] = [await this.treeOf(from), await this.treeOf(to)];
    const files = diffs.get(before + after) ?? (await this.run(diffFiles(this.objects, before, after)));
    diffs.set(before + after, files);
    return files;
  }

  /** What `head` has changed since it left `base`. */
  async diffSince(base: string, head: string): Promise<FileDiff[]> {
    return this.diff((await this.graph()).mergeBases([base], head)[0], head);
  }

  async changedPaths(base: string | undefined, head: string): Promise<string[]> {
    return this.run(changedPaths(this.objects, await this.graph(), base, head));
  }

  /** Stores all that is new below `roots`, as having arrived in `repo`. */
  async save(repo: string, roots: readonly string[]): Promise<void> {
    const { session, network, objects } = this;
    const fresh = objects.takeUnsaved(roots);
    for (const { sha } of await this.rowsOf([...fresh.keys()])) fresh.delete(sha);
    if (fresh.size === 0) return;
    const hasCommits = [...fresh.values()].some(({ type }) => type === "commit");
    const commits = hasCommits
      ? await this.run(commitRows(objects, fresh, { network, repo }, await loginsByEmail(session)))
      : [];
    const contents = await session.context.bytes.putMany([...fresh.values()].map(packEntry));
    const rows = [...fresh].map(([sha, { type, body }], index) => ({
      network,
      sha,
      type,
      size: body.length,
      content: contents[index],
    }));
    await Promise.all([insertMany(session, "git_objects", rows), insertMany(session, "commits", commits)]);
    if (this.history) addCommits(await this.history, commits);
  }
}

/** One parameter, however many rows there are. */
async function insertMany(session: Session, table: "git_objects" | "commits", rows: readonly object[]): Promise<void> {
  if (rows.length === 0) return;
  const name = sql.table(table);
  await sql`insert into ${name} select * from jsonb_populate_recordset(null::${name}, ${JSON.stringify(rows)}::text::jsonb)`.execute(
    session.bookkeeping,
  );
}

export function allUsers(session: Session): Promise<Stored<"users">[]> {
  return session.remember("users", () => session.db.selectFrom("users").selectAll().orderBy("login").execute());
}

export function loginsByEmail(session: Session): Promise<(email: string) => string | null> {
  return session.remember("users by email", async () => loginByEmail(await allUsers(session)));
}
