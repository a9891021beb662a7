// Three-way merges, which follow renamed files.
import type { Graph } from "./graph.js";
import { mergeText } from "./lines.js";
import { EMPTY_TREE, type Entry, hashOf, isPlainFile, MODE, type Signature } from "./objects.js";
import { fileChanges } from "./renames.js";
import type { Objects, Reading } from "./store.js";
import { editTree, isSame, PathClash } from "./trees.js";

/** Of a merge with conflicts, `tree` is only good as the base of another. */
export interface Merged {
  readonly tree: string;
  readonly conflicts: readonly string[];
}

/** Git does not take one empty file for another's new name. */
const EMPTY_BLOB = hashOf({ type: "blob", body: Buffer.alloc(0) });
const MAX_BASE_DEPTH = 20;

/** The side that differs from the base; undefined if both do, and from each other. */
const choose = <Value>(base: Value | undefined, ours: Value, theirs: Value): Value | undefined =>
  ours === theirs || theirs === base ? ours : ours === base ? theirs : undefined;

/** With `isMarked`, it holds the marks of a conflict. */
type MergedFile = Entry & { readonly isMarked?: boolean };

function* mergeFile(
  objects: Objects,
  base: Entry | undefined,
  ours: Entry,
  theirs: Entry,
): Reading<MergedFile | undefined> {
  const [mode, sha] = [choose(base?.mode, ours.mode, theirs.mode), choose(base?.sha, ours.sha, theirs.sha)];
  if (!mode || ours.mode.slice(0, 2) !== theirs.mode.slice(0, 2)) return undefined;
  if (sha) return { mode, sha };
  if (![base ?? ours, ours, theirs].every(isPlainFile)) return undefined;
  const [left, right, old] = yield* objects.read([ours.sha, theirs.sha, ...(base ? [base.sha] : [])]);
  const merged = mergeText(old?.body ?? Buffer.alloc(0), left!.body, right!.body, (steps) => objects.spend(steps));
  return merged && { mode, sha: objects.write("blob", merged.content), isMarked: !merged.isClean };
}

/** Applies to `ours` what `theirs` did to `base`. */
export function* mergeTrees(objects: Objects, base: string, ours: string, theirs: string): Reading<Merged> {
  const plain = choose(base, ours, theirs);
  if (plain) return { tree: plain, conflicts: [] };
  const mine = yield* fileChanges(objects, base, ours, EMPTY_BLOB);
  const fates = new Map(
    mine.filter(({ before }) => before).map((change) => [change.previousPath ?? change.path, change]),
  );
  const arrivals = new Map(
    mine.filter(({ before, previousPath }) => !before || previousPath).map(({ path, after }) => [path, after!]),
  );
  const [edits, conflicts] = [new Map<string, Entry | null>(), [] as string[]];

  for (const { path, previousPath, before, after } of yield* fileChanges(objects, base, theirs, EMPTY_BLOB)) {
    const source = previousPath ?? path;
    const own = before && fates.get(source);
    const here = own?.path ?? source;
    const target = choose(source, here, path);
    if (own && !own.after && !after) continue;
    if (!target || (own && !(own.after && after))) {
      conflicts.push(path);
      continue;
    }
    if (before && (!after || target !== here)) edits.set(here, null);
    if (!after) continue;
    let entry: MergedFile | undefined = own ? yield* mergeFile(objects, before, own.after!, after) : after;
    const rival = !before || target !== here ? arrivals.get(target) : undefined;
    if (entry && !entry.isMarked && rival && !isSame(entry, rival))
      entry = yield* mergeFile(objects, undefined, rival, entry);
    if (!entry || entry.isMarked) conflicts.push(target);
    // A conflict in a base must match neither side of the merge that it is the base of.
    edits.set(target, entry ?? { mode: MODE.file, sha: objects.write("blob", Buffer.from(`<<<<<<< ${after.sha}\n`)) });
  }
  try {
    return { tree: yield* editTree(objects, ours, [...edits]), conflicts };
  } catch (error) {
    if (error instanceof PathClash) return { tree: ours, conflicts: [...conflicts, error.path] };
    throw error;
  }
}

/** Where there are several best common ancestors, their own merge is the base, as in git. */
function* baseTree(
  objects: Objects,
  graph: Graph,
  ours: readonly string[],
  theirs: string,
  depth = 0,
): Reading<string> {
  const bases = graph.mergeBases(ours, theirs).reverse();
  objects.spend(depth * 1000);
  let tree = bases.length > 0 ? yield* objects.treeOf(bases[0]) : EMPTY_TREE;
  for (let index = 1; index < bases.length && depth < MAX_BASE_DEPTH; index++) {
    const older = yield* baseTree(objects, graph, bases.slice(0, index), bases[index]!, depth + 1);
    ({ tree } = yield* mergeTrees(objects, older, tree, yield* objects.treeOf(bases[index])));
  }
  return tree;
}

export function* mergeCommits(objects: Objects, graph: Graph, ours: string, theirs: string): Reading<Merged> {
  const base = yield* baseTree(objects, graph, [ours], theirs);
  return yield* mergeTrees(objects, base, yield* objects.treeOf(ours), yield* objects.treeOf(theirs));
}

/** Makes the commits of `tip` anew on `onto`, without merges and those that are there already. Undefined for a conflict. */
export function* rebase(
  objects: Objects,
  graph: Graph,
  onto: string,
  tip: string,
  committer: Signature,
): Reading<string | undefined> {
  let head = onto;
  for (const commit of yield* objects.commits(graph.log(tip, onto).reverse())) {
    if (commit.parents.length > 1) continue;
    const [before, current] = [yield* objects.treeOf(commit.parents[0]), yield* objects.treeOf(head)];
    const { tree, conflicts } = yield* mergeTrees(objects, before, current, commit.tree);
    if (conflicts.length > 0) return undefined;
    if (tree !== current || before === commit.tree)
      head = objects.writeCommit({ ...commit, tree, parents: [head], committer });
  }
  return head;
}
