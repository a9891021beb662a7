import { randomBytes } from "node:crypto";
import { Refusal } from "../../errors.js";
import { releaseBytes } from "../../store/bytes.js";
import { prepared } from "../../store/database.js";
import { undo } from "../../store/journal.js";
import type { State } from "../environment.js";
import { truncateRequests } from "../log/request-log.js";
import type { LockedEnvironment } from "../locking/locked-environment.js";

/** A place in the journal, and the state that goes with it. */
export interface Mark {
  readonly position: number;
  readonly state: State;
}

const INSERT = prepared(`
  INSERT INTO soundstage.snapshots (environment_id, id, position, state) VALUES ($1, $2, $3, $4)`);

const FIND = prepared("SELECT position, state, valid FROM soundstage.snapshots WHERE environment_id = $1 AND id = $2");

const FIRST = prepared("SELECT 0 AS position, first_state AS state FROM soundstage.environments WHERE id = $1");

const INVALIDATE = prepared(`
  UPDATE soundstage.snapshots SET valid = false WHERE environment_id = $1 AND position > $2 AND valid`);

export const newSnapshotId = (prefix: string): string => `${prefix}_${randomBytes(8).toString("hex")}`;

export function takeSnapshot(
  { transaction, environment, position, state }: LockedEnvironment,
  prefix = "snapshot",
): string {
  const id = newSnapshotId(prefix);
  transaction.dontWait(transaction.query(INSERT, [environment.id, id, position, state]));
  return id;
}

/** `what` names the snapshot to the caller if a restore has undone it. */
export async function findSnapshot(locked: LockedEnvironment, id: string, what = `snapshot ${id}`): Promise<Mark> {
  const [found] = (await locked.transaction.query<Mark & { valid: boolean }>(FIND, [locked.environment.id, id])).rows;
  if (!found) throw new Refusal(404, "snapshot not found");
  if (!found.valid) {
    throw new Refusal(409, `${what} is no longer valid: the environment was restored or reset to an earlier point`);
  }
  return found;
}

/** Where the environment began: its templates and its setup. */
export async function firstMark({ transaction, environment }: LockedEnvironment): Promise<Mark> {
  return (await transaction.query<Mark>(FIRST, [environment.id])).rows[0]!;
}

/** Rewinds rows, ids, clock, timers, faults and the request log. Later snapshots and runs become invalid. */
export async function restore(locked: LockedEnvironment, { position, state }: Mark): Promise<void> {
  const { transaction, environment } = locked;
  truncateRequests(transaction, environment.id, position);
  releaseBytes(transaction, { owner: environment.id, request: position });
  transaction.dontWait(transaction.query(INVALIDATE, [environment.id, position]));
  await undo(transaction, environment.id, locked.placements, position);
  locked.moveTo(position, state);
}
