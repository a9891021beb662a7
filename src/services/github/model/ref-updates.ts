// Every change to a ref, by git or by either API, comes through here, with all that follows from it.
import { sql } from "kysely";
import { ApiError } from "../../kit/errors.js";
import { isRefName } from "../git/names.js";
import { ZERO } from "../git/objects.js";
import { pathsBetween } from "../git/trees.js";
import type { Pull, Stored } from "../tables/index.js";
import { change, record, selectPulls } from "./conversations.js";
import { setState } from "./issues.js";
import { closedBy } from "./mentions.js";
import { baseShaOf, pushRefusal } from "./protection.js";
import { branchesOf, HEADS, protectionOf, refsOf, shortName, TAGS, tipOf } from "./refs.js";
import { anyRepo, type Repo } from "./repo.js";
import { requestCodeOwners } from "./reviewers.js";

type Branch = Stored<"branches">;

/** Of one push, the newest commits whose messages can close issues. */
const MAX_CLOSING_COMMITS = 100;

/** A ref may not be changed so. */
export class RefRefusal extends ApiError {
  constructor(
    message: string,
    readonly byProtection = false,
  ) {
    super(422, byProtection ? "protected_branch" : "unprocessable", message);
  }
}

export interface RefChange {
  /** Whole, as in `refs/heads/main`. */
  readonly ref: string;
  /** An object that the repository has, or that has just been made. Undefined deletes the ref. */
  readonly to: string | undefined;
  readonly force?: boolean;
  /** The pull request that is being merged, which has met the branch's protection in its own way. */
  readonly merging?: Pull;
}

/** Closes the issues that a text says it fixes, where the caller could close them. */
export async function closeFixed(repo: Repo, text: string | null, commit: string): Promise<void> {
  for (const { repo: home, issue } of await closedBy(repo, text)) {
    if (issue.state === "open" && home.can("triage") && !home.row.archived)
      await setState(home, issue, "closed", { commit });
  }
}

/** Has a pull request follow its head, or take account of a new base. */
export async function followHead(repo: Repo, pull: Pull, head_sha: string): Promise<void> {
  const { session, git } = repo;
  const before = { ...pull };
  const base_sha = await baseShaOf(repo, pull);
  await change(session, pull, {}, { head_sha, base_sha, changed_paths: await git.changedPaths(base_sha, head_sha) });
  if (!(await git.graph()).contains(head_sha, before.head_sha))
    await record(session, pull, [["head_ref_force_pushed", { commit: head_sha }]]);
  await requestCodeOwners(
    repo,
    pull,
    pull.changed_paths.filter((path) => !before.changed_paths.includes(path)),
  );
  if (head_sha === before.head_sha || !(await protectionOf(repo, pull.base))?.dismiss_stale_reviews) return;
  const edits = async ({ base_sha: base, head_sha: head }: Pull): Promise<string> =>
    (await git.diffSince(base, head)).map(({ path, before: old, after }) => `${path} ${old?.sha} ${after?.sha}`).join();
  if ((await edits({ ...before, base_sha })) === (await edits(pull))) return;
  await session.bookkeeping
    .updateTable("reviews")
    .set({ state: "DISMISSED" })
    .where("repo", "=", repo.name)
    .where("number", "=", pull.number)
    .where("state", "=", "APPROVED")
    .execute();
  repo.forget("reviews");
}

async function updatePulls(
  repo: Repo,
  branch: string,
  from: string | undefined,
  { to, merging }: RefChange,
): Promise<void> {
  const { session } = repo;
  const touching = sql<boolean>`i.state = 'open' and ((i.head_repo = ${repo.name} and i.head = ${branch}) or (i.repo = ${repo.name} and i.base = ${branch}))`;
  for (const pull of await selectPulls(session, touching)) {
    if (pull.id === merging?.id) continue;
    const home = pull.repo === repo.name ? repo : (await anyRepo(session, pull.repo))!;
    const isHead = pull.head_repo === repo.name && pull.head === branch;
    if (!to) {
      // A pull request that was stacked on one since merged takes that one's base.
      const below = isHead
        ? undefined
        : (
            await selectPulls(
              session,
              sql`i.repo = ${repo.name} and i.head_repo = i.repo and i.head = ${branch} and i.state = 'merged'`,
            )
          ).at(-1);
      if (below && (await tipOf(repo, below.base))) {
        await change(session, pull, {}, { base: below.base });
        await followHead(home, pull, pull.head_sha);
      } else await setState(home, pull, "closed");
    } else if (isHead) await followHead(home, pull, to);
    else if (from && pull.changed_paths.length > 0 && (await repo.git.graph()).contains(to, pull.head_sha)) {
      await change(
        session,
        pull,
        {},
        { base_sha: from, merge_commit_sha: to, merge_method: "merge", auto_merge: null },
      );
      await setState(repo, pull, "merged", { commit: to });
      if (branch === repo.row.default_branch) await closeFixed(repo, pull.body, to);
    }
  }
}

/** The newest commit of a new branch that is not the caller's own work on some branch. */
async function startOf(repo: Repo, to: string): Promise<string> {
  const others = [...(await branchesOf(repo)).values()].map(({ name, sha, created_by, start_sha }) =>
    created_by === repo.session.login && name !== repo.row.default_branch ? (start_sha ?? sha) : sha,
  );
  return (await repo.git.graph()).mergeBases(others, to)[0] ?? ZERO;
}

async function writeBranch(
  repo: Repo,
  name: string,
  old: Branch | undefined,
  to: string,
  isForced: boolean,
): Promise<void> {
  const { session, git, row } = repo;
  if (name !== row.default_branch && (await branchesOf(repo)).size === 0) {
    await session.bookkeeping
      .updateTable("repositories")
      .set({ default_branch: (row.default_branch = name) })
      .where("full_name", "=", repo.name)
      .execute();
  }
  const changed_paths =
    name === row.default_branch ? null : await git.changedPaths(await tipOf(repo, row.default_branch), to);
  if (!old) {
    await repo.db
      .insertInto("branches")
      .values({
        repo: repo.name,
        name,
        sha: to,
        changed_paths,
        created_by: session.login,
        start_sha: await startOf(repo, to),
      })
      .execute();
    return;
  }
  const own = changed_paths && new Set([...changed_paths, ...(old.changed_paths ?? [])]);
  const showsInFiles = (await git.run(pathsBetween(git.objects, old.sha, to))).some((path) => own?.has(path) ?? true);
  // The grader is told of a plain step forward by the files that it changed.
  await (showsInFiles && !isForced ? session.bookkeeping : repo.db)
    .updateTable("branches")
    .set({ sha: to, changed_paths, force_pushes: old.force_pushes + Number(isForced) })
    .where("repo", "=", repo.name)
    .where("name", "=", name)
    .execute();
}

async function updateBranch(repo: Repo, name: string, update: RefChange): Promise<void> {
  const { to, force, merging } = update;
  const old = (await branchesOf(repo)).get(name);
  const graph = await repo.git.graph();
  if (to && !graph.has(to)) throw new RefRefusal("A branch must point to a commit");
  const isForced = Boolean(old && to && !graph.contains(to, old.sha));
  if (isForced && !force) throw new RefRefusal("Update is not a fast forward");
  if (!to && name === repo.row.default_branch) throw new RefRefusal("Cannot delete the default branch");
  const rule = merging ? undefined : await protectionOf(repo, name);
  const refusal = rule && (await pushRefusal(repo, rule, old?.sha, to));
  if (refusal) throw new RefRefusal(refusal, true);

  if (to) await writeBranch(repo, name, old, to, isForced);
  else await repo.db.deleteFrom("branches").where("repo", "=", repo.name).where("name", "=", name).execute();
  repo.forget("refs");
  if (old) await updatePulls(repo, name, old.sha, update);
  if (!old || !to || name !== repo.row.default_branch) return;
  for (const { sha, message } of await repo.git.commits(graph.log(to, old.sha).slice(0, MAX_CLOSING_COMMITS).reverse()))
    await closeFixed(repo, message, sha);
}

async function updateOther(repo: Repo, { ref, to }: RefChange, exists: boolean): Promise<void> {
  const [table, name] = ref.startsWith(TAGS) ? (["tags", shortName(ref)] as const) : (["other_refs", ref] as const);
  const commit = to && (await repo.git.peel(to));
  if (to && (table === "tags" ? !commit : commit !== to)) throw new RefRefusal("A ref must lead to a commit");
  const columns = { sha: to!, ...(table === "tags" && { commit_sha: commit }) };
  if (!to) await repo.db.deleteFrom(table).where("repo", "=", repo.name).where("name", "=", name).execute();
  else if (exists)
    await repo.db.updateTable(table).set(columns).where("repo", "=", repo.name).where("name", "=", name).execute();
  else
    await repo.db
      .insertInto(table)
      .values({ repo: repo.name, name, ...columns })
      .execute();
  // A release whose tag is gone goes back to being a draft.
  if (!to && table === "tags")
    await repo.db
      .updateTable("releases")
      .set({ draft: true, latest: false })
      .where("repo", "=", repo.name)
      .where("tag", "=", name)
      .execute();
  repo.forget("refs");
}

export async function checkNewRef(repo: Repo, ref: string, leaving?: string): Promise<void> {
  if (!isRefName(ref)) throw new RefRefusal(`${ref.slice(0, 300)} is not a valid ref name.`);
  const rival = [...(await refsOf(repo)).keys()].find(
    (name) => name !== leaving && (name.startsWith(`${ref}/`) || ref.startsWith(`${name}/`)),
  );
  if (rival) throw new RefRefusal(`cannot lock ref '${ref}': '${rival}' exists; cannot create '${ref}'`);
}

/** The caller checks permission. */
export async function updateRef(repo: Repo, update: RefChange): Promise<void> {
  const { ref, to } = update;
  if (ref.startsWith("refs/pull/")) throw new RefRefusal("deny updating a hidden ref");
  const from = ref.startsWith(HEADS) ? await tipOf(repo, shortName(ref)) : (await refsOf(repo)).get(ref)?.sha;
  if (from === to) return;
  if (!from) await checkNewRef(repo, ref);
  if (to) await repo.git.save(repo.name, [to]);
  await (ref.startsWith(HEADS)
    ? updateBranch(repo, shortName(ref), update)
    : updateOther(repo, update, from !== undefined));
}
