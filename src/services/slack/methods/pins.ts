import { sql } from "kysely";
import { arg } from "../arguments.js";
import { findReadable, requireActiveMember } from "../conversations/find.js";
import { fail } from "../errors.js";
import { findItem, itemArguments, OTHER_ITEMS } from "../messages/item.js";
import { renderItem } from "../messages/render.js";
import { selectMessages } from "../messages/select.js";
import { method, type Methods } from "../method.js";
import { secondsOf } from "../timestamps.js";

const MAX_PINS = 100;

export const pins: Methods = {
  "pins.add": method({
    scopes: ["pins:write"],
    arguments: itemArguments,
    async run(args, session) {
      const { conversation, message } = await findItem(session, args);
      const { channel_id } = requireActiveMember(conversation);
      if (message.details) fail("not_pinnable");
      if (message.pin) fail("already_pinned");
      const present = await session.db
        .selectFrom("pins")
        .select("message_id")
        .where("channel_id", "=", channel_id)
        .execute();
      if (present.length >= MAX_PINS) fail("too_many_pins");
      await session.db
        .insertInto("pins")
        .values({
          message_id: message.message_id,
          channel_id,
          user_id: session.caller.user_id,
          created_at: session.now,
        })
        .execute();
      return {};
    },
  }),

  "pins.remove": method({
    scopes: ["pins:write"],
    gaps: OTHER_ITEMS,
    arguments: itemArguments,
    async run(args, session) {
      const { conversation, message } = await findItem(session, args);
      requireActiveMember(conversation);
      if (!message.pin) fail("no_pin");
      await session.db.deleteFrom("pins").where("message_id", "=", message.message_id).execute();
      return {};
    },
  }),

  "pins.list": method({
    scopes: ["pins:read"],
    arguments: { channel: arg.required },
    async run({ channel }, session) {
      await findReadable(session, channel);
      const where = sql`channel_id = ${channel} and message_id = any (array(select message_id from pins p where p.channel_id = ${channel}))`;
      const messages = await selectMessages(session.db, { where, order: "desc" });
      const items = messages.map((message) => ({
        ...renderItem(message, session),
        created: secondsOf(message.pin!.time),
        created_by: message.pin!.user,
      }));
      return { items: items.sort((a, b) => b.created - a.created) };
    },
  }),
};
