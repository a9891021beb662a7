// Holds the objects that one piece of work reads and makes.
import { LRUCache } from "lru-cache";
import {
  type Commit,
  commitBody,
  EMPTY_TREE,
  GitError,
  type GitObject,
  hashOf,
  MODE,
  type ObjectType,
  parseCommit,
  parseTag,
  parseTree,
  type TreeEntry,
  typeOfEntry,
} from "./objects.js";

/**
 * Work that stops to ask for objects. Seeds are completed without waiting, and requests wait for Postgres, so each
 * algorithm is written once in this form, and `run` or `runNow` drives it.
 */
export type Reading<Result> = Generator<readonly string[], Result, void>;

export interface Link {
  readonly sha: string;
  readonly type: ObjectType;
}

/** What one request may spend: a step for each entry of a tree that it visits, and for each 64 bytes that it reads. */
const MAX_STEPS = 8_000_000;

/** An object is named by its content, so all environments can share these. */
const recent = new LRUCache<string, GitObject>({
  maxSize: 64 * 1024 * 1024,
  maxEntrySize: 1024 * 1024,
  sizeCalculation: ({ type, body }) => 200 + body.length * (type === "blob" ? 1 : 6),
});
const trees = new WeakMap<GitObject, TreeEntry[]>();
const commits = new WeakMap<GitObject, Commit>();

function parsed<Value>(cache: WeakMap<GitObject, Value>, object: GitObject, parse: (body: Buffer) => Value): Value {
  if (!cache.has(object)) cache.set(object, parse(object.body));
  return cache.get(object)!;
}

export const entriesOf = (object: GitObject): TreeEntry[] => parsed(trees, object, parseTree);
export const commitOf = (object: GitObject): Commit => parsed(commits, object, parseCommit);

/** The objects that must be there for this one to be whole. */
export function linksOf(object: GitObject): Link[] {
  if (object.type === "blob") return [];
  if (object.type === "tag") return [parseTag(object.body)].map(({ object: sha, type }) => ({ sha, type }));
  if (object.type === "tree") {
    const own = entriesOf(object).filter(({ mode }) => mode !== MODE.submodule);
    return own.map((entry) => ({ sha: entry.sha, type: typeOfEntry(entry) }));
  }
  const { tree, parents } = commitOf(object);
  return [{ sha: tree, type: "tree" }, ...parents.map((sha) => ({ sha, type: "commit" as const }))];
}

/** Read only what a ref or a row of the repository leads to, never a name as a request gave it. */
export class Objects {
  /** Made or received, and not yet stored. */
  readonly unsaved = new Map<string, GitObject>();
  private readonly held = new Map<string, GitObject>();

  constructor(private steps = MAX_STEPS) {
    this.write("tree", Buffer.alloc(0));
  }

  spend(steps: number): void {
    this.steps -= steps;
    if (this.steps < 0) throw new GitError("The request involves too many files or too much data to process");
  }

  /** Refuses in advance to read more bytes than could then be paid for. */
  afford(bytes: number): void {
    if (bytes / 64 > this.steps) this.spend(bytes / 64);
  }

  write(type: ObjectType, body: Buffer): string {
    const object = { type, body };
    return this.receive(hashOf(object), object);
  }

  writeCommit(commit: Commit): string {
    return this.write("commit", commitBody(commit));
  }

  receive(sha: string, object: GitObject): string {
    this.held.set(sha, object);
    this.unsaved.set(sha, object);
    return sha;
  }

  *read(shas: readonly string[]): Reading<GitObject[]> {
    const missing = new Set<string>();
    for (const sha of shas) {
      const object = this.held.get(sha) ?? recent.get(sha);
      if (object) this.held.set(sha, object);
      else missing.add(sha);
    }
    if (missing.size > 0) yield [...missing];
    return shas.map((sha) => {
      const object = this.held.get(sha);
      if (!object) throw new GitError(`The repository lacks the object ${sha}`);
      this.spend(1 + (object.body.length >> (object.type === "tree" ? 5 : 6)));
      return object;
    });
  }

  *object(sha: string): Reading<GitObject> {
    return (yield* this.read([sha]))[0]!;
  }

  *trees(shas: readonly string[]): Reading<TreeEntry[][]> {
    return (yield* this.read(shas)).map(entriesOf);
  }

  *commits(shas: readonly string[]): Reading<Commit[]> {
    return (yield* this.read(shas)).map(commitOf);
  }

  /** The tree of a commit. Of no commit, it is empty. */
  *treeOf(commit: string | undefined): Reading<string> {
    return commit === undefined ? EMPTY_TREE : commitOf(yield* this.object(commit)).tree;
  }

  /** Takes out the unsaved objects that `roots` lead to. What else was made, as in a trial merge, is never stored. */
  takeUnsaved(roots: readonly string[]): Map<string, GitObject> {
    const taken = new Map<string, GitObject>();
    const waiting = [...roots];
    for (const sha of waiting) {
      const object = this.unsaved.get(sha);
      if (!object) continue;
      this.unsaved.delete(sha);
      taken.set(sha, object);
      for (const link of linksOf(object)) if (this.unsaved.has(link.sha)) waiting.push(link.sha);
    }
    return taken;
  }

  async run<Result>(work: Reading<Result>, load: (shas: readonly string[]) => Promise<GitObject[]>): Promise<Result> {
    for (;;) {
      const step = work.next();
      if (step.done) return step.value;
      this.hold(await load(step.value));
    }
  }

  runNow<Result>(work: Reading<Result>, load: (shas: readonly string[]) => GitObject[]): Result {
    for (;;) {
      const step = work.next();
      if (step.done) return step.value;
      this.hold(load(step.value));
    }
  }

  /** Hashes each again, so that a wrong row cannot put wrong bytes under a name that others share. */
  private hold(objects: readonly GitObject[]): void {
    for (const object of objects) {
      const sha = hashOf(object);
      this.held.set(sha, object);
      recent.set(sha, object);
    }
  }
}
