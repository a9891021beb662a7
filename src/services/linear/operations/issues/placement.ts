// An issue's place in a team: its number, its labels, and what moving to another team does to them.
import type { Cause, Values } from "../../model/writer.js";
import { refused } from "../../errors.js";
import { missingFrom } from "../../lists.js";
import { defaultState, firstOfType } from "../../rules/workflow.js";
import type { Session } from "../../session.js";
import { labelScopes } from "../labels.js";
import { statesOf, type Issue, type Team } from "./fit.js";

/** Passes over numbers that a seed has used beyond its team's counter. */
export async function nextNumber({ read, write }: Session, teamId: string): Promise<number> {
  const statement = read.statement();
  const sql = `UPDATE teams t SET "issueCount" = (
      WITH RECURSIVE tried(n) AS (
        SELECT t."issueCount" + 1
        UNION ALL SELECT n + 1 FROM tried WHERE (SELECT TRUE FROM issues WHERE identifier = t.key || '-' || n)
      ) SELECT max(n) FROM tried
    ) WHERE t.id = ${statement.value(teamId)} RETURNING *`;
  const team = (await write.execute<Team>("teams", "effect", statement, sql))[0] as Team;
  read.remember("teams", team);
  return team.issueCount;
}

export async function linkLabels(
  { write }: Session,
  issueId: string,
  before: readonly string[],
  after: readonly string[],
  cause: Cause,
): Promise<void> {
  const [added, removed] = [missingFrom(before, after), missingFrom(after, before)];
  if (removed.length > 0)
    await write.remove("issue_label_issue_association", { issue_id: issueId, issue_label_id: removed }, cause);
  await write.link(
    "issue_label_issue_association",
    added.map((id) => ({ issue_id: issueId, issue_label_id: id })),
    cause,
  );
}

/** The issue's labels that `team` can use, with the team's own in place of others of the same name. */
export async function labelsAfterMove(session: Session, issue: Issue, team: Team): Promise<string[]> {
  const scopes = await labelScopes(session, [team.id]);
  const labels = await session.read.where("issue_labels", { id: issue.labelIds });
  const theirs = await session.read.where("issue_labels", { teamId: team.id, isGroup: false, retiredAt: null });
  const kept = issue.labelIds.flatMap((id) => {
    const label = labels.find((candidate) => candidate.id === id);
    if (!label || scopes.has(label.teamId)) return id;
    return theirs.find(({ name }) => name.toLowerCase() === label.name.toLowerCase())?.id ?? [];
  });
  return [...new Set(kept)];
}

async function stateAfterMove(session: Session, issue: Issue, team: Team): Promise<string> {
  const { name, type } = await session.read.get("workflow_states", issue.stateId);
  const states = await statesOf(session, team.id);
  const state =
    states.find((candidate) => candidate.name === name && candidate.type === type) ??
    firstOfType(states, type, ...(type === "duplicate" ? ["canceled"] : [])) ??
    defaultState(states, team.defaultIssueStateId);
  if (!state) throw refused("The team has no workflow state for the issue.");
  return state.id;
}

/** What moving to `team` changes, beside the `given` values. */
export async function moveEffects(
  session: Session,
  issue: Issue,
  team: Team,
  given: Values<"issues">,
): Promise<Values<"issues">> {
  const number = await nextNumber(session, team.id);
  const effects: Values<"issues"> = {
    number,
    identifier: `${team.key}-${number}`,
    previousIdentifiers: [...issue.previousIdentifiers, issue.identifier],
    addedToTeamAt: session.now,
  };
  if (given.stateId === undefined) effects.stateId = await stateAfterMove(session, issue, team);
  if (given.cycleId === undefined) effects.cycleId = null;
  if (given.projectId === undefined && issue.projectId) {
    const [project] = await session.read.where("projects", { id: issue.projectId }, { archivedToo: true });
    if (!project?.teamIds.includes(team.id)) effects.projectId = null;
  }
  return effects;
}
