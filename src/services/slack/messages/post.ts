import { sql, type RawBuilder } from "kysely";
import type { Conversation, Extras } from "../conversations/find.js";
import { fail } from "../errors.js";
import type { Context, Session } from "../session.js";
import type { JsonObject, SlackRow } from "../tables.js";
import { tsAfter, tsAt } from "../timestamps.js";
import type { Content } from "./content.js";
import { IS_SHOWN, type Message } from "./select.js";
import { splitText } from "./text.js";

const LATEST_TS = sql<string | null>`greatest(
  (select max(message_id) from messages),
  (select max(message_id) from system_messages),
  (select max(message_id) from ephemeral_messages))`;

interface Thread {
  readonly ts: string;
  /** Who wrote its first message, unless that is gone. */
  readonly user: string | null;
  readonly isClosed: boolean;
  /** Whether an assistant's status is showing in it. */
  readonly hasStatus?: boolean;
}

/** What posting needs to know besides the conversation. */
export interface Posting {
  readonly latest_ts: string | null;
  readonly thread: Thread | null;
}

/** A reply's ts stands for its thread. Joins and the like take no replies. */
function threadAt(ts: string): RawBuilder<Thread | null> {
  return sql`coalesce(
    (select json_build_object('ts', coalesce(m.parent_id, m.message_id), 'isClosed', false, 'hasStatus',
        (select status <> '' from assistant_threads a where a.thread_ts = coalesce(m.parent_id, m.message_id)), 'user',
        (select user_id from messages p where p.message_id = coalesce(m.parent_id, m.message_id)))
      from messages m where m.message_id = ${ts} and m.channel_id = c.channel_id),
    (select json_build_object('ts', s.message_id, 'isClosed', coalesce(s.subtype <> 'tombstone', false), 'user', null)
      from system_messages s where s.message_id = ${ts} and s.channel_id = c.channel_id and ${IS_SHOWN}))`;
}

/** Has the conversation's look-up bring what `postMessage` needs, which saves a statement. */
export function forPosting(threadTs?: string | null): Extras<Posting> {
  return { latest_ts: LATEST_TS, thread: threadTs ? threadAt(threadTs) : sql`null` };
}

/** The ts of the present, or the next free one: writes are serialised, so no two messages get the same. */
export function nextTs({ context }: Session, latest: string | null): string {
  const present = tsAt(context.now);
  return latest !== null && latest >= present ? tsAfter(latest) : present;
}

/** The thread that a post goes to. As in Slack, one that does not exist means the top level. */
export function parentOf({ thread }: Posting): string | null {
  return thread?.isClosed ? fail("cannot_reply_to_message") : (thread?.ts ?? null);
}

export type Draft = Content & Partial<Pick<SlackRow<"messages">, "subtype" | "is_broadcast" | "file_ids">>;

export async function clearStatus({ bookkeeping }: Context, threadTs: string): Promise<void> {
  await bookkeeping
    .updateTable("assistant_threads")
    .set({ status: "", loading_messages: [] })
    .where("thread_ts", "=", threadTs)
    .execute();
}

/** Shows a message to one person, and returns its ts. */
export async function postEphemeral(
  session: Session,
  target: Conversation & Posting,
  recipient_id: string,
  content: Content,
): Promise<string> {
  const message_id = nextTs(session, target.latest_ts);
  await session.db
    .insertInto("ephemeral_messages")
    .values({
      ...content,
      message_id,
      channel_id: target.channel_id,
      user_id: session.caller.user_id,
      recipient_id,
      parent_id: target.thread?.ts,
      created_at: session.now,
    })
    .execute();
  return message_id;
}

/** As `postMessage`, but a long text with no blocks arrives as several messages. Returns the last. */
export async function postInParts(session: Session, target: Conversation & Posting, draft: Draft): Promise<Message> {
  const parts = draft.blocks ? [] : splitText(draft.message_text ?? "");
  if (parts.length < 2) return postMessage(session, target, draft);
  const shown = draft.shown_text ? splitText(draft.shown_text) : [];
  let posted: Message | undefined;
  for (const [index, message_text] of parts.entries()) {
    const attachments = index === parts.length - 1 ? draft.attachments : null;
    const shown_text = shown.length === parts.length ? shown[index] : null;
    const latest_ts = posted?.message_id ?? target.latest_ts;
    posted = await postMessage(
      session,
      { ...target, latest_ts },
      { ...draft, message_text, shown_text: shown_text ?? null, attachments: attachments ?? null },
    );
  }
  return posted!;
}

/** Posts as the caller. The result lacks `files` and `root`, which need a look-up. */
export async function postMessage(session: Session, target: Conversation & Posting, draft: Draft): Promise<Message> {
  const { caller } = session;
  const parent_id = parentOf(target);
  const row = {
    message_text: "",
    shown_text: null,
    blocks: null,
    attachments: null,
    metadata: null,
    username: null,
    icon_emoji: null,
    icon_url: null,
    subtype: null,
    file_ids: null,
    edited_at: null,
    ...draft,
    message_id: nextTs(session, target.latest_ts),
    parent_id,
    channel_id: target.channel_id,
    user_id: caller.user_id,
    is_broadcast: parent_id !== null && draft.is_broadcast === true,
    created_at: session.now,
  };
  await session.db.insertInto("messages").values(row).execute();
  if (target.thread?.hasStatus && caller.is_bot) await clearStatus(session.context, target.thread.ts);
  if (target.people?.some((person) => !person.isOpen)) {
    await session.context.bookkeeping
      .updateTable("channel_members")
      .set({ is_open: true })
      .where("channel_id", "=", target.channel_id)
      .where("is_open", "=", false)
      .execute();
  }
  return {
    details: null,
    bot: caller.is_bot && caller.bot_id ? { id: caller.bot_id, app: caller.app_id, name: caller.name } : null,
    parent_user_id: target.thread?.user ?? null,
    repliers: null,
    lost_replies: false,
    reactions: null,
    pin: null,
    files: null,
    ...row,
  };
}

export interface Notice {
  readonly subtype: string | null;
  readonly text: string;
  /** The caller by default. */
  readonly user?: string;
  readonly details?: JsonObject;
}

/** Adds Slack's own messages to a conversation. */
export async function announce(session: Session, channelId: string, ...notices: Notice[]): Promise<void> {
  const { rows } = await sql<{ ts: string | null }>`select ${LATEST_TS} as ts`.execute(session.db);
  let latest = rows[0]!.ts;
  const values = notices.map(({ subtype, text, user = session.caller.user_id, details = {} }) => ({
    message_id: (latest = nextTs(session, latest)),
    channel_id: channelId,
    user_id: user,
    subtype,
    message_text: text,
    details,
    created_at: session.now,
  }));
  await session.context.bookkeeping.insertInto("system_messages").values(values).execute();
}
