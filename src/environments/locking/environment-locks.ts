import { LRUCache } from "lru-cache";
import pLimit, { type LimitFunction } from "p-limit";
import { type Database, DatabaseUnavailable, prepared, type Transaction } from "../../store/database.js";
import type { SharedReads } from "../../store/shared-reads.js";
import { type Environment, EnvironmentMissing, type Lease } from "../environment.js";
import { countJournal } from "../calls/journal-size.js";
import type { Pool } from "../lifecycle/pool.js";
import { DEFAULT_MAX_ENVIRONMENTS, LIMITS } from "../limits.js";
import type { MissedCalls } from "../log/missed-calls.js";
import { fireTimers } from "../scripts/timers.js";
import { WordIndexes } from "../templates/word-indexes.js";
import { Guesses } from "./guesses.js";
import { LockedEnvironment, type TemplateCaches } from "./locked-environment.js";
import { Hold, type StoredRow } from "./stored-row.js";
import { needsPatience, type Turn, Turns } from "./turns.js";
import { type Registry, ServiceAbsent } from "../../services/registry.js";

const SKIP_FLUSH = prepared("SET LOCAL synchronous_commit = off");

const CONNECTIONS_PER_SLOW_CALL = 4;
const LONG_HISTORY_BYTES = 1024 * 1024;
const GAVE_UP = new Error("The agent gave up on a call that was waiting for a copy of its template; warm the pool");

export interface LockOptions {
  /** Whether this counts as use, and so puts off expiry. */
  readonly used?: boolean;
  /** The work stores nothing, so unless a timer fires the commit need not wait for the disk. */
  readonly reading?: boolean;
  /** The work acts on nothing but its transaction, so it may be tried on a guess at the environment's row. */
  readonly mayGuess?: boolean;
  /** The service that the work is mostly for, if it is known. */
  readonly service?: string;
  /** Stands in for real time, in a replay. */
  readonly realTime?: number;
  /** Whether the agent has stopped waiting for the call that the work is for. */
  readonly isAbandoned?: () => boolean;
  /** Of the request that the work is for. */
  readonly bodyBytes?: number;
}

type Work<Result> = (locked: LockedEnvironment) => Promise<Result>;

interface Committed<Result> {
  readonly locked: LockedEnvironment;
  readonly result: Result;
}

/** Hands out environments one holder at a time. The row lock is the lease check, and lasts until the commit. */
export class EnvironmentLocks {
  readonly guesses = new Guesses();
  private readonly queues = new Map<string, Promise<unknown>>();
  /** For choosing a connection, never for access: a lease counts only when it is read under the lock. */
  private readonly knownLeases = new LRUCache<string, readonly Lease[]>({ max: DEFAULT_MAX_ENVIRONMENTS });
  private readonly turns: Turns;
  private readonly longHistories: LimitFunction;
  private readonly caches: TemplateCaches;

  constructor(
    private readonly database: Database,
    private readonly registry: Registry,
    private readonly pool: Pool,
    private readonly missed: MissedCalls,
    reads: SharedReads | undefined,
    private readonly committed: (locked: LockedEnvironment) => void,
  ) {
    this.caches = { indexes: new WordIndexes(database), reads };
    const few = Math.ceil(database.connections / CONNECTIONS_PER_SLOW_CALL);
    this.turns = new Turns(database, few);
    this.longHistories = pLimit(few);
  }

  /** Runs `work` with whatever was due already delivered. It is run again if it needs a new copy, or more time. */
  take<Result>(id: string, work: Work<Result>, options: LockOptions = {}): Promise<Result> {
    return this.inQueue(id, () => this.turns.run((turn) => this.takeTurn(id, work, options, turn), options.bodyBytes));
  }

  /** Takes the lock with no work of its own, so that missed calls are logged and timers fire. */
  catchUp(id: string): Promise<void> {
    return this.take(id, async () => {}).catch((error: unknown) => {
      if (!(error instanceof EnvironmentMissing || error instanceof ServiceAbsent)) throw error;
    });
  }

  /** Callers wait here rather than on the lock, so that one busy environment cannot take every connection. */
  inQueue<Result>(id: string, work: () => Promise<Result>): Promise<Result> {
    const result = this.queues.get(id)?.then(work) ?? work();
    const leave = (): void => {
      if (this.queues.get(id) === done) this.queues.delete(id);
    };
    const done: Promise<void> = result.then(leave, leave);
    this.queues.set(id, done);
    return result;
  }

  /** For work that goes through a whole history. Long ones go a few at a time, and leave connections to the rest. */
  overHistory<Result>(id: string, work: () => Promise<Result>): Promise<Result> {
    return this.guesses.logBytesOf(id) > LONG_HISTORY_BYTES ? this.longHistories(work) : work();
  }

  remember({ id, leases }: Pick<Environment, "id" | "leases">): void {
    this.knownLeases.set(id, leases);
  }

  forget(id: string): void {
    this.knownLeases.delete(id);
    this.guesses.forget(id);
  }

  /** The schema that work on an environment is likely to touch. */
  schemaHint(id: string, service?: string): string | undefined {
    return (
      this.knownLeases.get(id)?.find((lease) => lease.service === (service ?? lease.service) && lease.schema)?.schema ??
      undefined
    );
  }

  private async takeTurn<Result>(id: string, work: Work<Result>, options: LockOptions, turn: Turn): Promise<Result> {
    const { service, realTime, mayGuess, isAbandoned } = options;
    const waited = (ms: number): void => {
      if (ms >= 1000 * LIMITS.copyWaitSeconds && isAbandoned?.()) this.missed.noteCall(id, service, GAVE_UP);
    };
    const run = async <Made>(task: Work<Made>, how: LockOptions): Promise<Made> => {
      const done = await this.hastily(id, task, how, turn);
      return this.conclude(done ?? (await this.pool.supply(() => this.hold(id, task, how, turn), waited)));
    };
    if (this.knownLeases.get(id)?.some((lease) => lease.service === service && lease.schema === null)) {
      const done = await this.hastily(id, work, options, turn);
      if (done) return this.conclude(done);
      // Leased first, so that the work runs on the connection that knows its schema.
      await run((locked) => locked.schemaOf(service!), { reading: true, realTime, mayGuess });
    }
    return run(work, options);
  }

  /** Undefined if the work cannot be done on a guess. Nothing has been done then. */
  private async hastily<Result>(
    id: string,
    work: Work<Result>,
    options: LockOptions,
    turn: Turn,
  ): Promise<Committed<Result> | undefined> {
    const guess = options.mayGuess && turn.isBrief ? this.guesses.get(id) : undefined;
    try {
      const done = guess && (await this.hold(id, work, options, turn, guess));
      return done?.locked.transaction.outcome && done;
    } catch (error) {
      // Any other failure may come of the guess. In an outage, the work may have been committed.
      if (error instanceof DatabaseUnavailable || needsPatience(error)) throw error;
      return undefined;
    }
  }

  private hold<Result>(
    id: string,
    work: Work<Result>,
    options: LockOptions,
    turn: Turn,
    guess?: StoredRow,
  ): Promise<Committed<Result>> {
    const attempt = async (transaction: Transaction): Promise<Committed<Result>> => {
      const hold = guess ? Hold.guess(transaction, guess) : await Hold.lock(transaction, id);
      const locked = await this.begin(hold, turn, options);
      const result = await work(locked);
      if (options.reading && locked.logged.length === 0) hold.dontWait(hold.query(SKIP_FLUSH));
      locked.save(options.used ?? false);
      return { locked, result };
    };
    return this.database.transaction(attempt, this.schemaHint(id, options.service));
  }

  /** Apart from the tries, since a failure here must not have the work done again. */
  private conclude<Result>({ locked, result }: Committed<Result>): Result {
    const { row, outcome } = locked.transaction;
    this.guesses.advance(row, outcome!);
    this.remember(outcome!);
    this.missed.committed(locked);
    this.committed(locked);
    return result;
  }

  private async begin(hold: Hold, turn: Turn, { realTime }: LockOptions): Promise<LockedEnvironment> {
    const { leases, settings, unweighed } = hold.row;
    for (const { service } of leases) this.registry.get(service);
    const time = realTime ?? (settings.replaying ? 0 : Date.now());
    const locked = new LockedEnvironment(hold, time, this.registry, turn, this.caches);
    if (unweighed !== null) countJournal(locked, unweighed);
    this.missed.logIn(locked);
    await fireTimers(locked);
    return locked;
  }
}
