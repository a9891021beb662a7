import { sql } from "kysely";
import { isAmong } from "../../kit/lists.js";
import { fail } from "../errors.js";
import { ranksBetween } from "../rank.js";
import type { Session } from "../session.js";
import type { Issue } from "../tables.js";

export const ranksOrFail = (low: string | null, high: string | null, count: number): string[] =>
  ranksBetween(low, high, count) ?? fail(400, "Cannot rank here until the ranks have been rebalanced.");

/** Ranks that put `moved`, in their order, right before or after `anchor`. */
export async function ranksBeside(
  session: Session,
  moved: readonly Issue[],
  side: "before" | "after",
  anchor: Issue,
): Promise<string[]> {
  const keys = moved.map(({ key }) => key);
  if (keys.includes(anchor.key)) fail(400, "Cannot rank an issue relative to itself.");
  const neighbour = await session.db
    .selectFrom("issues")
    .select("rank")
    .where("rank", side === "before" ? "<" : ">", anchor.rank)
    .where(sql<boolean>`not (${isAmong("key", keys)})`)
    .orderBy("rank", side === "before" ? "desc" : "asc")
    .limit(1)
    .executeTakeFirst();
  const far = neighbour?.rank ?? null;
  return side === "before" ? ranksOrFail(far, anchor.rank, keys.length) : ranksOrFail(anchor.rank, far, keys.length);
}
