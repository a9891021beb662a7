import { sql } from "kysely";
import { arg, cursorArguments, pageArguments } from "../arguments.js";
import { readableChannelIds } from "../conversations/find.js";
import { isEmoji, shownEmoji } from "../emoji.js";
import { fail } from "../errors.js";
import { isAmong } from "../../kit/lists.js";
import { findItem, itemArguments, OTHER_ITEMS } from "../messages/item.js";
import { renderItem } from "../messages/render.js";
import { messagesById, type Message } from "../messages/select.js";
import { method, type Methods } from "../method.js";
import { pageSize } from "../../kit/paging.js";
import { cutPage, decodeCursor, numberedPage } from "../paging.js";
import type { Session } from "../session.js";
import { isTs } from "../timestamps.js";
import { findUser } from "../users/select.js";

const MAX_PER_PERSON = 23;
const MAX_EMOJI = 50;

/** The names under which the caller has reacted with this emoji: `thumbsup` and `+1` are one. */
function ownNamesFor(session: Session, message: Message, name: string): string[] {
  return (message.reactions ?? []).flatMap(([stored, user]) =>
    user === session.caller.user_id && shownEmoji(stored) === shownEmoji(name) ? stored : [],
  );
}

/** The messages that the user has reacted to and the caller can read, newest first. */
async function reactedTo(session: Session, userId: string): Promise<string[]> {
  const { rows } = await sql<{ message_id: string }>`
    select message_id from (
      select message_id, channel_id from messages
      union all select message_id, channel_id from system_messages where subtype is distinct from 'tombstone'
    ) m
    where message_id in (select message_id from message_reactions where user_id = ${userId})
      and ${isAmong("channel_id", await readableChannelIds(session))}
    order by message_id desc
  `.execute(session.db);
  return rows.map((row) => row.message_id);
}

export const reactions: Methods = {
  "reactions.add": method({
    scopes: ["reactions:write"],
    arguments: { ...itemArguments, name: arg.required },
    async run(args, session) {
      const { name } = args;
      const { user_id } = session.caller;
      const { conversation, message } = await findItem(session, args);
      if (conversation.is_archived) fail("is_archived");
      if (message.subtype === "tombstone") fail("not_reactable");
      if (!isEmoji(name, session.team.custom_emoji)) fail("invalid_name");
      if (ownNamesFor(session, message, name).length > 0) fail("already_reacted");
      const present = message.reactions ?? [];
      if (present.filter(([, user]) => user === user_id).length >= MAX_PER_PERSON) fail("too_many_reactions");
      if (new Set([name, ...present.map(([stored]) => stored)].map(shownEmoji)).size > MAX_EMOJI)
        fail("too_many_emoji");
      await session.db
        .insertInto("message_reactions")
        .values({ message_id: message.message_id, user_id, reaction_type: name, created_at: session.now })
        .execute();
      return {};
    },
  }),

  "reactions.remove": method({
    scopes: ["reactions:write"],
    gaps: OTHER_ITEMS,
    arguments: { ...itemArguments, name: arg.required },
    async run(args, session) {
      const { conversation, message } = await findItem(session, args);
      if (conversation.is_archived) fail("is_archived");
      const names = ownNamesFor(session, message, args.name);
      if (names.length === 0) fail(isEmoji(args.name, session.team.custom_emoji) ? "no_reaction" : "invalid_name");
      await session.db
        .deleteFrom("message_reactions")
        .where((eb) => eb.and({ message_id: message.message_id, user_id: session.caller.user_id }))
        .where("reaction_type", "in", names)
        .execute();
      return {};
    },
  }),

  "reactions.get": method({
    scopes: ["reactions:read"],
    gaps: OTHER_ITEMS,
    arguments: itemArguments,
    run: async (args, session) => renderItem((await findItem(session, args)).message, session),
  }),

  "reactions.list": method({
    scopes: ["reactions:read"],
    differences: "Newest message first, and each message once",
    arguments: { user: arg.text, ...cursorArguments, ...pageArguments },
    async run(args, session) {
      const from = decodeCursor("reacted", args.cursor, isTs);
      const ids = await reactedTo(session, (await findUser(session, args.user)).user_id);
      const size = pageSize(args.limit ?? args.count, 100, 1000);
      const isNumbered = !from && args.limit === undefined && (args.page !== undefined || args.count !== undefined);
      const { rows, ...paging } = isNumbered
        ? numberedPage(ids, size, args.page)
        : cutPage(
            ids.filter((id) => !from || id <= from),
            size,
            "reacted",
            (id) => id,
          );
      const messages = await messagesById(session.db, rows);
      return { items: rows.map((id) => renderItem(messages.get(id)!, session)), ...paging };
    },
  }),
};
