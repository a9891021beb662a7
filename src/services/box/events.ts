import { sql } from "kysely";
import type { JsonObject } from "../kit/bodies.js";
import { type ItemRow, miniItem } from "./items/kinds.js";
import type { Session } from "./session.js";
import { positionAt } from "./times.js";

/** `source` is the item, unless the event is about something on it, such as a comment. */
export async function recordEvent(session: Session, type: string, item: ItemRow, source?: JsonObject): Promise<void> {
  await session.db
    .insertInto("box_events")
    .values({
      position: sql`greatest((select max(position) + 1 from box_events), ${positionAt(session.now)}::bigint)`,
      event_type: type,
      item_id: item.id,
      item_type: item.type,
      source: source ?? miniItem(item),
      created_by_id: session.user.id,
      created_at: session.now,
    })
    .execute();
}
