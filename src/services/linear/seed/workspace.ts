import { SEED_TIME } from "../../contract.js";
import { groupBy } from "../../kit/lists.js";
import { initials, parseIdentifier, profileUrl, slug, teamKey } from "../rules/naming.js";
import { DEFAULT_PROJECT_STATUSES, DEFAULT_STATES, TRIAGE_STATE } from "../rules/workflow.js";
import { byId, fill, seededId, urlKeyOf, type Seed } from "./support.js";

export function completeWorkspace(seed: Seed): void {
  for (const organization of seed.organizations) organization.urlKey ??= slug(organization.name ?? "") || "workspace";
  const urlKey = urlKeyOf(seed);

  for (const user of seed.users) {
    fill(user, { name: user.displayName ?? user.email });
    if (user.name === undefined) continue;
    user.displayName ??= user.email?.split("@")[0] ?? (slug(user.name).replaceAll("-", ".") || user.name);
    user.email ??= `${user.displayName}@${urlKey}.example`;
    user.initials ??= initials(user.name);
    user.url ??= profileUrl(urlKey, user.displayName);
  }

  for (const team of seed.teams) {
    fill(team, { name: team.key });
    fill(team, { displayName: team.name });
    team.key ??= teamKey(
      team.name ?? "",
      seed.teams.map(({ key }) => key),
    );
  }

  for (const states of groupBy(seed.workflow_states, (state) => state.teamId).values()) {
    for (const [position, state] of states.entries()) {
      const usual = [TRIAGE_STATE, ...DEFAULT_STATES].find(({ name }) => name === state.name);
      fill(state, { position, type: usual?.type, color: usual?.color });
    }
  }
  for (const [position, status] of seed.project_statuses.entries()) status.position ??= position;
  for (const webhook of seed.webhooks) webhook.allPublicTeams ??= !webhook.teamId;

  const stateOf = byId(seed.workflow_states);
  for (const issue of seed.issues) {
    if (issue.teamId !== undefined) continue;
    const key = parseIdentifier(issue.identifier ?? "")?.key;
    const team = seed.teams.length === 1 ? seed.teams[0] : seed.teams.find((candidate) => candidate.key === key);
    fill(issue, { teamId: team?.id ?? stateOf(issue.stateId)?.teamId });
  }
}

/** Adds the states and statuses that a real workspace is never without. */
export function addMissingRows(seed: Seed): void {
  const times = { createdAt: SEED_TIME, updatedAt: SEED_TIME };
  const haveStates = new Set(seed.workflow_states.map((state) => state.teamId));
  for (const team of seed.teams) {
    if (haveStates.has(team.id)) continue;
    for (const state of team.triageEnabled ? [TRIAGE_STATE, ...DEFAULT_STATES] : DEFAULT_STATES) {
      seed.workflow_states.push({ ...state, ...times, id: seededId(team.id, state.name), teamId: team.id });
    }
  }
  if (seed.project_statuses.length > 0) return;
  for (const status of DEFAULT_PROJECT_STATUSES) {
    seed.project_statuses.push({ ...status, ...times, id: seededId("project_statuses", status.name) });
  }
}
