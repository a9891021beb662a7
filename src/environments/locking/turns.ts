// What a request may cost, and who is at fault if it costs more. docs/architecture.md gives the reasons.
import pLimit, { type LimitFunction } from "p-limit";
import { codeOf, messageOf, TooCostly } from "../../errors.js";
import { type Allowance, BYTES_PER_ALLOWANCE, measureSlowness, OutOfTime } from "../../store/allowance.js";
import type { Queryable } from "../../store/database.js";
import { LIMITS } from "../limits.js";

const MIB = 1024 * 1024;

/** What a first try has, besides its time. */
const BRIEF = { lockMs: 0, statements: 300, readBytes: 8 * MIB, atOnce: 8 };
/** How many times as long one statement may take if it moves files, whose size is not known beforehand. */
const FILES_FACTOR = 20;
/** A database that is slower than this many times is stalled, and that is no call's fault. */
const STALLED = 40;
const MOST_PATIENT_TRIES = 8;
/** How long a measure of slowness is used for. */
const SLOWNESS_KEPT_MS = 2_000;
/** A replayed call was answered once, and must be again. */
const REPLAY_FACTOR = 10;

const [CANCELLED, LOCK_TIMEOUT] = ["57014", "55P03"];
/** Postgres's limits on a statement's size and depth, on a value's size, and on a pattern. */
const PAST_A_LIMIT = /^(54...|2201B)$/;
const OUTGROWN = /^(Maximum call stack size exceeded|Invalid (string|array) length)|^Cannot create a string longer/;
/** Numbers, times and time zones that the database cannot hold. */
const OUT_OF_RANGE = /^220(03|07|08|09|15)$/;

/** Why a request was refused for what it asked. */
export interface Excess {
  /** Only `too_slow` may come out otherwise another time. */
  readonly code: "too_slow" | "too_large" | "out_of_range";
  readonly reason: string;
}

export const TOO_SLOW: Excess = { code: "too_slow", reason: new OutOfTime().message };

function excessIn(failure: unknown): Excess | undefined {
  const [code = "", message] = [codeOf(failure), messageOf(failure)];
  if (failure instanceof TooCostly) {
    return message === TOO_SLOW.reason ? TOO_SLOW : { code: "too_large", reason: message };
  }
  if (code === CANCELLED) return TOO_SLOW;
  if (PAST_A_LIMIT.test(code) || OUTGROWN.test(message)) {
    return { code: "too_large", reason: "it is too large or too deeply nested" };
  }
  if (OUT_OF_RANGE.test(code) || (failure instanceof RangeError && message === "Invalid time value")) {
    return { code: "out_of_range", reason: "it holds a number or a time that is out of range" };
  }
  return undefined;
}

/** Ends a transaction, to be run again with more patience. */
class GiveWay extends Error {}

/** The time limit may also strike a statement of the core's own, beside the service's. */
export const needsPatience = (error: unknown): boolean => error instanceof GiveWay || codeOf(error) === CANCELLED;

/** One try at a transaction. */
export class Turn {
  /** `slowness` is undefined on the first try, which is brief. */
  constructor(
    private readonly slowness: number | undefined,
    private readonly scale: number,
    private readonly isLast: boolean,
  ) {}

  get isBrief(): boolean {
    return this.slowness === undefined;
  }

  allowance(isReplay: boolean): Allowance {
    const { slowness, scale } = this;
    if (slowness === undefined) {
      const statementMs = 1000 * LIMITS.firstTrySeconds * scale;
      return { statementMs, filesMs: statementMs, totalMs: 2 * statementMs, ...BRIEF };
    }
    const ms = 1000 * LIMITS.callSeconds * Math.min(slowness, STALLED) * scale * (isReplay ? REPLAY_FACTOR : 1);
    const { statementsPerCall: statements, readBytesPerCall: readBytes } = LIMITS;
    return {
      statementMs: ms,
      filesMs: FILES_FACTOR * ms,
      totalMs: ms,
      lockMs: 0.8 * ms,
      statements,
      readBytes,
      atOnce: 1,
    };
  }

  /**
   * What the request did to cause `failure`; undefined if the fault is ours. Throws if it takes another try to tell.
   * `inDatabase` is whether it was a statement that failed, and `source` is the transaction, fit for use again.
   */
  async blame(failure: unknown, inDatabase: boolean, source: Queryable): Promise<Excess | undefined> {
    const excess = excessIn(failure);
    if (!inDatabase) return excess;
    const wasCutShort = excess === TOO_SLOW || failure instanceof TooCostly;
    if (this.slowness === undefined && wasCutShort) throw new GiveWay();
    if (codeOf(failure) === LOCK_TIMEOUT && !this.isLast) throw new GiveWay();
    if (excess !== TOO_SLOW) return excess;
    const now = await measureSlowness(source);
    if (now < Math.min(2 * this.slowness!, STALLED)) return excess;
    if (this.isLast || Math.min(now, this.slowness!) >= STALLED) return undefined;
    throw new GiveWay();
  }
}

/** Tries each transaction briefly. Those that need longer are run again, a few at a time, so the rest go on. */
export class Turns {
  private readonly slowLane: LimitFunction;
  private measured = { slowness: 1, at: -Infinity };

  constructor(
    private readonly database: Queryable,
    slowAtOnce: number,
  ) {
    this.slowLane = pLimit(slowAtOnce);
  }

  async run<Result>(attempt: (turn: Turn) => Promise<Result>, bodyBytes = 0): Promise<Result> {
    const scale = 1 + bodyBytes / BYTES_PER_ALLOWANCE;
    try {
      // On a machine that is overloaded, every call would otherwise be run twice.
      return await attempt(new Turn(undefined, scale * (this.recentSlowness() ?? 1), false));
    } catch (error) {
      if (!needsPatience(error)) throw error;
    }
    return this.slowLane(async () => {
      for (let tries = 1; ; tries += 1) {
        const slowness = (tries === 1 ? this.recentSlowness() : undefined) ?? (await this.measure());
        try {
          return await attempt(new Turn(slowness, scale, tries === MOST_PATIENT_TRIES));
        } catch (error) {
          if (tries === MOST_PATIENT_TRIES || !needsPatience(error)) throw error;
        }
      }
    });
  }

  private recentSlowness(): number | undefined {
    return performance.now() - this.measured.at < SLOWNESS_KEPT_MS ? this.measured.slowness : undefined;
  }

  private async measure(): Promise<number> {
    const slowness = await measureSlowness(this.database);
    this.measured = { slowness, at: performance.now() };
    return slowness;
  }
}
