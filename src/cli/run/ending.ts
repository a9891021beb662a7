// Ends a command that would not end by itself, such as a bot.
import { whenSettled } from "../../client/listening.js";
import type { Soundstage } from "../../client/soundstage.js";
import type { WaitResult } from "../../protocol/bots.js";
import type { EnvironmentDetails } from "../../protocol/environments.js";

export const TIMED_OUT = 124;

export interface Conditions {
  readonly until: Record<string, unknown>[] | undefined;
  readonly passes: (() => Promise<boolean>) | undefined;
  readonly timeoutSeconds: number | undefined;
}

export interface Watch {
  /** Undefined if nothing may end the command. */
  readonly signal: AbortSignal | undefined;
  /** Call it once the command has ended. `unmet` says what happened in place of `until`. */
  finish(): Promise<{ cause: "condition" | "timeout" | undefined; unmet: string | null }>;
}

/** Rejects at once if `until` is faulty. */
export async function watchFor(
  client: Soundstage,
  { environmentId, requestCount: after }: EnvironmentDetails,
  { until, passes, timeoutSeconds }: Conditions,
): Promise<Watch> {
  const look = async (): Promise<string | null> =>
    until
      ? (
          await client.transport.call<WaitResult>("POST", `/env/${environmentId}/wait`, {
            until,
            after,
            timeoutSeconds: 0,
          })
        ).detail
      : null;
  await look();
  const ending = new AbortController();
  const holds = async (): Promise<boolean> => (await look()) === null && ((await passes?.()) ?? true);
  const settling = (until ?? passes) && whenSettled(client, environmentId, holds, ending.signal);
  // If the server is lost, the report that follows says so.
  const watching = settling?.catch(() => true).then(() => ending.abort("condition"));
  const timer = timeoutSeconds && setTimeout(() => ending.abort("timeout"), timeoutSeconds * 1000).unref();
  return {
    signal: (settling ?? timer) ? ending.signal : undefined,
    async finish() {
      const cause = ending.signal.reason as "condition" | "timeout" | undefined;
      clearTimeout(timer);
      ending.abort();
      await watching;
      return { cause, unmet: cause === "condition" ? null : await look() };
    },
  };
}
