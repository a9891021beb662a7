import { messageOf } from "../../errors.js";
import type { LockedEnvironment } from "../locking/locked-environment.js";

/** Tells a service that a question's time is up. Logged only if that changes something, and then so that it replays. */
export async function lapse(locked: LockedEnvironment, name: string, question: string): Promise<void> {
  const lease = locked.leaseOf(name);
  if (!lease || locked.exhausted()) return;
  const [service, now] = [locked.registry.get(name), locked.now()];
  const actor = { origin: "script", actorId: lease.actorId } as const;
  const { failure, wrote } = await locked.perform(service, actor, now, async (context) =>
    (await service.actions?.())?.lapse?.(question, context),
  );
  if (!wrote && failure === undefined) return;
  const error = failure === undefined ? null : messageOf(failure);
  const instruction = { lapsed: question };
  locked.log({ kind: "timer", ...actor, service: name, at: now.toISOString(), instruction, error }, failure);
}
