import { SLACKBOT_ID } from "../names.js";
import type { Session } from "../session.js";
import { tsAt } from "../timestamps.js";
import type { Message } from "./select.js";

/** Deletes a message. Its reactions and its pin go with it; its replies stay. */
export async function removeMessage({ db, context, now }: Session, message: Message): Promise<void> {
  const { message_id, channel_id, parent_id } = message;
  const { bookkeeping } = context;
  await db.deleteFrom("messages").where("message_id", "=", message_id).execute();
  if (message.reactions)
    await bookkeeping.deleteFrom("message_reactions").where("message_id", "=", message_id).execute();
  await bookkeeping.deleteFrom("message_streams").where("message_id", "=", message_id).execute();
  if (message.pin) await bookkeeping.deleteFrom("pins").where("message_id", "=", message_id).execute();

  // A tombstone holds a thread together, and keeps a ts that the clock has not passed from being given out again.
  if (message.repliers === null && parent_id === null && message_id < tsAt(now)) return;
  await bookkeeping
    .insertInto("system_messages")
    .values({
      message_id,
      channel_id,
      parent_id,
      user_id: SLACKBOT_ID,
      subtype: "tombstone",
      message_text: "This message was deleted.",
      details: { hidden: true },
      created_at: now,
    })
    .execute();
}
