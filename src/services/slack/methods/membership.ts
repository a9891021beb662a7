import { arg } from "../arguments.js";
import { findChannel, hasMember, MEMBER_COUNT, requireActiveMember, WRITE_SCOPES } from "../conversations/find.js";
import { addMembers, removeMember } from "../conversations/members.js";
import { renderConversation } from "../conversations/render.js";
import { fail, SlackError } from "../errors.js";
import { isAmong } from "../../kit/lists.js";
import { method, type Methods } from "../method.js";
import { isAdmin, refuseGuests, requireStrictly, type Session } from "../session.js";
import { findUser } from "../users/select.js";

const MAX_INVITED = 100;

/** Why each of these people cannot be invited, where there is a reason. */
async function objections(session: Session, channel: string, userIds: readonly string[]) {
  const users = await session.db
    .selectFrom("users as u")
    .leftJoin("channel_members as x", (join) =>
      join.onRef("x.user_id", "=", "u.user_id").on("x.channel_id", "=", channel),
    )
    .select(["u.user_id", "u.is_active", "x.joined_at"])
    .where(isAmong("u.user_id", userIds))
    .execute();
  return userIds.flatMap((id) => {
    const user = users.find(({ user_id }) => user_id === id);
    const objection = (error: string) => ({ user: id, ok: false, error });
    if (!user) return objection("user_not_found");
    if (id === session.caller.user_id) return objection("cant_invite_self");
    if (user.joined_at) return objection("already_in_channel");
    return user.is_active ? [] : objection("cant_invite");
  });
}

export const membership: Methods = {
  "conversations.join": method({
    scopes: ["channels:join", "channels:write"],
    arguments: { channel: arg.required },
    async run(args, session) {
      const channel = await findChannel(session, args.channel);
      if (channel.is_private) fail("method_not_supported_for_channel_type");
      if (channel.is_archived) fail("is_archived");
      if (channel.is_member) session.warnings.push("already_in_channel");
      else await addMembers(session, args.channel, [session.caller.user_id]);
      return { channel: renderConversation({ ...channel, is_member: true }, session) };
    },
  }),

  "conversations.leave": method({
    scopes: WRITE_SCOPES,
    arguments: { channel: arg.required },
    async run(args, session) {
      const channel = await findChannel(session, args.channel, { num_members: MEMBER_COUNT });
      if (channel.is_archived) fail("is_archived");
      if (!channel.is_member) return { ok: false, not_in_channel: true };
      if (channel.is_general) fail("cant_leave_general");
      if (channel.is_private && channel.num_members === 1) fail("last_member");
      await removeMember(session, args.channel, session.caller.user_id);
      return {};
    },
  }),

  "conversations.invite": method({
    scopes: [...WRITE_SCOPES, "channels:write.invites", "groups:write.invites"],
    arguments: { channel: arg.required, users: arg.list, force: arg.flag },
    async run({ channel: id, users, force }, session) {
      const channel = requireActiveMember(await findChannel(session, id));
      refuseGuests(session, "user_is_restricted");
      if (!users?.length) fail("no_user");
      if (users.length > MAX_INVITED) fail("too_many_users");
      const errors = await objections(session, id, users);
      const invited = users.filter((user) => !errors.some((error) => error.user === user));
      if (errors[0] && (!force || invited.length === 0)) throw new SlackError(errors[0].error, { errors });
      await addMembers(session, id, invited);
      return { channel: renderConversation(channel, session), errors: errors.length > 0 ? errors : undefined };
    },
  }),

  "conversations.kick": method({
    scopes: WRITE_SCOPES,
    arguments: { channel: arg.required, user: arg.required },
    async run(args, session) {
      const channel = await findChannel(session, args.channel, { has_user: hasMember(args.user) });
      if (args.user === session.caller.user_id) fail("cant_kick_self");
      if (!channel.has_user) await findUser(session, args.user || fail("user_not_found"));
      if (channel.is_general) fail("cant_kick_from_general");
      requireActiveMember(channel);
      // By default, members may remove people from private channels, and only admins from public ones.
      refuseGuests(session);
      requireStrictly(session, channel.is_private || isAdmin(session.caller), "restricted_action");
      if (!channel.has_user) fail("not_in_channel");
      await removeMember(session, args.channel, args.user);
      return { errors: {} };
    },
  }),
};
