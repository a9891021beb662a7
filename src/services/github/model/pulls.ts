// Opening and editing pull requests.
import { sql } from "kysely";
import { invalid, unprocessable } from "../errors.js";
import { ownerOf, sameName } from "../ids.js";
import type { Issue, Pull } from "../tables/index.js";
import { change, nextNumber, record, selectPulls } from "./conversations.js";
import { checkWords, setState, type Words } from "./issues.js";
import { announce } from "./mentions.js";
import { baseShaOf } from "./protection.js";
import { followHead } from "./ref-updates.js";
import { shortName, tipOf } from "./refs.js";
import { anyRepo, type Repo, visibleRepos } from "./repo.js";
import { requestCodeOwners } from "./reviewers.js";

/** GitHub lists no more of one pull request. */
const MAX_COMMITS = 250;

const refused = (message: string): Error => invalid("PullRequest", null, "custom", message);

export const headLabel = (pull: Pull): string =>
  `${pull.head_repo ? ownerOf(pull.head_repo) : pull.author}:${pull.head}`;

/** Whether or not the caller may see it. */
export async function headRepoOf(repo: Repo, { head_repo }: Pull): Promise<Repo | undefined> {
  return head_repo === repo.name ? repo : head_repo === null ? undefined : anyRepo(repo.session, head_repo);
}

/** Reads `branch` or `owner:branch`, which may name a fork. */
export async function locate(repo: Repo, label: string): Promise<{ source: Repo | undefined; name: string }> {
  const parts = label.split(":");
  const [owner, name] = [parts.length > 1 ? parts[0]!.split("/")[0]! : repo.owner, parts.at(-1)!];
  if (sameName(owner, repo.owner)) return { source: repo, name };
  return {
    source: (await visibleRepos(repo.session)).find(
      (one) => one.row.network === repo.row.network && sameName(one.owner, owner),
    ),
    name,
  };
}

/** The oldest first. */
export async function commitsOfPull(repo: Repo, pull: Pull): Promise<string[]> {
  return (await repo.git.graph())
    .log(pull.head_sha, await baseShaOf(repo, pull))
    .reverse()
    .slice(0, MAX_COMMITS);
}

async function checkBranches(
  repo: Repo,
  pull: Pick<Pull, "head_repo" | "head" | "base" | "head_sha">,
  ownNumber = 0,
): Promise<string> {
  const { head_repo, head, base, head_sha } = pull;
  const baseSha = await tipOf(repo, base);
  if (!baseSha) throw invalid("PullRequest", "base", "invalid");
  const same = sql<boolean>`i.repo = ${repo.name} and i.state = 'open' and i.head_repo = ${head_repo} and i.head = ${head} and i.base = ${base} and i.number <> ${ownNumber}`;
  if ((await selectPulls(repo.session, same)).length > 0)
    throw refused(`A pull request already exists for ${ownerOf(head_repo!)}:${head}.`);
  const graph = await repo.git.graph();
  if (graph.contains(baseSha, head_sha)) throw refused(`No commits between ${base} and ${head}`);
  if (graph.mergeBases([baseSha], head_sha).length === 0)
    throw refused(`The ${head} branch has no history in common with ${base}`);
  return baseSha;
}

export interface NewPull extends Words {
  readonly title: string;
  readonly head: string;
  readonly headRepo?: Repo | undefined;
  readonly base: string;
  readonly draft?: boolean | undefined;
  readonly maintainer_can_modify?: boolean | undefined;
}

export async function createPull(repo: Repo, input: NewPull): Promise<Pull> {
  const { session } = repo;
  repo.require("read");
  checkWords("PullRequest", input);
  const located = await locate(repo, input.head);
  const [source, head, base] = [
    input.headRepo ?? located.source,
    shortName(located.name),
    shortName(input.base.split(":").at(-1)!),
  ];
  const head_sha = source?.row.network === repo.row.network ? await tipOf(source, head) : undefined;
  if (!head_sha) throw invalid("PullRequest", "head", "invalid");
  const branches = { head_repo: source!.name, head, base, head_sha };
  const base_sha = await checkBranches(repo, branches);
  const [number, id, changed_paths] = await Promise.all([
    nextNumber(repo),
    session.nextId("issues", "pull_requests"),
    repo.git.changedPaths(base_sha, head_sha),
  ]);
  const { title, body, draft, maintainer_can_modify } = input;
  const words = {
    title: title.trim(),
    body: body || null,
    author: session.login,
    created_at: session.now,
    updated_at: session.now,
  };
  const values = {
    repo: repo.name,
    number,
    id,
    ...words,
    ...branches,
    base_sha,
    changed_paths,
    draft,
    maintainer_can_modify,
  };
  const pull = {
    ...(await repo.db.insertInto("pull_requests").values(values).returningAll().executeTakeFirstOrThrow()),
    is_pull: true as const,
  };
  repo.forget("refs");
  await announce(repo, pull, pull.body);
  await requestCodeOwners(repo, pull);
  return pull;
}

/** Closes or reopens an issue or a pull request, as its author or a triager may. */
export async function changeState(
  repo: Repo,
  issue: Issue,
  state: "open" | "closed",
  reason?: string | null,
): Promise<void> {
  repo.requireAuthorOr(issue.author, "triage");
  if (!issue.is_pull) return setState(repo, issue, state, { reason });
  if (issue.state === "merged" && state === "open")
    throw invalid("PullRequest", "state", "custom", "state cannot be changed. The pull request has been merged.");
  if (issue.state === "merged" || issue.state === state) return;
  if (state === "closed") {
    await change(repo.session, issue, {}, { base_sha: await baseShaOf(repo, issue), auto_merge: null });
    return setState(repo, issue, state);
  }
  const source = await headRepoOf(repo, issue);
  const head_sha = source && (await tipOf(source, issue.head));
  if (!head_sha)
    throw invalid(
      "PullRequest",
      "state",
      "custom",
      `state cannot be changed. The ${issue.head} branch has been deleted.`,
    );
  await checkBranches(repo, { ...issue, head_sha });
  await setState(repo, issue, state);
  await followHead(repo, issue, head_sha);
}

export async function editPull(
  repo: Repo,
  pull: Pull,
  { base = pull.base, maintainer_can_modify }: Partial<Pick<Pull, "base" | "maintainer_can_modify">>,
): Promise<void> {
  if (base === pull.base && maintainer_can_modify === undefined) return;
  repo.requireAuthorOr(pull.author, "write");
  await change(repo.session, pull, { maintainer_can_modify });
  if (base === pull.base) return;
  if (pull.state !== "open")
    throw invalid("PullRequest", "base", "invalid", "Cannot change the base branch of a closed pull request.");
  await checkBranches(repo, { ...pull, base }, pull.number);
  await change(repo.session, pull, { base });
  await record(repo.session, pull, [["base_ref_changed"]]);
  await followHead(repo, pull, pull.head_sha);
}

export async function setDraft(repo: Repo, pull: Pull, draft: boolean): Promise<void> {
  repo.requireAuthorOr(pull.author, "write");
  if (pull.state !== "open") throw unprocessable("Pull request is closed");
  if (pull.draft === draft) return;
  await change(repo.session, pull, { draft }, draft ? { auto_merge: null } : {});
  await record(repo.session, pull, [[draft ? "convert_to_draft" : "ready_for_review"]]);
  await requestCodeOwners(repo, pull);
}
