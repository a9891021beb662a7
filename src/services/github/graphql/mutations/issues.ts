// Issues, and what can be done to pull requests as to issues: comments, labels, assignees, locks and reactions.
import { notImplemented } from "../../../kit/errors.js";
import { forbidden, notFound, unprocessable } from "../../errors.js";
import { sameName } from "../../ids.js";
import {
  addComment,
  addReaction,
  deleteComment,
  editComment,
  reactionsTo,
  removeReaction,
  type Subject,
} from "../../model/comments.js";
import { findIssue, record } from "../../model/conversations.js";
import { transferIssue } from "../../model/copies.js";
import {
  addSubIssue,
  createIssue,
  deleteIssue,
  editWords,
  placeSubIssue,
  removeSubIssue,
  setLock,
  setPinned,
  triage,
  type Triage,
  type Words,
} from "../../model/issues.js";
import { addLabel, deleteLabel, type LabelInput, updateLabel } from "../../model/labels.js";
import { changeState } from "../../model/pulls.js";
import { updateRef } from "../../model/ref-updates.js";
import { HEADS, tipOf } from "../../model/refs.js";
import { findRepo, type Repo } from "../../model/repo.js";
import type { Session } from "../../session.js";
import type { Issue, PlainIssue } from "../../tables/index.js";
import { openNode, openNodes } from "../nodes.js";
import { actor, type Held, held, heldIssue, heldRepo, type Mutations } from "../resolvers.js";
import { linkedBranches } from "../types/issues.js";
import { REACTION_NAMES, reactionGroups, reactionNode, SUBJECTS } from "../types/remarks.js";

export interface TriageIds {
  readonly labelIds?: string[];
  readonly assigneeIds?: string[];
  readonly milestoneId?: string | null;
  readonly issueTypeId?: string | null;
}

const LOCK_REASONS: Readonly<Record<string, string>> = {
  OFF_TOPIC: "off-topic",
  TOO_HEATED: "too heated",
  RESOLVED: "resolved",
  SPAM: "spam",
};

const openConversation = (session: Session, id: string): Promise<Held<Issue>> =>
  openNode(session, id, "Issue", "PullRequest");
const loginsOf = async (session: Session, ids: readonly string[]): Promise<string[]> =>
  (await openNodes(session, ids, "User", "Bot")).map(({ login }) => login);

function within<Row>(repo: Repo, node: Held<Row>): Row {
  if (node.repo.name !== repo.name)
    throw unprocessable(`The ${node.__typename.toLowerCase()} must belong to the repository ${repo.name}`);
  return node.row;
}

const labelsOf = async (repo: Repo, ids: readonly string[]): Promise<string[]> =>
  (await openNodes(repo.session, ids, "Label")).map((label) => within(repo, label).name);

export async function triageOf(
  repo: Repo,
  { labelIds, assigneeIds, milestoneId, issueTypeId }: TriageIds,
): Promise<Triage> {
  const { session } = repo;
  return {
    labels: labelIds && (await labelsOf(repo, labelIds)),
    assignees: assigneeIds && (await loginsOf(session, assigneeIds)),
    milestone: milestoneId
      ? within(repo, await openNode(session, milestoneId, "Milestone")).number
      : milestoneId === undefined
        ? undefined
        : null,
    type: issueTypeId
      ? (await openNode(session, issueTypeId, "IssueType")).name
      : issueTypeId === undefined
        ? undefined
        : null,
  };
}

/** A mutation of one issue, whose payload is that issue. */
function onIssue<Input extends { issueId: string }>(
  change: (repo: Repo, issue: PlainIssue, input: Input) => Promise<unknown>,
) {
  return async (input: Input, session: Session): Promise<object> => {
    const issue = await openNode(session, input.issueId, "Issue");
    await change(issue.repo, issue.row, input);
    return { issue };
  };
}

function labelling(next: (held: readonly string[], named: readonly string[]) => string[]) {
  return async (
    { labelableId, labelIds = [] }: { labelableId: string; labelIds?: string[] },
    session: Session,
  ): Promise<object> => {
    const labelable = await openConversation(session, labelableId);
    const { repo, row } = labelable;
    await triage(repo, row, { labels: next(row.labels, await labelsOf(repo, labelIds)) });
    return { labelable };
  };
}

function assigning(next: (held: readonly string[], named: readonly string[]) => string[]) {
  return async (
    input: { assignableId: string } & Record<"assigneeIds" | "actorIds" | "actorLogins", string[] | undefined>,
    session: Session,
  ): Promise<object> => {
    const assignable = await openConversation(session, input.assignableId);
    const named = [
      ...(await loginsOf(session, input.assigneeIds ?? input.actorIds ?? [])),
      ...(input.actorLogins ?? []),
    ];
    await triage(assignable.repo, assignable.row, { assignees: next(assignable.row.assignees, named) });
    return { assignable };
  };
}

const adding = (had: readonly string[], named: readonly string[]): string[] => [...had, ...named];
const removing = (had: readonly string[], named: readonly string[]): string[] =>
  had.filter((name) => !named.includes(name));

async function reactableAt(session: Session, id: string): Promise<[Held<{ id: number }>, Subject]> {
  const node = await openNode(
    session,
    id,
    "Issue",
    "PullRequest",
    "IssueComment",
    "PullRequestReviewComment",
    "Release",
    "PullRequestReview",
  );
  const subject = SUBJECTS[node.__typename];
  if (!subject) throw notImplemented("reactions to a review");
  return [node, { subject, id: node.row.id, ...("number" in node.row && { number: node.row.number }) }];
}

async function subIssueAt(
  session: Session,
  { subIssueId, subIssueUrl = "" }: { subIssueId?: string; subIssueUrl?: string },
): Promise<Held<Issue>> {
  if (subIssueId) return openNode(session, subIssueId, "Issue");
  const [, name = "", number = ""] = /^https:\/\/github\.com\/([^/]+\/[^/]+)\/issues\/(\d+)$/.exec(subIssueUrl) ?? [];
  const repo = await findRepo(session, name);
  const issue = repo && (await findIssue(repo, number));
  if (!issue) throw notFound("Could not resolve to an Issue from subIssueId or subIssueUrl.");
  return heldIssue(repo, issue);
}

export const issueMutations: Mutations = {
  async "createIssue(body assigneeIds labelIds milestoneId issueTypeId parentIssueId issueTemplate)"(
    input: Words & TriageIds & { repositoryId: string; title: string; parentIssueId?: string },
    session,
  ) {
    const { repo } = await openNode(session, input.repositoryId, "Repository");
    const issue = await createIssue(repo, { title: input.title, body: input.body, ...(await triageOf(repo, input)) });
    if (input.parentIssueId) {
      const parent = await openNode(session, input.parentIssueId, "Issue");
      await addSubIssue(parent.repo, parent.row, issue);
    }
    return { issue: heldIssue(repo, issue) };
  },
  async "updateIssue(title body assigneeIds labelIds milestoneId issueTypeId state)"(
    input: Words & TriageIds & { id: string; state?: string },
    session,
  ) {
    const issue = await openNode(session, input.id, "Issue");
    const { repo, row } = issue;
    await editWords(repo, row, input);
    await triage(repo, row, await triageOf(repo, input));
    if (input.state) await changeState(repo, row, input.state === "OPEN" ? "open" : "closed");
    return { issue, actor: actor(session.login) };
  },
  "closeIssue(stateReason duplicateIssueId)": onIssue(
    async (repo, issue, input: { issueId: string; stateReason?: string; duplicateIssueId?: string }) => {
      const original = input.duplicateIssueId && (await openConversation(repo.session, input.duplicateIssueId));
      if (original && original.row.id === issue.id) throw unprocessable("An issue cannot be a duplicate of itself");
      await changeState(repo, issue, "closed", original ? "duplicate" : input.stateReason?.toLowerCase());
      if (original)
        await record(repo.session, issue, [
          ["marked_as_duplicate", { canonical: `${original.repo.name}#${original.row.number}` }],
        ]);
    },
  ),
  reopenIssue: onIssue((repo, issue) => changeState(repo, issue, "open")),
  pinIssue: onIssue((repo, issue) => setPinned(repo, issue, true)),
  unpinIssue: onIssue((repo, issue) => setPinned(repo, issue, false)),
  "updateIssueIssueType(issueTypeId)": onIssue(
    async (repo, issue, { issueTypeId = null }: TriageIds & { issueId: string }) =>
      triage(repo, issue, await triageOf(repo, { issueTypeId })),
  ),
  async deleteIssue({ issueId }: { issueId: string }, session) {
    const { repo, row } = await openNode(session, issueId, "Issue");
    await deleteIssue(repo, row);
    return { repository: heldRepo(repo) };
  },
  async "transferIssue(createLabelsIfMissing)"(
    input: { issueId: string; repositoryId: string; createLabelsIfMissing?: boolean },
    session,
  ) {
    const [{ repo, row }, home] = [
      await openNode(session, input.issueId, "Issue"),
      await openNode(session, input.repositoryId, "Repository"),
    ];
    return {
      issue: heldIssue(home.repo, await transferIssue(repo, row, home.repo, input.createLabelsIfMissing ?? false)),
    };
  },
  async "createLinkedBranch(name repositoryId)"(
    input: { issueId: string; oid: string; name?: string; repositoryId?: string },
    session,
  ) {
    const issue = await openNode(session, input.issueId, "Issue");
    const { repo, row } = issue;
    if (input.repositoryId && (await openNode(session, input.repositoryId, "Repository")).repo.name !== repo.name)
      throw notImplemented("a linked branch in another repository");
    repo.require("write");
    const words = row.title.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
    const branch = input.name || [row.number, ...words].join("-").slice(0, 200);
    if (await tipOf(repo, branch)) throw unprocessable(`A branch named ${branch} already exists`);
    if (!(await repo.git.graph()).has(input.oid))
      throw notFound(`Could not resolve to a commit with the oid '${input.oid}'.`);
    await updateRef(repo, { ref: HEADS + branch, to: input.oid });
    await record(session, row, [["connected", { branch }]]);
    return { issue, linkedBranch: async () => (await linkedBranches(issue)).at(-1) };
  },

  async "addSubIssue(subIssueId subIssueUrl replaceParent)"(
    input: { issueId: string; subIssueId?: string; replaceParent?: boolean },
    session,
  ) {
    const [issue, subIssue] = [await openNode(session, input.issueId, "Issue"), await subIssueAt(session, input)];
    await addSubIssue(issue.repo, issue.row, subIssue.row, input.replaceParent);
    return { issue, subIssue };
  },
  async removeSubIssue(input: { issueId: string; subIssueId: string }, session) {
    const [issue, subIssue] = [await openNode(session, input.issueId, "Issue"), await subIssueAt(session, input)];
    await removeSubIssue(issue.repo, issue.row, subIssue.row);
    return { issue, subIssue };
  },
  "reprioritizeSubIssue(afterId beforeId)": onIssue(
    async (repo, issue, input: { issueId: string; subIssueId: string; afterId?: string; beforeId?: string }) => {
      repo.require("triage");
      const idOf = async (id: string | undefined): Promise<number | undefined> =>
        id ? (await openNode(repo.session, id, "Issue")).row.id : undefined;
      const child = within(repo, await openNode(repo.session, input.subIssueId, "Issue"));
      if (child.parent !== issue.number) throw unprocessable("Issue is not a sub-issue of this issue");
      if (!input.afterId === !input.beforeId) throw unprocessable("Give either afterId or beforeId");
      await placeSubIssue(repo, issue, child, { after: await idOf(input.afterId), before: await idOf(input.beforeId) });
    },
  ),

  async addComment({ subjectId, body }: { subjectId: string; body: string }, session) {
    const subject = await openConversation(session, subjectId);
    const edge = { node: held("IssueComment", subject.repo, await addComment(subject.repo, subject.row, body)) };
    return { subject, commentEdge: edge, timelineEdge: edge };
  },
  async updateIssueComment({ id, body }: { id: string; body: string }, session) {
    const { repo, row } = await openNode(session, id, "IssueComment");
    return { issueComment: held("IssueComment", repo, await editComment(repo, "comments", row, body)) };
  },
  async deleteIssueComment({ id }: { id: string }, session) {
    const { repo, row } = await openNode(session, id, "IssueComment");
    await deleteComment(repo, "comments", row);
    return {};
  },

  "addLabelsToLabelable(labelIds)": labelling(adding),
  removeLabelsFromLabelable: labelling(removing),
  clearLabelsFromLabelable: labelling(() => []),
  "addAssigneesToAssignable(assigneeIds)": assigning(adding),
  removeAssigneesFromAssignable: assigning(removing),
  "replaceActorsForAssignable(actorIds actorLogins)": assigning((had, named) =>
    named.map((login) => had.find((one) => sameName(one, login)) ?? login),
  ),

  async "lockLockable(lockReason)"(
    { lockableId, lockReason = "" }: { lockableId: string; lockReason?: string },
    session,
  ) {
    const lockedRecord = await openConversation(session, lockableId);
    await setLock(lockedRecord.repo, lockedRecord.row, { reason: LOCK_REASONS[lockReason] });
    return { lockedRecord, actor: actor(session.login) };
  },
  async unlockLockable({ lockableId }: { lockableId: string }, session) {
    const unlockedRecord = await openConversation(session, lockableId);
    await setLock(unlockedRecord.repo, unlockedRecord.row, null);
    return { unlockedRecord, actor: actor(session.login) };
  },

  async addReaction({ subjectId, content }: { subjectId: string; content: string }, session) {
    const [subject, to] = await reactableAt(session, subjectId);
    const { reaction } = await addReaction(subject.repo, to, REACTION_NAMES[content]!);
    return { subject, reaction: reactionNode(subject, reaction), reactionGroups: () => reactionGroups(subject) };
  },
  async removeReaction({ subjectId, content }: { subjectId: string; content: string }, session) {
    const [subject, to] = await reactableAt(session, subjectId);
    const reaction = (await reactionsTo(subject.repo, to)).find(
      (one) => one.user === session.login && one.content === REACTION_NAMES[content],
    );
    if (!reaction)
      throw forbidden(`${session.login} does not have the correct permissions to execute \`RemoveReaction\``);
    await removeReaction(subject.repo, reaction);
    return { subject, reaction: reactionNode(subject, reaction), reactionGroups: () => reactionGroups(subject) };
  },

  async "createLabel(description)"(input: LabelInput & { repositoryId: string; name: string }, session) {
    const { repo } = await openNode(session, input.repositoryId, "Repository");
    repo.require("write");
    return { label: held("Label", repo, await addLabel(repo, input)) };
  },
  async "updateLabel(name color description)"(input: LabelInput & { id: string }, session) {
    const { repo, row } = await openNode(session, input.id, "Label");
    return { label: held("Label", repo, await updateLabel(repo, row, input)) };
  },
  async deleteLabel({ id }: { id: string }, session) {
    const { repo, row } = await openNode(session, id, "Label");
    await deleteLabel(repo, row);
    return {};
  },
};
