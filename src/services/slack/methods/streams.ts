import { arg } from "../arguments.js";
import { requireCanPost } from "../conversations/destination.js";
import { findConversation } from "../conversations/find.js";
import { fail } from "../errors.js";
import { authorArguments, contentArguments, readContent } from "../messages/content.js";
import { forPosting, postMessage } from "../messages/post.js";
import { renderMessage } from "../messages/render.js";
import { findMessage, type Message } from "../messages/select.js";
import { isStreaming, withChunks } from "../messages/streams.js";
import { method, type Methods } from "../method.js";
import type { Session } from "../session.js";
import { findUser } from "../users/select.js";

const scopes = ["chat:write"];
const content = { markdown_text: arg.text, chunks: arg.json("invalid_chunks") };
const named = { channel: arg.required, ts: arg.required };

async function findStreamed(session: Session, { channel, ts }: { channel: string; ts: string }): Promise<Message> {
  if ((await findConversation(session, channel)).is_archived) fail("is_archived");
  const message = await findMessage(session.db, channel, ts);
  if (!message || message.details) fail("message_not_found");
  if (message.user_id !== session.caller.user_id) fail("message_not_owned_by_app");
  return (await isStreaming(session.context, ts)) ? message : fail("message_not_in_streaming_state");
}

export const streams: Methods = {
  "chat.startStream": method({
    scopes,
    differences: "The text is kept as `markdown` blocks, and tasks as `task_card` blocks",
    arguments: {
      channel: arg.required,
      thread_ts: arg.required,
      ...content,
      recipient_user_id: arg.text,
      recipient_team_id: arg.text,
      task_display_mode: arg.oneOf("timeline", "plan", "dense"),
      ...authorArguments,
    },
    async run({ markdown_text, chunks, ...args }, session) {
      const { context, team } = session;
      const target = requireCanPost(session, await findConversation(session, args.channel, forPosting(args.thread_ts)));
      if (!target.thread) fail("invalid_thread_ts");
      if (!target.is_dm && !args.recipient_team_id) fail("missing_recipient_team_id");
      if (!target.is_dm && !args.recipient_user_id) fail("missing_recipient_user_id");
      if (args.recipient_team_id && args.recipient_team_id !== team.team_id) fail("team_not_found");
      if (args.recipient_user_id) await findUser(session, args.recipient_user_id);
      const first = withChunks({ message_text: "", blocks: null }, { markdown_text, chunks });
      const { message_id } = await postMessage(session, target, { ...(await readContent(session, args)), ...first });
      await context.bookkeeping
        .insertInto("message_streams")
        .values({ message_id, stopwatch: context.stopwatch })
        .execute();
      return { channel: target.channel_id, ts: message_id };
    },
  }),

  "chat.appendStream": method({
    scopes,
    arguments: { ...named, ...content },
    async run(args, session) {
      const message = await findStreamed(session, args);
      if (!args.markdown_text && args.chunks === undefined) fail("no_text");
      await session.db
        .updateTable("messages")
        .set(withChunks(message, args))
        .where("message_id", "=", args.ts)
        .execute();
      return { channel: args.channel, ts: args.ts };
    },
  }),

  "chat.stopStream": method({
    scopes,
    arguments: { ...named, ...content, blocks: contentArguments.blocks, metadata: contentArguments.metadata },
    async run(args, session) {
      const { channel, ts } = args;
      const streamed = withChunks(await findStreamed(session, args), args);
      const last = await readContent(session, { blocks: args.blocks, metadata: args.metadata });
      const blocks = last.blocks ? [...(streamed.blocks ?? []), ...last.blocks] : streamed.blocks;
      await session.db
        .updateTable("messages")
        .set({ ...last, ...streamed, blocks })
        .where("message_id", "=", ts)
        .execute();
      await session.context.bookkeeping.deleteFrom("message_streams").where("message_id", "=", ts).execute();
      return { channel, ts, message: renderMessage((await findMessage(session.db, channel, ts))!, session) };
    },
  }),
};
