import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { DatabaseUnavailable } from "./database.js";

// Silence is counted in ticks, so that time in which this process itself stood still is not held against Postgres.
const TICK_MS = 250;
const TICKS_BEFORE_ASKING = 2;
const TICKS_OF_SILENCE = 14;

/**
 * Tells a Postgres that is frozen, or cut off with its connections open, from one that is busy. While work waits and
 * nothing is heard, it asks for a new connection, which even a busy one answers.
 */
export class Pulse {
  /** Set from when Postgres is given up until it is heard from again. */
  outage: DatabaseUnavailable | undefined;
  private readonly waiting = new Set<(outage: DatabaseUnavailable) => void>();
  private silentTicks = 0;
  private watching = false;
  private asking: pg.Client | undefined;
  private stopped = false;

  constructor(private readonly config: pg.ClientConfig) {}

  heard(): void {
    this.silentTicks = 0;
    this.outage = undefined;
  }

  /** Has `abandon` called if Postgres is given up before the returned function is. */
  watch(abandon: (outage: DatabaseUnavailable) => void): () => void {
    this.waiting.add(abandon);
    if (!this.watching) void this.keepWatch();
    return () => void this.waiting.delete(abandon);
  }

  stop(): void {
    this.stopped = true;
    this.asking?.connection.stream.destroy();
  }

  private async keepWatch(): Promise<void> {
    this.watching = true;
    this.silentTicks = 0;
    while (!this.stopped && (this.waiting.size > 0 || this.outage)) {
      await sleep(TICK_MS, undefined, { ref: false });
      this.silentTicks += 1;
      if (this.silentTicks > TICKS_BEFORE_ASKING && !this.asking && !this.stopped) void this.ask();
      if (this.silentTicks < TICKS_OF_SILENCE) continue;
      this.outage ??= new DatabaseUnavailable("Postgres has stopped answering");
      for (const abandon of this.waiting) abandon(this.outage);
    }
    this.watching = false;
  }

  private async ask(): Promise<void> {
    const client = (this.asking = new pg.Client(this.config).on("error", () => {}));
    try {
      await client.connect();
      this.heard();
    } catch (error) {
      // A refusal is an answer too.
      if (error instanceof pg.DatabaseError) this.heard();
    }
    void client.end();
    this.asking = undefined;
  }
}
