import { sql } from "kysely";
import { fail } from "../errors.js";
import { SLACKBOT_ID } from "../names.js";
import type { Session } from "../session.js";
import { createDirect, findDirect } from "./direct.js";
import { findConversation, selectConversations, type Conversation, type Extras } from "./find.js";

export async function directMessageWith(session: Session, name: string): Promise<string> {
  const user =
    name === SLACKBOT_ID || name === "@slackbot"
      ? { user_id: SLACKBOT_ID, is_active: true }
      : await session.db
          .selectFrom("users")
          .select(["user_id", "is_active"])
          .where(name.startsWith("@") ? "username" : "user_id", "=", name.replace(/^@/, ""))
          .orderBy("user_id")
          .executeTakeFirst();
  if (!user?.is_active) fail("channel_not_found");
  return (await findDirect(session, [user.user_id]))?.channel_id ?? createDirect(session, [user.user_id]);
}

/** Where a message may be sent: a conversation's id, a channel's name, or a person, whose direct message is opened. */
export async function findDestination<Values = object>(
  session: Session,
  name: string,
  extras?: Extras<Values>,
): Promise<Conversation & Values> {
  const found = await selectConversations(
    session,
    sql`c.channel_id = ${name} or (c.channel_name = ${name.replace(/^#/, "")} and not c.is_dm and not c.is_gc)`,
    { extras },
  );
  const conversation = found.find(({ channel_id }) => channel_id === name) ?? found[0];
  return requireCanPost(
    session,
    conversation ?? (await findConversation(session, await directMessageWith(session, name), extras)),
  );
}

export function requireCanPost<Found extends Conversation>(session: Session, conversation: Found): Found {
  if (conversation.is_archived) fail("is_archived");
  if (!conversation.is_member && !session.token?.scopes?.includes("chat:write.public")) fail("not_in_channel");
  return conversation;
}
