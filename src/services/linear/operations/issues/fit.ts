// The rules that an issue's fields must meet, on creation and on every change.
import { invalidArgument, refused } from "../../errors.js";
import { between, filled, markdown, priority, type Rules } from "../../model/inputs.js";
import { subtree } from "../../model/statement.js";
import type { Values } from "../../model/writer.js";
import type { Session } from "../../session.js";
import type { Stored } from "../../tables/index.js";

export type Issue = Stored<"issues">;
export type Team = Stored<"teams">;
export type State = Stored<"workflow_states">;

export const ISSUE_RULES: Rules = { title: filled(512), description: markdown, priority, estimate: between(0, 64) };

/** Each scale's five values, then the two that extending it adds. */
const FIBONACCI = [1, 2, 3, 5, 8, 13, 21];
const SCALES = new Map([
  ["exponential", [1, 2, 4, 8, 16, 32, 64]],
  ["linear", [1, 2, 3, 4, 5, 6, 7]],
  ["fibonacci", FIBONACCI],
  ["tShirt", FIBONACCI],
]);

/** The value on the team's scale that is nearest to `estimate`. */
export function onScale<Given extends number | null | undefined>(estimate: Given, team: Team): Given | number {
  const scale = SCALES.get(team.issueEstimationType)?.slice(0, team.issueEstimationExtended ? 7 : 5);
  if (!scale || estimate == null) return estimate;
  if (estimate === 0 && !team.issueEstimationAllowZero) throw invalidArgument("estimate", "must not be 0 in this team");
  return estimate === 0
    ? 0
    : scale.reduce((best, value) => (Math.abs(value - estimate) <= Math.abs(best - estimate) ? value : best));
}

export const statesOf = ({ read }: Session, teamId: string): Promise<State[]> =>
  read.list<State>("teams", teamId, "states");

/** The cycle that an issue with none joins on entering `state`, if the team has that set. */
export async function automaticCycle({ read }: Session, team: Team, state: State): Promise<string | undefined> {
  const wanted =
    state.type === "started"
      ? team.cycleIssueAutoAssignStarted
      : state.type === "completed" && team.cycleIssueAutoAssignCompleted;
  return wanted && team.cyclesEnabled
    ? (await read.list<{ id: string }>("teams", team.id, "activeCycle"))[0]?.id
    : undefined;
}

async function checkState({ read }: Session, issue: Values<"issues">, stateId: string): Promise<void> {
  const state = await read.get("workflow_states", stateId);
  if (state.teamId !== issue.teamId)
    throw refused("Discrepancy between issue team and state: the state belongs to another team.");
  if (state.type !== "duplicate") return;
  if (!issue.id || !(await read.exists("issue_relations", { issueId: issue.id, type: "duplicate" }))) {
    throw refused("An issue needs a duplicate relation to be in the duplicate state. Use issueRelationCreate.");
  }
}

async function checkParent({ read }: Session, id: string, parentId: string): Promise<void> {
  const below = await read.where(
    "issues",
    (row, statement) =>
      `${row}.id = ${statement.value(parentId)} AND ${row}.id IN ${subtree("issues", statement.value(id))}`,
    { archivedToo: true },
  );
  if (below.length > 0) throw refused("An issue cannot be its own ancestor.");
}

/** Checks the references that were `given` against the `issue` as it will be. */
export async function checkFit(session: Session, issue: Values<"issues">, given: Values<"issues">): Promise<void> {
  const { read } = session;
  if (given.stateId) await checkState(session, issue, given.stateId);
  if (given.parentId && issue.id) await checkParent(session, issue.id, given.parentId);
  if (given.cycleId && (await read.get("cycles", given.cycleId)).teamId !== issue.teamId) {
    throw refused("Discrepancy between issue team and cycle: the cycle belongs to another team.");
  }
  if (given.projectId && !(await read.get("projects", given.projectId)).teamIds.includes(issue.teamId as string)) {
    throw refused("Discrepancy between issue team and project: the project does not include the issue's team.");
  }
  if (
    given.projectMilestoneId &&
    (await read.get("project_milestones", given.projectMilestoneId)).projectId !== issue.projectId
  ) {
    throw refused("The milestone does not belong to the issue's project.");
  }
  if (given.assigneeId) {
    const { active, isAssignable } = await read.get("users", given.assigneeId);
    if (!active || !isAssignable) throw refused("The user is suspended or cannot be assigned issues.");
  }
  if (given.delegateId && !(await read.get("users", given.delegateId)).app)
    throw refused("Only an agent user can be a delegate.");
}
