import { messageOf, Refusal } from "../../errors.js";
import { afterWrite } from "../calls/after-write.js";
import { gapOf } from "../calls/excess.js";
import { LAST_TIME } from "../limits.js";
import { runStep } from "./script.js";
import type { LockedEnvironment } from "../locking/locked-environment.js";

/** Runs, in order, every timer that is due by `until` or by the environment's time. Each is a request of its own. */
export async function fireTimers(locked: LockedEnvironment, until = 0): Promise<void> {
  const { timers } = locked.state;
  while (timers[0] && timers[0].at <= Math.max(until, locked.now().getTime()) && !locked.exhausted()) {
    const timer = timers.shift()!;
    const at = new Date(Math.max(timer.at, locked.state.time));
    if ("step" in timer) {
      const accepted = await runStep(locked, timer.step, at);
      // A colleague who could not answer, as in a conversation of others, is still waiting.
      if (!accepted && timer.trigger !== undefined) locked.state.triggers[timer.trigger]!.left += 1;
      continue;
    }
    const service = locked.registry.get(timer.service);
    const { origin, actorId } = timer;
    const { failure, excess, gaps, wrote } = await locked.perform(service, timer, at, async (context) =>
      service.runTimer?.(timer.task, context),
    );
    if (excess) gaps.push(gapOf("a timer", excess));
    const error = failure === undefined ? null : messageOf(failure);
    const line = { kind: "timer", origin, actorId, service: service.name, at: at.toISOString(), gaps, error } as const;
    const entry = locked.log(line, failure);
    if (wrote) await afterWrite(locked, entry);
  }
}

/** Moves a set clock forward, delivering what comes due on the way. */
export async function advanceClock(locked: LockedEnvironment, by: { seconds: number } | { to: Date }): Promise<void> {
  if (locked.environment.settings.clock === null) {
    throw new Refusal(409, "this environment runs on real time; create it with a clock to advance it");
  }
  const from = locked.now();
  const to = "to" in by ? by.to.getTime() : from.getTime() + Math.round(by.seconds * 1000);
  if (to < from.getTime()) throw new Refusal(400, `the clock is at ${from.toISOString()} and cannot go back`);
  if (to > LAST_TIME) throw new Refusal(400, "the clock cannot go beyond the year 9000");
  const instruction = { seconds: (to - from.getTime()) / 1000 };
  locked.log({ kind: "advance", origin: "script", at: from.toISOString(), instruction });
  locked.state.advanced = (locked.state.advanced ?? 0) + to - from.getTime();
  locked.state.advancedTo = to;
  await fireTimers(locked, to);
  const limit = locked.exhausted();
  if (limit) throw new Refusal(429, `the advance would pass the environment's limit of ${limit}`);
  locked.state.time = Math.max(locked.state.time, to);
}
