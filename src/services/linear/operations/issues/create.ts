import { invalidArgument, refused } from "../../errors.js";
import type { Args } from "../../model/entity.js";
import { allReferred, referred, valuesOf } from "../../model/inputs.js";
import { after } from "../../model/operation.js";
import type { Values } from "../../model/writer.js";
import { issueLinks, priorityLabel } from "../../rules/naming.js";
import { defaultState, firstOfType, progressTimes, triageTimes } from "../../rules/workflow.js";
import type { Session } from "../../session.js";
import { checkLabels } from "../labels.js";
import { type Applied, applyTemplate } from "../templates.js";
import { delegated, mention, notify, subscribe } from "./activity.js";
import { automaticCycle, checkFit, ISSUE_RULES, onScale, statesOf, type Issue, type State, type Team } from "./fit.js";
import { linkLabels, nextNumber } from "./placement.js";
import { relate } from "./relations.js";
import { slaEffects } from "./sla.js";

export const CREATE_INPUTS = `
  id title description stateId priority estimate dueDate assigneeId delegateId parentId projectId projectMilestoneId cycleId
  labelIds subscriberIds sortOrder preserveSortOrderOnCreate prioritySortOrder subIssueSortOrder createdAt completedAt
  slaBreachesAt slaStartedAt slaType sourceCommentId referenceCommentId useDefaultTemplate templateId
  lastAppliedTemplateId`;

async function firstState(session: Session, team: Team, values: Values<"issues">): Promise<State> {
  if (values.stateId) return session.read.get("workflow_states", values.stateId);
  const states = await statesOf(session, team.id);
  const preferred = values.cycleId
    ? firstOfType(states, "unstarted")
    : team.triageEnabled && firstOfType(states, "triage");
  const state = preferred || defaultState(states, team.defaultIssueStateId);
  if (!state) throw refused("The team has no workflow state for a new issue.");
  return state;
}

/** What a sub-issue takes from its parent. */
async function inherited(
  { read }: Session,
  { parentId, projectId, teamId }: Values<"issues">,
): Promise<Values<"issues">> {
  if (!parentId) return {};
  const parent = await read.get("issues", parentId);
  const project = projectId === undefined && parent.projectId ? await read.load("projects", parent.projectId) : null;
  return {
    subIssueSortOrder: after(await read.where("issues", { parentId }), "subIssueSortOrder"),
    projectId: project?.teamIds.includes(teamId as string) && !project.archivedAt ? project.id : null,
  };
}

function checkCompletion({ completedAt, createdAt }: Values<"issues">, state: State, now: string): void {
  if (completedAt && (state.type !== "completed" || !createdAt || completedAt < createdAt || completedAt > now)) {
    throw invalidArgument("completedAt", "needs a completed state, and must be between createdAt and now");
  }
}

/** A template's sub-issues are Linear's doing, but they are issues like any other, so they count as asked for. */
export async function createIssue(session: Session, given: Args): Promise<Issue> {
  const create = async ({ input, children }: Applied, parentId?: string): Promise<Issue> => {
    const issue = await createOne(session, parentId === undefined ? input : { ...input, parentId });
    for (const child of children) await create(child, issue.id);
    return issue;
  };
  return create(await applyTemplate(session, given));
}

async function createOne(session: Session, input: Args): Promise<Issue> {
  const { now, viewer, read, write } = session;
  const [{ sortOrder, ...given }, labels, subscribers] = await Promise.all([
    valuesOf(session, "issues", input, ISSUE_RULES),
    allReferred(session, "issue_labels", "labelIds", input.labelIds),
    allReferred(session, "users", "subscriberIds", input.subscriberIds),
  ]);
  if (given.title === undefined) throw invalidArgument("title", "should not be empty");
  if (given.subIssueSortOrder != null && !given.parentId)
    throw invalidArgument("subIssueSortOrder", "requires parentId");
  const team = await read.get("teams", given.teamId as string);
  const values = { ...(await inherited(session, given)), ...given, estimate: onScale(given.estimate, team) };
  const state = await firstState(session, team, values);
  await checkFit(session, values, given);
  await checkLabels(session, "issue_labels", labels, [team.id]);
  checkCompletion(values, state, now);

  const cycleId = values.cycleId ?? (await automaticCycle(session, team, state));
  const number = await nextNumber(session, team.id);
  const identifier = `${team.key}-${number}`;
  const times = progressTimes(values, state.type, values.createdAt ?? now);
  const place = number * (team.issueSortOrderDefaultToBottom ? 1000 : -1000);
  const issue = await write.create("issues", {
    prioritySortOrder: place,
    ...values,
    ...times,
    ...slaEffects(times, values, now),
    ...triageTimes(undefined, state.type, now),
    ...issueLinks(viewer.urlKey, identifier, given.title),
    number,
    identifier,
    cycleId,
    stateId: state.id,
    creatorId: viewer.id,
    labelIds: labels.map(({ id }) => id),
    priorityLabel: priorityLabel(values.priority ?? 0),
    sortOrder: (input.preserveSortOrderOnCreate ? sortOrder : undefined) ?? place,
    addedToTeamAt: now,
    addedToProjectAt: values.projectId && now,
    addedToCycleAt: cycleId && now,
  });

  await linkLabels(session, issue.id, [], issue.labelIds, "asked");
  await subscribe(
    session,
    issue.id,
    subscribers.map(({ id }) => id),
    "asked",
  );
  await subscribe(session, issue.id, [viewer.id, issue.assigneeId, issue.delegateId]);
  await notify(session, [issue.assigneeId], { type: "issueAssignedToYou", issueId: issue.id });
  await delegated(session, issue.id, issue.delegateId);
  await mention(session, { issueId: issue.id }, issue.description);
  if (input.referenceCommentId != null) {
    const { issueId } = await referred(session, "comments", "referenceCommentId", input.referenceCommentId as string);
    if (issueId) await relate(session, { issueId: issue.id, relatedIssueId: issueId, type: "related" });
  }
  return issue;
}
