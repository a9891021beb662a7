import { sql } from "kysely";
import { isAmong } from "../../kit/lists.js";
import type { Session } from "../session.js";
import { ITEM_TYPES, type ItemRow } from "./kinds.js";
import { selectContents } from "./rows.js";
import { tableOf } from "./write.js";

/** Deletes an item for good, with all that it holds and all that hangs on any of it. */
export async function purge(session: Session, item: ItemRow): Promise<void> {
  const { db, bookkeeping } = session.context;
  const all = [item, ...(await selectContents(session, item, { withTrash: true }))];
  for (const type of ITEM_TYPES) {
    const ids = all.filter((one) => one.type === type).map(({ id }) => id);
    if (ids.length === 0) continue;
    for (const table of ["box_collaborations", "box_hub_items", "box_metadata"] as const) {
      await bookkeeping.deleteFrom(table).where("item_type", "=", type).where(isAmong("item_id", ids)).execute();
    }
    if (type === "file") {
      const onThem = sql<boolean>`task_id in (select id from box_tasks where ${isAmong("item_id", ids)})`;
      await bookkeeping.deleteFrom("box_task_assignments").where(onThem).execute();
      await bookkeeping.deleteFrom("box_tasks").where(isAmong("item_id", ids)).execute();
      await bookkeeping.deleteFrom("box_comments").where(isAmong("file_id", ids)).execute();
      await bookkeeping.deleteFrom("box_file_versions").where(isAmong("file_id", ids)).execute();
    }
    await db.deleteFrom(tableOf(type)).where(isAmong("id", ids)).execute();
  }
}
