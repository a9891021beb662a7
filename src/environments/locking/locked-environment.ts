import { TooCostly } from "../../errors.js";
import type { Call, Gap, Leniency, Service, ServiceContext } from "../../services/contract.js";
import type { Contents } from "../../store/bytes.js";
import type { Origin } from "../../store/changes.js";
import { DatabaseUnavailable } from "../../store/database.js";
import { journalSizeSql, type Placements } from "../../store/journal.js";
import { orderJournal } from "../../store/journal-order.js";
import { Session, TooHasty } from "../../store/session.js";
import type { SharedReads } from "../../store/shared-reads.js";
import { type Environment, type Lease, placementsOf, type State, type Timer } from "../environment.js";
import { claimSchema, fillSchema } from "../lifecycle/pool.js";
import { SeededIds } from "./ids.js";
import { likelyRows } from "./likely-rows.js";
import type { WordIndexes } from "../templates/word-indexes.js";
import { RequestBytes } from "./request-bytes.js";
import type { Hold } from "./stored-row.js";
import type { Excess, Turn } from "./turns.js";
import { checkCalls } from "../calls/excess.js";
import { LIMITS } from "../limits.js";
import type { LoggedRequest } from "../log/logged-request.js";
import { lineOf } from "../log/request-log.js";
import type { Registry } from "../../services/registry.js";

/** How far a write moves a clock that is set. */
export const CLOCK_STEP_MS = 1_000;

/** Fewer rows than this are not weighed before they are kept. */
const MANY_ROWS = 16;
const WEIGH = journalSizeSql("$2");

export interface Actor {
  readonly origin: Origin;
  readonly actorId: string;
}

/** What came of letting a service work. With `failure` or `excess` set, its writes were taken back. */
export interface WorkOutcome<Result> {
  readonly result?: Result;
  /** A fault of ours. */
  readonly failure?: unknown;
  readonly excess?: Excess;
  readonly wrote: boolean;
  readonly calls: Call[];
  readonly gaps: Gap[];
  readonly leniencies: Leniency[];
}

export type LogLine = Pick<LoggedRequest, "kind" | "origin" | "at"> & Partial<Omit<LoggedRequest, "number">>;

/** When, by real time, an environment next has something to do by itself. */
export function wakeTime({ settings }: Pick<Environment, "settings">, { timers }: State): Date | null {
  return settings.clock === null && !settings.replaying && timers[0] ? new Date(timers[0].at) : null;
}

export function addTimer(timers: Timer[], timer: Timer): void {
  timers.splice(timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
}

/** What a process keeps of templates, for all their environments. */
export interface TemplateCaches {
  readonly indexes: WordIndexes;
  readonly reads: SharedReads | undefined;
}

/** An environment while its lock is held: one transaction, in which requests are run and logged one after another. */
export class LockedEnvironment {
  environment: Environment;
  state: State;
  position: number;
  /** What was logged while the lock was held, and the error behind each line that has one. */
  readonly logged: { entry: LoggedRequest; failure?: unknown }[] = [];
  private moved = false;
  private readonly claims = new Map<string, Promise<string>>();
  /** The bytes that the request in hand stored or read. */
  private files: Contents = new Map();

  constructor(
    readonly transaction: Hold,
    private readonly realTime: number,
    readonly registry: Registry,
    private readonly turn: Turn,
    private readonly caches: TemplateCaches,
  ) {
    const { id, password, leases, settings, state, position, subscriptions, createdAt, expiresAt } = transaction.row;
    this.state = JSON.parse(state) as State;
    this.position = position;
    this.environment = {
      id,
      password,
      leases,
      settings,
      state: this.state,
      position,
      subscriptions,
      createdAt,
      expiresAt,
    };
  }

  /** The size of the files that the request in hand stored or read. */
  get fileBytes(): number {
    return [...this.files.values()].reduce((sum, { length }) => sum + length, 0);
  }

  get placements(): Placements {
    return placementsOf(this.registry, this.environment.leases);
  }

  /** Never earlier than a time already seen, whatever the clocks of several nodes say. */
  now(): Date {
    const { time } = this.state;
    return new Date(this.environment.settings.clock === null ? Math.max(time, this.realTime) : time);
  }

  leaseOf(service: string): Lease | undefined {
    return this.environment.leases.find((lease) => lease.service === service);
  }

  /** Where one of its services' rows are. The first to ask leases the copy. */
  async schemaOf(service: string): Promise<string> {
    const lease = this.leaseOf(service)!;
    if (lease.schema !== null) return lease.schema;
    if (!this.claims.has(service)) this.claims.set(service, this.claim(lease));
    return this.claims.get(service)!;
  }

  /** Which of the environment's limits has been reached, if any. */
  exhausted(): string | undefined {
    if (this.position >= LIMITS.requestsPerEnvironment) return `${LIMITS.requestsPerEnvironment} requests`;
    if (this.state.rowsWritten >= LIMITS.rowsWrittenPerEnvironment) {
      return `${LIMITS.rowsWrittenPerEnvironment} written rows`;
    }
    if (this.state.logBytes >= LIMITS.logBytesPerEnvironment) return `${LIMITS.logBytesPerEnvironment} logged bytes`;
    return undefined;
  }

  /** Lets a service work as the next request. `log` must follow, to give that request its line. */
  async perform<Result>(
    service: Service,
    { origin, actorId }: Actor,
    now: Date,
    work: (context: ServiceContext) => Promise<Result>,
  ): Promise<WorkOutcome<Result>> {
    const { id: environmentId, settings } = this.environment;
    const { versionId, setup, schema: leased } = this.leaseOf(service.name)!;
    const { reads, indexes } = this.caches;
    const isHasty = this.transaction.isGuess;
    const schema = isHasty ? leased : await this.schemaOf(service.name);
    const touched = this.touchedIn(service);
    const writer = { environmentId, request: this.position + 1, origin, service: service.name };
    const session = new Session(this.transaction, {
      placement: { schema, tables: service.tables },
      writer,
      allowance: this.turn.allowance(settings.replaying === true),
      touched,
      // A call near its limits must meet them the same way every time.
      shared: reads && this.turn.isBrief ? { reads, start: { versionId, setup } } : undefined,
      isHasty,
    });
    // With the version in it, a template saved from this environment does not draw the ids that it already holds.
    const ids = new SeededIds(`${versionId} ${settings.randomSeed}`, this.state.draws);
    const bytes = new RequestBytes(session, { owner: environmentId, request: writer.request }, versionId);
    this.files = bytes.seen;
    const calls: Call[] = [];
    const gaps: Gap[] = [];
    const leniencies: Leniency[] = [];
    const timers: Timer[] = [];
    let bookkeeping: ServiceContext["bookkeeping"] | undefined;
    const context: ServiceContext = {
      db: session.kysely("plain"),
      get bookkeeping() {
        return (bookkeeping ??= session.kysely("bookkeeping"));
      },
      actorId,
      strictAuth: settings.strictAuth && origin === "agent",
      now,
      hasSetClock: settings.clock !== null,
      stopwatch: settings.clock === null ? now.getTime() : this.advancedBy(now),
      ids,
      bytes,
      atomically(part) {
        const scheduled = timers.length;
        return session.atomically(part).catch((error: unknown) => {
          timers.length = scheduled;
          throw error;
        });
      },
      likelyRows: (sought) =>
        likelyRows({ indexes, source: session.core(), environmentId }, service, versionId, sought),
      recordCall: (call) => void calls.push(call),
      reportGap: (gap) => void gaps.push(gap),
      tolerates(leniency) {
        if (origin !== "agent") return true;
        if (!leniencies.some(({ detail }) => detail === leniency.detail)) leniencies.push(leniency);
        return !settings.strictWire;
      },
      schedule: (at, task) => void timers.push({ at: at.getTime(), service: service.name, origin, actorId, task }),
    };

    let result: Result | undefined;
    let failure: unknown;
    try {
      result = await work(context);
      checkCalls(calls);
      if (session.written >= MANY_ROWS) await this.checkJournal(session);
    } catch (error) {
      failure = error ?? new Error("The service failed");
    }
    const isFit = await session.close(failure === undefined);
    failure = session.failure ?? failure;
    if (failure instanceof DatabaseUnavailable) throw failure;
    if (failure !== undefined) {
      const excess = await this.turn.blame(failure, failure === session.failure, this.transaction);
      if (!isFit) throw new TooHasty();
      return { ...(excess ? { excess } : { failure }), wrote: false, calls, gaps, leniencies };
    }
    await orderJournal(this.transaction, writer, service.tables, session.writes);
    if (session.written > 0) this.state.draws = ids.draws;
    this.countWrites(service, touched, session.written);
    this.state.logBytes += bytes.added;
    for (const timer of timers) addTimer(this.state.timers, timer);
    return { result, wrote: session.written > 0, calls, gaps, leniencies };
  }

  log(line: LogLine, failure?: unknown): LoggedRequest {
    this.position += 1;
    const entry: LoggedRequest = {
      number: this.position,
      service: null,
      calls: [],
      gaps: [],
      fault: null,
      error: null,
      actorId: null,
      durationMs: 0,
      request: null,
      response: null,
      ...line,
    };
    this.state.time = Math.max(this.state.time, Date.parse(entry.at));
    this.state.logBytes += (entry.request?.body.length ?? 0) + (entry.response?.body.length ?? 0);
    this.transaction.append(lineOf(this.transaction, this.environment.id, entry, this.files));
    this.logged.push({ entry, failure });
    return entry;
  }

  /** Takes up a snapshot's place and state. The caller undoes the rows. */
  moveTo(position: number, state: State): void {
    this.position = position;
    this.state = state;
    this.moved = true;
  }

  /** Stores what changed. `used` puts off the expiry of an idle environment. */
  save(used: boolean): void {
    const { transaction, environment, state, position } = this;
    if (!this.moved && this.logged.length === 0) return transaction.flush();
    const { life } = environment.settings;
    const extension = used && !life.fixed ? life.seconds : null;
    const leases = environment.leases === transaction.row.leases ? null : environment.leases;
    transaction.save({ state, position, leases, wakeAt: wakeTime(environment, state), extension });
  }

  /** An earlier release kept no account of it, and then any table may have been written. */
  private touchedIn({ name, tables }: Service): Set<string> {
    const { touched, rowsWritten } = this.state;
    return new Set(touched?.rowsWritten === rowsWritten ? touched.tables[name] : Object.keys(tables));
  }

  private countWrites({ name }: Service, tables: ReadonlySet<string>, written: number): void {
    const { touched, rowsWritten: before } = this.state;
    const rowsWritten = (this.state.rowsWritten = before + written);
    if (touched?.rowsWritten !== before || (written === 0 && tables.size === (touched.tables[name]?.length ?? 0)))
      return;
    this.state.touched = { rowsWritten, tables: { ...touched.tables, [name]: [...tables] } };
  }

  private async checkJournal(session: Session): Promise<void> {
    const { rows } = await session.core().query<{ bytes: number }>(WEIGH, [this.environment.id, this.position]);
    if (rows[0]!.bytes > LIMITS.journalBytesPerCall) throw new TooCostly("it writes too much");
  }

  /** How far advances had moved a set clock by `time`, which may lie within one that is under way. */
  private advancedBy(time: Date): number {
    const { advanced = 0, advancedTo = 0 } = this.state;
    return advanced - Math.max(0, advancedTo - time.getTime());
  }

  private async claim(lease: Lease): Promise<string> {
    const { transaction, registry } = this;
    const { id, settings } = this.environment;
    const schema = await claimSchema(transaction, registry, lease);
    await fillSchema(transaction, registry, id, { ...lease, schema }, settings.parentId !== null);
    const leases = this.environment.leases.map((other) => (other === lease ? { ...lease, schema } : other));
    this.environment = { ...this.environment, leases };
    this.moved = true;
    return schema;
  }
}
