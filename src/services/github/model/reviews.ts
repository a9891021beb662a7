// Reviews, and their comments on lines.
import { found, invalid, unprocessable } from "../errors.js";
import { patchOf } from "../git/patches.js";
import { type Placed, placeInPatch, type Spot } from "../git/records.js";
import { numberIn } from "../ids.js";
import type { Pull, Stored } from "../tables/index.js";
import { isIn, teamsOf } from "./accounts.js";
import { checkComment, deleteComment, requireVoice } from "./comments.js";
import { change, record, touch } from "./conversations.js";
import { checkBody } from "./issues.js";
import { announce } from "./mentions.js";
import { runAutoMerges } from "./merging.js";
import { baseShaOf, type Review, reviewsOf } from "./protection.js";
import type { Repo } from "./repo.js";

export type ReviewComment = Stored<"review_comments">;
export type ReviewEvent = "APPROVE" | "REQUEST_CHANGES" | "COMMENT";

const STATES = { APPROVE: "APPROVED", REQUEST_CHANGES: "CHANGES_REQUESTED", COMMENT: "COMMENTED" };
const MAX_COMMENTS_AT_ONCE = 200;

export interface NewComment extends Spot {
  readonly body: string;
  readonly path: string;
  readonly start_line?: number | null | undefined;
  readonly start_side?: string | null | undefined;
  readonly onFile?: boolean;
}

const refused = (cause: string): Error => unprocessable("Unprocessable Entity", cause);

/** The oldest first, of one pull request or of all. Those of another's pending review are hidden. */
export function reviewCommentsOf(repo: Repo, number?: number): Promise<ReviewComment[]> {
  const all = repo.db
    .selectFrom("review_comments as c")
    .innerJoin("reviews as r", "r.id", "c.review_id")
    .selectAll("c")
    .where("c.repo", "=", repo.name)
    .where(({ or, eb }) => or([eb("r.state", "<>", "PENDING"), eb("r.author", "=", repo.session.login)]))
    .orderBy("c.created_at")
    .orderBy("c.id");
  return repo.remember(`reviews comments ${number}`, () =>
    (number === undefined ? all : all.where("c.number", "=", number)).execute(),
  );
}

export const openReviewComment = async (repo: Repo, id: string | number): Promise<ReviewComment> =>
  found((await reviewCommentsOf(repo)).find((comment) => comment.id === numberIn(String(id))));

export const openReview = async (repo: Repo, pull: Pull, id: string | number): Promise<Review> =>
  found((await reviewsOf(repo, pull)).find((review) => review.id === numberIn(String(id))));

export const pendingReview = async (repo: Repo, pull: Pull): Promise<Review | undefined> =>
  (await reviewsOf(repo, pull)).find(({ state }) => state === "PENDING");

/** Where a comment's line is in the diff now. Undefined if that line has changed since: the comment is outdated. */
export async function placeNow(
  repo: Repo,
  pull: Pull,
  comment: ReviewComment,
): Promise<Pick<Placed, "line" | "position"> | undefined> {
  if (comment.commit_sha === pull.head_sha) return comment;
  const file = (await repo.git.diffSince(await baseShaOf(repo, pull), pull.head_sha)).find(
    ({ path }) => path === comment.path,
  );
  if (!file || comment.line === null) return file && comment;
  const patch = patchOf(file);
  const ending = comment.diff_hunk.split("\n").slice(1).slice(-3).join("\n");
  const at = `${patch}\n`.indexOf(`\n${ending}\n`);
  return at < 0
    ? undefined
    : placeInPatch(patch, { position: patch.slice(0, at + 1 + ending.length).split("\n").length - 1 });
}

async function place(repo: Repo, pull: Pull, commit: string, comment: NewComment): Promise<Partial<ReviewComment>> {
  const { path, start_line } = comment;
  const unresolved = (field: string, what: string): Error =>
    invalid(
      "PullRequestReviewComment",
      `pull_request_review_thread.${field}`,
      "custom",
      `${what} could not be resolved`,
    );
  const file = (await repo.git.diffSince(await baseShaOf(repo, pull), commit)).find((one) => one.path === path);
  if (!file) throw unresolved("path", "Path");
  if (comment.onFile) return {};
  const patch = patchOf(file);
  repo.git.objects.spend(patch.length >> 4);
  const placed = placeInPatch(patch, comment);
  if (!placed) throw unresolved("line", "Line");
  if (start_line == null) return placed;
  const start = placeInPatch(patch, { line: start_line, side: comment.start_side ?? comment.side });
  if (!start || start.position >= placed.position || !placed.diff_hunk.startsWith(start.diff_hunk))
    throw unresolved("start_line", "Start line");
  return { ...placed, start_line, start_side: start.side };
}

/** Adds to a review a new thread, or a reply to one. */
export async function addReviewComment(
  repo: Repo,
  pull: Pull,
  review: Review,
  input: NewComment | { body: string; replyTo: ReviewComment },
): Promise<ReviewComment> {
  const { session } = repo;
  checkComment("PullRequestReviewComment", input.body);
  const where =
    "replyTo" in input
      ? { ...input.replyTo, in_reply_to: input.replyTo.in_reply_to ?? input.replyTo.id, resolved_by: null }
      : { path: input.path, commit_sha: review.commit_sha, ...(await place(repo, pull, review.commit_sha, input)) };
  const own = {
    id: await session.nextId("review_comments"),
    repo: repo.name,
    number: pull.number,
    review_id: review.id,
    author: session.login,
    body: input.body,
  };
  const values = { ...where, ...own, created_at: session.now, updated_at: session.now };
  repo.forget("reviews");
  return repo.db.insertInto("review_comments").values(values).returningAll().executeTakeFirstOrThrow();
}

/** Starts a pending review. One that only carries a single comment is `implied`, and is bookkeeping. */
async function startReview(
  repo: Repo,
  pull: Pull,
  { commit, body }: { commit?: string | null; body?: string | null },
  implied = false,
): Promise<Review> {
  const { session } = repo;
  requireVoice(repo, pull);
  checkBody("PullRequestReview", body);
  if (await pendingReview(repo, pull)) throw refused("User can only have one pending review per pull request");
  const commit_sha = commit ? (await repo.git.find(commit))?.sha : pull.head_sha;
  if (!commit_sha || !(await repo.git.graph()).contains(pull.head_sha, commit_sha))
    throw refused("The commitOID is not part of the pull request");
  const values = {
    id: await session.nextId("reviews"),
    repo: repo.name,
    number: pull.number,
    author: session.login,
    body: body ?? "",
    commit_sha,
    created_at: session.now,
  };
  const state = implied ? { state: "COMMENTED", submitted_at: session.now } : { state: "PENDING" };
  repo.forget("reviews");
  return (implied ? session.bookkeeping : repo.db)
    .insertInto("reviews")
    .values({ ...values, ...state })
    .returningAll()
    .executeTakeFirstOrThrow();
}

export async function changeReview(repo: Repo, review: Review, columns: Partial<Review>): Promise<Review> {
  checkBody("PullRequestReview", columns.body);
  await repo.db.updateTable("reviews").set(columns).where("id", "=", review.id).execute();
  repo.forget("reviews");
  return { ...review, ...columns };
}

export async function submitReview(
  repo: Repo,
  pull: Pull,
  pending: Review,
  event: ReviewEvent,
  text?: string | null,
): Promise<Review> {
  const { session } = repo;
  requireVoice(repo, pull);
  if (pending.state !== "PENDING")
    throw refused(`Could not ${event.toLowerCase().replace("_", " ")} pull request review.`);
  if (event !== "COMMENT" && pull.author === session.login)
    throw refused(`Can not ${event === "APPROVE" ? "approve" : "request changes on"} your own pull request`);
  const body = text ?? pending.body;
  const comments = (await reviewCommentsOf(repo, pull.number)).filter(({ review_id }) => review_id === pending.id);
  if (event !== "APPROVE" && !body.trim() && comments.length === 0)
    throw refused("You need to leave a comment indicating the requested changes.");
  const review = await changeReview(repo, pending, { state: STATES[event], body, submitted_at: session.now });
  const ownTeams =
    pull.requested_teams.length > 0
      ? (await teamsOf(session, repo.owner)).filter(
          (team) => isIn(team, session.login) && pull.author !== session.login,
        )
      : [];
  await change(
    session,
    pull,
    {},
    {
      requested_reviewers: pull.requested_reviewers.filter((login) => login !== session.login),
      requested_teams: pull.requested_teams.filter((slug) => !ownTeams.some((team) => team.slug === slug)),
      updated_at: session.now,
    },
  );
  await announce(repo, pull, [body, ...comments.map((comment) => comment.body)].join("\n"));
  await runAutoMerges(repo);
  return review;
}

export async function createReview(
  repo: Repo,
  pull: Pull,
  input: { commit?: string | null; body?: string | null; event?: ReviewEvent | null; comments?: readonly NewComment[] },
): Promise<Review> {
  const { comments = [], event } = input;
  if (comments.length > MAX_COMMENTS_AT_ONCE)
    throw refused(`A review may be made with ${MAX_COMMENTS_AT_ONCE} comments at most`);
  const review = await startReview(repo, pull, input);
  for (const comment of comments) await addReviewComment(repo, pull, review, comment);
  return event ? submitReview(repo, pull, review, event) : review;
}

/** A comment or a reply that is published at once. */
export async function postReviewComment(
  repo: Repo,
  pull: Pull,
  input: Parameters<typeof addReviewComment>[3],
  commit?: string,
): Promise<ReviewComment> {
  const comment = await addReviewComment(repo, pull, await startReview(repo, pull, { commit }, true), input);
  await touch(repo.session, pull);
  await announce(repo, pull, comment.body, "replyTo" in input ? [input.replyTo.author] : []);
  return comment;
}

export async function deletePendingReview(repo: Repo, { id, state }: Review): Promise<void> {
  repo.require("read");
  if (state !== "PENDING") throw refused("Can not delete a non-pending pull request review");
  await repo.db.deleteFrom("review_comments").where("review_id", "=", id).execute();
  await repo.db.deleteFrom("reviews").where("id", "=", id).execute();
}

/** The first reply takes the place of a thread's first comment. */
export async function deleteReviewComment(repo: Repo, comment: ReviewComment): Promise<void> {
  const { bookkeeping } = repo.session;
  const others = (await reviewCommentsOf(repo, comment.number)).filter(({ id }) => id !== comment.id);
  await deleteComment(repo, "review_comments", comment);
  const heir = others.find(({ in_reply_to }) => in_reply_to === comment.id);
  await bookkeeping
    .updateTable("review_comments")
    .set({ in_reply_to: heir?.id ?? null })
    .where("in_reply_to", "=", comment.id)
    .execute();
  if (heir)
    await bookkeeping
      .updateTable("review_comments")
      .set({ in_reply_to: null, resolved_by: comment.resolved_by })
      .where("id", "=", heir.id)
      .execute();
  if (others.some(({ review_id }) => review_id === comment.review_id)) return;
  await bookkeeping
    .deleteFrom("reviews")
    .where("id", "=", comment.review_id)
    .where("state", "=", "COMMENTED")
    .where("body", "=", "")
    .execute();
}

export async function dismissReview(repo: Repo, pull: Pull, review: Review, message: string): Promise<Review> {
  repo.require("write");
  if (!["APPROVED", "CHANGES_REQUESTED"].includes(review.state))
    throw refused(`Can not dismiss a ${review.state.toLowerCase()} pull request review`);
  await record(repo.session, pull, [
    ["review_dismissed", { review_id: String(review.id), state: review.state.toLowerCase(), message }],
  ]);
  const dismissed = await changeReview(repo, review, { state: "DISMISSED" });
  await runAutoMerges(repo);
  return dismissed;
}

export async function setResolved(
  repo: Repo,
  pull: Pull,
  first: ReviewComment,
  resolved: boolean,
): Promise<ReviewComment> {
  repo.requireAuthorOr(pull.author, "write");
  const resolved_by = resolved ? (first.resolved_by ?? repo.session.login) : null;
  await repo.db.updateTable("review_comments").set({ resolved_by }).where("id", "=", first.id).execute();
  await runAutoMerges(repo);
  return { ...first, resolved_by };
}
