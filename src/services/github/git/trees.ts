// Reading, comparing and editing trees. Each level is read in one go.
import { isPath, MAX_PATH_DEPTH, MAX_PATH_LENGTH } from "./names.js";
import { EMPTY_TREE, type Entry, GitError, isFolder, MODE, treeBody, type TreeEntry } from "./objects.js";
import type { Objects, Reading } from "./store.js";

/** Files and folders in one tree. */
export const MAX_ENTRIES = 100_000;

export interface PathEntry extends Entry {
  readonly path: string;
}

export interface PathChange {
  readonly path: string;
  readonly before?: Entry | undefined;
  readonly after?: Entry | undefined;
}

/** A file and a folder would have the same path. */
export class PathClash extends GitError {
  constructor(readonly path: string) {
    super(`${path} would be both a file and a folder`);
  }
}

export const isSame = (a: Entry | undefined, b: Entry | undefined): boolean => a?.sha === b?.sha && a?.mode === b?.mode;
export const byPath = (a: { path: string }, b: { path: string }): number => (a.path < b.path ? -1 : +(a.path > b.path));

export function* entryAt(objects: Objects, tree: string, path: string): Reading<Entry | undefined> {
  let entry: Entry | undefined = { mode: MODE.folder, sha: tree };
  for (const name of path.split("/").filter(Boolean)) {
    if (!isFolder(entry)) return undefined;
    const [entries]: TreeEntry[][] = yield* objects.trees([entry!.sha]);
    entry = entries!.find((one) => one.name === name);
  }
  return entry;
}

function checkSize(entries: number, depth: number, path: string): void {
  if (entries > MAX_ENTRIES) throw new GitError(`A tree may hold ${MAX_ENTRIES} files and folders at most`);
  if (depth > MAX_PATH_DEPTH || path.length > MAX_PATH_LENGTH) throw new GitError("A path is too long or too deep");
}

/** Every file and folder below a tree, in git's order. */
export function* listTree(objects: Objects, tree: string): Reading<PathEntry[]> {
  const all: (PathEntry & { key: string })[] = [];
  let level = [{ key: "", sha: tree }];
  for (let depth = 1; level.length > 0; depth++) {
    const [contents, start] = [yield* objects.trees(level.map(({ sha }) => sha)), all.length];
    for (const [index, { key }] of level.entries()) {
      for (const entry of contents[index]!) {
        const path = key + entry.name;
        checkSize(all.length + 1, depth, path);
        all.push({ path, mode: entry.mode, sha: entry.sha, key: isFolder(entry) ? `${path}/` : path });
      }
    }
    level = all.slice(start).filter(isFolder);
  }
  return all.sort((a, b) => (a.key < b.key ? -1 : 1));
}

/** The files that differ, by path. */
export function* diffTrees(objects: Objects, from: string, to: string): Reading<PathChange[]> {
  const changes: PathChange[] = [];
  const asFile = (entry: Entry | undefined): Entry | undefined => (isFolder(entry) ? undefined : entry);
  const asTree = (entry: Entry | undefined): string => (isFolder(entry) ? entry!.sha : EMPTY_TREE);
  const seen = { before: 0, after: 0 };
  let level = from === to ? [] : [{ prefix: "", from, to }];
  for (let depth = 1; level.length > 0; depth++) {
    const contents = yield* objects.trees(level.flatMap((pair) => [pair.from, pair.to]));
    const next: typeof level = [];
    const compare = (path: string, old: Entry | undefined, now: Entry | undefined): void => {
      if (isSame(old, now)) return;
      checkSize(Math.max((seen.before += +!!old), (seen.after += +!!now)), depth, path);
      const [before, after] = [asFile(old), asFile(now)];
      if (before || after) changes.push({ path, before, after });
      if (asTree(old) !== asTree(now)) next.push({ prefix: `${path}/`, from: asTree(old), to: asTree(now) });
    };
    for (const [index, { prefix }] of level.entries()) {
      const old = new Map(contents[2 * index]!.map((entry) => [entry.name, entry]));
      for (const entry of contents[2 * index + 1]!) {
        compare(prefix + entry.name, old.get(entry.name), entry);
        old.delete(entry.name);
      }
      for (const entry of old.values()) compare(prefix + entry.name, entry, undefined);
    }
    level = next;
  }
  return changes.sort(byPath);
}

/** The paths that differ between two commits. */
export function* pathsBetween(objects: Objects, from: string | undefined, to: string): Reading<string[]> {
  const changes = yield* diffTrees(objects, yield* objects.treeOf(from), yield* objects.treeOf(to));
  return changes.map(({ path }) => path);
}

/** Null removes what is at the path. */
export type Edit = readonly [path: string, entry: Entry | null];

function* edited(objects: Objects, tree: string, edits: readonly Edit[], prefix: string): Reading<string> {
  const entries = new Map((yield* objects.trees([tree]))[0]!.map((entry) => [entry.name, entry]));
  const put = (name: string, { mode, sha }: Entry): unknown =>
    entries.set(name, { ...entries.get(name), name, mode, sha });
  const [files, below] = [new Map<string, Entry>(), new Map<string, Edit[]>()];
  for (const [path, entry] of edits) {
    const slash = path.indexOf("/");
    if (slash >= 0) {
      const name = path.slice(0, slash);
      if (!below.has(name)) below.set(name, []);
      below.get(name)!.push([path.slice(slash + 1), entry]);
    } else if (!entry) entries.delete(path);
    else if (isFolder(entry)) put(path, entry);
    else files.set(path, entry);
  }
  for (const [name, inner] of below) {
    const old = entries.get(name);
    const sha = yield* edited(objects, isFolder(old) ? old!.sha : EMPTY_TREE, inner, `${prefix}${name}/`);
    if (sha === EMPTY_TREE) {
      if (isFolder(old)) entries.delete(name);
    } else if (old && !isFolder(old)) throw new PathClash(prefix + name);
    else put(name, { mode: MODE.folder, sha });
  }
  // Files come last, as one may take the place of a folder that has just been emptied.
  for (const [name, entry] of files) {
    if (isFolder(entries.get(name))) throw new PathClash(prefix + name);
    put(name, entry);
  }
  return objects.write("tree", treeBody(entries.values()));
}

export function* editTree(objects: Objects, tree: string, edits: readonly Edit[]): Reading<string> {
  const bad = edits.find(([path]) => !isPath(path));
  if (bad) throw new GitError(`path contains a malformed path component: ${bad[0].slice(0, 200)}`);
  return yield* edited(objects, tree, edits, "");
}

/** Writes or, for null, removes files. One that is there keeps its mode. */
export function* writeFiles(
  objects: Objects,
  tree: string,
  files: readonly (readonly [string, Buffer | null])[],
): Reading<string> {
  const edits: Edit[] = [];
  for (const [path, content] of files) {
    const old = content && tree !== EMPTY_TREE ? yield* entryAt(objects, tree, path) : undefined;
    const mode = old?.mode === MODE.executable ? old.mode : MODE.file;
    edits.push([path, content && { mode, sha: objects.write("blob", content) }]);
  }
  return yield* editTree(objects, tree, edits);
}
