import { SEED_TIME, type SeedContext } from "../../contract.js";
import { groupBy } from "../../kit/lists.js";
import { commentUrl, issueLinks, parseIdentifier, priorityLabel, workspaceUrl } from "../rules/naming.js";
import { defaultState, progressTimes, triageTimes } from "../rules/workflow.js";
import { byId, fill, urlKeyOf, type Seed } from "./support.js";

function numberIssues(seed: Seed, { template }: SeedContext): void {
  const issuesOf = groupBy(seed.issues, (issue) => issue.teamId);
  const former = seed.issues.flatMap((issue) => issue.previousIdentifiers ?? []).map((text) => parseIdentifier(text));
  for (const team of seed.teams) {
    const issues = issuesOf.get(team.id) ?? [];
    for (const issue of issues) fill(issue, { number: parseIdentifier(issue.identifier ?? "")?.number });
    const used = [...issues, ...former.filter((identifier) => identifier?.key === team.key)];
    // A setup's issues go on from the counter and move it, unless they fill a gap below it.
    const grows = template?.has(team) === true && issues.some((issue) => !template.has(issue));
    let last = used.reduce((highest, issue) => Math.max(highest, issue?.number ?? 0), grows ? team.issueCount! : 0);
    for (const issue of issues) {
      issue.number ??= ++last;
      issue.identifier ??= `${team.key}-${issue.number}`;
    }
    if (grows || team.issueCount === undefined) team.issueCount = last;
  }
}

/** A seed may give labels on the issue, in the association table, or both. */
function mirrorLabels(seed: Seed): void {
  const links = groupBy(seed.issue_label_issue_association, (link) => link.issue_id);
  for (const issue of seed.issues) {
    const linked = (links.get(issue.id) ?? []).flatMap((link) => link.issue_label_id ?? []);
    const all = new Set([...(issue.labelIds ?? []), ...linked]);
    for (const labelId of all) {
      if (!linked.includes(labelId))
        seed.issue_label_issue_association.push({ issue_id: issue.id, issue_label_id: labelId });
    }
    issue.labelIds = [...all];
  }
}

export function completeIssues(seed: Seed, context: SeedContext): void {
  numberIssues(seed, context);
  mirrorLabels(seed);
  const statesOf = groupBy(seed.workflow_states, (state) => state.teamId);
  const [teamOf, stateOf, milestoneOf] = [byId(seed.teams), byId(seed.workflow_states), byId(seed.project_milestones)];
  for (const issue of seed.issues) {
    if (stateOf(issue.stateId) === undefined) {
      const states = statesOf.get(issue.teamId) ?? [];
      const state = issue.stateId
        ? states.find(({ name }) => name === issue.stateId)
        : defaultState(states, teamOf(issue.teamId)?.defaultIssueStateId);
      if (state) issue.stateId = state.id;
    }
    const type = stateOf(issue.stateId)?.type ?? "backlog";
    const changedAt = issue.updatedAt ?? SEED_TIME;
    fill(issue, progressTimes({}, type, changedAt));
    fill(issue, triageTimes(undefined, type, changedAt));
    fill(issue, issueLinks(urlKeyOf(seed), issue.identifier ?? "", issue.title ?? ""));
    fill(issue, {
      priorityLabel: priorityLabel(issue.priority ?? 0),
      projectId: milestoneOf(issue.projectMilestoneId)?.projectId,
      archivedAt: issue.trashed ? changedAt : undefined,
    });
  }

  const issueOf = byId(seed.issues);
  for (const relation of seed.issue_relations) {
    relation.issueTitle ??= issueOf(relation.issueId)?.title ?? "";
    relation.relatedIssueTitle ??= issueOf(relation.relatedIssueId)?.title ?? "";
  }
  for (const attachment of seed.attachments) fill(attachment, { title: attachment.url });
  for (const labels of [seed.issue_labels, seed.project_labels]) {
    const groups = new Set(labels.map((label) => label.parentId));
    for (const label of labels) label.isGroup ??= groups.has(label.id);
  }
}

export function completeDiscussion(seed: Seed): void {
  const subjects = [
    ["issueId", byId(seed.issues)],
    ["projectId", byId(seed.projects)],
    ["projectUpdateId", byId(seed.project_updates)],
    ["initiativeId", byId(seed.initiatives)],
    ["initiativeUpdateId", byId(seed.initiative_updates)],
    ["documentId", byId(seed.documents)],
  ] as const;
  const commentOf = byId(seed.comments);
  for (const comment of seed.comments) {
    const parent = commentOf(comment.parentId);
    if (parent) for (const [column] of subjects) fill(comment, { [column]: parent[column] });
    const subject = subjects.map(([column, find]) => find(comment[column])).find(Boolean);
    comment.url ??= commentUrl(subject?.url ?? workspaceUrl(urlKeyOf(seed)), comment.id ?? "");
  }
  for (const notification of seed.notifications) {
    fill(notification, { issueId: commentOf(notification.commentId)?.issueId ?? undefined });
  }
}
