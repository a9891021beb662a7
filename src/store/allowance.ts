import { performance } from "node:perf_hooks";
import { TooCostly } from "../errors.js";
import type { Queryable } from "./database.js";

/** What one request may ask of the database. */
export interface Allowance {
  readonly statementMs: number;
  /** In its place, for a statement that stores or reads files. */
  readonly filesMs: number;
  /** For all its statements together, and as much again for each `BYTES_PER_ALLOWANCE` of files. */
  readonly totalMs: number;
  /** How long a statement may wait for a lock, which is never the caller's doing. 0 for as long as it may run. */
  readonly lockMs: number;
  readonly statements: number;
  /** Of rows, as text. */
  readonly readBytes: number;
  /** Statements that have been sent cannot be called back, so only this many are away at a time. */
  readonly atOnce: number;
}

export const BYTES_PER_ALLOWANCE = 2 * 1024 * 1024;

export class OutOfTime extends TooCostly {
  constructor() {
    super("it took too long");
  }
}

/** A process that is never idle counts no time, so the clock on the wall has a limit too, this many times the other. */
const WALL_FACTOR = 20;

const idleMs = (): number => performance.nodeTiming.idleTime;

/** Counts a request's statements, and the time in which the process had nothing to do but wait for them. */
export class Meter {
  readonly room: { bytes: number };
  private statements = 0;
  private waitedMs = 0;
  private fileBytes = 0;
  private idleAtStart: number | undefined;
  private readonly start = performance.now();

  constructor(private readonly allowance: Allowance) {
    this.room = { bytes: allowance.readBytes };
  }

  /** Call before each statement is sent. Gives the reason why it must not be, if there is one. */
  admit(): TooCostly | undefined {
    const { statements } = this.allowance;
    const totalMs = this.allowance.totalMs * (1 + this.fileBytes / BYTES_PER_ALLOWANCE);
    if ((this.statements += 1) > statements) return new TooCostly("it asks for too many things at once");
    const waitedMs = this.waitedMs + idleMs() - (this.idleAtStart ?? idleMs());
    if (waitedMs > totalMs || performance.now() - this.start > WALL_FACTOR * totalMs) return new OutOfTime();
    this.idleAtStart ??= idleMs();
    return undefined;
  }

  /** As `admit`, for a statement whose rows are at hand. */
  admitKnown(bytes: number): TooCostly | undefined {
    const isPast = (this.statements += 1) > this.allowance.statements || (this.room.bytes -= bytes) < 0;
    return isPast ? new TooCostly("it reads too much") : undefined;
  }

  /** Moving a large file takes time however plainly it is asked for. */
  countFiles(bytes: number): void {
    this.fileBytes = Math.min(this.fileBytes + bytes, this.allowance.readBytes);
  }

  /** Call when no statement is away any more. */
  rest(): void {
    this.waitedMs += idleMs() - (this.idleAtStart ?? idleMs());
    this.idleAtStart = undefined;
  }
}

const PROBE = `
  SELECT extract(epoch FROM clock_timestamp() - statement_timestamp()) * 1000 AS ms
  FROM (SELECT count(*) FROM (SELECT generate_series(1, 400000)) numbers) counted`;
/** An idle server of today needs less. */
const PROBE_MS = 25;

/** How many times slower than it should be the database is just now, by a fixed piece of work that it times itself. */
export async function measureSlowness(source: Queryable): Promise<number> {
  return Math.max(1, (await source.query<{ ms: number }>(PROBE)).rows[0]!.ms / PROBE_MS);
}
