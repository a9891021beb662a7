// Pull requests, their reviews, and the threads on their lines.
import { nodeId, pullId } from "../../ids.js";
import { teamsOf } from "../../model/accounts.js";
import { ownersOf } from "../../model/codeowners.js";
import { commentsOf } from "../../model/comments.js";
import { htmlUrlOf, openPull } from "../../model/conversations.js";
import { closedBy } from "../../model/mentions.js";
import { isMergeable, isRebaseable, mergeStateOf, mergeWords } from "../../model/merging.js";
import {
  baseShaOf,
  isExempt,
  latestByAuthor,
  opinionsOf,
  type Review,
  reviewDecision,
  reviewsOf,
} from "../../model/protection.js";
import { commitsOfPull, headRepoOf } from "../../model/pulls.js";
import { HEADS, protectionOf, refsOf } from "../../model/refs.js";
import { atLeast, type Repo } from "../../model/repo.js";
import { placeNow, type ReviewComment, reviewCommentsOf } from "../../model/reviews.js";
import type { FileDiff } from "../../git/patches.js";
import { totalsOf } from "../../render/git.js";
import type { Pull } from "../../tables/index.js";
import { people } from "../lists.js";
import { findReview, teamNode } from "../nodes.js";
import {
  actor,
  always,
  columns,
  type Held,
  held,
  heldCommit,
  heldIssue,
  heldRepo,
  located,
  ownerOfRepo,
  type Resolvers,
  upper,
} from "../resolvers.js";
import { rollupOf } from "./checks.js";
import { conversation, inRepository } from "./issues.js";
import { comment, mayChange } from "./remarks.js";
import { pullCommit } from "./timeline.js";

type HeldPull = Held<Pull>;

const CHANGE_TYPES = { added: "ADDED", removed: "DELETED", modified: "MODIFIED", renamed: "RENAMED" };

const filesOf = async ({ repo, row }: HeldPull): Promise<FileDiff[]> =>
  repo.git.diffSince(await baseShaOf(repo, row), row.head_sha);
const heldReviews = (repo: Repo, reviews: readonly Review[]): unknown[] =>
  reviews.map((one) => held("PullRequestReview", repo, one));
const submitted = async ({ repo, row }: HeldPull): Promise<Review[]> =>
  (await reviewsOf(repo, row)).filter(({ state }) => state !== "PENDING");

async function branchOf(repo: Repo | undefined, name: string): Promise<unknown> {
  const ref = repo?.can("read") ? (await refsOf(repo)).get(HEADS + name) : undefined;
  return ref && held("Ref", repo!, ref);
}

async function reviewRequests(pull: HeldPull): Promise<object[]> {
  const { repo, row } = pull;
  const teams = row.requested_teams.length > 0 ? await teamsOf(repo.session, repo.owner) : [];
  const asked = [
    ...row.requested_reviewers.map((login) => [login, actor(login)] as const),
    ...teams
      .filter(({ slug }) => row.requested_teams.includes(slug))
      .map((team) => [team.slug, teamNode(team)] as const),
  ];
  return asked.map(([name, requestedReviewer]) => ({
    id: nodeId("Event", repo.row.id, row.number, name),
    pullRequest: pull,
    requestedReviewer,
    asCodeOwner: async () =>
      (await ownersOf(repo, await baseShaOf(repo, row), row.changed_paths)).some(({ users, teams: slugs }) =>
        [...users, ...slugs].includes(name),
      ),
  }));
}

const wordsOf =
  (part: "title" | "message") =>
  async ({ repo, row }: HeldPull, { mergeType = "MERGE" }: { mergeType?: string }) =>
    (await mergeWords(repo, row, mergeType.toLowerCase()))[part];

const PullRequest: Resolvers<HeldPull> = {
  ...conversation,
  ...columns<Pull>({ isDraft: "draft", baseRefName: "base", headRefName: "head", headRefOid: "head_sha" }),
  databaseId: ({ row }) => pullId(row.id),
  fullDatabaseId: ({ row }) => pullId(row.id),
  permalink: ({ repo, row }) => htmlUrlOf(repo, row),
  checksUrl: ({ repo, row }) => `${htmlUrlOf(repo, row)}/checks`,
  baseRefOid: ({ repo, row }) => baseShaOf(repo, row),
  baseRef: ({ repo, row }) => branchOf(repo, row.base),
  headRef: async ({ repo, row }) => branchOf(await headRepoOf(repo, row), row.head),
  baseRepository: ({ repo }) => heldRepo(repo),
  async headRepository({ repo, row }) {
    const source = await headRepoOf(repo, row);
    return source?.can("read") ? heldRepo(source) : null;
  },
  async headRepositoryOwner({ repo, row }) {
    const source = await headRepoOf(repo, row);
    return source && ownerOfRepo(source);
  },
  isCrossRepository: ({ row }) => row.head_repo !== row.repo,
  maintainerCanModify: ({ row }) => row.maintainer_can_modify && row.head_repo !== row.repo,
  additions: async (pull) => totalsOf(await filesOf(pull)).additions,
  deletions: async (pull) => totalsOf(await filesOf(pull)).deletions,
  changedFiles: async (pull) => (await filesOf(pull)).length,
  files: async (pull) =>
    (await filesOf(pull)).map(({ path, additions, deletions, status }) => ({
      path,
      additions,
      deletions,
      changeType: CHANGE_TYPES[status],
      viewerViewedState: "UNVIEWED",
    })),
  commits: async (pull) => (await commitsOfPull(pull.repo, pull.row)).map((sha) => pullCommit(pull, sha)),
  statusCheckRollup: ({ repo, row }) => rollupOf(repo, row.head_sha),
  merged: ({ row }) => row.state === "merged",
  mergedAt: ({ row }) => (row.state === "merged" ? row.closed_at : null),
  mergedBy: ({ row }) => (row.state === "merged" ? actor(row.closed_by) : null),
  mergeCommit: ({ repo, row }) => heldCommit(repo, row.merge_commit_sha),
  async mergeable({ repo, row }) {
    const mergeable = await isMergeable(repo, row);
    return mergeable === null ? "UNKNOWN" : mergeable ? "MERGEABLE" : "CONFLICTING";
  },
  mergeStateStatus: ({ repo, row }) => mergeStateOf(repo, row),
  canBeRebased: async ({ repo, row }) => (await isRebaseable(repo, row)) ?? false,
  "autoMergeRequest(includeStack)"(pull) {
    const { auto_merge, author } = pull.row;
    const { method = "merge", user = author, title, message } = auto_merge ?? {};
    const words = { commitHeadline: title, commitBody: message, authorEmail: null, enabledAt: null };
    return auto_merge && { ...words, mergeMethod: upper(method), enabledBy: actor(user), pullRequest: pull };
  },
  closingIssuesReferences: async ({ repo, row }) =>
    (await closedBy(repo, row.body)).map((one) => heldIssue(one.repo, one.issue)),
  reviewDecision: async ({ repo, row }) => (await reviewDecision(repo, row)).decision,
  reviewRequests,
  async "reviews(author states)"({ repo, row }, { author, states }: { author?: string; states?: string[] }) {
    const all = await reviewsOf(repo, row);
    return heldReviews(
      repo,
      all.filter(
        (one) =>
          (!author || one.author.toLowerCase() === author.toLowerCase()) && (states?.includes(one.state) ?? true),
      ),
    );
  },
  latestReviews: async (pull) =>
    heldReviews(
      pull.repo,
      latestByAuthor(await submitted(pull)).filter(({ author }) => !pull.row.requested_reviewers.includes(author)),
    ),
  "latestOpinionatedReviews(writersOnly)": async ({ repo, row }, { writersOnly }: { writersOnly?: boolean }) =>
    heldReviews(
      repo,
      (await opinionsOf(repo, row)).filter(({ author }) => !writersOnly || atLeast(repo.permissionOf(author), "write")),
    ),
  viewerLatestReview: async ({ repo, row }, _args, { login }) =>
    heldReviews(
      repo,
      (await reviewsOf(repo, row)).filter(({ author }) => author === login),
    ).at(-1),
  reviewThreads: async ({ repo, row }) =>
    (await reviewCommentsOf(repo, row.number))
      .filter(({ in_reply_to }) => in_reply_to === null)
      .map((first) => held("PullRequestReviewThread", repo, first)),
  totalCommentsCount: async ({ repo, row }) =>
    (await commentsOf(repo, row).count()) + (await reviewCommentsOf(repo, row.number)).length,
  "suggestedReviewerActors(query)": async ({ repo, row }, { query }: { query?: string }, session) =>
    (await people(session, repo.people, query)).map((reviewer) => ({
      reviewer,
      isAuthor: reviewer.login === row.author,
      isCommenter: false,
    })),
  "viewerMergeHeadlineText(mergeType)": wordsOf("title"),
  "viewerMergeBodyText(mergeType)": wordsOf("message"),
  async viewerCanMergeAsAdmin({ repo, row }) {
    const rule = await protectionOf(repo, row.base);
    return rule !== undefined && isExempt(repo, rule);
  },
  viewerCanDeleteHeadRef: async ({ repo, row }) =>
    row.state !== "open" && ((await headRepoOf(repo, row))?.can("write") ?? false),
  viewerCanUpdateBranch: async ({ repo, row }) =>
    row.state === "open" &&
    repo.can("write") &&
    !(await repo.git.graph()).contains(row.head_sha, await baseShaOf(repo, row)),
  "viewerCanEnableAutoMerge(includeStack)": ({ repo, row }) =>
    repo.row.allow_auto_merge && repo.can("write") && !row.auto_merge,
  "viewerCanDisableAutoMerge(includeStack)": ({ repo, row }) => repo.can("write") && row.auto_merge !== null,
  ...always(false, "isInMergeQueue", "isMergeQueueEnabled"),
  ...always(null, "mergeQueue", "mergeQueueEntry", "potentialMergeCommit", "stack", "stackEntry"),
  ...always([], "suggestedReviewers"),
};

const pullOf = ({ repo, row }: Held<{ number: number }>): Promise<Pull> =>
  repo.remember(`pull ${row.number}`, () => openPull(repo, row.number));

const inPull: Resolvers<Held<{ number: number }>> = {
  ...inRepository,
  pullRequest: async (one) => heldIssue(one.repo, await pullOf(one)),
};

const heldComments = (repo: Repo, comments: readonly ReviewComment[]): unknown[] =>
  comments.map((one) => held("PullRequestReviewComment", repo, one));

const PullRequestReview: Resolvers<Held<Review>> = {
  ...comment,
  ...inPull,
  ...columns<Review>({ state: "state", submittedAt: "submitted_at", publishedAt: "submitted_at" }),
  ...located(({ repo, row }) => `${repo.html}/pull/${row.number}#pullrequestreview-${row.id}`),
  id: ({ repo, row }) => nodeId("PullRequestReview", repo.row.id, row.id),
  commit: ({ repo, row }) => heldCommit(repo, row.commit_sha),
  authorCanPushToRepository: ({ repo, row }) => atLeast(repo.permissionOf(row.author), "write"),
  comments: async ({ repo, row }) =>
    heldComments(
      repo,
      (await reviewCommentsOf(repo, row.number)).filter(({ review_id }) => review_id === row.id),
    ),
  ...always([], "onBehalfOf"),
};

type HeldComment = Held<ReviewComment>;

const placed = async (one: HeldComment): ReturnType<typeof placeNow> => placeNow(one.repo, await pullOf(one), one.row);
const isOutdated = async (one: HeldComment): Promise<boolean> => (await placed(one)) === undefined;

const onLines: Resolvers<HeldComment> = {
  ...inPull,
  ...columns<ReviewComment>({ path: "path", originalLine: "line", originalStartLine: "start_line" }),
  subjectType: ({ row }) => (row.line === null ? "FILE" : "LINE"),
  line: async (one) => (await placed(one))?.line,
  async startLine(one) {
    const [{ line, start_line }, now] = [one.row, await placed(one)];
    return start_line && line && now?.line ? start_line + now.line - line : null;
  },
};

const PullRequestReviewComment: Resolvers<HeldComment> = {
  ...comment,
  ...onLines,
  ...columns<ReviewComment>({ diffHunk: "diff_hunk", originalPosition: "position", draftedAt: "created_at" }),
  ...located(({ repo, row }) => `${repo.html}/pull/${row.number}#discussion_r${row.id}`),
  id: ({ repo, row }) => nodeId("PullRequestReviewComment", repo.row.id, row.id),
  position: async (one) => (await placed(one))?.position,
  outdated: isOutdated,
  originalCommit: ({ repo, row }) => heldCommit(repo, row.commit_sha),
  commit: async (one) =>
    heldCommit(one.repo, (await isOutdated(one)) ? one.row.commit_sha : (await pullOf(one)).head_sha),
  state: async ({ repo, row }) =>
    (await findReview(repo, row.review_id))?.state === "PENDING" ? "PENDING" : "SUBMITTED",
  async pullRequestReview({ repo, row }) {
    const review = await findReview(repo, row.review_id);
    return review && held("PullRequestReview", repo, review);
  },
  replyTo: async ({ repo, row }) =>
    heldComments(
      repo,
      (await reviewCommentsOf(repo, row.number)).filter(({ id }) => id === row.in_reply_to),
    )[0],
};

const isResolved = ({ row }: HeldComment): boolean => row.resolved_by !== null;
const mayResolve = async (one: HeldComment): Promise<boolean> => mayChange(one.repo, (await pullOf(one)).author);

/** Held by its first comment. */
const PullRequestReviewThread: Resolvers<HeldComment> = {
  ...onLines,
  ...columns<ReviewComment>({ diffSide: "side", startDiffSide: "start_side" }),
  id: ({ repo, row }) => nodeId("PullRequestReviewThread", repo.row.id, row.id),
  isOutdated,
  isResolved,
  isCollapsed: isResolved,
  resolvedBy: ({ row }) => actor(row.resolved_by),
  "comments(skip)": async ({ repo, row }, { skip = 0 }: { skip?: number }) =>
    heldComments(
      repo,
      (await reviewCommentsOf(repo, row.number))
        .filter(({ id, in_reply_to }) => (in_reply_to ?? id) === row.id)
        .slice(Math.max(0, skip)),
    ),
  viewerCanReply: ({ repo }) => !repo.row.archived,
  viewerCanResolve: async (one) => !isResolved(one) && mayResolve(one),
  viewerCanUnresolve: async (one) => isResolved(one) && mayResolve(one),
};

export const pullTypes = { PullRequest, PullRequestReview, PullRequestReviewComment, PullRequestReviewThread };
