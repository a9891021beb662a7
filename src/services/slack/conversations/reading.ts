import { sql } from "kysely";
import { renderMessage } from "../messages/render.js";
import { selectMessages } from "../messages/select.js";
import type { Session } from "../session.js";
import type { Conversation } from "./find.js";
import { NEVER_READ } from "./render.js";

/** How far the caller has read. Slack gives the counts for direct messages only. */
export async function readingFields(session: Session, conversation: Conversation): Promise<object> {
  if (!conversation.is_member) return {};
  const { channel_id, is_open } = conversation;
  const last_read = conversation.last_read ?? NEVER_READ;
  if (!conversation.is_dm) return conversation.is_private ? { last_read, is_open } : { last_read };
  const [latest] = await selectMessages(session.db, {
    historyOf: channel_id,
    order: "desc",
    limit: 1,
  });
  // Writing in a conversation reads it.
  const { rows } = await sql<{ unread: number }>`
    select count(*)::int as unread from messages
    where channel_id = ${channel_id} and parent_id is null and message_id > greatest(${last_read},
      (select max(message_id) from messages where channel_id = ${channel_id} and user_id = ${session.caller.user_id}))
  `.execute(session.db);
  const { unread } = rows[0]!;
  return {
    last_read,
    is_open,
    latest: latest ? renderMessage(latest, session) : null,
    unread_count: unread,
    unread_count_display: unread,
  };
}
