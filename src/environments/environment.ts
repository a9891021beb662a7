import { createHash, randomBytes } from "node:crypto";
import { Refusal } from "../errors.js";
import type { SeedSummary } from "../services/contract.js";
import type { Registry } from "../services/registry.js";
import type { Origin } from "../store/changes.js";
import type { Placements } from "../store/journal.js";
import type { Start } from "../store/shared-reads.js";
import type { Json } from "../store/tables.js";
import type { Subscription } from "./events/subscription.js";
import type { FaultRule, ScriptStep, Setup } from "./options.js";

/** One service of an environment: a pooled copy of a template, and whom the agent acts as. */
export interface Lease {
  readonly service: string;
  readonly template: string;
  readonly versionId: string;
  /** Null until the service is first used. */
  readonly schema: string | null;
  readonly actorId: string;
  readonly hasSetup?: true;
  /** Absent in what an earlier release made. */
  readonly setup?: Start["setup"];
}

/** Fixed when the environment is made. */
export interface Settings {
  readonly randomSeed: string;
  /** Where the clock started. Null for real time. */
  readonly clock: string | null;
  readonly strictAuth: boolean;
  readonly strictWire?: boolean;
  readonly faults: readonly FaultRule[];
  readonly script: readonly ScriptStep[];
  /** The real time at which it began, or its clock. A script's delays count from here. */
  readonly startedAt: string;
  /** The lifetime: in all if `fixed`, otherwise since the last use. */
  readonly life: { readonly seconds: number; readonly fixed: boolean };
  readonly testId: string | null;
  readonly parentId: string | null;
  /** A replay's environment is told the time by the log, and never by the machine. */
  readonly replaying?: true;
}

/** A script's step with its service and user settled. */
export type SettledStep = Omit<ScriptStep, "service"> & { readonly service: string };

export type Timer = { readonly at: number } & (
  | { readonly service: string; readonly origin: Origin; readonly actorId: string; readonly task: Json }
  | { readonly step: SettledStep; /** The place in `triggers` that set it off. */ readonly trigger?: number }
);

/** All that moves, other than rows. A snapshot keeps it, so it rewinds with the journal. */
export interface State {
  /** Milliseconds: the clock if one is set, otherwise the latest time that any request saw. */
  time: number;
  /** How many times ids were drawn from the seed. */
  draws: number;
  /** Soonest first. */
  timers: Timer[];
  /** Steps that wait for something that the agent does, and how often each may still run. */
  triggers: { readonly step: SettledStep; left: number }[];
  /** For each fault rule, the calls that it has counted and those that it has hit. */
  faults: { counted: number; hit: number }[];
  /** For each quota bucket, the time at which it will be empty again. */
  quotas: Record<string, number>;
  /** Milliseconds that the agent was told to wait for a quota, which a set clock does not show. */
  waited: number;
  /** Milliseconds by which a set clock was advanced in all, and the time at which the last advance ended. */
  advanced?: number;
  advancedTo?: number;
  rowsWritten: number;
  logBytes: number;
  /** Up to where the journal's size is part of `logBytes`. */
  weighed?: { readonly position: number; readonly rowsWritten: number };
  /** By service, the tables that requests may have written. It is void if rows were written without it. */
  touched?: { readonly rowsWritten: number; readonly tables: Readonly<Record<string, readonly string[]>> };
  /** By service, the keys of the webhooks that were made or changed through its API. */
  webhooks?: Record<string, readonly string[]>;
}

/** One service's setup rows as they were given, and the people, tokens and timers that they add. */
export interface GivenSetup {
  readonly service: string;
  readonly given: Setup[string];
  readonly summary: SeedSummary;
}

export interface Environment {
  readonly id: string;
  readonly password: string;
  readonly leases: readonly Lease[];
  readonly settings: Settings;
  readonly state: State;
  /** The number of its last request, which is also its place in the journal. */
  readonly position: number;
  /** No part of the world: a restore leaves them alone, and a fork has none. */
  readonly subscriptions: readonly Subscription[];
  readonly createdAt: string;
  readonly expiresAt: string;
}

/** With what no request needs, and so is not read under the lock. */
export interface WholeEnvironment extends Environment {
  readonly setups: readonly GivenSetup[];
}

export function setupOf({ setups }: WholeEnvironment): Setup | undefined {
  return setups.length > 0 ? Object.fromEntries(setups.map(({ service, given }) => [service, given])) : undefined;
}

export const ENVIRONMENT_COLUMNS = `id, password, leases, settings, state, position, subscriptions,
  created_at AS "createdAt", expires_at AS "expiresAt"`;

export function placementsOf(registry: Registry, leases: readonly Lease[]): Placements {
  return Object.fromEntries(
    leases.map(({ service, schema }) => [service, { schema, tables: registry.get(service).tables }]),
  );
}

const RANDOM_DIGITS = 24;

const withChecksum = (digits: string): string => digits + createHash("sha256").update(digits).digest("hex").slice(0, 8);

/** The checksum tells an environment that has ended from one that never was, with no row kept for either. */
export function newEnvironmentId(): string {
  return withChecksum(randomBytes(RANDOM_DIGITS / 2).toString("hex"));
}

export const wasIssued = (id: string): boolean => id === withChecksum(id.slice(0, RANDOM_DIGITS));

/** Takes an id with or without a UUID's hyphens. */
export function parseEnvironmentId(text: string): string {
  const id = text.replaceAll("-", "").toLowerCase();
  if (!/^[0-9a-f]{32}$/.test(id)) throw new Refusal(400, "invalid environment id");
  return id;
}

export class EnvironmentMissing extends Refusal {
  constructor(id: string) {
    super(404, wasIssued(id) ? `environment not found: ${id} was deleted or has expired` : "environment not found");
  }
}
