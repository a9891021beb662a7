// Pull requests and their reviews.
import { notFound, unprocessable } from "../../errors.js";
import { editComment } from "../../model/comments.js";
import { openPull } from "../../model/conversations.js";
import { revertPull } from "../../model/copies.js";
import { editWords, triage, type Words } from "../../model/issues.js";
import { type MergeInput, mergePull, setAutoMerge, updateBranchOf } from "../../model/merging.js";
import type { Review } from "../../model/protection.js";
import { changeState, createPull, editPull, setDraft } from "../../model/pulls.js";
import type { Repo } from "../../model/repo.js";
import { requestReviews } from "../../model/reviewers.js";
import {
  addReviewComment,
  changeReview,
  createReview,
  deletePendingReview,
  deleteReviewComment,
  dismissReview,
  type NewComment,
  pendingReview,
  postReviewComment,
  type ReviewEvent,
  setResolved,
  submitReview,
} from "../../model/reviews.js";
import type { Session } from "../../session.js";
import type { MergeMethod, Pull } from "../../tables/index.js";
import { findReview, openNode, openNodes } from "../nodes.js";
import { actor, held, heldIssue, type Mutations } from "../resolvers.js";
import { type TriageIds, triageOf } from "./issues.js";

interface OfPull {
  readonly pullRequestId: string;
}

interface Merging extends OfPull {
  readonly mergeMethod?: string;
  readonly updateMethod?: string;
  readonly commitHeadline?: string;
  readonly commitBody?: string;
  readonly expectedHeadOid?: string;
}

interface Thread {
  readonly body: string;
  readonly path?: string | null;
  readonly line?: number | null;
  readonly side?: string | null;
  readonly startLine?: number | null;
  readonly startSide?: string | null;
  readonly position?: number;
  readonly subjectType?: string;
}

type OfReview = Partial<OfPull> & { readonly pullRequestReviewId?: string };

const mergeInput = (input: Merging): MergeInput => ({
  method: (input.mergeMethod ?? input.updateMethod)?.toLowerCase() as MergeMethod | undefined,
  title: input.commitHeadline,
  message: input.commitBody,
  expectedHead: input.expectedHeadOid,
});

function newComment({ body, path, line, side, startLine, startSide, position, subjectType }: Thread): NewComment {
  return {
    body,
    path: path ?? "",
    line,
    side,
    start_line: startLine,
    start_side: startSide,
    position,
    onFile: subjectType === "FILE",
  };
}

function eventOf(event: string): ReviewEvent {
  if (event === "DISMISS") throw unprocessable("A review cannot be submitted as DISMISS");
  return event as ReviewEvent;
}

/** A mutation of one pull request, whose payload is that pull request. */
function onPull<Input extends OfPull>(change: (repo: Repo, pull: Pull, input: Input) => Promise<unknown>) {
  return async (input: Input, session: Session): Promise<object> => {
    const pullRequest = await openNode(session, input.pullRequestId, "PullRequest");
    await change(pullRequest.repo, pullRequest.row, input);
    return { pullRequest, actor: actor(session.login) };
  };
}

/** The review that is named, or else the caller's pending one of the pull request. */
async function reviewAt(
  session: Session,
  { pullRequestId, pullRequestReviewId }: OfReview,
): Promise<[Repo, Pull, Review | undefined]> {
  if (pullRequestReviewId) {
    const { repo, row } = await openNode(session, pullRequestReviewId, "PullRequestReview");
    return [repo, await openPull(repo, row.number), row];
  }
  if (!pullRequestId) throw unprocessable("Either pullRequestId or pullRequestReviewId is required");
  const { repo, row } = await openNode(session, pullRequestId, "PullRequest");
  return [repo, row, await pendingReview(repo, row)];
}

function onReview<Input extends OfReview>(
  change: (repo: Repo, pull: Pull, review: Review, input: Input) => Promise<Review>,
) {
  return async (input: Input, session: Session): Promise<object> => {
    const [repo, pull, review] = await reviewAt(session, input);
    if (!review) throw notFound("No pending review was found for the viewer.");
    return { pullRequestReview: held("PullRequestReview", repo, await change(repo, pull, review, input)) };
  };
}

function stillPending(repo: Repo, review: Review): Review {
  repo.require("read");
  if (review.state !== "PENDING") throw unprocessable("The review has been submitted already");
  return review;
}

const resolving =
  (resolved: boolean) =>
  async ({ threadId }: { threadId: string }, session: Session): Promise<object> => {
    const { repo, row } = await openNode(session, threadId, "PullRequestReviewThread");
    return {
      thread: held(
        "PullRequestReviewThread",
        repo,
        await setResolved(repo, await openPull(repo, row.number), row, resolved),
      ),
    };
  };

type Reviewers = OfPull & { union?: boolean } & Partial<
    Record<"userIds" | "botIds" | "teamIds" | "userLogins" | "botLogins" | "teamSlugs", string[]>
  >;

const askForReviews = onPull(
  async (
    repo,
    pull,
    { union, userIds = [], botIds = [], teamIds = [], userLogins = [], botLogins = [], teamSlugs = [] }: Reviewers,
  ) => {
    const users = (await openNodes(repo.session, [...userIds, ...botIds], "User", "Bot")).map(({ login }) => login);
    const teams = (await openNodes(repo.session, teamIds, "Team")).map(({ org, slug }) => `${org}/${slug}`);
    await requestReviews(
      repo,
      pull,
      { users: [...users, ...userLogins, ...botLogins], teams: [...teams, ...teamSlugs] },
      union ? "add" : "replace",
    );
  },
);

export const pullMutations: Mutations = {
  async "createPullRequest(body draft headRepositoryId maintainerCanModify)"(
    input: Words &
      Record<"repositoryId" | "title" | "headRefName" | "baseRefName", string> & {
        draft?: boolean;
        headRepositoryId?: string;
        maintainerCanModify?: boolean;
      },
    session,
  ) {
    const { repo } = await openNode(session, input.repositoryId, "Repository");
    const headRepo = input.headRepositoryId
      ? (await openNode(session, input.headRepositoryId, "Repository")).repo
      : undefined;
    const {
      title,
      body,
      draft,
      headRefName: head,
      baseRefName: base,
      maintainerCanModify: maintainer_can_modify,
    } = input;
    return {
      pullRequest: heldIssue(
        repo,
        await createPull(repo, { title, body, draft, head, base, headRepo, maintainer_can_modify }),
      ),
    };
  },
  "updatePullRequest(title body baseRefName maintainerCanModify assigneeIds labelIds milestoneId state)": onPull(
    async (
      repo,
      pull,
      input: OfPull & Words & TriageIds & { baseRefName?: string; maintainerCanModify?: boolean; state?: string },
    ) => {
      await editWords(repo, pull, input);
      await editPull(repo, pull, { base: input.baseRefName, maintainer_can_modify: input.maintainerCanModify });
      await triage(repo, pull, await triageOf(repo, input));
      if (input.state) await changeState(repo, pull, input.state === "OPEN" ? "open" : "closed");
    },
  ),
  closePullRequest: onPull((repo, pull) => changeState(repo, pull, "closed")),
  reopenPullRequest: onPull((repo, pull) => changeState(repo, pull, "open")),
  markPullRequestReadyForReview: onPull((repo, pull) => setDraft(repo, pull, false)),
  convertPullRequestToDraft: onPull((repo, pull) => setDraft(repo, pull, true)),
  "mergePullRequest(mergeMethod commitHeadline commitBody expectedHeadOid)": onPull((repo, pull, input: Merging) =>
    mergePull(repo, pull, mergeInput(input)),
  ),
  "enablePullRequestAutoMerge(mergeMethod commitHeadline commitBody expectedHeadOid)": onPull(
    async (repo, pull, input: Merging) => {
      if (input.expectedHeadOid && input.expectedHeadOid !== pull.head_sha)
        throw unprocessable("Head branch was modified. Review and try again.");
      await setAutoMerge(repo, pull, mergeInput(input));
    },
  ),
  disablePullRequestAutoMerge: onPull((repo, pull) => setAutoMerge(repo, pull, null)),
  "updatePullRequestBranch(updateMethod expectedHeadOid)": onPull(async (repo, pull, input: Merging) => {
    await updateBranchOf(repo, pull, mergeInput(input));
    Object.assign(pull, await openPull(repo, pull.number));
  }),
  async "revertPullRequest(title body draft)"(
    input: OfPull & { title?: string; body?: string; draft?: boolean },
    session,
  ) {
    const pullRequest = await openNode(session, input.pullRequestId, "PullRequest");
    return {
      pullRequest,
      revertPullRequest: heldIssue(pullRequest.repo, await revertPull(pullRequest.repo, pullRequest.row, input)),
    };
  },
  "requestReviews(userIds botIds teamIds union)": askForReviews,
  "requestReviewsByLogin(userLogins botLogins teamSlugs union)": askForReviews,

  async "addPullRequestReview(body commitOID event threads comments)"(
    input: OfPull & {
      body?: string;
      commitOID?: string;
      event?: string;
      threads?: (Thread | null)[];
      comments?: (Thread | null)[];
    },
    session,
  ) {
    const { repo, row } = await openNode(session, input.pullRequestId, "PullRequest");
    const comments = [...(input.threads ?? []), ...(input.comments ?? [])]
      .filter((one) => one !== null)
      .map(newComment);
    const review = await createReview(repo, row, {
      body: input.body,
      commit: input.commitOID,
      event: input.event ? eventOf(input.event) : null,
      comments,
    });
    const node = held("PullRequestReview", repo, review);
    return { pullRequestReview: node, reviewEdge: { node } };
  },
  async "addPullRequestReviewThread(pullRequestId pullRequestReviewId path line side startLine startSide subjectType)"(
    input: OfReview & Thread,
    session,
  ) {
    const [repo, pull, named] = await reviewAt(session, input);
    const review = stillPending(repo, named ?? (await createReview(repo, pull, {})));
    return {
      thread: held("PullRequestReviewThread", repo, await addReviewComment(repo, pull, review, newComment(input))),
    };
  },
  async "addPullRequestReviewThreadReply(pullRequestReviewId)"(
    {
      body,
      pullRequestReviewThreadId,
      pullRequestReviewId,
    }: OfReview & { body: string; pullRequestReviewThreadId: string },
    session,
  ) {
    const { repo, row: replyTo } = await openNode(session, pullRequestReviewThreadId, "PullRequestReviewThread");
    const pull = await openPull(repo, replyTo.number);
    const review = await pendingReview(repo, pull);
    if (
      pullRequestReviewId &&
      (await openNode(session, pullRequestReviewId, "PullRequestReview")).row.id !== review?.id
    )
      throw unprocessable("The review must be a pending one of the same pull request");
    const reply = await (review
      ? addReviewComment(repo, pull, stillPending(repo, review), { body, replyTo })
      : postReviewComment(repo, pull, { body, replyTo }));
    return { comment: held("PullRequestReviewComment", repo, reply) };
  },
  "submitPullRequestReview(pullRequestId pullRequestReviewId body)": onReview(
    (repo, pull, review, { event, body }: OfReview & { event: string; body?: string }) =>
      submitReview(repo, pull, review, eventOf(event), body),
  ),
  updatePullRequestReview: onReview((repo, _pull, review, { body }: OfReview & { body: string }) => {
    repo.requireAuthorOr(review.author, "write");
    return changeReview(repo, review, { body });
  }),
  dismissPullRequestReview: onReview((repo, pull, review, { message }: OfReview & { message: string }) =>
    dismissReview(repo, pull, review, message),
  ),
  deletePullRequestReview: onReview(async (repo, _pull, review) => {
    await deletePendingReview(repo, review);
    return review;
  }),
  async updatePullRequestReviewComment(
    { pullRequestReviewCommentId, body }: { pullRequestReviewCommentId: string; body: string },
    session,
  ) {
    const { repo, row } = await openNode(session, pullRequestReviewCommentId, "PullRequestReviewComment");
    return {
      pullRequestReviewComment: held(
        "PullRequestReviewComment",
        repo,
        await editComment(repo, "review_comments", row, body),
      ),
    };
  },
  async deletePullRequestReviewComment({ id }: { id: string }, session) {
    const pullRequestReviewComment = await openNode(session, id, "PullRequestReviewComment");
    const { repo, row } = pullRequestReviewComment;
    await deleteReviewComment(repo, row);
    const review = await findReview(repo, row.review_id);
    return { pullRequestReviewComment, pullRequestReview: review && held("PullRequestReview", repo, review) };
  },
  resolveReviewThread: resolving(true),
  unresolveReviewThread: resolving(false),
};
