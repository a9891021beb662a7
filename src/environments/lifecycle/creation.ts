import { randomBytes } from "node:crypto";
import type { Registry } from "../../services/registry.js";
import { holdBytes } from "../../store/bytes.js";
import { claimSql } from "../../store/copies.js";
import { type Database, prepared, type Queryable, type Transaction } from "../../store/database.js";
import { ddlHash } from "../../store/ddl.js";
import { insertSetup } from "../../store/setups.js";
import { type Environment, newEnvironmentId } from "../environment.js";
import { wakeTime } from "../locking/locked-environment.js";
import type { Blueprint } from "./blueprint.js";
import { farFromLimit, type Maker, nearLimit } from "./capacity.js";
import { NoIdleCopy, type Pool } from "./pool.js";

/** Time for whoever made an environment to subscribe before its script's first steps are run unasked. */
const SUBSCRIBING_MS = 2_000;

const INSERT = prepared(`
  WITH room AS (SELECT count(*) < $11 AS is_left FROM soundstage.environments WHERE expires_at > now()),
  claimed AS (${claimSql("$12", "$13", "(SELECT is_left FROM room)")}),
  made AS (
    INSERT INTO soundstage.environments
      (id, password, leases, settings, first_state, state, position, wake_at, expires_at, subscriptions)
    SELECT $1, $2, jsonb_set($3, '{0,schema}', coalesce((SELECT to_jsonb(schema) FROM claimed), 'null'))::json,
      $4::json, $5::json, $6::json, $7::integer, $8::timestamptz,
      date_trunc('milliseconds', now() + make_interval(secs => $9)), $10::json
    FROM room WHERE is_left AND (NOT $14 OR EXISTS (TABLE claimed))
    RETURNING created_at, expires_at)
  SELECT is_left AS "hasRoom", (TABLE claimed), created_at AS "createdAt", expires_at AS "expiresAt"
  FROM room LEFT JOIN made ON true`);

interface Inserted {
  readonly hasRoom: boolean;
  readonly schema: string | null;
  readonly createdAt: string | null;
  readonly expiresAt: string;
}

export interface Making {
  readonly registry: Registry;
  readonly pool: Pool;
  readonly maxEnvironments: number;
  /** How many environments are being made together, from this one on. */
  readonly together: number;
}

function firstWake({ settings, state, subscriptions = [] }: Blueprint): Date | null {
  const time = wakeTime({ settings }, state);
  return time && subscriptions.length === 0 ? new Date(Math.max(time.getTime(), state.time + SUBSCRIBING_MS)) : time;
}

/**
 * Each service gets its copy at its first use, but an only service is sure to be used, and with no rows to write,
 * taking its copy now costs nothing and saves a transaction.
 */
async function insertRow(
  source: Queryable,
  { registry, pool, together }: Making,
  blueprint: Blueprint,
  most: number,
): Promise<Environment | undefined> {
  const { settings, firstState, state, position, subscriptions = [] } = blueprint;
  const leases = blueprint.leases.map((lease) => ({ ...lease, schema: null as string | null }));
  const only = leases.length === 1 && blueprint.setups.length === 0 ? leases[0] : undefined;
  const needsCopy = only !== undefined && !pool.mayOwe(only, together);
  const [id, password] = [newEnvironmentId(), randomBytes(24).toString("hex")];
  const { rows } = await source.query<Inserted>(INSERT, [
    ...[id, password, leases, settings, firstState, state, position],
    ...[firstWake(blueprint), settings.life.seconds, subscriptions, most],
    ...[only?.versionId, only && ddlHash(registry.get(only.service).tables), needsCopy],
  ]);
  const { hasRoom, schema, createdAt, expiresAt } = rows[0]!;
  if (!hasRoom) return undefined;
  if (createdAt === null) throw new NoIdleCopy(only!, together);
  if (only && schema === null) pool.owe(id, only);
  leases[0]!.schema = schema;
  return { id, password, leases, settings, state, position, subscriptions, createdAt, expiresAt };
}

const makerOf =
  (source: Queryable, making: Making, blueprint: Blueprint): Maker<Environment> =>
  (most) =>
    insertRow(source, making, blueprint, most);

/** Records an environment and its setups. Run it through `Pool.supply`. */
export async function insertEnvironment(
  transaction: Transaction,
  making: Making,
  blueprint: Blueprint,
): Promise<Environment> {
  const [limit, make] = [making.maxEnvironments, makerOf(transaction, making, blueprint)];
  const environment = (await farFromLimit(limit, make)) ?? (await nearLimit(transaction, limit, make));
  const { id } = environment;
  for (const setup of blueprint.setups) {
    insertSetup(transaction, id, setup);
    if (setup.contents.size > 0)
      transaction.dontWait(holdBytes(transaction, { owner: id, request: 0 }, setup.contents));
  }
  return environment;
}

/** As a rule, one without setups takes a single statement. */
export function createEnvironment(database: Database, making: Making, blueprint: Blueprint): Promise<Environment> {
  const limit = making.maxEnvironments;
  return making.pool.supply(async () => {
    if (blueprint.setups.length > 0) {
      return database.transaction((transaction) => insertEnvironment(transaction, making, blueprint));
    }
    const made = await farFromLimit(limit, makerOf(database, making, blueprint));
    if (made) return made;
    return database.transaction((transaction) =>
      nearLimit(transaction, limit, makerOf(transaction, making, blueprint)),
    );
  });
}
