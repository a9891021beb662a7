import { readChanges } from "../store/journal.js";
import type { LoggedRequest } from "./logged-request.js";
import { pullTriggers } from "./triggers.js";
import type { Turn } from "./turn.js";

/** Sets off what waits on a request's writes. Reads the journal only if something does. */
export async function afterWrite(turn: Turn, { number, origin, at }: LoggedRequest): Promise<void> {
  if (origin !== "agent" || !turn.state.triggers.some(({ left }) => left > 0)) return;
  const span = { after: number - 1, upTo: number };
  pullTriggers(turn, await readChanges(turn.transaction, turn.environment.id, turn.placements, span), new Date(at));
}
