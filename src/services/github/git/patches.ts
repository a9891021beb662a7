// What changed in each file, and the same as `git diff` prints it.
import { bounded } from "../../kit/bounded.js";
import { DIFF_EFFORT, diffText, isBinary, type TextDiff } from "./lines.js";
import { type Entry, MODE, ZERO } from "./objects.js";
import { type FileChange, fileChanges } from "./renames.js";
import type { Objects, Reading } from "./store.js";

/** GitHub shows no more of one diff. */
export const MAX_DIFF_FILES = 3000;
/** A larger file is shown as binary. */
const MAX_TEXT_BYTES = 4 * 1024 * 1024;

/** Past this much text, a diff is cut off by the processor time that it takes. */
const [QUICK_BYTES, LONGEST_DIFF_MS] = [256 * 1024, 1_000];

export interface FileDiff extends FileChange, TextDiff {
  readonly status: "added" | "removed" | "modified" | "renamed";
  readonly binary: boolean;
}

export function* diffFiles(objects: Objects, from: string, to: string): Reading<FileDiff[]> {
  const changes = (yield* fileChanges(objects, from, to)).slice(0, MAX_DIFF_FILES);
  const edited = changes
    .filter(({ before, after }) => before?.sha !== after?.sha)
    .flatMap(({ before, after }) => [before, after]);
  const shas = edited.flatMap((entry) => (entry && entry.mode !== MODE.submodule ? entry.sha : []));
  const blobs = new Map((yield* objects.read(shas)).map(({ body }, index) => [shas[index]!, body]));
  const contentOf = (entry: Entry | undefined): Buffer =>
    (entry && blobs.get(entry.sha)) ??
    Buffer.from(entry?.mode === MODE.submodule ? `Subproject commit ${entry.sha}\n` : "");
  const diffOf = (change: FileChange, allowance: { effort: number }): FileDiff => {
    const { before, after, previousPath } = change;
    const status = previousPath !== undefined ? "renamed" : !before ? "added" : after ? "modified" : "removed";
    const [old, now] = [contentOf(before), contentOf(after)];
    const differs = before?.sha !== after?.sha;
    const binary = differs && [old, now].some((content) => isBinary(content) || content.length > MAX_TEXT_BYTES);
    if (binary || !differs) return { ...change, status, binary, additions: 0, deletions: 0, hunks: "" };
    return { ...change, status, binary, ...diffText(old, now, allowance) };
  };
  const diffAll = (): FileDiff[] => {
    const allowance = { effort: DIFF_EFFORT };
    return changes.map((change) => diffOf(change, allowance));
  };
  const bytes = edited.map(contentOf).reduce((sum, { length }) => sum + (length > MAX_TEXT_BYTES ? 0 : length), 0);
  objects.spend(Math.floor(bytes / 32));
  return bytes > QUICK_BYTES ? bounded(diffAll, LONGEST_DIFF_MS) : diffAll();
}

/** The `patch` of a file in the API. */
export const patchOf = ({ hunks }: FileDiff): string => Buffer.from(hunks, "latin1").toString().replace(/\n$/, "");

const ESCAPES: Readonly<Record<string, string>> = { "\t": "\\t", "\n": "\\n", "\r": "\\r", '"': '\\"', "\\": "\\\\" };

function quoted(path: string): string {
  const bytes = Buffer.from(path).toString("latin1");
  const escaped = bytes.replace(
    /[^ -~]|["\\]/g,
    (byte) => ESCAPES[byte] ?? `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`,
  );
  return escaped === bytes ? path : `"${escaped}"`;
}

function printed({ path, previousPath, similarity, before, after, binary, hunks }: FileDiff): string {
  const [a, b] = [quoted(`a/${previousPath ?? path}`), quoted(`b/${path}`)];
  const lines = [`diff --git ${a} ${b}`];
  if (!before) lines.push(`new file mode ${after!.mode}`);
  else if (!after) lines.push(`deleted file mode ${before.mode}`);
  else if (before.mode !== after.mode) lines.push(`old mode ${before.mode}`, `new mode ${after.mode}`);
  if (previousPath !== undefined)
    lines.push(`similarity index ${similarity}%`, `rename from ${quoted(previousPath)}`, `rename to ${quoted(path)}`);
  const short = (entry: Entry | undefined): string => (entry?.sha ?? ZERO).slice(0, 7);
  if (before?.sha !== after?.sha)
    lines.push(`index ${short(before)}..${short(after)}${before?.mode === after?.mode ? ` ${after!.mode}` : ""}`);
  const [old, now] = [before ? a : "/dev/null", after ? b : "/dev/null"];
  const ended = (name: string): string => (name.includes(" ") ? `${name}\t` : name);
  if (binary) lines.push(`Binary files ${old} and ${now} differ`);
  else if (hunks) lines.push(`--- ${ended(old)}`, `+++ ${ended(now)}`);
  return `${lines.join("\n")}\n${hunks}`;
}

export const unifiedDiff = (files: readonly FileDiff[]): Buffer => Buffer.from(files.map(printed).join(""), "latin1");

export interface DiffLine {
  /** Counts down from the first hunk's header. */
  readonly position: number;
  readonly left?: number;
  readonly right?: number;
  /** The position of its hunk's header. */
  readonly hunk: number;
}

/** Where each line of a patch lies in the old file and the new. */
export function diffLines(patch: string): DiffLine[] {
  let [left, right, hunk] = [0, 0, 0];
  return patch.split("\n").flatMap((line, position) => {
    const header = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (header) [left, right, hunk] = [Number(header[1]), Number(header[2]), position];
    if (!/^[ +-]/.test(line)) return [];
    return { position, hunk, ...(line[0] !== "+" && { left: left++ }), ...(line[0] !== "-" && { right: right++ }) };
  });
}
