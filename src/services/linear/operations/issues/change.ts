// The one way that an existing issue's row changes, with all that follows from it.
import { refused } from "../../errors.js";
import { after as positionAfter } from "../../model/operation.js";
import type { Values } from "../../model/writer.js";
import { historyBetween } from "../../rules/history.js";
import { issueLinks, priorityLabel } from "../../rules/naming.js";
import { isClosed, progressTimes, triageTimes } from "../../rules/workflow.js";
import type { Session } from "../../session.js";
import { delegated, mention, notify, recordHistory, subscribe, subscribersOf } from "./activity.js";
import { automaticCycle, type Issue } from "./fit.js";

type Changes = Values<"issues">;

async function stateEffects(session: Session, before: Issue, next: Issue, asked: Changes): Promise<Changes> {
  const { read, now } = session;
  const [from, to, team] = await Promise.all([
    read.get("workflow_states", before.stateId),
    read.get("workflow_states", next.stateId),
    read.get("teams", next.teamId),
  ]);
  if (
    from.type === "triage" &&
    to.type !== "triage" &&
    !isClosed(to.type) &&
    team.requirePriorityToLeaveTriage &&
    next.priority === 0
  ) {
    throw refused("The team requires a priority before an issue leaves triage.");
  }
  const cycleId = next.cycleId || asked.cycleId === null ? undefined : await automaticCycle(session, team, to);
  return {
    ...progressTimes(before, to.type, now),
    ...triageTimes(from.type, to.type, now),
    ...(cycleId && { cycleId }),
  };
}

async function furtherEffects(session: Session, before: Issue, next: Issue, asked: Changes): Promise<Changes> {
  const { now, viewer } = session;
  const changed = (column: keyof Issue): boolean => next[column] !== before[column];
  const effects: Changes = changed("stateId") ? await stateEffects(session, before, next, asked) : {};
  if (changed("title") || changed("identifier"))
    Object.assign(effects, issueLinks(viewer.urlKey, next.identifier, next.title));
  if (changed("priority")) effects.priorityLabel = priorityLabel(next.priority);
  if (changed("projectId")) effects.addedToProjectAt = next.projectId && now;
  if (changed("projectId") && asked.projectMilestoneId === undefined) effects.projectMilestoneId = null;
  if (changed("cycleId") || effects.cycleId) effects.addedToCycleAt = (effects.cycleId ?? next.cycleId) && now;
  if (!next.parentId && (changed("parentId") || changed("subIssueSortOrder"))) effects.subIssueSortOrder = null;
  else if (changed("parentId") && asked.subIssueSortOrder == null) {
    effects.subIssueSortOrder = positionAfter(
      await session.read.where("issues", { parentId: next.parentId }),
      "subIssueSortOrder",
    );
  }
  if (changed("snoozedUntilAt")) effects.snoozedById = next.snoozedUntilAt && viewer.id;
  return effects;
}

async function announce(session: Session, before: Issue, after: Issue): Promise<void> {
  const issueId = after.id;
  await recordHistory(session, issueId, historyBetween(before, after));
  if (after.title !== before.title) {
    await session.write.updateAll("issue_relations", { issueId }, { issueTitle: after.title });
    await session.write.updateAll("issue_relations", { relatedIssueId: issueId }, { relatedIssueTitle: after.title });
  }
  if (after.assigneeId !== before.assigneeId) {
    await subscribe(session, issueId, [after.assigneeId]);
    await notify(session, [after.assigneeId], { type: "issueAssignedToYou", issueId });
    await notify(session, [before.assigneeId], { type: "issueUnassignedFromYou", issueId });
  }
  if (after.delegateId !== before.delegateId) {
    await subscribe(session, issueId, [after.delegateId]);
    await delegated(session, issueId, after.delegateId);
  }
  if (after.description !== before.description)
    await mention(session, { issueId }, after.description, before.description);
  if (after.stateId !== before.stateId && (after.completedAt ?? after.canceledAt)) {
    await notify(session, await subscribersOf(session, issueId), { type: "issueStatusChanged", issueId });
  }
}

/** `asked` and `effects` must have been checked. */
export async function changeIssue(
  session: Session,
  before: Issue,
  asked: Changes,
  effects: Changes = {},
): Promise<Issue> {
  const further = await furtherEffects(session, before, { ...before, ...asked, ...effects }, asked);
  const after = await session.write.update("issues", before, asked, { ...effects, ...further });
  await announce(session, before, after);
  return after;
}
