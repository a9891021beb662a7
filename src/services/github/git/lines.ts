// Diffs and merges of text. Lines are held as Latin-1, one character to a byte, so any encoding comes through whole.
import { diffArrays } from "diff";
import { diff3Merge } from "node-diff3";

const CONTEXT = 3;
/** The square of a diff's length is its cost. Past this allowance, what lies between the common ends is replaced whole. */
export const DIFF_EFFORT = 9_000_000;
/** Pairs of equal lines, which are what a merge costs. */
const MERGE_EFFORT = 50_000_000;

/** Git's test. */
export const isBinary = (content: Buffer): boolean => content.subarray(0, 8000).includes(0);
/** Each line keeps its end. */
export const linesOf = (content: Buffer): string[] => content.toString("latin1").match(/[^\n]*\n|[^\n]+/g) ?? [];

/** How many lines all the texts share at their start, and then at their end. */
function commonEnds(first: readonly string[], ...others: (readonly string[])[]): [number, number] {
  const shortest = Math.min(first.length, ...others.map(({ length }) => length));
  let [start, end] = [0, 0];
  while (start < shortest && others.every((other) => other[start] === first[start])) start++;
  while (start + end < shortest && others.every((other) => other.at(-1 - end) === first.at(-1 - end))) end++;
  return [start, end];
}

/** Lines `[from, to)` of the old text give way to lines `[newFrom, newTo)` of the new. */
interface Replacement {
  readonly from: number;
  readonly to: number;
  readonly newFrom: number;
  readonly newTo: number;
}

function replacements(old: readonly string[], now: readonly string[], allowance: { effort: number }): Replacement[] {
  const [start, end] = commonEnds(old, now);
  // A line that only one side has can match nothing, and leaving it out makes most large diffs short.
  const shared = (lines: readonly string[], others: readonly string[]): number[] => {
    const known = new Set(others.slice(start, others.length - end));
    return lines.flatMap((line, index) =>
      index >= start && index < lines.length - end && known.has(line) ? index : [],
    );
  };
  const [left, right] = [shared(old, now), shared(now, old)];
  const maxEditLength = Math.floor(Math.sqrt(Math.max(allowance.effort, 400)));
  const parts = diffArrays(
    left.map((index) => old[index]!),
    right.map((index) => now[index]!),
    { maxEditLength },
  );
  const length = parts?.reduce((sum, part) => sum + (part.added || part.removed ? part.count : 0), 0) ?? maxEditLength;
  allowance.effort -= length ** 2;

  const result: Replacement[] = [];
  let [from, newFrom, l, r] = [start, start, 0, 0];
  const keep = (to: number, newTo: number): void => {
    if (to > from || newTo > newFrom) result.push({ from, to, newFrom, newTo });
    [from, newFrom] = [to + 1, newTo + 1];
  };
  for (const { added, removed, count } of parts ?? []) {
    if (added) r += count;
    else if (removed) l += count;
    else for (let step = 0; step < count; step++) keep(left[l++]!, right[r++]!);
  }
  keep(old.length - end, now.length - end);
  return result;
}

export interface TextDiff {
  readonly additions: number;
  readonly deletions: number;
  /** The hunks of a unified diff, in Latin-1. */
  readonly hunks: string;
}

const range = (from: number, to: number): string =>
  to - from === 1 ? `${to}` : `${to > from ? from + 1 : from},${to - from}`;

export function diffText(before: Buffer, after: Buffer, allowance = { effort: DIFF_EFFORT }): TextDiff {
  const [old, now] = [linesOf(before), linesOf(after)];
  const groups: Replacement[][] = [];
  let [additions, deletions] = [0, 0];
  for (const change of replacements(old, now, allowance)) {
    additions += change.newTo - change.newFrom;
    deletions += change.to - change.from;
    const group = groups.at(-1);
    if (group && change.from - group.at(-1)!.to <= 2 * CONTEXT) group.push(change);
    else groups.push([change]);
  }

  let [hunks, heading, scanned] = ["", "", 0];
  const print = (mark: string, lines: readonly string[], from: number, to: number): void => {
    for (const line of lines.slice(from, to))
      hunks += mark + line + (line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n");
  };
  for (const group of groups) {
    const [first, last] = [group[0]!, group.at(-1)!];
    const [lead, tail] = [Math.min(CONTEXT, first.from), Math.min(CONTEXT, old.length - last.to)];
    let at = first.from - lead;
    // Git heads a hunk with the last line above it that starts like a definition.
    for (; scanned < at; scanned++)
      if (/^[A-Za-z_$]/.test(old[scanned]!)) heading = ` ${old[scanned]!.slice(0, 80).replace(/[ \t\r\n]+$/, "")}`;
    hunks += `@@ -${range(at, last.to + tail)} +${range(first.newFrom - lead, last.newTo + tail)} @@${heading}\n`;
    for (const { from, to, newFrom, newTo } of group) {
      print(" ", old, at, from);
      print("-", old, from, to);
      print("+", now, newFrom, newTo);
      at = to;
    }
    print(" ", old, at, at + tail);
  }
  return { additions, deletions, hunks };
}

function equalPairs(base: readonly string[], side: readonly string[]): number {
  const counts = new Map<string, number>();
  for (const line of base) counts.set(line, (counts.get(line) ?? 0) + 1);
  return side.reduce((sum, line) => sum + (counts.get(line) ?? 0), 0);
}

/** Conflicts are marked in the content. Undefined for what cannot be merged by lines. `spend` is told the cost. */
export function mergeText(
  base: Buffer,
  ours: Buffer,
  theirs: Buffer,
  spend: (steps: number) => void,
): { content: Buffer; isClean: boolean } | undefined {
  if ([base, ours, theirs].some(isBinary)) return undefined;
  const texts = [linesOf(base), linesOf(ours), linesOf(theirs)] as const;
  const [start, end] = commonEnds(...texts);
  const [old, left, right] = texts.map((lines) => lines.slice(start, lines.length - end)) as [
    string[],
    string[],
    string[],
  ];
  const effort = equalPairs(old, left) + equalPairs(old, right);
  if (effort > MERGE_EFFORT) return undefined;
  spend(effort >> 4);
  const regions = diff3Merge(left, old, right, { excludeFalseConflicts: true });
  const middle = regions.map(
    ({ ok, conflict }) => ok ?? ["<<<<<<<\n", ...conflict!.a, "=======\n", ...conflict!.b, ">>>>>>>\n"],
  );
  const merged = [texts[0].slice(0, start), ...middle, texts[0].slice(texts[0].length - end)];
  return { content: Buffer.from(merged.flat().join(""), "latin1"), isClean: regions.every(({ ok }) => ok) };
}
