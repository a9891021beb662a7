import { Refusal } from "../../errors.js";
import { prepared, type Transaction } from "../../store/database.js";

/** More than can be midway through being made, each of which needs a connection. */
const MARGIN = 1_000;

const COUNT = prepared("SELECT count(*) AS live FROM soundstage.environments WHERE expires_at > now()");
/** The bytes of "soundenv". */
const TAKE_TURN = prepared("SELECT pg_advisory_xact_lock(8317996153767816822)");

/** Refuses one environment more than `most`. Near the limit, makers take turns until they commit, so it is exact. */
export async function requireRoom(transaction: Transaction, most: number): Promise<void> {
  const count = async (): Promise<number> => (await transaction.query<{ live: number }>(COUNT)).rows[0]!.live;
  if (most > MARGIN && (await count()) < most - MARGIN) return;
  transaction.dontWait(transaction.query(TAKE_TURN));
  if ((await count()) < most) return;
  throw new Refusal(429, `the limit of ${most} live environments is reached; delete some, or raise --max-environments`);
}
