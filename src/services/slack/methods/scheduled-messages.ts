import { arg, cursorArguments } from "../arguments.js";
import { findDestination } from "../conversations/destination.js";
import { findConversation } from "../conversations/find.js";
import { fail } from "../errors.js";
import { authorArguments, contentArguments, readContent, requireBody } from "../messages/content.js";
import { forPosting, parentOf } from "../messages/post.js";
import { shownText } from "../messages/text.js";
import { method, type Methods } from "../method.js";
import { newId } from "../names.js";
import { pageSize } from "../../kit/paging.js";
import { cutPage, decodeCursor } from "../paging.js";
import type { Session } from "../session.js";
import { parseTs, secondsOf, timeOfSeconds, timeOfTs } from "../timestamps.js";

const MAX_SECONDS_AHEAD = 120 * 86_400;

const MOST_IN_WINDOW = 30;
const WINDOW_SECONDS = 300;
/** A message that is due within this can no longer be deleted. */
const LOCKED_SECONDS = 60;

async function isCrowded({ db }: Session, channelId: string, postAt: number): Promise<boolean> {
  const near = await db
    .selectFrom("scheduled_messages")
    .select("post_at")
    .where("channel_id", "=", channelId)
    .where("post_at", ">", timeOfSeconds(postAt - WINDOW_SECONDS))
    .where("post_at", "<", timeOfSeconds(postAt + WINDOW_SECONDS))
    .execute();
  const times = [postAt, ...near.map(({ post_at }) => secondsOf(post_at))].sort((a, b) => a - b);
  return times.some((time, index) => (times[index + MOST_IN_WINDOW] ?? Infinity) - time < WINDOW_SECONDS);
}

function bound(value: string | undefined, code: string): string | undefined {
  return value && value !== "0" ? timeOfTs(parseTs(value) ?? fail(code)) : undefined;
}

export const scheduledMessages: Methods = {
  "chat.scheduleMessage": method({
    scopes: ["chat:write"],
    arguments: {
      channel: arg.required,
      post_at: arg.required,
      ...contentArguments,
      as_user: authorArguments.as_user,
      thread_ts: arg.threadTs,
      reply_broadcast: arg.flag,
    },
    async run(args, session) {
      const { caller, context, team } = session;
      const target = await findDestination(session, args.channel, forPosting(args.thread_ts));
      const content = requireBody(await readContent(session, args));
      const post_at = /^\d+(\.\d+)?$/.test(args.post_at) ? Math.floor(Number(args.post_at)) : fail("invalid_time");
      const ahead = post_at - secondsOf(context.now);
      if (ahead <= 0) fail("time_in_past");
      if (ahead > MAX_SECONDS_AHEAD) fail("time_too_far");
      if (await isCrowded(session, target.channel_id, post_at)) fail("restricted_too_many");
      const parent_id = parentOf(target);
      const id = newId(context.ids, "Q");
      await session.db
        .insertInto("scheduled_messages")
        .values({
          ...content,
          scheduled_message_id: id,
          channel_id: target.channel_id,
          user_id: caller.user_id,
          parent_id,
          is_broadcast: parent_id !== null && args.reply_broadcast === true,
          post_at: timeOfSeconds(post_at),
          created_at: session.now,
        })
        .execute();
      context.schedule(new Date(post_at * 1000), { scheduledMessage: id });
      const message = {
        type: "message",
        text: content.shown_text ?? shownText(content.message_text ?? ""),
        user: caller.user_id,
        team: team.team_id,
        bot_id: caller.bot_id ?? undefined,
        blocks: content.blocks ?? undefined,
        attachments: content.attachments ?? undefined,
      };
      return { channel: target.channel_id, scheduled_message_id: id, post_at, message };
    },
  }),

  "chat.scheduledMessages.list": method({
    arguments: { channel: arg.text, oldest: arg.text, latest: arg.text, ...cursorArguments },
    async run(args, session) {
      const oldest = bound(args.oldest, "invalid_ts_oldest");
      const latest = bound(args.latest, "invalid_ts_latest");
      const from = decodeCursor("scheduled", args.cursor);
      const size = pageSize(args.limit, 100, 1000);
      let query = session.db.selectFrom("scheduled_messages").selectAll().where("user_id", "=", session.caller.user_id);
      if (args.channel)
        query = query.where("channel_id", "=", (await findConversation(session, args.channel)).channel_id);
      if (oldest) query = query.where("post_at", ">=", oldest);
      if (latest) query = query.where("post_at", "<=", latest);
      if (from) query = query.where("scheduled_message_id", ">=", from);
      const found = await query
        .orderBy("scheduled_message_id")
        .limit(size + 1)
        .execute();
      const { rows, response_metadata } = cutPage(found, size, "scheduled", (row) => row.scheduled_message_id);
      const scheduled_messages = rows.map((row) => ({
        id: row.scheduled_message_id,
        channel_id: row.channel_id,
        post_at: secondsOf(row.post_at),
        date_created: secondsOf(row.created_at),
        text: row.shown_text ?? shownText(row.message_text),
      }));
      return { scheduled_messages, response_metadata };
    },
  }),

  "chat.deleteScheduledMessage": method({
    scopes: ["chat:write"],
    arguments: { channel: arg.required, scheduled_message_id: arg.required },
    async run({ channel, scheduled_message_id }, session) {
      await findConversation(session, channel);
      const deleted = await session.db
        .deleteFrom("scheduled_messages")
        .where((eb) => eb.and({ scheduled_message_id, channel_id: channel, user_id: session.caller.user_id }))
        .where("post_at", ">=", timeOfSeconds(secondsOf(session.now) + LOCKED_SECONDS))
        .returning("scheduled_message_id")
        .executeTakeFirst();
      return deleted ? {} : fail("invalid_scheduled_message_id");
    },
  }),
};
