import { prepared } from "../../store/database.js";
import type { LockedEnvironment } from "../locking/locked-environment.js";

/** Weighing takes a round trip, which most episodes never make. */
const ROWS_BETWEEN_WEIGHINGS = 64;
/** A saved episode holds each write twice: in its journal, and with its request. */
const COPIES = 2;

const WEIGH = prepared(`
  SELECT coalesce(sum(coalesce(octet_length(before::text), 0) + coalesce(octet_length(after::text), 0)), 0) AS bytes
  FROM soundstage.journal WHERE environment_id = $1 AND request > $2`);

/**
 * Counts the journal towards the limit on logged bytes. Each small edit of a large row journals the whole row twice,
 * so a count of rows alone would let an agent write more than can be read back to grade it.
 */
export async function weighJournal({ state, position, transaction, environment }: LockedEnvironment): Promise<void> {
  const { weighed = { position: 0, rowsWritten: 0 }, rowsWritten } = state;
  if (rowsWritten - weighed.rowsWritten < ROWS_BETWEEN_WEIGHINGS) return;
  const { rows } = await transaction.query<{ bytes: number }>(WEIGH, [environment.id, weighed.position]);
  state.logBytes += COPIES * rows[0]!.bytes;
  state.weighed = { position, rowsWritten };
}
