import { randomBytes } from "node:crypto";
import { Refusal } from "../../errors.js";
import { parseTime } from "../../files/times.js";
import type { SeedSummary } from "../../services/contract.js";
import type { Registry } from "../../services/registry.js";
import { holdBytes } from "../../store/bytes.js";
import { prepared, type Transaction } from "../../store/database.js";
import { insertSetup } from "../../store/setups.js";
import { type Environment, type Lease, newEnvironmentId, type Settings, type State } from "../environment.js";
import { type Subscription, subscriptionFrom, withSubscription } from "../events/subscriptions.js";
import { checkFaults } from "../calls/faults.js";
import { LAST_TIME } from "../limits.js";
import type { EnvironmentPlan, TemplateChoice } from "../options.js";
import { joinSummaries, type PreparedSetup, prepareSetups } from "../setup/prepare.js";
import { requireRoom } from "./capacity.js";
import { claimSchema } from "./pool.js";
import { addScript, personId } from "../scripts/script.js";
import type { Template } from "../templates/templates.js";
import { addTimer, wakeTime } from "../locking/locked-environment.js";

/** Time for whoever made an environment to subscribe before its script's first steps are run unasked. */
const SUBSCRIBING_MS = 2_000;

function firstWake(blueprint: Pick<Environment, "settings">, state: State, isHeard: boolean): Date | null {
  const time = wakeTime(blueprint, state);
  return time && !isHeard ? new Date(Math.max(time.getTime(), state.time + SUBSCRIBING_MS)) : time;
}

const INSERT = prepared(`
  INSERT INTO soundstage.environments
    (id, password, leases, settings, first_state, state, position, wake_at, expires_at, subscriptions)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`);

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
  const leases = templates.map((template, index): Lease => ({
    ...leaseFor(plan.templates[index]!, template, summaries[index]!),
    ...(setupFor(template) && { hasSetup: true }),
  }));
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

/**
 * Records an environment. Each service gets its copy at its first use, but an only service is sure to be used, and
 * with no rows to write, taking its copy now costs nothing and saves a transaction. Run it through `Pool.supply`.
 */
export async function insertEnvironment(
  transaction: Transaction,
  registry: Registry,
  blueprint: Blueprint,
  maxEnvironments: number,
): Promise<Environment> {
  const { settings, firstState, state, position, subscriptions = [] } = blueprint;
  const isAlone = blueprint.leases.length === 1 && blueprint.setups.length === 0;
  const [room, claim] = await Promise.allSettled([
    requireRoom(transaction, maxEnvironments),
    isAlone ? claimSchema(transaction, registry, blueprint.leases[0]!) : null,
  ]);
  // No copy is built for an environment that has no room.
  if (room.status === "rejected") throw room.reason;
  if (claim.status === "rejected") throw claim.reason;
  const leases = blueprint.leases.map((lease) => ({ ...lease, schema: claim.value }));
  const id = newEnvironmentId();
  for (const setup of blueprint.setups) {
    insertSetup(transaction, id, setup);
    if (setup.contents.size > 0)
      transaction.dontWait(holdBytes(transaction, { owner: id, request: 0 }, setup.contents));
  }
  const password = randomBytes(24).toString("hex");
  const createdAt = room.value;
  const expiresAt = new Date(Date.parse(createdAt) + 1000 * settings.life.seconds).toISOString();
  transaction.dontWait(
    transaction.query(INSERT, [
      ...[id, password, leases, settings, firstState, state, position],
      ...[firstWake(blueprint, state, subscriptions.length > 0), expiresAt, subscriptions],
    ]),
  );
  return { id, password, leases, settings, state, position, subscriptions, createdAt, expiresAt };
}
