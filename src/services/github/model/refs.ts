// Reading a repository's refs.
import { sql } from "kysely";
import { emptyRepository } from "../errors.js";
import { numberIn } from "../ids.js";
import type { Stored } from "../tables/index.js";
import type { Repo } from "./repo.js";

export const [HEADS, TAGS] = ["refs/heads/", "refs/tags/"];

export interface Ref {
  /** Whole, as in `refs/heads/main`. */
  readonly name: string;
  readonly sha: string;
  /** Differs from `sha` for an annotated tag. */
  readonly commit: string;
}

export const shortName = (ref: string): string => ref.replace(/^refs\/(heads|tags)\//, "");

export function branchesOf(repo: Repo): Promise<Map<string, Stored<"branches">>> {
  return repo.remember("refs branches", async () => {
    const rows = await repo.db
      .selectFrom("branches")
      .selectAll()
      .where("repo", "=", repo.name)
      .orderBy("name")
      .execute();
    return new Map(rows.map((row) => [row.name, row]));
  });
}

export const tipOf = async (repo: Repo, branch: string): Promise<string | undefined> =>
  (await branchesOf(repo)).get(branch)?.sha;

/** By name, with the heads of pull requests. */
export function refsOf(repo: Repo): Promise<Map<string, Ref>> {
  return repo.remember("refs", async () => {
    const { rows } = await sql<Ref>`
      select 'refs/heads/' || name as name, sha, sha as commit from branches where repo = ${repo.name}
      union all select 'refs/tags/' || name, sha, commit_sha from tags where repo = ${repo.name}
      union all select name, sha, sha from other_refs where repo = ${repo.name}
      union all select 'refs/pull/' || number || '/head', head_sha, head_sha from pull_requests where repo = ${repo.name}
      order by name`.execute(repo.db);
    return new Map(rows.map((ref) => [ref.name, ref]));
  });
}

export async function refsBelow(repo: Repo, prefix: string): Promise<Ref[]> {
  return [...(await refsOf(repo)).values()].filter(({ name }) => name.startsWith(prefix));
}

export async function findRef(repo: Repo, name: string): Promise<Ref | undefined> {
  const refs = await refsOf(repo);
  const wanted = name === "HEAD" ? HEADS + repo.row.default_branch : name;
  return ["", "refs/", HEADS, TAGS].map((prefix) => refs.get(prefix + wanted)).find(Boolean);
}

export const isEmpty = async (repo: Repo): Promise<boolean> => (await branchesOf(repo)).size === 0;

export async function requireCommits(repo: Repo): Promise<void> {
  if (await isEmpty(repo)) throw emptyRepository();
}

/** The commit that a branch, a tag or a hash names, perhaps followed by `~2` or `^`. */
export async function resolveCommit(repo: Repo, revision = "HEAD"): Promise<string | undefined> {
  const [name = ""] = revision.split(/[~^]/, 1);
  let sha =
    (await tipOf(repo, name === "HEAD" ? repo.row.default_branch : name)) ?? (await findRef(repo, name))?.commit;
  if (!sha) {
    const object = await repo.git.find(name);
    sha = object && (await repo.git.peel(object.sha));
  }
  const steps = revision.slice(name.length);
  if (!steps) return sha;
  if (steps.length > 100 || !/^[~^\d]+$/.test(steps)) return undefined;
  const graph = await repo.git.graph();
  for (const [, mark, digits] of steps.matchAll(/([~^])(\d*)/g)) {
    const count = numberIn(digits || "1");
    if (mark === "^") sha = sha && count !== 0 ? graph.parentsOf(sha)[count - 1] : sha;
    else for (let step = 0; sha && step !== count; step++) sha = graph.parentsOf(sha)[0];
  }
  return sha;
}

export function protectionsOf(repo: Repo): Promise<Stored<"branch_protections">[]> {
  const query = repo.db.selectFrom("branch_protections").selectAll().where("repo", "=", repo.name).orderBy("branch");
  return repo.remember("protections", () => query.execute());
}

export async function protectionOf(repo: Repo, branch: string): Promise<Stored<"branch_protections"> | undefined> {
  return (await protectionsOf(repo)).find((row) => row.branch === branch);
}
