// What git accepts as the name of a file or a ref.
import { GitError, isFolder, MODE, sortKey, type TreeEntry } from "./objects.js";

export const MAX_PATH_LENGTH = 4096;
export const MAX_PATH_DEPTH = 200;
const MAX_REF_BYTES = 255;
const MODES = new Set([...Object.values(MODE), "100664"]);

const isFileName = (name: string): boolean => !/^(\.{0,2}|\.git[. ]*|git~1)$|[/\0]/i.test(name);

export function isPath(path: string): boolean {
  const names = path.split("/");
  return path.length <= MAX_PATH_LENGTH && names.length <= MAX_PATH_DEPTH && names.every(isFileName);
}

/** The rules of `git check-ref-format`, for a whole name such as `refs/heads/main`. */
export function isRefName(name: string): boolean {
  if (Buffer.byteLength(name) > MAX_REF_BYTES || [...name].some((letter) => letter <= " " || letter === "\x7f"))
    return false;
  const isOdd = /[~^:?*[\\\uFFFD]|\.\.|@\{|\/\/|\/\.|\.lock(\/|$)|[/.]$/.test(name);
  return !isOdd && /^refs\/[^/]+\/./.test(name) && !/^refs\/(heads|tags)\/(HEAD|[0-9a-f]{40})$/.test(name);
}

/** Refuses a tree that a clone could not check out. */
export function checkTree(entries: readonly TreeEntry[]): void {
  let last = "";
  for (const entry of entries) {
    if (!MODES.has(entry.mode)) throw new GitError("badFilemode: contains bad file modes");
    if (!isFileName(entry.name))
      throw new GitError(
        `badName: contains the ${isFolder(entry) ? "folder" : "file"} ${JSON.stringify(entry.name.slice(0, 80))}`,
      );
    const key = sortKey(entry);
    if (key < last) throw new GitError("treeNotSorted: not properly sorted");
    last = key;
  }
  if (new Set(entries.map(({ name }) => name)).size < entries.length)
    throw new GitError("duplicateEntries: contains duplicate file entries");
}
