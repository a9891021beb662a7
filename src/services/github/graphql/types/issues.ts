// Issues, what pull requests share with them, and their comments, labels and milestones.
import { sql } from "kysely";
import { nodeId } from "../../ids.js";
import { type Comment, commentersOf, commentsOf } from "../../model/comments.js";
import { findIssue, holds, htmlUrlOf, openIssue, selectPulls } from "../../model/conversations.js";
import { subIssuesOf } from "../../model/issues.js";
import { findMilestone, isDefaultLabel, type Label, labelsNamed, type Milestone } from "../../model/labels.js";
import { sortedBy } from "../../model/listing.js";
import { closedBy } from "../../model/mentions.js";
import { HEADS, refsOf } from "../../model/refs.js";
import type { Repo } from "../../model/repo.js";
import { issueNodeId } from "../../render/issues.js";
import { htmlOf } from "../../render/markdown.js";
import { eventsOf, timelineOf } from "../../render/timeline.js";
import { WEB } from "../../session.js";
import type { Issue, PlainIssue } from "../../tables/index.js";
import { Paged } from "../connections.js";
import { conversationLists, people } from "../lists.js";
import { issueTypeNode } from "../nodes.js";
import {
  actor,
  always,
  columns,
  type Held,
  held,
  heldIssue,
  heldRepo,
  located,
  type Order,
  type Resolvers,
  upper,
} from "../resolvers.js";
import { comment, mayChange, remark } from "./remarks.js";
import { timelineItems } from "./timeline.js";

/** More than GitHub lets an issue have. */
const ALL_COMMENTS = 2500;

export const inRepository: Resolvers<Held<unknown>> = { repository: ({ repo }) => heldRepo(repo) };

export async function orderedLabels(repo: Repo, labels: readonly Label[], { orderBy }: Order): Promise<Held<Label>[]> {
  const uses = async (): Promise<Map<string, number>> => {
    const { rows } = await sql<{ name: string; count: number }>`
      select name, count(*) from issues, jsonb_array_elements_text(labels) name where repo = ${repo.name} group by name`.execute(
      repo.db,
    );
    return new Map(rows.map(({ name, count }) => [name, count]));
  };
  const counts = orderBy?.field === "ISSUE_COUNT" ? await repo.remember("labels used", uses) : undefined;
  const keyOf = ({ id, name }: Label): string | number =>
    counts ? (counts.get(name) ?? 0) : orderBy?.field === "NAME" ? name.toLowerCase() : id;
  return sortedBy(labels, keyOf, orderBy?.direction).map((label) => held("Label", repo, label));
}

const assignees = ({ row }: Held<Issue>): unknown[] => row.assignees.map(actor);
const canTriage = ({ repo }: Held<Issue>): boolean => !repo.row.archived && repo.can("triage");

export const conversation: Resolvers<Held<Issue>> = {
  ...remark,
  ...inRepository,
  ...columns<Issue>({ number: "number", title: "title", locked: "locked", closedAt: "closed_at" }),
  ...located(({ repo, row }) => htmlUrlOf(repo, row)),
  id: ({ repo, row }) => issueNodeId(repo, row),
  titleHTML: ({ row }) => htmlOf(row.title).replace(/^<p>|<\/p>$/g, ""),
  state: ({ row }) => upper(row.state),
  closed: ({ row }) => row.state !== "open",
  activeLockReason: ({ row }) => upper(row.lock_reason),
  assignees,
  assignedActors: assignees,
  "suggestedActors(query)": ({ repo }, { query }: { query?: string }, session) => people(session, repo.people, query),
  "labels(orderBy)": async ({ repo, row }, order: Order) =>
    orderedLabels(repo, await labelsNamed(repo, row.labels), order),
  async milestone({ repo, row }) {
    const milestone = await findMilestone(repo, { title: row.milestone });
    return milestone && held("Milestone", repo, milestone);
  },
  async "comments(orderBy)"({ repo, row }, { orderBy }: Order) {
    const all = commentsOf(repo, row);
    const ordered = orderBy
      ? sortedBy(await all.slice(0, ALL_COMMENTS), ({ updated_at }) => updated_at, orderBy.direction)
      : all;
    return new Paged(ordered, (one) => ({ ...held("IssueComment", repo, one), issue: row }));
  },
  participants: async ({ repo, row }, _args, session) =>
    people(session, [row.author, ...row.assignees, ...(await commentersOf(repo, row))]),
  "timelineItems(itemTypes since skip)": timelineItems,
  viewerCanAssign: canTriage,
  viewerCanLabel: canTriage,
  viewerCanClose: ({ repo, row }) => row.state === "open" && mayChange(repo, row.author, "triage"),
  viewerCanReopen: ({ repo, row }) => row.state === "closed" && mayChange(repo, row.author, "triage"),
  ...always(
    [],
    "projectCards(archivedStates)",
    "projectItems(includeArchived)",
    "projectsV2(minPermissionLevel orderBy query)",
  ),
};

/** The pull requests that say they close an issue: those of its repository, and those elsewhere that have named it. */
async function closingPulls(
  { repo, row }: Held<PlainIssue>,
  { includeClosedPrs }: { includeClosedPrs?: boolean },
): Promise<unknown[]> {
  const own = await selectPulls(repo.session, sql`i.repo = ${repo.name} and strpos(i.body, ${String(row.number)}) > 0`);
  const others = (await timelineOf(repo, row)).flatMap((moment) =>
    "source" in moment && moment.source?.repo.name !== repo.name ? (moment.source ?? []) : [],
  );
  const closing = [];
  for (const { repo: home, issue } of [...own.map((pull) => ({ repo, issue: pull })), ...others]) {
    if (!issue.is_pull || (issue.state === "closed" && !includeClosedPrs)) continue;
    if ((await closedBy(home, issue.body)).some((one) => one.issue.id === row.id)) closing.push(heldIssue(home, issue));
  }
  return closing;
}

export async function linkedBranches({ repo, row }: Held<Issue>): Promise<{ id: string; ref: unknown }[]> {
  const refs = await refsOf(repo);
  return (await eventsOf(repo, row)).flatMap(({ id, event, details }) => {
    const ref = event === "connected" && refs.get(HEADS + details.branch);
    return ref ? { id: nodeId("Event", repo.row.id, id), ref: held("Ref", repo, ref) } : [];
  });
}

const IssueType: Resolvers<Held<PlainIssue>> = {
  ...conversation,
  "stateReason(enableDuplicate)": ({ row }) => upper(row.state_reason),
  isPinned: ({ row }) => row.pinned,
  issueType: ({ row }) => row.type && issueTypeNode(row.type),
  async parent({ repo, row }) {
    const parent = row.parent === null ? undefined : await findIssue(repo, row.parent);
    return parent && heldIssue(repo, parent);
  },
  subIssues: ({ repo, row }) => new Paged(subIssuesOf(repo, row), (issue) => heldIssue(repo, issue)),
  async subIssuesSummary({ repo, row }) {
    const all = await subIssuesOf(repo, row).slice(0, 100);
    const completed = all.filter(({ state }) => state !== "open").length;
    return { total: all.length, completed, percentCompleted: Math.floor((100 * completed) / (all.length || 1)) };
  },
  "closedByPullRequestsReferences(includeClosedPrs)": closingPulls,
  linkedBranches,
  viewerCanDelete: ({ repo }) => repo.can("admin"),
  viewerCanSetMilestone: canTriage,
  // Nothing can make one issue wait for another.
  ...always([], "blockedBy(orderBy)", "blocking(orderBy)", "trackedIssues", "trackedInIssues", "issueFieldValues"),
  ...always({ blockedBy: 0, blocking: 0, totalBlockedBy: 0, totalBlocking: 0 }, "issueDependenciesSummary"),
};

type HeldComment = Held<Comment> & { readonly issue?: Issue };

const issueOf = async ({ repo, row, issue }: HeldComment): Promise<Issue> => issue ?? openIssue(repo, row.number);
const commentUrl = async (one: HeldComment): Promise<string> =>
  `${htmlUrlOf(one.repo, await issueOf(one))}#issuecomment-${one.row.id}`;

const IssueComment: Resolvers<HeldComment> = {
  ...comment,
  ...inRepository,
  id: ({ repo, row }) => nodeId("IssueComment", repo.row.id, row.id),
  url: commentUrl,
  resourcePath: async (one) => (await commentUrl(one)).slice(WEB.length),
  async issue(one) {
    const issue = await issueOf(one);
    return held(
      "Issue",
      one.repo,
      issue.is_pull ? { ...issue, state: issue.state === "open" ? "open" : "closed" } : issue,
    );
  },
  async pullRequest(one) {
    const issue = await issueOf(one);
    return issue.is_pull ? heldIssue(one.repo, issue) : null;
  },
};

const LabelType: Resolvers<Held<Label>> = {
  ...inRepository,
  ...columns<Label>({ name: "name", color: "color", description: "description" }),
  ...located(({ repo, row }) => `${repo.html}/labels/${encodeURIComponent(row.name)}`),
  ...conversationLists(({ repo, row }: Held<Label>) => [[repo], holds("labels", row.name)]),
  id: ({ repo, row }) => nodeId("Label", repo.row.id, row.id),
  isDefault: ({ row }) => isDefaultLabel(row),
  ...always(null, "createdAt", "updatedAt"),
};

const MilestoneType: Resolvers<Held<Milestone>> = {
  ...inRepository,
  ...columns<Milestone>({
    number: "number",
    title: "title",
    description: "description",
    dueOn: "due_on",
    closedAt: "closed_at",
    createdAt: "created_at",
    updatedAt: "updated_at",
    openIssueCount: "open_issues",
    closedIssueCount: "closed_issues",
  }),
  ...located(({ repo, row }) => `${repo.html}/milestone/${row.number}`),
  ...conversationLists(({ repo, row }: Held<Milestone>) => [[repo], sql`i.milestone = ${row.title}`]),
  id: ({ repo, row }) => nodeId("Milestone", repo.row.id, row.number),
  state: ({ row }) => upper(row.state),
  closed: ({ row }) => row.state === "closed",
  creator: ({ row }) => actor(row.creator),
  progressPercentage: ({ row }) => (100 * row.closed_issues) / (row.open_issues + row.closed_issues || 1),
};

export const issueTypes = { Issue: IssueType, IssueComment, Label: LabelType, Milestone: MilestoneType };
