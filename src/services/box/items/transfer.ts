import { newId, ROOT } from "../ids.js";
import type { Session, User } from "../session.js";
import type { Item } from "./find.js";
import { changeItem, passOwnership, requireFreeName } from "./write.js";

/** Moves an item to the top of its new owner's tree. The old owner stays on as an editor. */
export async function transferItem(session: Session, item: Item, owner: User): Promise<void> {
  const { db, now, user, context } = session;
  const place = { parent_id: ROOT, owned_by_id: owner.id };
  await requireFreeName(session, place, item);
  await changeItem(session, item, place);
  await passOwnership(session, { ...item, ...place }, owner.id);
  await db
    .insertInto("box_collaborations")
    .values({
      id: newId(context.ids),
      item_id: item.id,
      item_type: item.type,
      accessible_by_id: user.id,
      login: user.login,
      created_by_id: user.id,
      created_at: now,
      modified_at: now,
      acknowledged_at: now,
    })
    .execute();
}
