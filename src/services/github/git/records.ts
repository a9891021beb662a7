// What rows say of git's objects, alike for seeds and for requests.
import type { Stored } from "../tables/index.js";
import type { Graph } from "./graph.js";
import { type GitObject, type Signature, signature, timeOf } from "./objects.js";
import { diffLines } from "./patches.js";
import { commitOf, type Objects, type Reading } from "./store.js";
import { pathsBetween } from "./trees.js";

/** Who commits what is merged on the site. */
export const siteSignature = (time: string): Signature => signature("GitHub", "noreply@github.com", time);

export function* commitRows(
  objects: Objects,
  fresh: ReadonlyMap<string, GitObject>,
  place: { network: number; repo: string },
  loginOf: (email: string) => string | null,
): Reading<Stored<"commits">[]> {
  const rows: Stored<"commits">[] = [];
  for (const [sha, object] of fresh) {
    if (object.type !== "commit") continue;
    const { message, author, committer, parents } = commitOf(object);
    const paths = yield* pathsBetween(objects, parents[0], sha);
    objects.spend(paths.reduce((sum, path) => sum + 4 + (path.length >> 2), 0));
    rows.push({
      ...place,
      sha,
      message: message.trimEnd(),
      author: loginOf(author.email),
      author_name: author.name,
      author_email: author.email,
      authored_at: timeOf(author),
      committed_at: timeOf(committer),
      parents: [...parents],
      paths,
    });
  }
  return rows;
}

export function addCommits(
  graph: Graph,
  rows: readonly Pick<Stored<"commits">, "sha" | "parents" | "committed_at">[],
): Graph {
  for (const { sha, parents, committed_at } of rows)
    graph.add(sha, { parents, seconds: Date.parse(committed_at) / 1000 });
  return graph;
}

/** What `head` has changed since it left `base`. A renamed file counts under both names. */
export function* changedPaths(
  objects: Objects,
  graph: Graph,
  base: string | undefined,
  head: string,
): Reading<string[]> {
  return yield* pathsBetween(objects, base === undefined ? undefined : graph.mergeBases([base], head)[0], head);
}

export interface Spot {
  readonly line?: number | null | undefined;
  readonly side?: string | null | undefined;
  readonly position?: number | null | undefined;
}

export type Placed = Pick<Stored<"review_comments">, "line" | "side" | "position" | "diff_hunk">;

/** Where in a file's patch a line comment goes. Undefined if the patch does not show that line. */
export function placeInPatch(patch: string, { line, side, position }: Spot): Placed | undefined {
  const found = diffLines(patch).find((one) =>
    line == null ? one.position === position : one[side === "LEFT" ? "left" : "right"] === line,
  );
  if (!found) return undefined;
  const isLeft = line == null ? found.right === undefined : side === "LEFT";
  const diff_hunk = patch
    .split("\n")
    .slice(found.hunk, found.position + 1)
    .join("\n");
  return {
    line: (isLeft ? found.left : found.right)!,
    side: isLeft ? "LEFT" : "RIGHT",
    position: found.position,
    diff_hunk,
  };
}
