import { LRUCache } from "lru-cache";
import { type Database, prepared, type Transaction } from "../../store/database.js";
import { type Environment, ENVIRONMENT_COLUMNS, EnvironmentMissing, type Lease } from "../environment.js";
import { countJournal } from "../calls/journal-size.js";
import type { Pool } from "../lifecycle/pool.js";
import { DEFAULT_MAX_ENVIRONMENTS } from "../limits.js";
import type { MissedCalls } from "../log/missed-calls.js";
import { fireTimers } from "../scripts/timers.js";
import { WordIndexes } from "../templates/word-indexes.js";
import { LockedEnvironment } from "./locked-environment.js";
import { type Turn, Turns } from "./turns.js";
import { type Registry, ServiceAbsent } from "../../services/registry.js";

const LOCK = prepared(`
  SELECT ${ENVIRONMENT_COLUMNS}, unweighed FROM soundstage.environments
  WHERE id = $1 AND expires_at > clock_timestamp() FOR UPDATE`);

const SKIP_FLUSH = prepared("SET LOCAL synchronous_commit = off");

const CONNECTIONS_PER_SLOW_CALL = 4;

export interface LockOptions {
  /** Whether this counts as use, and so puts off expiry. */
  readonly used?: boolean;
  /** The work stores nothing, so unless a timer fires the commit need not wait for the disk. */
  readonly reading?: boolean;
  /** The service that the work is mostly for, if it is known. */
  readonly service?: string;
  /** Stands in for real time, in a replay. */
  readonly realTime?: number;
  /** Of the request that the work is for. */
  readonly bodyBytes?: number;
}

/** Hands out environments one holder at a time. The row lock is the lease check, and lasts until the commit. */
export class EnvironmentLocks {
  private readonly queues = new Map<string, Promise<unknown>>();
  /** For choosing a connection, never for access: a lease counts only when it is read under the lock. */
  private readonly knownLeases = new LRUCache<string, readonly Lease[]>({ max: DEFAULT_MAX_ENVIRONMENTS });
  private readonly turns: Turns;
  private readonly indexes: WordIndexes;

  constructor(
    private readonly database: Database,
    private readonly registry: Registry,
    private readonly pool: Pool,
    private readonly missed: MissedCalls,
    private readonly committed: (locked: LockedEnvironment) => void,
  ) {
    this.indexes = new WordIndexes(database);
    this.turns = new Turns(database, Math.ceil(database.connections / CONNECTIONS_PER_SLOW_CALL));
  }

  /** Runs `work` with whatever was due already delivered. It is run again if it needs a new copy, or more time. */
  take<Result>(
    id: string,
    work: (locked: LockedEnvironment) => Promise<Result>,
    options: LockOptions = {},
  ): Promise<Result> {
    return this.inQueue(id, async () => {
      const { service, realTime } = options;
      // Leased first, so that the work runs on the connection that knows its schema.
      if (this.knownLeases.get(id)?.some((lease) => lease.service === service && lease.schema === null)) {
        await this.hold(id, (locked) => locked.schemaOf(service!), { reading: true, realTime });
      }
      return this.hold(id, work, options);
    });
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

  remember({ id, leases }: Environment): void {
    this.knownLeases.set(id, leases);
  }

  forget(id: string): void {
    this.knownLeases.delete(id);
  }

  /** What an environment had when this process last saw it. */
  leasesHint(id: string): readonly Lease[] | undefined {
    return this.knownLeases.get(id);
  }

  /** The schema that work on an environment is likely to touch. */
  schemaHint(id: string, service?: string): string | undefined {
    return (
      this.knownLeases.get(id)?.find((lease) => lease.service === (service ?? lease.service) && lease.schema)?.schema ??
      undefined
    );
  }

  private async hold<Result>(
    id: string,
    work: (locked: LockedEnvironment) => Promise<Result>,
    options: LockOptions,
  ): Promise<Result> {
    const attempt = async (
      transaction: Transaction,
      turn: Turn,
    ): Promise<{ locked: LockedEnvironment; result: Result }> => {
      const locked = await this.begin(transaction, id, turn, options);
      const result = await work(locked);
      locked.save(options.used ?? false);
      if (options.reading && locked.logged.length === 0) transaction.dontWait(transaction.query(SKIP_FLUSH));
      return { locked, result };
    };
    const { locked, result } = await this.turns.run(
      (turn) =>
        this.pool.supply(() =>
          this.database.transaction((transaction) => attempt(transaction, turn), this.schemaHint(id, options.service)),
        ),
      options.bodyBytes,
    );
    this.remember(locked.environment);
    this.missed.committed(locked);
    this.committed(locked);
    return result;
  }

  private async begin(
    transaction: Transaction,
    id: string,
    turn: Turn,
    { realTime }: LockOptions,
  ): Promise<LockedEnvironment> {
    const [environment] = (await transaction.query<Environment & { unweighed: number | null }>(LOCK, [id])).rows;
    if (!environment) throw new EnvironmentMissing(id);
    for (const { service } of environment.leases) this.registry.get(service);
    const locked = new LockedEnvironment(
      transaction,
      environment,
      realTime ?? (environment.settings.replaying ? 0 : Date.now()),
      this.registry,
      turn,
      this.indexes,
    );
    if (environment.unweighed !== null) countJournal(locked, environment.unweighed);
    this.missed.logIn(locked);
    await fireTimers(locked);
    return locked;
  }
}
