import { groupBy } from "../../kit/lists.js";
import { DEFAULT_STATES, STATE_TYPES, TRIAGE_STATE } from "../rules/workflow.js";
import { seededId } from "../seed/support.js";
import type { Stored } from "../tables/index.js";
import type { IssueRecord, LinearDraft } from "./records.js";

const USUAL_STATES = [TRIAGE_STATE, ...DEFAULT_STATES];

const TYPES_BY_NAME: readonly (readonly [RegExp, string])[] = [
  [/cancel|won.?t|reject|invalid|abandon/i, "canceled"],
  [/backlog|icebox|idea|someday|later/i, "backlog"],
  [/progress|review|doing|testing|\bqa\b|blocked/i, "started"],
  [/^(done|complete|closed|shipped|released|resolved)/i, "completed"],
];

/** Each scale's points; an extended scale has the last two as well. */
const SCALES = {
  fibonacci: [1, 2, 3, 5, 8, 13, 21],
  exponential: [1, 2, 4, 8, 16, 32, 64],
  linear: [1, 2, 3, 4, 5, 6, 7],
};

export const teamIdOf = ({ key }: IssueRecord): string => seededId("teams", key);
export const stateIdOf = (key: string, name: string): string => seededId("workflow_states", key, name.toLowerCase());

/** The export names a state and no more. The times of the issues in it say more than its name does. */
function guessType(name: string, issues: readonly IssueRecord[]): string {
  const mostHave = (time: keyof IssueRecord["times"]) =>
    issues.filter(({ times }) => times[time]).length * 2 > issues.length;
  if (mostHave("canceledAt")) return "canceled";
  if (mostHave("completedAt")) return "completed";
  if (mostHave("startedAt")) return "started";
  return TYPES_BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? "unstarted";
}

/** Gives the types of the states. */
function addStates(draft: LinearDraft, issues: readonly IssueRecord[]): Set<string> {
  const first = issues[0]!;
  const states = [...groupBy(issues, ({ status }) => status.toLowerCase())].map(([folded, inState]) => {
    const name = inState[0]!.status;
    const usual = USUAL_STATES.find((state) => state.name.toLowerCase() === folded);
    const type = usual?.type ?? guessType(name, inState);
    if (!usual) draft.note("invented", `the type "${type}" for the state ${JSON.stringify(name)}`);
    return { name, type, isUsual: usual !== undefined };
  });
  const missing = DEFAULT_STATES.filter(({ type }) => !states.some((state) => state.type === type));
  draft.note("invented", "Linear's usual states, where a team's issues show none of that type", missing.length);
  states.push(...missing.map(({ name, type }) => ({ name, type, isUsual: true })));
  const rank = ({ type, isUsual }: (typeof states)[number]) => STATE_TYPES.indexOf(type) * 2 + Number(!isUsual);
  for (const [position, { name, type }] of states.sort((a, b) => rank(a) - rank(b)).entries()) {
    const { color } = USUAL_STATES.find((state) => state.type === type)!;
    draft.add("workflow_states", {
      id: stateIdOf(first.key, name),
      teamId: teamIdOf(first),
      name,
      type,
      color,
      position,
    });
  }
  return new Set(states.map(({ type }) => type));
}

function estimation(issues: readonly IssueRecord[]): Partial<Stored<"teams">> {
  const estimates = [...new Set(issues.flatMap(({ estimate }) => estimate ?? []))];
  if (estimates.length === 0) return {};
  const fits = (points: readonly number[]) =>
    estimates.every((estimate) => estimate === 0 || points.includes(estimate));
  const [type, points] = Object.entries(SCALES).find(([, points]) => fits(points)) ?? ["linear", SCALES.linear];
  return {
    issueEstimationType: type,
    issueEstimationExtended: !fits(points.slice(0, -2)),
    issueEstimationAllowZero: estimates.includes(0),
  };
}

/** Gives the teams' ids. */
export function addTeams(draft: LinearDraft, all: readonly IssueRecord[]): string[] {
  return [...groupBy(all, ({ key }) => key)].map(([key, issues]) => {
    const id = teamIdOf(issues[0]!);
    const triageEnabled = addStates(draft, issues).has("triage");
    const name = issues.find(({ team }) => team)?.team ?? key;
    const triageIssueStateId = triageEnabled ? stateIdOf(key, TRIAGE_STATE.name) : undefined;
    draft.add("teams", { id, key, name, triageEnabled, triageIssueStateId, ...estimation(issues) }, issues[0]!.line);
    draft.note("invented", "teams' settings and members, from what their issues show");
    return id;
  });
}
