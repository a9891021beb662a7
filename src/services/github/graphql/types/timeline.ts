// An issue's timeline. Its events are plain objects, so a field that one lacks is a gap.
import { nodeId } from "../../ids.js";
import { teamsOf } from "../../model/accounts.js";
import { findLabel } from "../../model/labels.js";
import { closedBy, type Located } from "../../model/mentions.js";
import type { Repo } from "../../model/repo.js";
import { type Moment, timelineOf } from "../../render/timeline.js";
import type { Issue, Stored } from "../../tables/index.js";
import { Paged } from "../connections.js";
import { teamNode } from "../nodes.js";
import { actor, type Held, held, heldCommit, heldIssue, upper } from "../resolvers.js";

const pascal = (name: string): string =>
  name.replace(/(?:^|[_-])(\w)/g, (_all, letter: string) => letter.toUpperCase());

export function pullCommit(pull: Held<Issue>, sha: string): object {
  const { repo, row } = pull;
  const path = `/${repo.name}/pull/${row.number}/commits/${sha}`;
  return {
    __typename: "PullRequestCommit",
    id: nodeId("Event", repo.row.id, row.number, sha),
    commit: heldCommit(repo, sha),
    pullRequest: pull,
    resourcePath: path,
    url: `${repo.html}/pull/${row.number}/commits/${sha}`,
  };
}

async function eventNode(
  repo: Repo,
  issue: Issue,
  event: Stored<"issue_events">,
  source?: Located,
): Promise<object | undefined> {
  const { label, assignee, milestone, from, to, reviewer, team, commit, state_reason, lock_reason, message } =
    event.details;
  const self = heldIssue(repo, issue);
  const known = label ? await findLabel(repo, label) : undefined;
  // As on GitHub, the events of a label go when it does.
  if (label && !known) return undefined;
  return {
    __typename: event.event === "renamed" ? "RenamedTitleEvent" : `${pascal(event.event)}Event`,
    id: nodeId("Event", repo.row.id, event.id),
    actor: actor(event.actor),
    createdAt: event.created_at,
    ...Object.fromEntries(
      ["labelable", "assignable", "closable", "lockable", "subject", "target", "pullRequest"].map((name) => [
        name,
        self,
      ]),
    ),
    ...(known && { label: held("Label", repo, known) }),
    assignee: actor(assignee),
    milestoneTitle: milestone,
    previousTitle: from,
    currentTitle: to,
    stateReason: upper(state_reason),
    lockReason: upper(lock_reason),
    dismissalMessage: message,
    ...Object.fromEntries(["commit", "closer", "afterCommit"].map((name) => [name, heldCommit(repo, commit)])),
    ...(issue.is_pull && { mergeRefName: issue.base, headRefName: issue.head }),
    requestedReviewer: async () =>
      actor(reviewer) ?? (await teamsOf(repo.session, repo.owner)).map(teamNode).find(({ slug }) => slug === team),
    ...(source && {
      source: heldIssue(source.repo, source.issue),
      referencedAt: event.created_at,
      isCrossRepository: source.repo.name !== repo.name,
      willCloseTarget: async () =>
        source.issue.is_pull &&
        (await closedBy(source.repo, source.issue.body)).some((one) => one.issue.id === issue.id),
    }),
  };
}

async function itemOf(self: Held<Issue>, moment: Moment): Promise<object | undefined> {
  const { repo, row } = self;
  if ("commit" in moment) return pullCommit(self, moment.commit.sha);
  if ("review" in moment) return held("PullRequestReview", repo, moment.review);
  if ("comment" in moment) return held("IssueComment", repo, moment.comment);
  return eventNode(repo, row, moment.event, moment.source);
}

export async function timelineItems(
  self: Held<Issue>,
  args: { itemTypes?: string[]; since?: string; skip?: number },
): Promise<unknown> {
  const { itemTypes, since = "", skip = 0 } = args;
  const moments = (await timelineOf(self.repo, self.row)).filter(({ time }) => time >= since);
  const wanted = itemTypes?.map((type) => pascal(type.toLowerCase()));
  const items = (
    (await Promise.all(moments.map((moment) => itemOf(self, moment)))) as ({ __typename: string } | undefined)[]
  )
    .filter((item) => item !== undefined)
    .filter((item) => wanted?.includes(item.__typename) ?? true);
  const fields = { filteredCount: items.length, totalCount: items.length, updatedAt: self.row.updated_at };
  return new Paged(items.slice(Math.max(0, skip)), (item) => item, { fields });
}
