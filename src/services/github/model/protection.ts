// What a protected branch asks of a push and of a pull request.
import type { Pull, Stored } from "../tables/index.js";
import { peopleIn } from "./accounts.js";
import { verdictsOf } from "./checks.js";
import { ownersOf } from "./codeowners.js";
import { worstOf } from "./outcomes.js";
import { protectionOf, tipOf } from "./refs.js";
import { atLeast, type Repo } from "./repo.js";

export type Protection = Stored<"branch_protections">;
export type Review = Stored<"reviews">;

export const isExempt = (repo: Repo, rule: Protection): boolean => !rule.enforce_admins && repo.can("admin");

/** Where a pull request's base is: now if it is open, and otherwise when it was closed. */
export async function baseShaOf(repo: Repo, pull: Pull): Promise<string> {
  return (pull.state === "open" && (await tipOf(repo, pull.base))) || pull.base_sha;
}

/** The oldest first. A pending review is seen by its author alone. */
export async function reviewsOf(repo: Repo, { number }: Pull): Promise<Review[]> {
  const query = repo.db
    .selectFrom("reviews")
    .selectAll()
    .where("repo", "=", repo.name)
    .where("number", "=", number)
    .orderBy("created_at")
    .orderBy("id");
  const all = await repo.remember(`reviews ${number}`, () => query.execute());
  return all.filter(({ state, author }) => state !== "PENDING" || author === repo.session.login);
}

export function latestByAuthor(reviews: readonly Review[]): Review[] {
  return [...new Map(reviews.map((review) => [review.author, review])).values()];
}

/** Each person's standing approval or request for changes. */
export async function opinionsOf(repo: Repo, pull: Pull): Promise<Review[]> {
  const decided = (await reviewsOf(repo, pull)).filter(({ state }) => state !== "COMMENTED" && state !== "PENDING");
  return latestByAuthor(decided).filter(({ state }) => state !== "DISMISSED");
}

type Decision = "APPROVED" | "CHANGES_REQUESTED" | "REVIEW_REQUIRED" | null;

export async function reviewDecision(repo: Repo, pull: Pull): Promise<{ decision: Decision; lacking?: string }> {
  const rule = await protectionOf(repo, pull.base);
  const counted = (await opinionsOf(repo, pull)).filter(({ author }) => atLeast(repo.permissionOf(author), "write"));
  const approvers = counted.filter(({ state }) => state === "APPROVED").map(({ author }) => author);
  const objections = counted.length - approvers.length;
  const needed = rule?.required_approvals ?? null;
  if (objections > 0) {
    const lacking = `${objections} review${objections > 1 ? "s" : ""} requesting changes by reviewers with write access.`;
    return { decision: "CHANGES_REQUESTED", ...(needed !== null && { lacking }) };
  }
  if (approvers.length < (needed ?? 0)) {
    return {
      decision: "REVIEW_REQUIRED",
      lacking: `At least ${needed} approving review${needed === 1 ? " is" : "s are"} required by reviewers with write access.`,
    };
  }
  for (const { users, teams } of rule?.require_code_owner_reviews
    ? await ownersOf(repo, await baseShaOf(repo, pull), pull.changed_paths)
    : []) {
    const owners = [...users, ...(await peopleIn(repo.session, repo.owner, teams))].filter(
      (login) => login !== pull.author,
    );
    if (owners.length === 0 || owners.some((login) => approvers.includes(login))) continue;
    const names = [...users, ...teams.map((slug) => `${repo.owner}/${slug}`)];
    return { decision: "REVIEW_REQUIRED", lacking: `Waiting on code owner review from ${names.join(" and/or ")}.` };
  }
  return { decision: approvers.length > 0 ? "APPROVED" : null };
}

async function lackingCheck(repo: Repo, { required_checks }: Protection, sha: string): Promise<string | undefined> {
  const verdicts = required_checks?.length ? await verdictsOf(repo, sha) : [];
  for (const name of required_checks ?? []) {
    const own = verdicts.filter((one) => one.name === name).map(({ verdict }) => verdict);
    const word =
      own.length === 0 ? "expected" : { success: "", pending: "in progress", failure: "failing" }[worstOf(own)];
    if (word) return `Required status check "${name}" is ${word}.`;
  }
  return undefined;
}

async function lackingAccess(repo: Repo, rule: Protection): Promise<string | undefined> {
  if (rule.locked) return "Cannot change this locked branch";
  if (rule.push_users === null || repo.can("admin")) return undefined;
  const allowed = [...rule.push_users, ...(await peopleIn(repo.session, repo.owner, rule.push_teams))];
  return allowed.includes(repo.session.login) ? undefined : "You're not authorized to push to this branch.";
}

/** Why the caller may not move a protected branch from one commit to another, or to none. */
export async function pushRefusal(
  repo: Repo,
  rule: Protection,
  from: string | undefined,
  to: string | undefined,
): Promise<string | undefined> {
  const graph = await repo.git.graph();
  if (!to) return rule.allow_deletions ? undefined : "Cannot delete this protected branch";
  if (from && !graph.contains(to, from) && !rule.allow_force_pushes)
    return "Cannot force-push to this protected branch";
  if (isExempt(repo, rule)) return undefined;
  const refusal = await lackingAccess(repo, rule);
  if (refusal || !from) return refusal;
  if (rule.required_approvals !== null) return "Changes must be made through a pull request.";
  if (rule.require_linear_history && graph.log(to, from).some((sha) => graph.parentsOf(sha).length > 1))
    return "This branch must not contain merge commits.";
  return lackingCheck(repo, rule, to);
}

export interface Obstacle {
  readonly status: "BLOCKED" | "BEHIND";
  readonly message: string;
}

/** What the base's protection still asks of a pull request, whether or not the caller could override it. */
export async function obstacleTo(repo: Repo, pull: Pull, rule: Protection): Promise<Obstacle | undefined> {
  const unresolved = async (): Promise<string | undefined> => {
    const thread = await repo.db
      .selectFrom("review_comments as c")
      .innerJoin("reviews", "reviews.id", "c.review_id")
      .select("c.id")
      .where("c.repo", "=", repo.name)
      .where("c.number", "=", pull.number)
      .where("reviews.state", "<>", "PENDING")
      .where("in_reply_to", "is", null)
      .where("resolved_by", "is", null)
      .executeTakeFirst();
    return thread && "All comments must be resolved.";
  };
  const message =
    (await lackingAccess(repo, rule)) ??
    (await reviewDecision(repo, pull)).lacking ??
    (await lackingCheck(repo, rule, pull.head_sha)) ??
    (rule.require_conversation_resolution ? await unresolved() : undefined);
  if (message) return { status: "BLOCKED", message };
  const isBehind =
    rule.require_up_to_date && !(await repo.git.graph()).contains(pull.head_sha, await baseShaOf(repo, pull));
  return isBehind
    ? { status: "BEHIND", message: "Head branch is out of date. Review and try the merge again." }
    : undefined;
}
