// Merging pull requests and branches.
import { sql } from "kysely";
import { LRUCache } from "lru-cache";
import { ApiError } from "../../kit/errors.js";
import { conflict, notMergeable, unprocessable } from "../errors.js";
import { mergeCommits, rebase } from "../git/merge.js";
import { headlineOf, messageBodyOf, signature } from "../git/objects.js";
import { siteSignature } from "../git/records.js";
import { privateEmail } from "../ids.js";
import { Session } from "../session.js";
import type { MergeMethod, Pull } from "../tables/index.js";
import { findUser } from "./accounts.js";
import { verdictsOf } from "./checks.js";
import { change, record, selectPulls } from "./conversations.js";
import { setState } from "./issues.js";
import { baseShaOf, isExempt, obstacleTo } from "./protection.js";
import { commitsOfPull, headLabel, headRepoOf } from "./pulls.js";
import { closeFixed, updateRef } from "./ref-updates.js";
import { HEADS, protectionOf, tipOf } from "./refs.js";
import { Repo } from "./repo.js";

/** By the two commits, which settle it. */
const cleanMerges = new LRUCache<string, boolean>({ max: 20_000 });

/** Undefined for a conflict. */
async function mergedTree({ git }: Repo, ours: string, theirs: string): Promise<string | undefined> {
  const { tree, conflicts } = await git.run(mergeCommits(git.objects, await git.graph(), ours, theirs));
  cleanMerges.set(ours + theirs, conflicts.length === 0);
  return conflicts.length === 0 ? tree : undefined;
}

async function rebased({ git, session }: Repo, onto: string, tip: string): Promise<string | undefined> {
  return git.run(rebase(git.objects, await git.graph(), onto, tip, session.signature));
}

/** Null once it is closed. */
export async function isMergeable(repo: Repo, pull: Pull): Promise<boolean | null> {
  if (pull.state !== "open") return null;
  const base = await baseShaOf(repo, pull);
  return cleanMerges.get(base + pull.head_sha) ?? (await mergedTree(repo, base, pull.head_sha)) !== undefined;
}

export async function isRebaseable(repo: Repo, pull: Pull): Promise<boolean | null> {
  const mergeable = await isMergeable(repo, pull);
  if (!mergeable) return mergeable;
  const [base, commits] = [await baseShaOf(repo, pull), await commitsOfPull(repo, pull)];
  const isPlain =
    commits.length === 1 ||
    ((await repo.git.graph()).contains(pull.head_sha, base) &&
      (await repo.git.commits(commits)).every(({ parents }) => parents.length === 1));
  return isPlain || (commits.length <= 100 && (await rebased(repo, base, pull.head_sha)) !== undefined);
}

export async function mergeStateOf(repo: Repo, pull: Pull): Promise<string> {
  const mergeable = await isMergeable(repo, pull);
  if (!mergeable) return mergeable === null ? "UNKNOWN" : "DIRTY";
  const rule = await protectionOf(repo, pull.base);
  const obstacle = rule && (await obstacleTo(repo, pull, rule));
  if (obstacle) return obstacle.status;
  return (await verdictsOf(repo, pull.head_sha)).every(({ verdict }) => verdict === "success") ? "CLEAN" : "UNSTABLE";
}

export interface MergeInput {
  readonly method?: MergeMethod | undefined;
  readonly title?: string | null | undefined;
  readonly message?: string | null | undefined;
  readonly expectedHead?: string | null | undefined;
}

export async function mergeWords(repo: Repo, pull: Pull, method: string): Promise<{ title: string; message: string }> {
  if (method !== "squash")
    return {
      title: `Merge pull request #${pull.number} from ${headLabel(pull).replace(":", "/")}`,
      message: pull.title,
    };
  const messages = (await repo.git.commits(await commitsOfPull(repo, pull))).map(({ message }) => message.trim());
  if (messages.length === 1)
    return { title: `${headlineOf(messages[0]!)} (#${pull.number})`, message: messageBodyOf(messages[0]!) };
  return { title: `${pull.title} (#${pull.number})`, message: messages.map((message) => `* ${message}`).join("\n\n") };
}

async function checkMethod(repo: Repo, pull: Pull, method: MergeMethod): Promise<void> {
  const { allow_merge_commit, allow_squash_merge, allow_rebase_merge } = repo.row;
  const mustBeLinear = (await protectionOf(repo, pull.base))?.require_linear_history;
  const allowed = {
    merge: allow_merge_commit && !mustBeLinear,
    squash: allow_squash_merge,
    rebase: allow_rebase_merge,
  }[method];
  const name = { merge: "Merge commits", squash: "Squash merges", rebase: "Rebase merges" }[method];
  if (!allowed) throw notMergeable(`${name} are not allowed on this repository.`);
}

async function mergeCommit(
  repo: Repo,
  pull: Pull,
  base: string,
  { method = "merge", ...given }: MergeInput,
): Promise<string> {
  const { session, git } = repo;
  const tree = await mergedTree(repo, base, pull.head_sha);
  if (!tree) throw notMergeable("Pull Request is not mergeable");
  if (method === "rebase") {
    const sha = await rebased(repo, base, pull.head_sha);
    if (!sha) throw notMergeable("This branch can't be rebased");
    return sha;
  }
  const usual = await mergeWords(repo, pull, method);
  const message = `${given.title || usual.title}\n\n${given.message ?? usual.message}`.trimEnd();
  const writer = method === "squash" ? await findUser(session, pull.author) : undefined;
  const author = writer
    ? signature(writer.name ?? writer.login, writer.email ?? privateEmail(writer.login), session.now)
    : session.signature;
  return git.objects.writeCommit({
    tree,
    parents: method === "squash" ? [base] : [base, pull.head_sha],
    author,
    committer: siteSignature(session.now),
    message,
  });
}

/** Gives the commit that the base now points to. */
export async function mergePull(repo: Repo, pull: Pull, input: MergeInput): Promise<string> {
  const { session } = repo;
  const { method = "merge", expectedHead } = input;
  repo.require("write");
  if (pull.state !== "open") throw notMergeable("Pull Request is not mergeable");
  if (pull.draft) throw notMergeable("Pull Request is still a draft");
  if (expectedHead && expectedHead !== pull.head_sha)
    throw conflict("Head branch was modified. Review and try the merge again.");
  await checkMethod(repo, pull, method);
  const base = await baseShaOf(repo, pull);
  const sha = await mergeCommit(repo, pull, base, input);
  const rule = await protectionOf(repo, pull.base);
  const obstacle = rule && !isExempt(repo, rule) && (await obstacleTo(repo, pull, rule));
  if (obstacle) throw notMergeable(obstacle.message);

  await change(session, pull, {}, { base_sha: base, merge_commit_sha: sha, merge_method: method, auto_merge: null });
  await setState(repo, pull, "merged", { commit: sha });
  await updateRef(repo, { ref: HEADS + pull.base, to: sha, merging: pull });
  if (pull.base === repo.row.default_branch) await closeFixed(repo, pull.body, sha);
  const isSpare =
    pull.head_repo === repo.name && pull.head !== repo.row.default_branch && !(await protectionOf(repo, pull.head));
  if (repo.row.delete_branch_on_merge && isSpare) {
    // Nobody asked for this, so the row goes as bookkeeping.
    await updateRef(new Repo(session, repo.row, session.bookkeeping), { ref: HEADS + pull.head, to: undefined });
    await record(session, pull, [["head_ref_deleted"]]);
  }
  return sha;
}

/** Merges a commit into a branch. Undefined if the branch has it already. */
export async function mergeInto(
  repo: Repo,
  branch: string,
  commit: string,
  message: string,
  refusal: ApiError,
): Promise<string | undefined> {
  const { session, git } = repo;
  const tip = (await tipOf(repo, branch))!;
  if ((await git.graph()).contains(tip, commit)) return undefined;
  const tree = await mergedTree(repo, tip, commit);
  if (!tree) throw refusal;
  const to = git.objects.writeCommit({
    tree,
    parents: [tip, commit],
    author: session.signature,
    committer: siteSignature(session.now),
    message,
  });
  await updateRef(repo, { ref: HEADS + branch, to });
  return to;
}

/** Brings a pull request's head up to date with its base. */
export async function updateBranchOf(repo: Repo, pull: Pull, { method, expectedHead }: MergeInput): Promise<void> {
  const source = await headRepoOf(repo, pull);
  if (pull.state !== "open" || !source) throw unprocessable("Pull request is closed");
  if (!(pull.maintainer_can_modify && repo.can("write"))) source.require("write");
  repo.require("read");
  if (expectedHead && expectedHead !== pull.head_sha)
    throw unprocessable("expected head sha didn't match current head ref.");
  const base = await baseShaOf(repo, pull);
  if ((await repo.git.graph()).contains(pull.head_sha, base))
    throw unprocessable("There are no new commits on the base branch.");
  const refusal = unprocessable("merge conflict between base and head");
  if (method !== "rebase")
    return void (await mergeInto(source, pull.head, base, `Merge branch '${pull.base}' into ${pull.head}`, refusal));
  const to = await rebased(repo, base, pull.head_sha);
  if (!to) throw refusal;
  await updateRef(source, { ref: HEADS + pull.head, to, force: true });
}

/** Null turns it off. */
export async function setAutoMerge(repo: Repo, pull: Pull, input: MergeInput | null): Promise<void> {
  repo.require("write");
  if (!input) return change(repo.session, pull, { auto_merge: null });
  if (!repo.row.allow_auto_merge) throw unprocessable("Auto merge is not allowed for this repository");
  if (pull.state !== "open" || pull.draft) throw unprocessable(`Pull request is ${pull.draft ? "a draft" : "closed"}`);
  const state = await mergeStateOf(repo, pull);
  if (state === "CLEAN" || state === "UNSTABLE")
    throw unprocessable(`Pull request is in ${state.toLowerCase()} status`);
  const { method = "merge", title, message } = input;
  await checkMethod(repo, pull, method);
  await change(repo.session, pull, {
    auto_merge: { method, user: repo.session.login, ...(title && { title }), ...(message && { message }) },
  });
}

/** To be called after a review or a check, either of which may be the last thing that a pull request waited for. */
export async function runAutoMerges(repo: Repo): Promise<void> {
  const { session } = repo;
  if (!repo.row.allow_auto_merge) return;
  for (const pull of await selectPulls(
    session,
    sql`i.repo = ${repo.name} and i.state = 'open' and i.auto_merge is not null`,
  )) {
    const user = await findUser(session, pull.auto_merge!.user ?? "");
    const own = user && new Repo(new Session(session.context, { ...user, scopes: null }), repo.row);
    if (!own || !["CLEAN", "UNSTABLE"].includes(await mergeStateOf(own, pull))) continue;
    try {
      await session.context.atomically(() => mergePull(own, pull, pull.auto_merge as MergeInput));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
    }
    session.forget();
  }
}
