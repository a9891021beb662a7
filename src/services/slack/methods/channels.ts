import { arg } from "../arguments.js";
import {
  findChannel,
  findConversation,
  requireActiveMember,
  requireScopeFor,
  WRITE_SCOPES,
  type Conversation,
} from "../conversations/find.js";
import { addMembers } from "../conversations/members.js";
import { NEVER_READ, renderConversation } from "../conversations/render.js";
import { fail } from "../errors.js";
import { announce } from "../messages/post.js";
import { isLongerThan, shownText } from "../messages/text.js";
import { method, type Method, type Methods } from "../method.js";
import { newId } from "../names.js";
import { isAdmin, refuseGuests, requireStrictly, type Session } from "../session.js";
import type { SlackRow } from "../tables.js";

const MAX_NAME = 80;
const MAX_CAPTION = 250;

/** Lower-case letters of any script, digits, hyphens and underscores. */
async function checkName({ db }: Session, name: string, ownId = ""): Promise<void> {
  if (name === "") fail("invalid_name_required");
  if (isLongerThan(name, MAX_NAME)) fail("invalid_name_maxlength");
  if (!/[\p{L}\p{N}]/u.test(name)) fail("invalid_name_punctuation");
  if (/[^\p{Ll}\p{Lo}\p{Lm}\p{M}\p{Nd}_-]/u.test(name)) fail("invalid_name_specials");
  const taken = await db
    .selectFrom("channels")
    .select("channel_id")
    .where((eb) => eb.and({ channel_name: name, is_dm: false, is_gc: false }))
    .where("channel_id", "<>", ownId)
    .executeTakeFirst();
  if (taken) fail("name_taken");
}

async function change(
  session: Session,
  channel: Conversation,
  changes: Partial<SlackRow<"channels">>,
): Promise<object> {
  const values = { ...changes, updated_at: session.now };
  await session.db.updateTable("channels").set(values).where("channel_id", "=", channel.channel_id).execute();
  return { channel: renderConversation({ ...channel, ...values }, session) };
}

function setCaption(field: "topic" | "purpose", label: string): Method {
  return method({
    scopes: [...WRITE_SCOPES, "channels:write.topic", "groups:write.topic", "im:write.topic", "mpim:write.topic"],
    arguments: { channel: arg.required, [field]: arg.required },
    async run(args: Record<string, string>, session) {
      const value = args[field]!;
      const channel = requireActiveMember(await findConversation(session, args.channel!));
      refuseGuests(session, "user_is_restricted");
      if (isLongerThan(value, MAX_CAPTION)) fail("too_long");
      const shown = shownText(value);
      if (value !== (channel[`${field}_text`] ?? "")) {
        const text = value ? `set the channel ${label}: ${shown}` : `cleared channel ${label}`;
        await announce(session, channel.channel_id, { subtype: `channel_${field}`, text, details: { [field]: shown } });
      }
      return change(session, channel, {
        [`${field}_text`]: value,
        [`${field}_set_by`]: session.caller.user_id,
        [`${field}_set_at`]: session.now,
      });
    },
  });
}

export const channels: Methods = {
  "conversations.create": method({
    scopes: WRITE_SCOPES,
    arguments: { name: arg.required, is_private: arg.flag },
    async run({ name, is_private = false }, session) {
      const { caller, context, team } = session;
      requireScopeFor(session, is_private ? "private_channel" : "public_channel");
      refuseGuests(session);
      await checkName(session, name);
      const row = await session.db
        .insertInto("channels")
        .values({
          channel_id: newId(context.ids, "C"),
          channel_name: name,
          team_id: team.team_id,
          is_private,
          creator_id: caller.user_id,
          created_at: session.now,
        })
        .returningAll()
        .executeTakeFirstOrThrow();
      await addMembers(session, row.channel_id, [caller.user_id]);
      const channel = renderConversation(
        { ...row, is_member: true, last_read: null, is_open: true, people: null },
        session,
      );
      return { channel: { ...channel, last_read: NEVER_READ, priority: 0 } };
    },
  }),

  "conversations.rename": method({
    scopes: WRITE_SCOPES,
    arguments: { channel: arg.required, name: arg.required },
    async run({ channel: id, name }, session) {
      const channel = requireActiveMember(await findChannel(session, id));
      requireStrictly(
        session,
        channel.creator_id === session.caller.user_id || isAdmin(session.caller),
        "not_authorized",
      );
      await checkName(session, name, id);
      const old_name = channel.channel_name;
      if (name === old_name) return { channel: renderConversation(channel, session) };
      const text = `has renamed the channel from "${old_name}" to "${name}"`;
      await announce(session, id, { subtype: "channel_name", text, details: { old_name, name } });
      return change(session, channel, { channel_name: name, previous_names: [old_name, ...channel.previous_names] });
    },
  }),

  "conversations.archive": method({
    scopes: WRITE_SCOPES,
    differences: "Members stay in an archived channel",
    arguments: { channel: arg.required },
    async run(args, session) {
      const channel = await findChannel(session, args.channel);
      if (channel.is_archived) fail("already_archived");
      if (channel.is_general) fail("cant_archive_general");
      requireActiveMember(channel);
      refuseGuests(session);
      await change(session, channel, { is_archived: true });
      await announce(session, args.channel, { subtype: "channel_archive", text: "archived the channel" });
      return {};
    },
  }),

  "conversations.unarchive": method({
    scopes: WRITE_SCOPES,
    arguments: { channel: arg.required },
    async run(args, session) {
      const channel = await findChannel(session, args.channel);
      if (!channel.is_archived) fail("not_archived");
      refuseGuests(session);
      await change(session, channel, { is_archived: false });
      await announce(session, args.channel, { subtype: "channel_unarchive", text: "un-archived the channel" });
      if (!channel.is_member)
        await addMembers(session, args.channel, [session.caller.user_id], session.context.bookkeeping);
      return {};
    },
  }),

  "conversations.setTopic": setCaption("topic", "topic"),
  "conversations.setPurpose": setCaption("purpose", "description"),
};
