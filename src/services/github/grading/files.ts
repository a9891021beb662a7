// The files that a branch's moves changed, which is what assertions and the closed world see of a push.
import { isUtf8 } from "node:buffer";
import { TooCostly } from "../../../errors.js";
import { boolean, type Row, type Table, text } from "../../../store/tables.js";
import type { RowTransition, World } from "../../grading.js";
import { type Entry, GitError, MODE, ZERO } from "../git/objects.js";
import { objectOfEntry } from "../git/pack.js";
import { Objects, type Reading } from "../git/store.js";
import { diffTrees } from "../git/trees.js";
import type { GitHubTables, Stored } from "../tables/index.js";

type Branch = Stored<"branches">;
type Write = RowTransition & { readonly table: string };

/** Past these, a file is known by its `blob` alone. */
const [MAX_TEXT_BYTES, MAX_FILES_READ] = [1024 * 1024, 2000];
/** Of one request's files together. Any number of paths may hold one blob. */
const MAX_BYTES_READ = 32 * 1024 * 1024;

export const FILES: Table = {
  key: ["repo", "branch", "path"],
  columns: {
    repo: text(),
    branch: text(),
    path: text(),
    text: text({ nullable: true }),
    /** Git's hash of the content, where `text` cannot hold it. */
    blob: text({ nullable: true }),
    executable: boolean(),
  },
};

/** A branch that was made through the API comes from its start, and goes back to it when it is deleted. */
function movesIn(
  writes: readonly Write[],
): { branch: Branch; from: string; to: string; own: Set<string> | undefined }[] {
  return writes
    .filter(({ table }) => table === "branches")
    .flatMap((write) => {
      const [before, after] = [write.before as Branch | null, write.after as Branch | null];
      if (before && after && before.repo === after.repo && before.name === after.name) {
        const own = after.changed_paths
          ? new Set([...after.changed_paths, ...(before.changed_paths ?? [])])
          : undefined;
        return [{ branch: after, from: before.sha, to: after.sha, own }];
      }
      const ownOf = ({ changed_paths }: Branch): Set<string> | undefined =>
        changed_paths ? new Set(changed_paths) : undefined;
      return [
        ...(before?.start_sha ? [{ branch: before, from: before.sha, to: before.start_sha, own: ownOf(before) }] : []),
        ...(after?.start_sha ? [{ branch: after, from: after.start_sha, to: after.sha, own: undefined }] : []),
      ];
    });
}

/** `kind` is whether to give what each branch changed itself, or what it took in from the default branch. */
export async function fileChanges(
  kind: "own" | "merged",
  writes: readonly Write[],
  world: World<GitHubTables>,
): Promise<RowTransition[]> {
  const transitions: RowTransition[] = [];
  const objects = new Objects(Infinity);
  let room = MAX_BYTES_READ;
  const rowOf = (sha: string): Promise<Stored<"git_objects"> | undefined> => world.find("git_objects", { sha });
  const run = <Result>(work: Reading<Result>): Promise<Result> =>
    objects.run(work, async (shas) => {
      const entries = await Promise.all(shas.map(async (sha) => world.bytes((await rowOf(sha))?.content ?? "")));
      return entries.flatMap((entry) => (entry ? objectOfEntry(entry) : []));
    });

  for (const { branch, from, to, own } of movesIn(writes)) {
    if (from === to || (kind === "merged" && !own)) continue;
    const fileOf = async (path: string, entry: Entry | undefined, isRead: boolean): Promise<Row | null> => {
      if (!entry) return null;
      const isSmall =
        isRead && entry.mode !== MODE.submodule && ((await rowOf(entry.sha))?.size ?? Infinity) <= MAX_TEXT_BYTES;
      const body = isSmall ? (await run(objects.object(entry.sha))).body : undefined;
      if ((room -= body?.length ?? 0) < 0) throw new TooCostly("its files hold too much text");
      const content = body && isUtf8(body) && !body.includes(0) ? body.toString() : null;
      return {
        repo: branch.repo,
        branch: branch.name,
        path,
        text: content,
        blob: content === null ? entry.sha : null,
        executable: entry.mode === MODE.executable,
      };
    };
    try {
      const [old, now] = await Promise.all(
        [from, to].map((sha) => run(objects.treeOf(sha === ZERO ? undefined : sha))),
      );
      const changes = (await run(diffTrees(objects, old!, now!))).filter(
        ({ path }) => (own?.has(path) ?? true) === (kind === "own"),
      );
      for (const [index, { path, before, after }] of changes.entries()) {
        transitions.push({
          before: await fileOf(path, before, index < MAX_FILES_READ),
          after: await fileOf(path, after, index < MAX_FILES_READ),
        });
      }
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      // A change that cannot be listed must still count as one.
      transitions.push({
        before: null,
        after: { repo: branch.repo, branch: branch.name, path: "", text: null, blob: to, executable: false },
      });
    }
  }
  return transitions;
}
