import { readChanges } from "../store/journal.js";
import { isHeard, queueEvents } from "./events/derivation.js";
import { weighJournal } from "./journal-size.js";
import type { LoggedRequest } from "./logged-request.js";
import { pullTriggers } from "./triggers.js";
import type { Turn } from "./turn.js";

/** Sets off what waits on a request's writes. Reads the journal only if something does. */
export async function afterWrite(turn: Turn, entry: LoggedRequest): Promise<void> {
  await weighJournal(turn);
  const { number, origin, at } = entry;
  const isAwaited = origin === "agent" && turn.state.triggers.some(({ left }) => left > 0);
  const hasListener = isHeard(turn, entry);
  if (!isAwaited && !hasListener) return;
  const span = { after: number - 1, upTo: number };
  const changes = await readChanges(turn.transaction, turn.environment.id, turn.placements, span);
  if (isAwaited) pullTriggers(turn, changes, new Date(at));
  if (hasListener) await queueEvents(turn, entry, changes);
}
