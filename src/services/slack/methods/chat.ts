import { sql } from "kysely";
import { arg } from "../arguments.js";
import { findDestination } from "../conversations/destination.js";
import { findConversation } from "../conversations/find.js";
import { fail } from "../errors.js";
import { selectFiles } from "../files/select.js";
import { isAmong } from "../../kit/lists.js";
import { authorArguments, contentArguments, readContent, requireBody } from "../messages/content.js";
import { forPosting, postEphemeral, postInParts, postMessage, type Draft } from "../messages/post.js";
import { removeMessage } from "../messages/remove.js";
import { permalink, renderMessage } from "../messages/render.js";
import { findMessage, type Message } from "../messages/select.js";
import { isStreaming } from "../messages/streams.js";
import { isLongerThan } from "../messages/text.js";
import { method, type Methods } from "../method.js";
import type { Session } from "../session.js";

const MAX_UPDATED_TEXT = 4000;
const scopes = ["chat:write"];

/** Only its author may change a message, and nobody in an archived channel. */
async function findOwnMessage(
  session: Session,
  { channel, ts }: { channel: string; ts: string },
  codes: { archived: string; notOwn: string },
): Promise<Message> {
  const conversation = await findConversation(session, channel);
  const message = await findMessage(session.db, channel, ts);
  if (!message || message.subtype === "tombstone") fail("message_not_found");
  if (message.details || message.user_id !== session.caller.user_id) fail(codes.notOwn);
  return conversation.is_archived ? fail(codes.archived) : message;
}

async function checkFiles(session: Session, ids: string[]): Promise<string[]> {
  const found = await selectFiles(session, isAmong("f.file_id", ids));
  return found.length === ids.length ? ids : fail("file_not_found");
}

export const chat: Methods = {
  "chat.postMessage": method({
    scopes,
    differences: "Links are not unfurled",
    arguments: {
      channel: arg.required,
      ...contentArguments,
      ...authorArguments,
      thread_ts: arg.threadTs,
      reply_broadcast: arg.flag,
    },
    async run(args, session) {
      const target = await findDestination(session, args.channel, forPosting(args.thread_ts));
      const content = requireBody(await readContent(session, args));
      const message = await postInParts(session, target, { is_broadcast: args.reply_broadcast, ...content });
      if (message.is_broadcast) message.root = await findMessage(session.db, target.channel_id, message.parent_id!);
      return { channel: target.channel_id, ts: message.message_id, message: renderMessage(message, session) };
    },
  }),

  "chat.meMessage": method({
    scopes,
    arguments: { channel: arg.required, text: arg.text },
    async run(args, session) {
      const target = await findDestination(session, args.channel, forPosting());
      const content = requireBody(await readContent(session, args));
      const message = await postMessage(session, target, { ...content, subtype: "me_message" });
      return { channel: target.channel_id, ts: message.message_id };
    },
  }),

  "chat.postEphemeral": method({
    scopes,
    arguments: {
      channel: arg.required,
      user: arg.required,
      ...contentArguments,
      ...authorArguments,
      thread_ts: arg.threadTs,
    },
    async run(args, session) {
      const is_there = sql<boolean | null>`(select bool_or(x.user_id is not null) from users u
        left join channel_members x on x.user_id = u.user_id and x.channel_id = c.channel_id where u.user_id = ${args.user})`;
      const target = await findDestination(session, args.channel, { ...forPosting(args.thread_ts), is_there });
      if (!target.is_there) fail(target.is_there === null ? "user_not_found" : "user_not_in_channel");
      const content = requireBody(await readContent(session, args));
      return { message_ts: await postEphemeral(session, target, args.user, content) };
    },
  }),

  "chat.update": method({
    scopes,
    arguments: {
      channel: arg.required,
      ts: arg.required,
      ...contentArguments,
      reply_broadcast: arg.flag,
      file_ids: arg.list,
    },
    async run(args, session) {
      const before = await findOwnMessage(session, args, { archived: "is_inactive", notOwn: "cant_update_message" });
      if (await isStreaming(session.context, args.ts)) fail("streaming_state_conflict");
      if (isLongerThan(args.text ?? "", MAX_UPDATED_TEXT)) fail("msg_too_long");
      const changes: Draft = await readContent(session, args);
      if (args.reply_broadcast) {
        if (before.parent_id === null) fail("cant_broadcast_message");
        if (changes.message_text || changes.blocks) fail("no_dual_broadcast_content_update");
        changes.is_broadcast = true;
      }
      if (args.file_ids?.length) changes.file_ids = await checkFiles(session, args.file_ids);
      if (Object.keys(changes).length === 0) fail("no_text");
      // New text takes the place of the old blocks; what is not sent otherwise stays.
      if (changes.message_text && changes.blocks === undefined) changes.blocks = null;
      if (!changes.file_ids && !before.file_ids) requireBody({ ...before, ...changes });
      await session.db
        .updateTable("messages")
        .set({ ...changes, edited_at: session.now })
        .where("message_id", "=", args.ts)
        .execute();
      const message = renderMessage((await findMessage(session.db, args.channel, args.ts))!, session);
      return { channel: args.channel, ts: args.ts, text: message.text, message };
    },
  }),

  "chat.delete": method({
    scopes,
    arguments: { channel: arg.required, ts: arg.required },
    async run(args, session) {
      await removeMessage(
        session,
        await findOwnMessage(session, args, { archived: "cant_delete_message", notOwn: "cant_delete_message" }),
      );
      return { channel: args.channel, ts: args.ts };
    },
  }),

  "chat.getPermalink": method({
    arguments: { channel: arg.required, message_ts: arg.required },
    async run({ channel, message_ts }, session) {
      await findConversation(session, channel);
      const message = (await findMessage(session.db, channel, message_ts)) ?? fail("message_not_found");
      return { channel, permalink: permalink(session, message) };
    },
  }),
};
