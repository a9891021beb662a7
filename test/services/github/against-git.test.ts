// Our trees, diffs and merges beside those of the git program, on random histories.
import fc from "fast-check";
import { expect, test } from "vitest";
import { Graph } from "../../../src/services/github/git/graph.js";
import { mergeCommits } from "../../../src/services/github/git/merge.js";
import { EMPTY_TREE, MODE, signature } from "../../../src/services/github/git/objects.js";
import { packEntry, writePack } from "../../../src/services/github/git/pack.js";
import { diffFiles, unifiedDiff } from "../../../src/services/github/git/patches.js";
import { Objects, type Reading } from "../../../src/services/github/git/store.js";
import { editTree } from "../../../src/services/github/git/trees.js";
import { localGit } from "./local-git.js";

interface File {
  lines: string[];
  mode: string;
  /** What ends the last line. */
  end: string;
}
type Files = Map<string, File>;

const RUNS = Number(process.env.SOUNDSTAGE_TEST_RUNS ?? 40);
// Git sorts `a.txt` before the folder `a`, and `a0` after it.
const PATHS = ["a.txt", "a/b.js", "a/c d.js", "a/deep/é.md", "a0", "docs/x", "z"];
const who = signature("Ada", "ada@tiny.example", "2026-01-05T10:00:00Z");

const step = fc.record({
  kind: fc.constantFrom(
    "edit",
    "edit",
    "edit",
    "insert",
    "insert",
    "cut",
    "add",
    "remove",
    "rename",
    "chmod",
    "end",
    "binary",
  ),
  path: fc.constantFrom(...PATHS),
  other: fc.constantFrom(...PATHS, "new", "a/new"),
  at: fc.nat(13),
});
const steps = fc.array(step, { minLength: 1, maxLength: 5 });
type Steps = typeof steps extends fc.Arbitrary<infer Value> ? Value : never;

/** Lines are distinct, since among equal lines several diffs are right. Each folder keeps a file, so none is renamed. */
const fileOf = (name: string): File => ({
  lines: Array.from({ length: 14 }, (_, line) => `${line % 5 ? "  " : ""}line ${line} of ${name}`),
  mode: MODE.file,
  end: "\n",
});
const START: Files = new Map([...PATHS, "a/keep", "a/deep/keep", "docs/keep"].map((path) => [path, fileOf(path)]));

function changed(files: Files, changes: Steps, side: string): Files {
  const next = structuredClone(files);
  for (const [index, { kind, path, other, at }] of changes.entries()) {
    const [file, line] = [next.get(path), `new ${side} ${index}`];
    if (kind === "add" || !file) next.set(other, fileOf(line));
    else if (kind === "remove") next.delete(path);
    else if (kind === "rename") void (next.has(other) || next.set(other, file).delete(path));
    else if (kind === "chmod") file.mode = file.mode === MODE.file ? MODE.executable : MODE.file;
    else if (kind === "end") file.end = file.end ? "" : "\n";
    else
      file.lines.splice(
        at,
        kind === "insert" ? 0 : 1,
        ...(kind === "cut" ? [] : [kind === "binary" ? `${line}\0` : line]),
      );
  }
  return next;
}

const contentOf = ({ lines, end }: File) => Buffer.from(lines.join("\n") + end);

/** Makes commits by our own code, and hands them to git as a pack. */
class History {
  readonly objects = new Objects();
  readonly graph = new Graph();
  private count = 0;

  run<Result>(work: Reading<Result>) {
    return this.objects.runNow(work, () => []);
  }

  commit(files: Files, ...parents: string[]) {
    const edits = [...files].map(
      ([path, file]) => [path, { mode: file.mode, sha: this.objects.write("blob", contentOf(file)) }] as const,
    );
    const tree = this.run(editTree(this.objects, EMPTY_TREE, edits));
    const when = { ...who, seconds: who.seconds + this.count++ };
    const sha = this.objects.writeCommit({ tree, parents, author: when, committer: when, message: "Change\n" });
    this.graph.add(sha, { parents, seconds: when.seconds });
    return { sha, tree, files };
  }

  handOver() {
    const { status, stderr } = local.run(
      ["index-pack", "--stdin", "--strict"],
      writePack([...this.objects.unsaved.values()].map(packEntry)),
    );
    expect(status, String(stderr)).toBe(0);
  }

  expectSameMerge(ours: string, theirs: string) {
    const { tree, conflicts } = this.run(mergeCommits(this.objects, this.graph, ours, theirs));
    const { status, stdout } = local.run(["merge-tree", "--write-tree", ours, theirs]);
    expect(conflicts.length > 0 ? "conflict" : tree, String(stdout)).toBe(
      status === 1 ? "conflict" : String(stdout).trim(),
    );
    return conflicts.length === 0;
  }
}

const local = localGit();

test("a tree has the hash that git gives the same files, and a diff is what git prints", () => {
  fc.assert(
    fc.property(steps, (changes) => {
      const history = new History();
      const before = history.commit(START);
      const after = history.commit(changed(START, changes, "ours"), before.sha);
      history.handOver();
      const files = [...after.files].map(
        ([path, file]) => `M ${file.mode} inline ${path}\ndata ${contentOf(file).length}\n${contentOf(file)}\n`,
      );
      const script = `reset refs/heads/own\ncommit refs/heads/own\ncommitter Ada <ada@tiny.example> 1 +0000\ndata 0\n${files.join("")}ls ""\n`;
      expect(String(local.run(["fast-import", "--quiet", "--force"], script).stdout)).toContain(
        ` tree ${after.tree}\t`,
      );
      const ours = unifiedDiff(history.run(diffFiles(history.objects, before.tree, after.tree)));
      expect(String(ours)).toBe(
        String(local.run(["diff", "--find-renames", "--abbrev=7", before.sha, after.sha]).stdout),
      );
    }),
    { seed: 17, numRuns: RUNS },
  );
});

test("a merge gives git's tree, or a conflict where git has one", () => {
  const outcomes: boolean[] = [];
  fc.assert(
    fc.property(steps, steps, (left, right) => {
      const history = new History();
      const base = history.commit(START).sha;
      const [ours, theirs] = [
        history.commit(changed(START, left, "ours"), base),
        history.commit(changed(START, right, "theirs"), base),
      ];
      history.handOver();
      outcomes.push(history.expectSameMerge(ours.sha, theirs.sha));
    }),
    { seed: 17, numRuns: 2 * RUNS },
  );
  for (const isClean of [true, false])
    expect(outcomes.filter((one) => one === isClean).length).toBeGreaterThan(RUNS / 4);
});

test("so does one whose sides have two best common ancestors", () => {
  const edits = steps.map((all) => all.slice(0, 2).map((one) => ({ ...one, kind: "edit" as const })));
  fc.assert(
    fc.property(edits, edits, steps, steps, (first, second, left, right) => {
      const history = new History();
      const base = history.commit(START).sha;
      const [a, b] = [
        history.commit(changed(START, first, "a"), base),
        history.commit(changed(START, second, "b"), base),
      ];
      const both = changed(a.files, second, "b");
      const [ours, theirs] = [
        history.commit(changed(both, left, "ours"), a.sha, b.sha),
        history.commit(changed(both, right, "theirs"), b.sha, a.sha),
      ];
      history.handOver();
      history.expectSameMerge(ours.sha, theirs.sha);
    }),
    { seed: 17, numRuns: RUNS / 2 },
  );
});

test("among repeated lines, where several diffs are right, ours is as short as git's and git can apply it", () => {
  const text = fc.array(fc.constantFrom("", "}", "  return;", "if (a) {", "b();", "c();\r"), {
    minLength: 1,
    maxLength: 25,
  });
  fc.assert(
    fc.property(text, text, (old, now) => {
      const history = new History();
      const [before, after] = [old, now].map((lines) =>
        history.commit(new Map([["a", { lines, mode: MODE.file, end: "\n" }]])),
      );
      history.handOver();
      const files = history.run(diffFiles(history.objects, before!.tree, after!.tree));
      const counts = files.map(({ additions, deletions }) => `${additions}\t${deletions}\ta`);
      expect(counts.join()).toBe(local.git("diff", "--minimal", "--numstat", before!.sha, after!.sha));
      local.git("read-tree", before!.tree);
      local.run(["apply", "--cached", "--allow-empty"], unifiedDiff(files));
      expect(local.git("write-tree")).toBe(after!.tree);
    }),
    { seed: 17, numRuns: RUNS / 2 },
  );
});
