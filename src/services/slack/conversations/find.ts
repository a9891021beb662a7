import { sql, type RawBuilder } from "kysely";
import { fail } from "../errors.js";
import { actsAsBot, requireScope, type Session } from "../session.js";
import type { SlackRow } from "../tables.js";

export interface Person {
  readonly id: string;
  readonly name: string;
  readonly isActive: boolean;
  readonly isOpen: boolean;
}

/** A channel as the caller sees it. */
export type Conversation = SlackRow<"channels"> & {
  readonly is_member: boolean;
  readonly last_read: string | null;
  readonly is_open: boolean | null;
  /** Who is in a direct or group message; null for a channel. */
  readonly people: readonly Person[] | null;
};

export const CONVERSATION_TYPES = ["public_channel", "private_channel", "im", "mpim"] as const;
export type ConversationType = (typeof CONVERSATION_TYPES)[number];

const SCOPE_PREFIXES = { public_channel: "channels:", private_channel: "groups:", im: "im:", mpim: "mpim:" };

export const READ_SCOPES = ["channels:read", "groups:read", "im:read", "mpim:read"];
export const HISTORY_SCOPES = ["channels:history", "groups:history", "im:history", "mpim:history"];
export const WRITE_SCOPES = ["channels:manage", "channels:write", "groups:write", "im:write", "mpim:write"];

// These fragments call the channel `c`.
export const TYPE = sql`case when c.is_dm then 'im' when c.is_gc then 'mpim' when c.is_private then 'private_channel' else 'public_channel' end`;
export const MEMBER_COUNT = sql<number>`(select count(*)::int from channel_members x join users u using (user_id) where x.channel_id = c.channel_id and u.is_active)`;

export function hasMember(userId: string): RawBuilder<boolean> {
  return sql`exists (select from channel_members x where x.channel_id = c.channel_id and x.user_id = ${userId})`;
}

function typeOf(channel: Pick<Conversation, "is_dm" | "is_gc" | "is_private">): ConversationType {
  return channel.is_dm ? "im" : channel.is_gc ? "mpim" : channel.is_private ? "private_channel" : "public_channel";
}

export function isDirect(channel: Pick<Conversation, "is_dm" | "is_gc">): boolean {
  return channel.is_dm || channel.is_gc;
}

/** Further columns to fetch in the same statement, by name. */
export type Extras<Values> = { readonly [Name in keyof Values]: RawBuilder<Values[Name]> };

/** The conversations that meet `where` and that the caller may know of: nothing else ever leaves the database. */
export async function selectConversations<Values = object>(
  { db, caller }: Session,
  where: RawBuilder<unknown>,
  { extras, limit }: { extras?: Extras<Values>; limit?: number } = {},
): Promise<(Conversation & Values)[]> {
  const columns = Object.entries<RawBuilder<unknown>>(extras ?? {}).map(
    ([name, value]) => sql`, ${value} as ${sql.id(name)}`,
  );
  const { rows } = await sql<Conversation & Values>`
    select c.*, me.user_id is not null as is_member, me.last_read, me.is_open,
      case when c.is_dm or c.is_gc then (
        select json_agg(json_build_object('id', user_id, 'name', u.username, 'isActive', u.is_active, 'isOpen', x.is_open) order by user_id)
        from channel_members x join users u using (user_id) where x.channel_id = c.channel_id
      ) end as people ${sql.join(columns, sql``)}
    from channels c
    left join channel_members me on me.channel_id = c.channel_id and me.user_id = ${caller.user_id}
    where (${where}) and (me.user_id is not null or (not c.is_private and ${sql.lit(caller.role !== "guest")}))
    order by c.channel_id limit ${limit ?? null}
  `.execute(db);
  return rows;
}

export function requireScopeFor(session: Session, type: ConversationType): void {
  requireScope(
    session,
    session.acceptedScopes.filter((scope) => scope.startsWith(SCOPE_PREFIXES[type])),
  );
}

export async function findConversation<Values = object>(
  session: Session,
  id: string,
  extras?: Extras<Values>,
): Promise<Conversation & Values> {
  const [conversation] = await selectConversations(session, sql`c.channel_id = ${id}`, { extras });
  if (!conversation) fail("channel_not_found");
  requireScopeFor(session, typeOf(conversation));
  return conversation;
}

/** A person reads any public channel; a bot, only those that it is in. */
function canRead(session: Session, conversation: Conversation): boolean {
  return conversation.is_member || !actsAsBot(session);
}

export async function findReadable<Values = object>(
  session: Session,
  id: string,
  extras?: Extras<Values>,
): Promise<Conversation & Values> {
  const conversation = await findConversation(session, id, extras);
  return canRead(session, conversation) ? conversation : fail("not_in_channel");
}

export async function readableChannelIds(session: Session): Promise<string[]> {
  const conversations = await selectConversations(session, sql`true`);
  return conversations.filter((conversation) => canRead(session, conversation)).map(({ channel_id }) => channel_id);
}

/** A conversation that the caller can change: it is live and they are in it. */
export function requireActiveMember<Found extends Conversation>(conversation: Found): Found {
  if (conversation.is_archived) fail("is_archived");
  return conversation.is_member ? conversation : fail("not_in_channel");
}

/** A public or private channel, not a direct or group message. */
export async function findChannel<Values = object>(
  session: Session,
  id: string,
  extras?: Extras<Values>,
): Promise<Conversation & Values> {
  const conversation = await findConversation(session, id, extras);
  return isDirect(conversation) ? fail("method_not_supported_for_channel_type") : conversation;
}
