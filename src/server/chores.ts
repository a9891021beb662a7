import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { DatabaseUnavailable } from "../store/database.js";

export interface Chore {
  readonly name: string;
  readonly everyMs: number;
  run(): Promise<void>;
}

/** Repeats each chore until the returned function is called, which waits for those under way. */
export function startChores(chores: readonly Chore[], logger: Logger): () => Promise<void> {
  const stop = new AbortController();
  const loops = chores.map(async ({ name, everyMs, run }) => {
    while (await sleep(everyMs, true, { signal: stop.signal, ref: false }).catch(() => false)) {
      await run().catch((error: unknown) => {
        logger[error instanceof DatabaseUnavailable ? "debug" : "error"]({ err: error }, `Could not ${name}`);
      });
    }
  });
  return async () => {
    stop.abort();
    await Promise.all(loops);
  };
}
