// Messages that an app sends in answer to an interaction: with its acknowledgement, or to the `response_url`.
import { z } from "zod";
import { arg, readArguments } from "../arguments.js";
import { findConversation } from "../conversations/find.js";
import { fail } from "../errors.js";
import { contentArguments, readContent, requireBody } from "../messages/content.js";
import { forPosting, postEphemeral, postMessage } from "../messages/post.js";
import { removeMessage } from "../messages/remove.js";
import { findMessage } from "../messages/select.js";
import { type Context, openSession, type Session } from "../session.js";
import type { JsonObject } from "../tables.js";
import { type Interaction, updateInteraction } from "./triggers.js";

const responseSchema = z.object({
  ...contentArguments,
  response_type: arg.text,
  thread_ts: arg.threadTs,
  replace_original: arg.flag,
  delete_original: arg.flag,
});

const BLANK = { message_text: "", shown_text: null, blocks: null, attachments: null };

/** False if the message is gone. A message never changes who can see it. */
async function changeOriginal(
  app: Session,
  channelId: string,
  ts: string,
  changes: object | "delete",
): Promise<boolean> {
  const { db } = app;
  const message = await findMessage(db, channelId, ts);
  if (message && !message.details) {
    if (changes === "delete") await removeMessage(app, message);
    else
      await db
        .updateTable("messages")
        .set({ ...BLANK, ...changes, edited_at: app.now })
        .where("message_id", "=", ts)
        .execute();
    return true;
  }
  const statement =
    changes === "delete"
      ? db.deleteFrom("ephemeral_messages").where("message_id", "=", ts).returning("message_id")
      : db
          .updateTable("ephemeral_messages")
          .set({ ...BLANK, ...changes })
          .where("message_id", "=", ts)
          .returning("message_id");
  return (await statement.execute()).length > 0;
}

/** It goes where the person was, whether or not the app may post there. */
export async function respond(context: Context, interaction: Interaction, sent: JsonObject): Promise<void> {
  const { type, user_id, message_id: original } = interaction;
  const response = readArguments(
    responseSchema,
    Object.fromEntries(Object.entries(sent).filter(([, value]) => value !== null)),
  );
  const app = await openSession(context, { userId: interaction.app_user_id });
  const channelId = interaction.channel_id!;
  if (response.delete_original && original !== null) await changeOriginal(app, channelId, original, "delete");
  const given = await readContent(app, response);
  if (response.delete_original && !given.message_text && !given.blocks && !given.attachments) return;
  const content = requireBody(given);
  const replaces = !response.delete_original && (response.replace_original ?? type === "block_actions");
  if (replaces && original !== null && (await changeOriginal(app, channelId, original, content))) return;

  const person = await openSession(context, { userId: user_id });
  const target = await findConversation(person, channelId, forPosting(response.thread_ts));
  if (target.is_archived) fail("channel_is_archived");
  const message_id =
    response.response_type === "in_channel"
      ? (await postMessage(app, target, { ...content, subtype: "bot_message" })).message_id
      : await postEphemeral(app, target, user_id, content);
  if (type !== "block_actions") await updateInteraction(context, interaction.trigger_id, { message_id });
}
