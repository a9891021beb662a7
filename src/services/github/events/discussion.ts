// The events of issues, pull requests, comments, reviews and labels.
import type { NetChange } from "../../../store/diff.js";
import { findIssue, openPull } from "../model/conversations.js";
import { findLabel, findMilestone } from "../model/labels.js";
import type { Repo } from "../model/repo.js";
import type { ReviewComment } from "../model/reviews.js";
import { type Fields, renderUser } from "../render/accounts.js";
import { renderComment, renderIssue, renderLabel, renderMilestone } from "../render/issues.js";
import {
  renderFullPull,
  renderPull,
  renderRequestedTeams,
  renderReview,
  renderReviewComment,
} from "../render/pulls.js";
import type { Issue, Pull, Stored } from "../tables/index.js";
import type { Announcement } from "./names.js";
import { editOf, type Sources } from "./sources.js";

type Action = readonly [action: string, fields?: Fields];
type Conversation = Stored<"issues"> | Stored<"pull_requests">;

async function listActions(
  before: readonly string[],
  after: readonly string[],
  [added, removed]: [string, string],
  fieldsOf: (name: string) => Promise<Fields | undefined> | Fields,
): Promise<Action[]> {
  const actions: Action[] = [];
  for (const name of new Set([...before, ...after])) {
    const fields = before.includes(name) !== after.includes(name) && (await fieldsOf(name));
    if (fields) actions.push([after.includes(name) ? added : removed, fields]);
  }
  return actions;
}

const flagAction = (before: boolean, after: boolean, on: string, off: string): Action[] =>
  before === after ? [] : [[after ? on : off]];

async function sharedActions(
  repo: Repo,
  before: Conversation | null,
  after: Conversation,
  others: readonly NetChange[],
): Promise<Action[]> {
  // A label or a milestone that is renamed is rewritten in every issue.
  const wasRenamed = others.some(({ table, before: old }) => old && (table === "labels" || table === "milestones"));
  if (wasRenamed) return [];
  const edit = before && editOf(before, after, ["title", "body"]);
  const listed = (row: Conversation | null): string[] => (row?.milestone ? [row.milestone] : []);
  return [
    ...(before ? [] : [["opened"] as const]),
    ...(edit ? [["edited", { changes: edit.changes }] as const] : []),
    ...(await listActions(before?.labels ?? [], after.labels, ["labeled", "unlabeled"], async (name) => {
      const label = await findLabel(repo, name);
      return label && { label: renderLabel(repo, label) };
    })),
    ...(await listActions(before?.assignees ?? [], after.assignees, ["assigned", "unassigned"], (login) => ({
      assignee: renderUser(repo.session, login),
    }))),
    ...(await listActions(listed(before), listed(after), ["milestoned", "demilestoned"], async (title) => {
      const milestone = await findMilestone(repo, { title });
      return milestone && { milestone: renderMilestone(repo, milestone) };
    })),
    ...flagAction(before?.locked ?? false, after.locked, "locked", "unlocked"),
    ...flagAction((before?.state ?? "open") === "open", after.state === "open", "reopened", "closed"),
  ];
}

async function pullActions(
  repo: Repo,
  before: Stored<"pull_requests"> | null,
  after: Stored<"pull_requests">,
  others: readonly NetChange[],
): Promise<Action[]> {
  const requests: [string, string] = ["review_requested", "review_request_removed"];
  // A request that a review answers was not taken back.
  const kept = (had: string[] = [], has: string[]): string[] =>
    others.some(({ table }) => table === "reviews") ? [...had, ...has] : has;
  const old = before ?? after;
  return [
    ...(old.head_sha === after.head_sha
      ? []
      : [["synchronize", { before: old.head_sha, after: after.head_sha }] as const]),
    ...(old.base === after.base
      ? []
      : [["edited", { changes: { base: { ref: { from: old.base }, sha: { from: old.base_sha } } } }] as const]),
    ...flagAction(old.draft, after.draft, "converted_to_draft", "ready_for_review"),
    ...(after.state === "open"
      ? flagAction(old.auto_merge !== null, after.auto_merge !== null, "auto_merge_enabled", "auto_merge_disabled")
      : []),
    ...(await listActions(
      before?.requested_reviewers ?? [],
      kept(before?.requested_reviewers, after.requested_reviewers),
      requests,
      (login) => ({
        requested_reviewer: renderUser(repo.session, login),
      }),
    )),
    ...(await listActions(
      before?.requested_teams ?? [],
      kept(before?.requested_teams, after.requested_teams),
      requests,
      async (slug) => ({
        requested_team: (await renderRequestedTeams(repo, [slug]))[0],
      }),
    )),
  ];
}

async function lineComment(repo: Repo, pull: Pull, comment: ReviewComment, edit: object): Promise<Announcement> {
  return [
    "pull_request_review_comment",
    { ...edit, comment: await renderReviewComment(repo, pull, comment), pull_request: await renderPull(repo, pull) },
  ];
}

const isPending = (review: { state?: unknown } | null | undefined): boolean => !review || review.state === "PENDING";

export const discussionEvents: Sources = {
  async issues(repo, before, after, others) {
    const actions: Action[] = after
      ? [
          ...(await sharedActions(repo, before, after, others)),
          ...flagAction(before?.pinned ?? false, after.pinned, "pinned", "unpinned"),
        ]
      : [["deleted"]];
    const issue = actions.length > 0 && (await renderIssue(repo, { ...(after ?? before)!, is_pull: false }));
    return actions.map(([action, fields]) => ["issues", { action, ...fields, issue }]);
  },
  async pull_requests(repo, before, after, others) {
    if (!after) return [];
    const actions = [
      ...(await sharedActions(repo, before, after, others)),
      ...(await pullActions(repo, before, after, others)),
    ];
    const pull_request = actions.length > 0 && (await renderFullPull(repo, { ...after, is_pull: true }));
    return actions.map(([action, fields]) => [
      "pull_request",
      { action, number: after.number, ...fields, pull_request },
    ]);
  },
  async comments(repo, before, after) {
    const [edit, comment] = [editOf(before, after, ["body"]), (after ?? before)!];
    const issue: Issue | undefined = edit && (await findIssue(repo, comment.number));
    return issue
      ? [
          [
            "issue_comment",
            { ...edit, issue: await renderIssue(repo, issue), comment: await renderComment(repo, issue, comment) },
          ],
        ]
      : [];
  },
  async reviews(repo, before, after) {
    if (!after || isPending(after)) return [];
    const isNew = isPending(before);
    const edit = isNew
      ? { action: "submitted" }
      : before!.state === after.state
        ? editOf(before, after, ["body"])
        : { action: "dismissed" };
    if (!edit) return [];
    const pull = await openPull(repo, after.number);
    const review = { ...renderReview(repo, after), state: after.state.toLowerCase() };
    const query = repo.db.selectFrom("review_comments").selectAll().where("review_id", "=", after.id).orderBy("id");
    const comments = await Promise.all(
      (isNew ? await query.execute() : []).map((comment) => lineComment(repo, pull, comment, { action: "created" })),
    );
    return [["pull_request_review", { ...edit, review, pull_request: await renderPull(repo, pull) }], ...comments];
  },
  async review_comments(repo, before, after, others) {
    // A new one is announced with its review, once that is submitted.
    const edit = before && editOf(before, after, ["body"]);
    if (!edit) return [];
    const review =
      others.find(({ table, before: old }) => table === "reviews" && old?.id === before.review_id)?.before ??
      (await repo.db.selectFrom("reviews").select("state").where("id", "=", before.review_id).executeTakeFirst());
    return isPending(review)
      ? []
      : [await lineComment(repo, await openPull(repo, before.number), after ?? before, edit)];
  },
  async labels(repo, before, after, others) {
    // A label is kept under its name, so a new name is one row gone and another come.
    const twin = (side: "before" | "after"): Stored<"labels"> | null =>
      (others.find((other) => other.table === "labels" && other[side]?.id === (after ?? before)!.id)?.[side] as
        Stored<"labels"> | undefined) ?? null;
    if (!after && twin("after")) return [];
    const edit = editOf(before ?? twin("before"), after, ["name", "color", "description"]);
    return edit ? [["label", { ...edit, label: renderLabel(repo, (after ?? before)!) }]] : [];
  },
};
