import { type Environment, setupOf, type WholeEnvironment } from "../environments/environment.js";
import type { Environments } from "../environments/environments.js";
import type { EnvironmentPlan, ScriptStep } from "../environments/options.js";
import { Refusal } from "../errors.js";
import { plural } from "../grading/wording.js";
import type { Solution } from "../suites/solution.js";
import { AssertionWriter } from "./assertions.js";
import { withoutFalseStarts } from "./false-starts.js";
import { Times } from "./times.js";
import { MadeValues } from "./made-values.js";
import type { Draft, DraftRequest } from "../protocol/drafting.js";
import { repliesUsedIn, solutionOf } from "./solution.js";
import { suiteText } from "./suite-text.js";
import { type Entry, isAgentCall, readLog } from "./log.js";
import { type Trial, tryOut } from "./trial.js";
import type { Registry } from "../services/registry.js";

/** Each write is tried without, so the work grows as their square. */
const MOST_WRITES = 100;
/** No round number, so that whatever follows from the clock shows. Backwards, so that no time to come has passed. */
const CLOCK_SHIFT_MS = 433_217;
const UNWRITTEN_PROMPT = "Say here what the agent is to do.";

/** Without faults or a seed, so that a trial draws other ids than the episode did. */
function planOf(environment: WholeEnvironment, entries: readonly Entry[]): EnvironmentPlan {
  const { leases, settings, setups } = environment;
  const added = entries.flatMap(({ instruction }): readonly ScriptStep[] =>
    instruction && "steps" in instruction ? instruction.steps : [],
  );
  const script = [...settings.script, ...added];
  return {
    templates: leases.map(({ template, actorId }) => ({ name: template, impersonateUserId: actorId })),
    clock: settings.startedAt,
    ...(setups.length > 0 && { setup: setupOf(environment) }),
    ...(script.length > 0 && { script }),
  };
}

/** Drops the calls without which the test still passes, such as a mistake and its undoing. */
async function shortest(
  solution: Solution,
  first: Trial,
  attempt: (solution: Solution, omitted?: number) => Promise<Trial>,
): Promise<[Solution, Trial]> {
  for (const omitted of first.passed ? first.writes : []) {
    const without = await attempt(solution, omitted);
    if (!without.passed) continue;
    const shorter = { ...solution, calls: without.sent.map((index) => solution.calls[index]!) };
    return shortest(shorter, await attempt(shorter), attempt);
  }
  return [solution, first];
}

/** Keeps an id only where a placeholder needs it, and drops the reads that none does. */
function tidied({ calls, answer }: Solution, writes: readonly number[], keepAll: boolean): Solution {
  const kept: Solution["calls"] = [];
  for (const [index, { id, ...call }] of [...calls.entries()].reverse()) {
    if (repliesUsedIn([kept, answer]).has(id!)) kept.unshift({ id, ...call });
    else if (keepAll || writes.includes(index)) kept.unshift(call);
  }
  return { calls: kept, answer };
}

function notesOn({ settings }: Environment, entries: readonly Entry[], prompt: string | undefined): string[] {
  const notes = [
    prompt === undefined && "The prompt is yours to write.",
    settings.faults.length > 0 && "The environment's fault rules are left out.",
    settings.strictAuth && "Strict authentication is left out, since a solution sends no token.",
    entries.some(({ kind }) => kind === "advance" || kind === "timer") &&
      "What happened as time passed is left out, since a solution cannot wait.",
  ];
  return notes.filter((note) => note !== false);
}

function isTime(registry: Registry, place: string): boolean {
  const [service, table, column] = place.split(".") as [string, string, string];
  return registry.table(service, table).columns[column]?.kind === "time";
}

const slugOf = (prompt = ""): string =>
  (prompt.toLowerCase().match(/[a-z\d]{1,20}/g) ?? ["draft"]).slice(0, 5).join("-");

/** A rigorous test that asks for what the agent did in an environment. Its solution is tried before it is given. */
export async function draftTest(
  environments: Environments,
  environmentId: string,
  { prompt, answer, id = slugOf(prompt) }: DraftRequest,
): Promise<Draft> {
  const { registry } = environments;
  const environment = await environments.get(environmentId);
  const log = await readLog(environments, environmentId);
  const entries = withoutFalseStarts(registry, log);
  const writes = entries.filter((entry) => isAgentCall(entry) && entry.writes.length > 0).length;
  if (writes > MOST_WRITES)
    throw new Refusal(400, `the agent made ${writes} writes, and a draft can have ${MOST_WRITES}`);
  const services = environment.leases.map(({ service }) => service);
  const plan = planOf(environment, entries);
  const { startedAt } = environment.settings;
  const atAnotherTime = { ...plan, clock: new Date(Date.parse(startedAt) - CLOCK_SHIFT_MS).toISOString() };
  const derived = await environments.derive(
    environmentId,
    entries.flatMap((entry) => entry.writes),
  );
  const made = new MadeValues(registry, entries, derived);
  const whole = await solutionOf(registry, entries, services, made, answer);

  const times = new Times(startedAt);
  const specOf = () => {
    const writer = new AssertionWriter(registry, entries, services, made, times, derived);
    if (answer !== undefined) writer.answer(answer);
    const assertions = writer.assertions.map(({ id, ...rest }) => ({ ...(id !== undefined && { id }), ...rest }));
    return { rigorous: true, closed_world: true, assertions };
  };
  let spec = specOf();
  if (spec.assertions.length === 0) {
    throw new Refusal(400, "the agent has changed nothing here: do the task first, or give the answer to a question");
  }
  // The episode may hold a mistake and its undoing, which are dropped before history is held against it.
  const attempt = (solution: Solution, omitted?: number) =>
    tryOut(environments, atAnotherTime, { ...spec, closed_history: false }, solution, omitted);
  let first = await attempt(whole);
  for (;;) {
    const drifting = first.mismatches.find((place) => isTime(registry, place) && !times.loose.has(place));
    if (drifting === undefined) break;
    times.loose.add(drifting);
    spec = specOf();
    first = await attempt(whole);
  }

  const [needed, trial] = await shortest(whole, first, attempt);
  const solution = tidied(needed, trial.writes, !trial.passed);
  const problems = new Set<string>();
  for (const setting of [plan, atAnotherTime]) {
    for (const problem of (await tryOut(environments, setting, spec, solution)).problems) problems.add(problem);
    if (problems.size > 0) break;
  }
  const notes = [...notesOn(environment, entries, prompt), ...times.notes()];
  const dropped = log.length - entries.length + first.writes.length - trial.writes.length;
  if (dropped > 0)
    notes.push(`The solution leaves out ${plural(dropped, "write")} that made no difference in the end.`);

  const type = answer === undefined ? undefined : spec.assertions.length > 1 ? "compositeEval" : "retriEval";
  const test = { id, prompt: prompt ?? UNWRITTEN_PROMPT, type, ...plan, ...spec, solution };
  return { id, yaml: suiteText({ id, tests: [test] }), problems: [...problems], notes };
}
