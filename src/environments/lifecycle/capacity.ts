import { Refusal } from "../../errors.js";
import { prepared, type Transaction } from "../../store/database.js";

/** More than can be midway through being made, each of which needs a connection. */
const MARGIN = 1_000;

type Count = { live: number; now: string };

const COUNT = prepared("SELECT count(*) AS live, now() FROM soundstage.environments WHERE expires_at > now()");
/** The bytes of "soundenv". */
const TAKE_TURN = prepared("SELECT pg_advisory_xact_lock(8317996153767816822)");

/**
 * Refuses one environment more than `most`. Near the limit, makers take turns until they commit, so it is exact.
 * Resolves with the transaction's time, which saves the maker a round trip.
 */
export async function requireRoom(transaction: Transaction, most: number): Promise<string> {
  const count = async (): Promise<Count> => (await transaction.query<Count>(COUNT)).rows[0]!;
  const first = most > MARGIN && (await count());
  if (first && first.live < most - MARGIN) return first.now;
  transaction.dontWait(transaction.query(TAKE_TURN));
  const { live, now } = await count();
  if (live < most) return now;
  throw new Refusal(429, `the limit of ${most} live environments is reached; delete some, or raise --max-environments`);
}
