import { randomBytes } from "node:crypto";
import { Refusal } from "../../errors.js";
import { parseTime } from "../../files/times.js";
import type { SeedSummary } from "../../services/contract.js";
import type { Registry } from "../../services/registry.js";
import type { Lease, Settings, State } from "../environment.js";
import { type Subscription, subscriptionFrom, withSubscription } from "../events/subscriptions.js";
import { checkFaults } from "../calls/faults.js";
import { LAST_TIME } from "../limits.js";
import type { EnvironmentPlan, TemplateChoice } from "../options.js";
import { joinSummaries, type PreparedSetup, prepareSetups } from "../setup/prepare.js";
import { addScript, personId } from "../scripts/script.js";
import type { Template } from "../templates/templates.js";
import { addTimer } from "../locking/locked-environment.js";

/** An environment before it has copies, an id and a password. */
export interface Blueprint {
  readonly leases: readonly Lease[];
  /** A fork has none here, and copies its parent's. */
  readonly setups: readonly PreparedSetup[];
  readonly settings: Settings;
  readonly firstState: State;
  readonly state: State;
  readonly position: number;
  readonly subscriptions?: readonly Subscription[];
}

function leaseFor(
  choice: TemplateChoice,
  { name, service, version, defaultUser }: Template,
  { people }: SeedSummary,
): Lease {
  if (choice.service !== undefined && choice.service !== service) {
    throw new Refusal(400, `template not found: ${name} is a template of ${service}, not of ${choice.service}`);
  }
  const user =
    choice.impersonateUserId ??
    choice.impersonateEmail ??
    defaultUser ??
    (choice.orAnybody || people.length === 1 ? people[0]?.id : undefined);
  if (user === undefined) {
    throw new Refusal(400, `impersonateUserId or impersonateEmail must be provided: ${name} has no _defaultUser`);
  }
  return { service, template: name, versionId: version.id, schema: null, actorId: personId(people, user, name) };
}

/** Checks a plan against its templates, given in the same order. */
export async function draftBlueprint(
  registry: Registry,
  plan: EnvironmentPlan,
  templates: readonly Template[],
  idleSeconds: number,
  realTime: Date,
): Promise<Blueprint> {
  if (new Set(templates.map(({ service }) => service)).size < templates.length) {
    throw new Refusal(400, "templates: an environment takes one template for each service");
  }
  const setups = await prepareSetups(
    registry,
    plan.setup ?? {},
    templates.map(({ version }) => version),
  );
  const setupFor = ({ service }: Template): PreparedSetup | undefined => setups.find((one) => one.service === service);
  const summaries = templates.map((template) => joinSummaries(template.version.summary, setupFor(template)?.summary));
  const leases = templates.map((template, index): Lease => {
    const [lease, setup] = [leaseFor(plan.templates[index]!, template, summaries[index]!), setupFor(template)];
    return setup ? { ...lease, hasSetup: true, setup: { id: setup.id, tables: Object.keys(setup.forward) } } : lease;
  });
  const cast = new Map(leases.map(({ service }, index) => [service, summaries[index]!.people]));
  const { faults = [], script = [] } = plan;
  await checkFaults(
    faults,
    leases.map(({ service }) => registry.get(service)),
  );

  const clock = plan.clock === undefined ? undefined : parseTime(plan.clock);
  const start = clock ?? realTime;
  if (start.getTime() > LAST_TIME) throw new Refusal(400, "clock: cannot be beyond the year 9000");
  const settings: Settings = {
    randomSeed: String(plan.randomSeed ?? randomBytes(8).toString("hex")),
    clock: clock?.toISOString() ?? null,
    strictAuth: plan.strictAuth ?? false,
    strictWire: plan.strictWire ?? false,
    faults,
    script,
    startedAt: start.toISOString(),
    life: { seconds: plan.ttlSeconds ?? idleSeconds, fixed: plan.ttlSeconds !== undefined },
    testId: plan.testId ?? null,
    parentId: null,
  };
  const state: State = {
    time: start.getTime(),
    draws: 0,
    timers: [],
    triggers: [],
    faults: faults.map(() => ({ counted: 0, hit: 0 })),
    quotas: {},
    waited: 0,
    rowsWritten: 0,
    logBytes: 0,
    touched: { rowsWritten: 0, tables: {} },
  };
  for (const [index, { service, actorId }] of leases.entries()) {
    for (const { at, task } of summaries[index]!.timers) {
      addTimer(state.timers, { at: Date.parse(at), service, origin: "script", actorId, task });
    }
  }
  addScript(registry, state, script, cast, state.time);
  const subscriptions = (plan.subscriptions ?? [])
    .map((options, index) => subscriptionFrom(registry, options, leases, `subscriptions[${index}].`))
    .reduce<Subscription[]>(withSubscription, []);
  return { leases, setups, settings, firstState: state, state, position: 0, subscriptions };
}
