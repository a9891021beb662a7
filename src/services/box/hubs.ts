import { denied, notFound } from "./errors.js";
import { type Right, RIGHTS } from "./items/roles.js";
import { keyOf, type Session } from "./session.js";
import type { BoxRow } from "./tables.js";

export type Hub = BoxRow<"box_hubs">;

/** Whoever made a hub owns it. */
export function hasRightOn({ user, grants }: Session, hub: Hub, right: Right): boolean {
  const mine = grants.get(keyOf({ type: "hubs", id: hub.id })) ?? [];
  return hub.created_by_id === user.id || mine.some(({ role }) => RIGHTS[role]?.includes(right));
}

export async function findHub(session: Session, id: string, right: Right = "see"): Promise<Hub> {
  const hub = await session.db.selectFrom("box_hubs").selectAll().where("id", "=", id).executeTakeFirst();
  if (!hub || !hasRightOn(session, hub, "see")) throw notFound("hub", id);
  if (!hasRightOn(session, hub, right)) throw denied();
  return hub;
}
