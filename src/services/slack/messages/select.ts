import { sql, type RawBuilder } from "kysely";
import { FILE_SUMMARY, type FileSummary } from "../files/render.js";
import { isAmong } from "../../kit/lists.js";
import type { Context } from "../session.js";
import type { JsonObject, SlackRow } from "../tables.js";

/** A row of `messages` or of `system_messages`, with all that Slack shows around it. */
export type Message = Omit<SlackRow<"messages">, "type" | "ts" | "created_at"> & {
  /** Null unless it is a system message. */
  readonly details: JsonObject | null;
  readonly bot: { readonly id: string; readonly app: string | null; readonly name: string } | null;
  readonly parent_user_id: string | null;
  /** Each person who replied, with their number of replies and their latest, in order of first reply. */
  readonly repliers: readonly (readonly [user: string, count: number, latest: string])[] | null;
  readonly lost_replies: boolean;
  readonly reactions: readonly (readonly [name: string, user: string])[] | null;
  readonly pin: { readonly user: string; readonly time: string } | null;
  readonly files: readonly FileSummary[] | null;
  /** For a reply that was also sent to the channel, the first message of its thread. */
  root?: Message;
};

export interface Selection {
  /** A condition on the columns that both tables have. */
  readonly where?: RawBuilder<unknown>;
  /** Keeps to what this conversation shows outside its threads. */
  readonly historyOf?: string;
  readonly order?: "asc" | "desc";
  readonly limit?: number;
}

const WRITTEN = sql`
  select message_id, parent_id, channel_id, user_id, subtype, message_text, shown_text, blocks, attachments, metadata,
    username, icon_emoji, icon_url, is_broadcast, file_ids, edited_at, null::jsonb as details
  from messages`;

/** Of the system message `s`. A tombstone shows only while it has replies to hold together. */
export const IS_SHOWN = sql`(s.subtype is distinct from 'tombstone'
  or (select true from messages r where r.parent_id = s.message_id limit 1))`;

const SYSTEM = sql`
  select message_id, parent_id, channel_id, user_id, subtype, message_text, message_text, null::jsonb, null::jsonb, null::jsonb,
    null::text, null::text, null::text, false, null::jsonb, null::timestamptz, details
  from system_messages s where ${IS_SHOWN}`;

const SURROUNDINGS = sql`
  (select json_build_object('id', bot_id, 'app', app_id, 'name', coalesce(real_name, username))
    from users u where u.user_id = m.user_id and u.is_bot) as bot,
  case when m.parent_id is not null then (select user_id from messages p where p.message_id = m.parent_id) end as parent_user_id,
  (select json_agg(json_build_array(user_id, count, latest) order by first) from (
    select user_id, count(*), min(message_id) as first, max(message_id) as latest
    from messages r where r.parent_id = m.message_id group by user_id) t) as repliers,
  coalesce((select true from system_messages r where r.parent_id = m.message_id limit 1), false) as lost_replies,
  (select json_agg(json_build_array(reaction_type, user_id) order by created_at, reaction_type, user_id)
    from message_reactions r where r.message_id = m.message_id) as reactions,
  (select json_build_object('user', user_id, 'time', created_at) from pins p where p.message_id = m.message_id) as pin,
  case when m.file_ids is not null then
    (select json_agg(${FILE_SUMMARY}) from files f where m.file_ids @> to_jsonb(f.file_id)) end as files`;

async function selectRows(db: Context["db"], selection: Selection): Promise<Message[]> {
  const { historyOf, order = "asc", limit = "all" } = selection;
  const isHistory = historyOf !== undefined;
  // With `=`, Postgres may walk all messages by ts and filter them. This way only the channel's index has the order.
  const where = sql`(${selection.where ?? sql`true`}) ${isHistory ? sql`and channel_id = any (array[${historyOf}])` : sql``}`;
  const page = sql.raw(`order by ${isHistory ? `channel_id ${order},` : ""} message_id ${order} limit ${limit}`);
  const { rows } = await sql<Message>`
    select m.*, ${SURROUNDINGS} from (
      (${WRITTEN} where ${where} ${sql.raw(isHistory ? "and (parent_id is null or is_broadcast)" : "")} ${page})
      union all (${SYSTEM} and ${where} ${page})
      ${page}
    ) m order by message_id ${sql.raw(order)}
  `.execute(db);
  return rows;
}

/** Fetches messages for `renderMessage` in one statement, or two if a broadcast's root is not among them. */
export async function selectMessages(db: Context["db"], selection: Selection): Promise<Message[]> {
  const messages = await selectRows(db, selection);
  const broadcasts = messages.filter((message) => message.is_broadcast && message.parent_id !== null);
  if (broadcasts.length === 0) return messages;
  const byId = new Map(messages.map((message) => [message.message_id, message]));
  const missing = broadcasts.map((message) => message.parent_id!).filter((id) => !byId.has(id));
  if (missing.length > 0) {
    for (const root of await selectRows(db, { where: isAmong("message_id", missing) })) byId.set(root.message_id, root);
  }
  for (const broadcast of broadcasts) broadcast.root = byId.get(broadcast.parent_id!);
  return messages;
}

export async function findMessage(db: Context["db"], channelId: string, ts: string): Promise<Message | undefined> {
  return (await selectMessages(db, { where: sql`message_id = ${ts} and channel_id = ${channelId}` }))[0];
}

export async function messagesById(db: Context["db"], ids: readonly string[]): Promise<Map<string, Message>> {
  const messages = ids.length === 0 ? [] : await selectMessages(db, { where: isAmong("message_id", ids) });
  return new Map(messages.map((message) => [message.message_id, message]));
}
