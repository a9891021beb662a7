import { prepared, type Queryable, type Transaction } from "./database.js";
import { applySwaps, type Placement, type Swaps } from "./journal.js";

// An environment's journal begins with its setup, before the first request. It is never diffed, so it is kept already
// folded, as one row for each service.

export interface StoredSetup<Given = unknown, Summary = unknown> {
  readonly service: string;
  /** The rows as they were written. */
  readonly given: Given;
  readonly summary: Summary;
  /** Takes the template to the environment's start. */
  readonly forward: Swaps;
  readonly back: Swaps;
}

const INSERT = prepared("INSERT INTO soundstage.setups VALUES ($1, $2, $3, $4, $5, $6)");

const COPY = prepared(`
  INSERT INTO soundstage.setups SELECT $2, service, given, summary, forward, back
  FROM soundstage.setups WHERE environment_id = $1`);

const GIVEN = prepared("SELECT service, given::json, summary FROM soundstage.setups WHERE environment_id = $1");
const FORWARD = prepared("SELECT forward::json FROM soundstage.setups WHERE environment_id = $1 AND service = $2");
const TAKE = prepared("DELETE FROM soundstage.setups WHERE environment_id = $1 RETURNING service, back::json");

export function insertSetup(transaction: Transaction, environmentId: string, setup: StoredSetup): void {
  const { service, given, summary, forward, back } = setup;
  transaction.dontWait(transaction.query(INSERT, [environmentId, service, given, summary, forward, back]));
}

export function copySetups(transaction: Transaction, parentId: string, childId: string): void {
  transaction.dontWait(transaction.query(COPY, [parentId, childId]));
}

export async function readSetups<Setup extends Omit<StoredSetup, "forward" | "back">>(
  source: Queryable,
  environmentId: string,
): Promise<Setup[]> {
  return (await source.query<Setup>(GIVEN, [environmentId])).rows;
}

/** Writes one service's setup into a copy that equals its template. */
export async function applySetup(
  transaction: Transaction,
  environmentId: string,
  service: string,
  to: Placement,
): Promise<void> {
  const { rows } = await transaction.query<Pick<StoredSetup, "forward">>(FORWARD, [environmentId, service]);
  applySwaps(transaction, to, rows[0]!.forward);
}

/** Forgets an environment's setups, and gives what undoes each. */
export async function takeSetups(
  source: Queryable,
  environmentId: string,
): Promise<Pick<StoredSetup, "service" | "back">[]> {
  return (await source.query<StoredSetup>(TAKE, [environmentId])).rows;
}
