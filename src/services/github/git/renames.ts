// Pairs removed files with added ones that are at least half the same, by git's measure.
import { groupBy } from "../../kit/lists.js";
import { isPlainFile } from "./objects.js";
import type { Objects, Reading } from "./store.js";
import { byPath, diffTrees, type PathChange } from "./trees.js";

/** With more pairs than this, only files that are exactly the same are paired. */
const MAX_PAIRS = 40_000;

export interface FileChange extends PathChange {
  readonly previousPath?: string;
  /** Of a renamed file, from 50 to 100. */
  readonly similarity?: number;
}

const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** How many bytes lie in each distinct piece: a line, or 64 bytes of one. */
function piecesOf(content: Buffer): Map<string, number> {
  const pieces = new Map<string, number>();
  const text = content.toString("latin1").replaceAll("\r\n", "\n");
  for (const [piece] of text.matchAll(/[^\n]{0,63}\n|[^\n]{1,64}/g))
    pieces.set(piece, (pieces.get(piece) ?? 0) + piece.length);
  return pieces;
}

type Pair = readonly [removed: PathChange, added: PathChange, similarity: number];

function* similarPairs(objects: Objects, removed: PathChange[], added: PathChange[]): Reading<Pair[]> {
  if (removed.length * added.length === 0 || removed.length * added.length > MAX_PAIRS) return [];
  const blobs = yield* objects.read([
    ...removed.map(({ before }) => before!.sha),
    ...added.map(({ after }) => after!.sha),
  ]);
  const files = blobs.map(({ body }) => ({ size: body.length, pieces: piecesOf(body) }));
  const pairs: Pair[] = [];
  for (const [from, source] of removed.entries()) {
    for (const [to, target] of added.entries()) {
      const [old, now] = [files[from]!, files[removed.length + to]!];
      const size = Math.max(old.size, now.size);
      if (Math.min(old.size, now.size) * 2 < size) continue;
      objects.spend(old.pieces.size >> 3);
      let common = 0;
      for (const [piece, bytes] of old.pieces) common += Math.min(bytes, now.pieces.get(piece) ?? 0);
      if (common * 2 >= size) pairs.push([source, target, (100 * common) / size]);
    }
  }
  const sameName = ([source, target]: Pair): number => +(baseName(source.path) === baseName(target.path));
  return pairs.sort((a, b) => b[2] - a[2] || sameName(b) - sameName(a));
}

/** The files that differ between two trees, by path. `keepApart` is a blob whose files are never paired. */
export function* fileChanges(objects: Objects, from: string, to: string, keepApart?: string): Reading<FileChange[]> {
  const changes = new Set<FileChange>(yield* diffTrees(objects, from, to));
  const removed = (): PathChange[] => [...changes].filter(({ before, after }) => !after && before!.sha !== keepApart);
  const added = (): PathChange[] => [...changes].filter(({ before, after }) => !before && after!.sha !== keepApart);
  const pair = ([source, target, similarity]: Pair): void => {
    if (!changes.has(source) || !changes.has(target)) return;
    changes.delete(source);
    changes.delete(target);
    changes.add({ ...target, before: source.before, previousPath: source.path, similarity: Math.floor(similarity) });
  };

  const twins = groupBy(removed(), ({ before }) => before!.mode.slice(0, 2) + before!.sha);
  for (const target of added()) {
    const sources = twins.get(target.after!.mode.slice(0, 2) + target.after!.sha) ?? [];
    const named = sources.slice(0, 100).findIndex(({ path }) => baseName(path) === baseName(target.path));
    if (sources.length > 0) pair([sources.splice(Math.max(named, 0), 1)[0]!, target, 100]);
  }
  const isFile = ({ before, after }: PathChange): boolean => isPlainFile((before ?? after)!);
  (yield* similarPairs(objects, removed().filter(isFile), added().filter(isFile))).forEach(pair);
  return [...changes].sort(byPath);
}
