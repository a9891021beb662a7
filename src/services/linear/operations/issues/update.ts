import { invalidArgument, refused } from "../../errors.js";
import type { Args } from "../../model/entity.js";
import { allReferred, referred, valuesOf } from "../../model/inputs.js";
import { changesTo } from "../../model/writer.js";
import { idsOf, missingFrom } from "../../lists.js";
import type { Session } from "../../session.js";
import { checkLabels } from "../labels.js";
import { subscribe, subscribersOf } from "./activity.js";
import { changeIssue } from "./change.js";
import { checkFit, ISSUE_RULES, onScale, type Issue, type Team } from "./fit.js";
import { labelsAfterMove, linkLabels, moveEffects } from "./placement.js";
import { slaEffects } from "./sla.js";

export const UPDATE_INPUTS = `
  title description teamId stateId priority estimate dueDate assigneeId delegateId parentId projectId projectMilestoneId cycleId
  labelIds addedLabelIds removedLabelIds subscriberIds sortOrder prioritySortOrder subIssueSortOrder trashed
  snoozedUntilAt snoozedById slaBreachesAt slaStartedAt slaType lastAppliedTemplateId`;

/** Writes the issue's label links, and returns the ids that it has now. */
async function relabel(
  session: Session,
  issue: Issue,
  team: Team,
  { labelIds, addedLabelIds, removedLabelIds }: Args,
): Promise<string[]> {
  if (labelIds && (addedLabelIds || removedLabelIds)) {
    throw invalidArgument("labelIds", "cannot be combined with addedLabelIds or removedLabelIds");
  }
  const moves = team.id !== issue.teamId;
  const carried = moves && !labelIds ? await labelsAfterMove(session, issue, team) : issue.labelIds;
  await linkLabels(session, issue.id, issue.labelIds, carried, "effect");
  if (!labelIds && !addedLabelIds && !removedLabelIds) return carried;

  const named = (labelIds ?? [...carried, ...((addedLabelIds ?? []) as string[])]) as string[];
  const [removed, added, kept] = await Promise.all([
    allReferred(session, "issue_labels", "removedLabelIds", removedLabelIds),
    allReferred(session, "issue_labels", "labelIds", missingFrom(carried, named)),
    session.read.where("issue_labels", { id: carried.filter((id) => named.includes(id)) }, { archivedToo: true }),
  ]);
  const wanted = [...kept, ...added].filter((label) => !removed.some(({ id }) => id === label.id));
  await checkLabels(session, "issue_labels", wanted, [team.id], moves && labelIds ? [] : carried);
  const ids = idsOf(wanted, carried);
  await linkLabels(session, issue.id, carried, ids, "asked");
  return ids;
}

async function replaceSubscribers(session: Session, issueId: string, input: Args): Promise<void> {
  const wanted = (await allReferred(session, "users", "subscriberIds", input.subscriberIds)).map(({ id }) => id);
  const leaving = missingFrom(wanted, await subscribersOf(session, issueId));
  await session.write.remove("issue_subscriber_user_association", { issue_id: issueId, user_id: leaving }, "asked");
  await subscribe(session, issueId, wanted, "asked");
}

export async function updateIssue(session: Session, issue: Issue, input: Args): Promise<Issue> {
  // Whoever snoozes an issue is recorded as having done so, whatever the input says.
  const { labelIds: _labelIds, snoozedById: _snoozedById, ...columns } = input;
  const given = await valuesOf(session, "issues", columns, ISSUE_RULES, issue);
  if (given.lastAppliedTemplateId)
    await referred(session, "templates", "lastAppliedTemplateId", given.lastAppliedTemplateId);
  // Null leaves a description as it is, and the empty string clears it.
  if (given.description === null) delete given.description;
  if (given.description === "") given.description = null;
  if (given.trashed && !issue.archivedAt)
    throw refused("Only an archived issue can be marked as trashed. Use issueDelete.");
  if (given.trashed !== undefined) given.trashed = given.trashed || (issue.trashed && false);

  const moves = given.teamId !== undefined && given.teamId !== issue.teamId;
  const needsTeam = moves || given.estimate != null || input.labelIds || input.addedLabelIds || input.removedLabelIds;
  const team = needsTeam ? await session.read.get("teams", given.teamId ?? issue.teamId) : undefined;
  if (team && given.estimate != null) given.estimate = onScale(given.estimate, team);
  const effects = {
    ...slaEffects(issue, given, session.now),
    ...(team && moves && (await moveEffects(session, issue, team, given))),
  };

  const next = { ...issue, ...given, ...effects };
  // What stays the same still has to fit a new team or project.
  const { stateId, cycleId, projectId, projectMilestoneId } = given;
  const recheck = {
    ...(moves && { stateId, cycleId, projectId }),
    ...(next.projectId !== issue.projectId && { projectMilestoneId }),
  };
  await checkFit(session, next, { ...changesTo(issue, given), ...recheck });

  if (team) effects.labelIds = await relabel(session, issue, team, input);
  if (input.subscriberIds) await replaceSubscribers(session, issue.id, input);
  return changeIssue(session, issue, given, effects);
}
