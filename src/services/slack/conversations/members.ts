import { announce } from "../messages/post.js";
import type { Session } from "../session.js";

/** Adds people to a channel, each with a join message. */
export async function addMembers(
  session: Session,
  channel_id: string,
  userIds: readonly string[],
  db = session.db,
): Promise<void> {
  const inviter = session.caller.user_id;
  await db
    .insertInto("channel_members")
    .values(userIds.map((user_id) => ({ channel_id, user_id, joined_at: session.now })))
    .execute();
  const notices = userIds.map((user) => ({
    subtype: "channel_join",
    text: `<@${user}> has joined the channel`,
    user,
    details: user === inviter ? undefined : { inviter },
  }));
  await announce(session, channel_id, ...notices);
}

export async function removeMember(session: Session, channel_id: string, user_id: string): Promise<void> {
  await session.db
    .deleteFrom("channel_members")
    .where((eb) => eb.and({ channel_id, user_id }))
    .execute();
  await announce(session, channel_id, {
    subtype: "channel_leave",
    text: `<@${user_id}> has left the channel`,
    user: user_id,
  });
}
