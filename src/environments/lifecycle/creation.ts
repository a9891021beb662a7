import { randomBytes } from "node:crypto";
import { Refusal } from "../../errors.js";
import { parseTime } from "../../files/times.js";
import type { Registry } from "../../services/registry.js";
import { prepared, type Transaction } from "../../store/database.js";
import { type Environment, newEnvironmentId, type Settings, type State } from "../environment.js";
import { type Subscription, subscriptionFrom, withSubscription } from "../events/subscriptions.js";
import { checkFaults } from "../calls/faults.js";
import { LAST_TIME } from "../limits.js";
import type { EnvironmentPlan, TemplateChoice } from "../options.js";
import { claimLeases, type WantedLease } from "./pool.js";
import { addScript, personId } from "../scripts/script.js";
import type { Template } from "../templates/templates.js";
import { addTimer, wakeTime } from "../locking/locked-environment.js";

const INSERT = prepared(`
  INSERT INTO soundstage.environments
    (id, password, leases, settings, first_state, state, position, wake_at, expires_at, subscriptions)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8, clock_timestamp() + make_interval(secs => $9), $10)
  RETURNING created_at AS "createdAt", expires_at AS "expiresAt"`);

/** An environment before it has copies, an id and a password. */
export interface Blueprint {
  readonly leases: readonly WantedLease[];
  readonly settings: Settings;
  readonly firstState: State;
  readonly state: State;
  readonly position: number;
  readonly subscriptions?: readonly Subscription[];
}

function leaseFor(choice: TemplateChoice, { name, service, version, defaultUser }: Template): WantedLease {
  if (choice.service !== undefined && choice.service !== service) {
    throw new Refusal(400, `template not found: ${name} is a template of ${service}, not of ${choice.service}`);
  }
  const user = choice.impersonateUserId ?? choice.impersonateEmail ?? defaultUser;
  if (user === null) {
    throw new Refusal(400, `impersonateUserId or impersonateEmail must be provided: ${name} has no _defaultUser`);
  }
  return { service, template: name, versionId: version.id, actorId: personId(version.summary.people, user, name) };
}

/** Checks a plan against its templates, given in the same order. */
export async function draftBlueprint(
  registry: Registry,
  plan: EnvironmentPlan,
  templates: readonly Template[],
  idleSeconds: number,
  realTime: Date,
): Promise<Blueprint> {
  const leases = templates.map((template, index) => leaseFor(plan.templates[index]!, template));
  const cast = new Map(templates.map(({ service, version }) => [service, version.summary.people]));
  if (cast.size < leases.length)
    throw new Refusal(400, "templates: an environment takes one template for each service");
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
    for (const { at, task } of templates[index]!.version.summary.timers) {
      addTimer(state.timers, { at: Date.parse(at), service, origin: "script", actorId, task });
    }
  }
  addScript(registry, state, script, cast, state.time);
  const subscriptions = (plan.subscriptions ?? [])
    .map((options, index) => subscriptionFrom(registry, options, leases, `subscriptions[${index}].`))
    .reduce<Subscription[]>(withSubscription, []);
  return { leases, settings, firstState: state, state, position: 0, subscriptions };
}

/** Leases copies and records the environment. Run it through `Pool.supply`. */
export async function insertEnvironment(transaction: Transaction, blueprint: Blueprint): Promise<Environment> {
  const { settings, firstState, state, position, subscriptions = [] } = blueprint;
  const leases = await claimLeases(transaction, blueprint.leases);
  const id = newEnvironmentId();
  const password = randomBytes(24).toString("hex");
  const { rows } = await transaction.query<Pick<Environment, "createdAt" | "expiresAt">>(INSERT, [
    ...[id, password, leases, settings, firstState, state, position],
    ...[wakeTime(blueprint, state), settings.life.seconds, subscriptions],
  ]);
  return { id, password, leases, settings, state, position, subscriptions, ...rows[0]! };
}
