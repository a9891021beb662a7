import { z } from "zod";
import { refused } from "../../errors.js";
import type { Args } from "../../model/entity.js";
import { between, filled, hexColor, oneOf, referred, timeZone, upTo } from "../../model/inputs.js";
import {
  archive,
  creates,
  forAdmins,
  list,
  one,
  onRow,
  unarchive,
  updates,
  type Operations,
} from "../../model/operation.js";
import { subtree } from "../../model/statement.js";
import type { Values } from "../../model/writer.js";
import { teamKey } from "../../rules/naming.js";
import { resolveTime } from "../../rules/time.js";
import { DEFAULT_STATES, TRIAGE_STATE } from "../../rules/workflow.js";
import type { Session } from "../../session.js";
import type { Stored } from "../../tables/index.js";
import { endCycles, scheduleCycles } from "../planning/cycle-schedule.js";

type Team = Stored<"teams">;

const INPUTS = `
  name key description icon color private parentId timezone triageEnabled requirePriorityToLeaveTriage
  cyclesEnabled cycleDuration cycleCooldownTime cycleStartDay upcomingCycleCount cycleLockToActive
  cycleIssueAutoAssignStarted cycleIssueAutoAssignCompleted
  issueEstimationType issueEstimationAllowZero issueEstimationExtended defaultIssueEstimate inheritIssueEstimation
  autoArchivePeriod autoClosePeriod autoCloseStateId groupIssueHistory setIssueSortOrderOnStateChange`;

const UPDATE_INPUTS = `${INPUTS} defaultIssueStateId cycleEnabledStartDate aiThreadSummariesEnabled joinByDefault
  autoCloseChildIssues autoCloseParentIssues slackIssueComments slackIssueStatuses slackNewIssue
  defaultTemplateForMembersId defaultTemplateForNonMembersId`;

const RULES = {
  name: filled(80),
  key: z.string().regex(/^[a-z0-9]{1,7}$/i, "must be from 1 to 7 letters and digits"),
  description: upTo(255),
  color: hexColor,
  timezone: timeZone,
  cycleDuration: between(1, 8),
  defaultIssueEstimate: oneOf(0, 1),
  cycleCooldownTime: between(0, 3),
  cycleStartDay: oneOf(0, 1, 2, 3, 4, 5, 6),
  upcomingCycleCount: oneOf(1, 2, 3, 4, 6, 8, 10, 12, 15),
  issueEstimationType: oneOf("notUsed", "exponential", "fibonacci", "linear", "tShirt"),
};

/** A deleted team keeps its key, since its issues keep their identifiers. */
async function freeKey({ read }: Session, wanted: string | undefined, name: string): Promise<string> {
  const taken = (await read.where("teams", {}, { archivedToo: true })).map(({ key }) => key);
  const key = wanted?.toUpperCase() ?? teamKey(name, taken);
  if (taken.includes(key)) throw refused(`Duplicate team key: another team has the key ${key}.`);
  return key;
}

async function checkStates({ read }: Session, teamId: string | undefined, values: Values<"teams">): Promise<void> {
  for (const id of [values.defaultIssueStateId, values.autoCloseStateId]) {
    if (id && (await read.get("workflow_states", id)).teamId !== teamId)
      throw refused("The state belongs to another team.");
  }
}

/** Gives a team the state that triage needs. */
async function triageEffects({ read, write }: Session, teamId: string): Promise<Values<"teams">> {
  const [existing] = await read.where("workflow_states", { teamId, type: "triage" });
  return {
    triageIssueStateId: (existing ?? (await write.create("workflow_states", { ...TRIAGE_STATE, teamId }, "effect"))).id,
  };
}

async function createTeam(values: Values<"teams">, session: Session): Promise<Team> {
  const { write, viewer, context } = session;
  await checkStates(session, undefined, values);
  const key = await freeKey(session, values.key, values.name as string);
  const teamId = values.id ?? context.ids.uuid();
  const [backlog] = await write.createAll(
    "workflow_states",
    DEFAULT_STATES.map((state) => ({ ...state, teamId })),
    "effect",
  );
  const team = await write.create("teams", {
    ...values,
    ...(values.triageEnabled && (await triageEffects(session, teamId))),
    id: teamId,
    key,
    displayName: values.name,
    organizationId: viewer.organizationId,
    defaultIssueStateId: backlog?.id,
  });
  await write.create("team_memberships", { teamId, userId: viewer.id, owner: true }, "effect");
  if (team.cyclesEnabled) await scheduleCycles(session, team);
  return team;
}

async function renumberIssues({ write }: Session, { id: teamId, key: old }: Team, key: string): Promise<void> {
  await write.updateAll(
    "issues",
    { teamId },
    {
      identifier: (row, statement) => `${statement.value(key)} || '-' || ${row}.number`,
      previousIdentifiers: (row) => `${row}."previousIdentifiers" || to_jsonb(${row}.identifier)`,
      url: (row, statement) =>
        `replace(${row}.url, ${statement.value(`/issue/${old}-`)}, ${statement.value(`/issue/${key}-`)})`,
      branchName: (row, statement) =>
        `regexp_replace(${row}."branchName", ${statement.value(`\\m${old.toLowerCase()}-`)}, ${statement.value(`${key.toLowerCase()}-`)})`,
    },
  );
}

async function updateTeam(team: Team, values: Values<"teams">, session: Session, input: Args): Promise<Team> {
  const { read, write, now } = session;
  await session.requireTeamOwner(team.id);
  for (const column of ["defaultTemplateForMembersId", "defaultTemplateForNonMembersId"] as const) {
    if (values[column]) await referred(session, "templates", column, values[column]);
  }
  await checkStates(session, team.id, values);
  const { parentId } = values;
  if (
    parentId &&
    (await read.exists(
      "teams",
      (row, statement) =>
        `${row}.id = ${statement.value(parentId)} AND ${row}.id IN ${subtree("teams", statement.value(team.id))}`,
    ))
  ) {
    throw refused("A team cannot be its own ancestor.");
  }
  const key = values.key?.toUpperCase() ?? team.key;
  if (key !== team.key) await renumberIssues(session, team, await freeKey(session, key, team.name));

  const effects = values.triageEnabled && !team.triageEnabled ? await triageEffects(session, team.id) : {};
  if (values.name !== undefined && values.name !== team.name) effects.displayName = values.name;
  const updated = await write.update("teams", team, { ...values, key }, effects);

  const start = input.cycleEnabledStartDate
    ? resolveTime("cycleEnabledStartDate", input.cycleEnabledStartDate as string, now)
    : undefined;
  if (updated.cyclesEnabled && (values.cyclesEnabled || values.upcomingCycleCount || start))
    await scheduleCycles(session, updated, start);
  if (team.cyclesEnabled && !updated.cyclesEnabled) await endCycles(session, updated);
  if (updated.private !== team.private) await session.refresh();
  return updated;
}

/** Archives, or restores, what goes with a team. */
async function moveContents({ write }: Session, teamId: string, from: string | null, to: string | null): Promise<void> {
  for (const table of ["issues", "workflow_states", "cycles"] as const)
    await write.updateAll(table, { teamId, archivedAt: from }, { archivedAt: to });
}

export const queries: Operations = { team: one("teams"), teams: list("teams"), administrableTeams: list("teams") };

export const mutations: Operations = {
  teamCreate: creates("teams", { inputs: `id ${INPUTS}`, rules: RULES }, createTeam),
  teamUpdate: updates("teams", { inputs: UPDATE_INPUTS, rules: RULES }, updateTeam),
  teamDelete: onRow("teams", async (team, session) => {
    await session.requireTeamOwner(team.id);
    if (team.archivedAt) return team;
    if ((await session.read.where("teams", {}, { limit: 2 })).length < 2)
      throw refused("The workspace's last team cannot be deleted.");
    await moveContents(session, team.id, null, session.now);
    return archive(session, "teams", team);
  }),
  teamUnarchive: forAdmins(
    onRow("teams", async (team, session) => {
      if (team.archivedAt) await moveContents(session, team.id, team.archivedAt, null);
      return unarchive(session, "teams", team);
    }),
  ),
};
