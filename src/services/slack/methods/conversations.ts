import { sql, type RawBuilder } from "kysely";
import { arg, cursorArguments, type ArgumentsOf } from "../arguments.js";
import {
  CONVERSATION_TYPES,
  findConversation,
  hasMember,
  MEMBER_COUNT,
  READ_SCOPES,
  requireScopeFor,
  selectConversations,
  TYPE,
  WRITE_SCOPES,
} from "../conversations/find.js";
import { readingFields } from "../conversations/reading.js";
import { renderConversation } from "../conversations/render.js";
import { fail } from "../errors.js";
import { method, type Methods } from "../method.js";
import { pageSize } from "../../kit/paging.js";
import { cutPage, decodeCursor } from "../paging.js";
import type { Session } from "../session.js";
import { parseTs } from "../timestamps.js";
import { findUser } from "../users/select.js";

const listing = { types: arg.list, exclude_archived: arg.flag, ...cursorArguments };

async function listConversations(
  session: Session,
  args: ArgumentsOf<typeof listing>,
  ...conditions: RawBuilder<unknown>[]
) {
  const types = (args.types?.length ? args.types : ["public_channel"]).map(
    (name) => CONVERSATION_TYPES.find((type) => type === name) ?? fail("invalid_types"),
  );
  for (const type of types) requireScopeFor(session, type);
  if (args.limit !== undefined && args.limit < 0) fail("invalid_limit");
  const from = decodeCursor("team", args.cursor);
  conditions.push(sql`${TYPE} in (${sql.join(types)})`);
  if (args.exclude_archived) conditions.push(sql`not c.is_archived`);
  if (from) conditions.push(sql`c.channel_id >= ${from}`);
  const size = pageSize(args.limit, 100, 1000);
  const found = await selectConversations(session, sql.join(conditions, sql` and `), {
    extras: { num_members: MEMBER_COUNT },
    limit: size + 1,
  });
  return cutPage(found, size, "team", (conversation) => conversation.channel_id);
}

export const conversations: Methods = {
  "conversations.list": method({
    scopes: READ_SCOPES,
    arguments: listing,
    async run(args, session) {
      const { rows, response_metadata } = await listConversations(session, args);
      const channels = rows.map((row) =>
        Object.assign(renderConversation(row, session), { num_members: row.is_dm ? undefined : row.num_members }),
      );
      return { channels, response_metadata };
    },
  }),

  "users.conversations": method({
    scopes: READ_SCOPES,
    arguments: { ...listing, user: arg.text },
    async run(args, session) {
      const { user_id } = args.user ? await findUser(session, args.user) : session.caller;
      const { rows, response_metadata } = await listConversations(session, args, hasMember(user_id));
      return {
        channels: rows.map((row) => ({ ...renderConversation(row, session), is_member: undefined })),
        response_metadata,
      };
    },
  }),

  "conversations.info": method({
    scopes: READ_SCOPES,
    arguments: { channel: arg.required, include_num_members: arg.flag, include_locale: arg.flag },
    async run(args, session) {
      const conversation = await findConversation(session, args.channel, { num_members: MEMBER_COUNT });
      const channel = {
        ...renderConversation(conversation, session),
        ...(await readingFields(session, conversation)),
        num_members: args.include_num_members ? conversation.num_members : undefined,
        locale: args.include_locale ? "en-US" : undefined,
      };
      return { channel };
    },
  }),

  "conversations.members": method({
    scopes: READ_SCOPES,
    arguments: { channel: arg.required, ...cursorArguments },
    async run(args, session) {
      await findConversation(session, args.channel);
      if (args.limit !== undefined && args.limit < 0) fail("invalid_limit");
      const size = pageSize(args.limit, 100, 1000);
      const found = await session.db
        .selectFrom("channel_members as x")
        .innerJoin("users as u", "u.user_id", "x.user_id")
        .select("x.user_id")
        .where("x.channel_id", "=", args.channel)
        .where("u.is_active", "=", true)
        .where("x.user_id", ">=", decodeCursor("user", args.cursor) ?? "")
        .orderBy("x.user_id")
        .limit(size + 1)
        .execute();
      const { rows, response_metadata } = cutPage(found, size, "user", (row) => row.user_id);
      return { members: rows.map((row) => row.user_id), response_metadata };
    },
  }),

  "conversations.mark": method({
    scopes: WRITE_SCOPES,
    arguments: { channel: arg.required, ts: arg.required },
    async run({ channel, ts }, session) {
      if (!(await findConversation(session, channel)).is_member) fail("not_in_channel");
      await session.db
        .updateTable("channel_members")
        .set({ last_read: parseTs(ts) ?? fail("invalid_timestamp") })
        .where((eb) => eb.and({ channel_id: channel, user_id: session.caller.user_id }))
        .execute();
      return {};
    },
  }),
};
