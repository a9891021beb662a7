import { Refusal } from "../../errors.js";
import { prepared, type Transaction } from "../../store/database.js";

/** More than can be midway through being made, each of which needs a connection. */
const MARGIN = 1_000;

/** The bytes of "soundenv". */
const TAKE_TURN = prepared("SELECT pg_advisory_xact_lock(8317996153767816822)");

/** Makes something, unless `most` environments are live already. */
export type Maker<Made> = (most: number) => Promise<Made | undefined>;

/** Makes it only if the limit is far off, where makers need not take turns. */
export async function farFromLimit<Made>(limit: number, make: Maker<Made>): Promise<Made | undefined> {
  return limit > MARGIN ? make(limit - MARGIN) : undefined;
}

/** Refuses one environment more than `limit`. Makers take turns until they commit, so it is exact. */
export async function nearLimit<Made>(transaction: Transaction, limit: number, make: Maker<Made>): Promise<Made> {
  transaction.dontWait(transaction.query(TAKE_TURN));
  const made = await make(limit);
  if (made) return made;
  throw new Refusal(
    429,
    `the limit of ${limit} live environments is reached; delete some, or raise --max-environments`,
  );
}
