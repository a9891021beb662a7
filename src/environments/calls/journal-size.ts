import { prepared } from "../../store/database.js";
import { journalSizeSql } from "../../store/journal.js";
import type { LockedEnvironment } from "../locking/locked-environment.js";

// The journal counts towards the limit on logged bytes. Each small edit of a large row journals the whole row twice,
// so a count of rows alone would let an agent write more than can be read back to grade it. It is weighed as the
// environment is saved, which takes no round trip, and counted when the lock is next taken.

const ROWS_BETWEEN_WEIGHINGS = 64;
/** A saved episode holds each write twice: in its journal, and with its request. */
const COPIES = 2;

const WEIGH = prepared(journalSizeSql("$2"));

/** `bytes` is the size of all entries since the last count. */
export function countJournal({ state, position }: LockedEnvironment, bytes: number): void {
  state.logBytes += COPIES * bytes;
  state.weighed = { position, rowsWritten: state.rowsWritten };
}

/** For when many requests are run under one hold of the lock, as timers are. */
export async function weighJournal(locked: LockedEnvironment): Promise<void> {
  const { weighed = { position: 0, rowsWritten: 0 }, rowsWritten } = locked.state;
  if (rowsWritten - weighed.rowsWritten < ROWS_BETWEEN_WEIGHINGS) return;
  const { rows } = await locked.transaction.query<{ bytes: number }>(WEIGH, [locked.environment.id, weighed.position]);
  countJournal(locked, rows[0]!.bytes);
}
