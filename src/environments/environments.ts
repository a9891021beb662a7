import { EventEmitter } from "node:events";
import { setImmediate as breathe, setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { Logger } from "pino";
import { Refusal } from "../errors.js";
import type { SeedSummary, WireRequest, WireResponse } from "../services/contract.js";
import { type Registry, ServiceAbsent } from "../services/registry.js";
import type { Diff } from "../store/changes.js";
import { type Database, DatabaseUnavailable, prepared } from "../store/database.js";
import { readSetups } from "../store/setups.js";
import { SharedReads } from "../store/shared-reads.js";
import type { Rows } from "../store/tables.js";
import { Vacuum } from "../store/vacuum.js";
import { type Answer, runAgentCall } from "./calls/run-call.js";
import { type Blueprint, draftBlueprint } from "./lifecycle/blueprint.js";
import { createEnvironment, type Making } from "./lifecycle/creation.js";
import { deleteEnvironment } from "./lifecycle/deletion.js";
import {
  type Environment,
  ENVIRONMENT_COLUMNS,
  EnvironmentMissing,
  type GivenSetup,
  type Lease,
  wasIssued,
  type WholeEnvironment,
} from "./environment.js";
import { queuesFilledBy } from "./events/derivation.js";
import { cancelAfter, type Queue } from "./events/outbox.js";
import { type Fork, forkAt } from "./lifecycle/forks.js";
import type { Admission, Gateway, Outcome } from "./gateway.js";
import { diffBetween, presentRows, presentWorld, type RequestPage, requestPage } from "./log/history.js";
import type { LoggedRequest } from "./log/logged-request.js";
import { MissedCalls } from "./log/missed-calls.js";
import type { EnvironmentPlan, ScriptStep } from "./options.js";
import { Pool } from "./lifecycle/pool.js";
import {
  findRun,
  type FoundRun,
  type NeedsOf,
  readRunRecord,
  type Run,
  type RunRecord,
  startRun,
} from "./lifecycle/runs.js";
import { ALL_BUT_REPLIES, derive, type Derived } from "../grading/derive.js";
import type { Change } from "../store/changes.js";
import { rowSourceOf } from "./locking/row-source.js";
import { findByPassword } from "./locking/stored-row.js";
import { addScript, checkOperations } from "./scripts/script.js";
import { findSnapshot, firstMark, restore, takeSnapshot } from "./lifecycle/snapshots.js";
import { joinSummaries } from "./setup/prepare.js";
import type { Templates } from "./templates/templates.js";
import { advanceClock, fireTimers } from "./scripts/timers.js";
import type { LockedEnvironment } from "./locking/locked-environment.js";
import { type LockOptions, EnvironmentLocks } from "./locking/environment-locks.js";

export interface EnvironmentsOptions {
  readonly database: Database;
  readonly registry: Registry;
  readonly templates: Templates;
  readonly logger: Logger;
  readonly idleSeconds: number;
  readonly maxEnvironments: number;
  readonly maxIdleCopies: number;
  readonly sharedReads: boolean;
}

const GET = prepared(`
  SELECT ${ENVIRONMENT_COLUMNS} FROM soundstage.environments WHERE id = $1 AND expires_at > clock_timestamp()`);

const EXTEND = prepared(`
  UPDATE soundstage.environments SET expires_at = greatest(expires_at, clock_timestamp() + make_interval(secs => $2))
  WHERE id = $1 AND expires_at > clock_timestamp() RETURNING expires_at AS "expiresAt"`);

/** For when there is no transaction in which to ask a service for the vendor's words. */
function ownReply(status: number, detail: string): WireResponse {
  const body = JSON.stringify({ ok: false, error: detail, detail });
  return { status, headers: { "content-type": "application/json" }, body };
}

/** Reading a longer body can take tens of milliseconds, so such calls begin one to a turn of the event loop. */
const LONG_BODY_BYTES = 4096;

const USED: LockOptions = { used: true };
const READING: LockOptions = { reading: true };

/**
 * Every entrance's way to environments. Once they are committed, it emits `request` for each line of a request log
 * and `queued` for each queue that has new events for a URL.
 */
export class Environments extends EventEmitter<{ request: [LoggedRequest]; queued: [Queue] }> implements Gateway {
  readonly registry: Registry;
  readonly locks: EnvironmentLocks;
  readonly missed = new MissedCalls();
  readonly pool: Pool;
  readonly vacuum = new Vacuum();
  private readonly database: Database;
  private readonly longBodies = pLimit(1);

  constructor(private readonly options: EnvironmentsOptions) {
    super();
    this.database = options.database;
    this.registry = options.registry;
    this.pool = new Pool(options.database, this.registry, options.maxIdleCopies);
    const reads = options.sharedReads ? new SharedReads() : undefined;
    this.locks = new EnvironmentLocks(options.database, this.registry, this.pool, this.missed, reads, (locked) =>
      this.report(locked),
    );
  }

  async authenticate(password: string): Promise<Admission | undefined> {
    try {
      const row = await findByPassword(this.database, password);
      if (!row) return undefined;
      this.locks.guesses.offer(row);
      return { environmentId: row.id, services: row.leases.map(({ service }) => service) };
    } catch (error) {
      this.missed.noteConnection(password, error);
      throw error;
    }
  }

  async serve(
    id: string,
    request: WireRequest,
    service = this.registry.at(request.url)?.name,
    isAbandoned?: () => boolean,
  ): Promise<Outcome> {
    try {
      if (request.body.length > LONG_BODY_BYTES) await this.longBodies(() => breathe());
      const { outcome, delayMs } = await this.answer(id, request, service, { isAbandoned });
      if (delayMs > 0) await sleep(delayMs, undefined, { ref: false });
      return outcome;
    } catch (error) {
      if (error instanceof EnvironmentMissing) return { type: "gone" };
      if (error instanceof ServiceAbsent) return { type: "reply", response: ownReply(error.status, error.message) };
      const outage = error instanceof DatabaseUnavailable;
      this.options.logger[outage ? "warn" : "error"]({ err: error, environment: id }, "Could not serve a request");
      if (!(error instanceof Refusal)) {
        this.missed.noteCall(id, service, error);
        // Logged before the reply where that is possible. If it fails, the server's log has the cause already.
        if (!outage) await this.locks.catchUp(id).catch(() => {});
      }
      const response = outage
        ? ownReply(503, "Soundstage cannot reach its database; try again shortly")
        : ownReply(500, "Soundstage failed; see its log");
      return { type: "reply", response };
    }
  }

  /** Runs one call of the agent's, and whatever it sets off. */
  answer(
    id: string,
    request: WireRequest,
    name: string | undefined,
    { realTime, isOverdue, isAbandoned }: Pick<LockOptions, "realTime" | "isAbandoned"> & { isOverdue?: boolean } = {},
  ): Promise<Answer> {
    const service = name === undefined ? undefined : this.registry.find(name);
    if (!service) throw new Refusal(400, `${request.url.hostname} is not a simulated host`);
    const work = async (locked: LockedEnvironment): Promise<Answer> => {
      const answer = await runAgentCall(locked, service, request, isOverdue);
      await fireTimers(locked);
      return answer;
    };
    return this.locks.take(id, work, {
      used: true,
      mayGuess: true,
      realTime,
      isAbandoned,
      service: service.name,
      bodyBytes: request.body.length,
    });
  }

  async create(plan: EnvironmentPlan): Promise<WholeEnvironment> {
    const { templates, idleSeconds } = this.options;
    const chosen = await templates.getAll(plan.templates.map(({ name }) => name));
    const blueprint = await draftBlueprint(this.registry, plan, chosen, idleSeconds, new Date());
    await checkOperations(this.registry, plan.script ?? [], blueprint.leases);
    for (const warning of blueprint.setups.flatMap(({ warnings }) => warnings))
      this.options.logger.warn(`setup: ${warning}`);
    return this.createFrom(blueprint);
  }

  async createFrom(blueprint: Blueprint): Promise<WholeEnvironment> {
    const environment = await createEnvironment(this.database, this.making(1), blueprint);
    this.locks.remember(environment);
    return { setups: blueprint.setups, ...environment };
  }

  async get(id: string): Promise<WholeEnvironment> {
    const [environment] = (await this.database.query<Environment>(GET, [id])).rows;
    if (!environment) throw new EnvironmentMissing(id);
    return { ...environment, setups: await this.setupsOf(environment) };
  }

  /** By service, the people, tokens and timers that an environment began with. */
  async summariesOf({ leases, setups }: WholeEnvironment): Promise<Map<string, SeedSummary>> {
    const versions = await Promise.all(leases.map(({ versionId }) => this.options.templates.versions.get(versionId)));
    const added = new Map(setups.map(({ service, summary }) => [service, summary]));
    return new Map(versions.map(({ service, summary }) => [service, joinSummaries(summary, added.get(service))]));
  }

  /** Newest first. */
  async list(): Promise<Environment[]> {
    const { rows } = await this.database.query<Environment>(`
      SELECT ${ENVIRONMENT_COLUMNS} FROM soundstage.environments WHERE expires_at > clock_timestamp()
      ORDER BY created_at DESC, id`);
    return rows;
  }

  /** Deleting one that has ended already is no error. */
  async delete(id: string, when: "now" | "if expired" = "now"): Promise<void> {
    if (!wasIssued(id)) throw new EnvironmentMissing(id);
    const work = (): Promise<unknown> =>
      deleteEnvironment({ vacuum: this.vacuum, ...this.options }, id, when, this.locks.schemaHint(id));
    await this.locks.overHistory(id, () => this.locks.inQueue(id, work));
    this.locks.forget(id);
    this.pool.forget(id);
  }

  /** Has it live for at least `seconds` from now. Resolves with when it will expire. */
  async extend(id: string, seconds: number): Promise<string> {
    const { rows } = await this.locks.inQueue(id, () =>
      this.database.query<{ expiresAt: string }>(EXTEND, [id, seconds]),
    );
    this.locks.guesses.forget(id);
    if (!rows[0]) throw new EnvironmentMissing(id);
    return rows[0].expiresAt;
  }

  snapshot(id: string): Promise<string> {
    return this.locks.take(id, async (locked) => takeSnapshot(locked));
  }

  /** Without a snapshot, goes back to the start. */
  restore(id: string, snapshotId?: string): Promise<void> {
    const work = async (locked: LockedEnvironment): Promise<void> => {
      const mark = await (snapshotId === undefined ? firstMark(locked) : findSnapshot(locked, snapshotId));
      const mayHaveEvents = locked.environment.subscriptions.length > 0 || locked.state.webhooks !== undefined;
      if (mayHaveEvents) cancelAfter(locked.transaction, id, mark.position);
      await restore(locked, mark);
    };
    return this.takeHistory(id, work, USED);
  }

  /** All the forks start from the same point, and either all are made or none. */
  async fork(id: string, count: number, snapshotId?: string): Promise<Fork<WholeEnvironment>[]> {
    const from = snapshotId ?? (await this.snapshot(id));
    const forks: Fork[] = [];
    try {
      while (forks.length < count) {
        forks.push(await this.locks.take(id, (locked) => forkAt(locked, from, this.making(count - forks.length))));
      }
    } catch (error) {
      await Promise.allSettled(forks.map(({ environment }) => this.delete(environment.id)));
      throw error;
    }
    for (const { environment } of forks) this.locks.remember(environment);
    const setups = await this.setupsOf(forks[0]!.environment);
    return forks.map((fork) => ({ ...fork, environment: { ...fork.environment, setups } }));
  }

  /** Resolves with the new time. */
  advance(id: string, by: { seconds: number } | { to: Date }): Promise<Date> {
    return this.locks.take(id, (locked) => advanceClock(locked, by).then(() => locked.now()), USED);
  }

  /** Adds steps to the environment's script. Resolves with the calls of those that ran at once. */
  async addScript(id: string, steps: readonly ScriptStep[], realTime?: number): Promise<LoggedRequest[]> {
    const environment = await this.get(id);
    const summaries = await this.summariesOf(environment);
    // A log that is replayed may be from a release that took such steps.
    if (realTime === undefined) await checkOperations(this.registry, steps, environment.leases);
    const cast = new Map([...summaries].map(([service, { people }]) => [service, people]));
    const work = async (locked: LockedEnvironment): Promise<LoggedRequest[]> => {
      const limit = locked.exhausted();
      if (limit) throw new Refusal(429, `the environment has reached its limit of ${limit}`);
      const now = locked.now();
      addScript(this.registry, locked.state, steps, cast, now.getTime());
      const { number } = locked.log({
        kind: "script",
        origin: "script",
        at: now.toISOString(),
        instruction: { steps },
      });
      await fireTimers(locked);
      return locked.logged.map(({ entry }) => entry).filter((entry) => entry.number > number && entry.kind === "call");
    };
    return this.locks.take(id, work, { used: true, realTime });
  }

  diff(id: string, from?: string, to?: string): Promise<Diff> {
    return this.takeHistory(id, (locked) => diffBetween(locked, from, to), READING);
  }

  /** The diff from a snapshot to now, and a new snapshot of now. */
  diffSince(id: string, snapshotId: string, what?: string): Promise<{ diff: Diff; snapshotId: string }> {
    return this.takeHistory(id, async (locked) => {
      const { position } = await findSnapshot(locked, snapshotId, what);
      return {
        diff: await diffBetween(locked, String(position), undefined),
        snapshotId: takeSnapshot(locked, "after"),
      };
    });
  }

  requests(id: string, after: number, limit: number, realTime?: number): Promise<RequestPage> {
    return this.locks.take(id, (locked) => requestPage(locked, after, limit), { ...READING, realTime });
  }

  /** The present rows of one service, which may be left out if there is no other; of all its tables or of some. */
  rows(id: string, service?: string, only?: readonly string[]): Promise<{ lease: Lease; rows: Rows }> {
    return this.locks.take(id, (locked) => presentRows(locked, service, only), READING);
  }

  /** What a template saved from one of its services would hold. */
  world(id: string, service?: string): ReturnType<typeof presentWorld> {
    return this.locks.take(id, (locked) => presentWorld(locked, service), READING);
  }

  async startRun(id: string, test: { testId?: string; testSuiteId?: string } = {}): Promise<Run> {
    // A call that was missed before this run must not be logged inside it.
    if (this.missed.any) await this.locks.catchUp(id);
    return this.locks.inQueue(id, () => startRun(this.database, id, test));
  }

  findRun(runId: string): Promise<FoundRun> {
    return findRun(this.database, runId);
  }

  async runRecord(runOrId: FoundRun | string, needsOf?: NeedsOf): Promise<RunRecord> {
    const run = typeof runOrId === "string" ? await this.findRun(runOrId) : runOrId;
    return this.takeHistory(run.environmentId, (locked) => readRunRecord(locked, run, needsOf), {
      reading: true,
      mayGuess: true,
    });
  }

  /** All that the services say of `changes`, which must be this environment's. */
  derive(id: string, changes: readonly Change[]): Promise<Derived> {
    const servicesOf = ({ environment }: LockedEnvironment) =>
      environment.leases.map(({ service }) => this.registry.get(service));
    return this.locks.take(
      id,
      (locked) => derive(servicesOf(locked), changes, ALL_BUT_REPLIES, rowSourceOf(locked)),
      READING,
    );
  }

  private takeHistory<Result>(
    id: string,
    work: (locked: LockedEnvironment) => Promise<Result>,
    options?: LockOptions,
  ): Promise<Result> {
    return this.locks.overHistory(id, () => this.locks.take(id, work, options));
  }

  private making(together: number): Making {
    return { registry: this.registry, pool: this.pool, maxEnvironments: this.options.maxEnvironments, together };
  }

  private async setupsOf({ id, leases }: Environment): Promise<GivenSetup[]> {
    return leases.some(({ hasSetup }) => hasSetup) ? readSetups<GivenSetup>(this.database, id) : [];
  }

  private report(locked: LockedEnvironment): void {
    const { environment, logged } = locked;
    for (const queue of queuesFilledBy(locked)) this.emit("queued", queue);
    const { logger } = this.options;
    for (const { entry, failure } of logged) {
      const place = { environment: environment.id, request: entry.number };
      if (failure !== undefined) logger.error({ ...place, err: failure }, `${entry.service} failed on a request`);
      for (const { operation, detail } of entry.gaps) logger.warn(place, `Not implemented: ${operation}: ${detail}`);
      const refusal = entry.origin === "script" && entry.calls.find(({ error }) => error !== undefined);
      if (refusal) logger.warn(place, `The script's ${refusal.operation} was refused: ${refusal.error}`);
      if (logger.isLevelEnabled("debug")) {
        const operations = entry.calls.map(({ operation, error }) => (error ? `${operation} (${error})` : operation));
        logger.debug({ ...place, ms: entry.durationMs }, `${entry.service ?? entry.kind} ${operations.join(", ")}`);
      }
      this.emit("request", entry);
    }
  }
}
