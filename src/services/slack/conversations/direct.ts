import { sql } from "kysely";
import { fail } from "../errors.js";
import { isAmong } from "../../kit/lists.js";
import { directName, newId, SLACKBOT_ID } from "../names.js";
import type { Context, Session } from "../session.js";
import { selectConversations, type Conversation } from "./find.js";

const MAX_OTHERS = 8;

/** The direct or group message between the caller and exactly these people. */
export async function findDirect(session: Session, userIds: readonly string[]): Promise<Conversation | undefined> {
  const members = JSON.stringify(membersOf(session, userIds));
  const [found] = await selectConversations(
    session,
    sql`(c.is_dm or c.is_gc) and me.user_id is not null
      and (position(${SLACKBOT_ID} in c.channel_name) > 0) = ${sql.lit(userIds.includes(SLACKBOT_ID))}
      and (select jsonb_agg(user_id) @> ${members}::text::jsonb and jsonb_agg(user_id) <@ ${members}::text::jsonb
        from channel_members x where x.channel_id = c.channel_id)`,
    { limit: 1 },
  );
  return found;
}

function membersOf({ caller }: Session, userIds: readonly string[]): string[] {
  return [...new Set([caller.user_id, ...userIds])].filter((id) => id !== SLACKBOT_ID);
}

export async function checkPeople(session: Session, userIds: readonly string[]): Promise<void> {
  const members = membersOf(session, userIds);
  if (members.length > MAX_OTHERS + 1) fail("too_many_users");
  if (userIds.includes(SLACKBOT_ID) && members.length > 1) fail("invalid_user_combination");
  const users = await session.db.selectFrom("users").select("is_active").where(isAmong("user_id", members)).execute();
  if (users.length < members.length) fail("user_not_found");
  if (users.some((user) => !user.is_active)) fail("user_disabled");
}

/** Starts a conversation among people who have been checked, and returns its id. */
export async function createDirect(
  session: Session,
  userIds: readonly string[],
  db: Context["db"] = session.db,
): Promise<string> {
  const members = membersOf(session, userIds);
  const isGroup = members.length > 2;
  const channel_id = newId(session.context.ids, isGroup ? "G" : "D");
  await db
    .insertInto("channels")
    .values({
      channel_id,
      channel_name: directName([...new Set([...members, ...userIds])]),
      team_id: session.team.team_id,
      is_private: true,
      is_dm: !isGroup,
      is_gc: isGroup,
      creator_id: session.caller.user_id,
      created_at: session.now,
    })
    .execute();
  await db
    .insertInto("channel_members")
    .values(members.map((user_id) => ({ channel_id, user_id, joined_at: session.now })))
    .execute();
  return channel_id;
}
