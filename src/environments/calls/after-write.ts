import { readChanges } from "../../store/journal.js";
import { isHeard, queueEvents } from "../events/derivation.js";
import { weighJournal } from "./journal-size.js";
import type { LoggedRequest } from "../log/logged-request.js";
import { pullTriggers } from "../scripts/triggers.js";
import type { LockedEnvironment } from "../locking/locked-environment.js";

/** Sets off what waits on a request's writes. Reads the journal only if something does. */
export async function afterWrite(locked: LockedEnvironment, entry: LoggedRequest): Promise<void> {
  await weighJournal(locked);
  const { number, origin, at } = entry;
  const isAwaited = origin === "agent" && locked.state.triggers.some(({ left }) => left > 0);
  const hasListener = isHeard(locked, entry);
  if (!isAwaited && !hasListener) return;
  const span = { after: number - 1, upTo: number };
  const changes = await readChanges(locked.transaction, locked.environment.id, locked.placements, span);
  if (isAwaited) await pullTriggers(locked, changes, new Date(at));
  if (hasListener) await queueEvents(locked, entry, changes);
}
