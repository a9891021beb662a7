import { sql, type RawBuilder } from "kysely";
import { labelsOf, type Labelled } from "../labels.js";
import type { Mailbox } from "../session.js";
import type { Message } from "../tables.js";

/** Where every mailbox's history begins. An earlier id is stale. */
export const FIRST_HISTORY_ID = 1000;

export const HISTORY_TYPES = ["messageAdded", "messageDeleted", "labelAdded", "labelRemoved"] as const;

export type Summary = Pick<Message, "id" | "thread_id"> & Labelled;
export const SUMMARY = ["id", "thread_id", "label_ids", "is_unread"] as const;

export interface Happening {
  readonly type: (typeof HISTORY_TYPES)[number];
  readonly message: Summary;
  readonly labels?: readonly string[];
}

/** The last record that meets `condition`. It is worked out when read, so a write changes no counter. */
export const lastHistoryId = (condition: RawBuilder<unknown>): RawBuilder<number> =>
  sql`(select coalesce(max(h.id), ${sql.lit(FIRST_HISTORY_ID)}) from gmail_history h where ${condition})`;

export const mailboxHistoryId = (userId: string): RawBuilder<number> => lastHistoryId(sql`h.user_id = ${userId}`);

export async function record({ db, user }: Mailbox, happenings: readonly Happening[]): Promise<void> {
  if (happenings.length === 0) return;
  const rows = happenings.map(({ type, message, labels = [] }, index) => ({
    // Ids rise with gaps.
    id: 3 * (index + 1),
    type,
    message_id: message.id,
    thread_id: message.thread_id,
    label_ids: labelsOf(message),
    changed_label_ids: labels,
  }));
  await sql`
    insert into gmail_history (user_id, id, type, message_id, thread_id, label_ids, changed_label_ids)
    select ${user.id}, ${mailboxHistoryId(user.id)} + id, type, message_id, thread_id, label_ids, changed_label_ids
    from jsonb_populate_recordset(null::gmail_history, ${rows})
  `.execute(db);
}
