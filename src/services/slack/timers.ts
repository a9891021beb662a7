import { sql } from "kysely";
import type { Json } from "../../store/tables.js";
import { createDirect, findDirect } from "./conversations/direct.js";
import { selectConversations } from "./conversations/find.js";
import { announce, clearStatus, forPosting, postInParts } from "./messages/post.js";
import { shownText } from "./messages/text.js";
import { SLACKBOT_ID } from "./names.js";
import { nextOccurrence, recurrenceSchema } from "./reminders/recurrence.js";
import { openSession, type Context } from "./session.js";

async function sendScheduledMessage(id: string, context: Context): Promise<void> {
  const row = await context.db
    .deleteFrom("scheduled_messages")
    .where("scheduled_message_id", "=", id)
    .returningAll()
    .executeTakeFirst();
  if (!row) return;
  const { scheduled_message_id, channel_id, user_id, parent_id, post_at, created_at, ...draft } = row;
  const session = await openSession(context, { userId: user_id });
  const [target] = await selectConversations(session, sql`c.channel_id = ${channel_id}`, {
    extras: forPosting(parent_id),
  });
  // What can no longer be posted is dropped.
  if (target && !target.is_archived && !target.thread?.isClosed) await postInParts(session, target, draft);
}

async function sendReminder(id: string, context: Context): Promise<void> {
  const reminder = await context.db
    .selectFrom("reminders")
    .selectAll()
    .where("reminder_id", "=", id)
    .executeTakeFirst();
  if (!reminder || reminder.completed_at) return;
  const { creator_id, user_id, delivered_at } = reminder;
  const session = await openSession(context, { userId: user_id });
  const isDue = delivered_at === null || delivered_at < session.now;
  if (isDue) {
    const channel =
      (await findDirect(session, [SLACKBOT_ID]))?.channel_id ??
      (await createDirect(session, [SLACKBOT_ID], context.bookkeeping));
    const opening = creator_id === user_id ? "You asked me" : `<@${creator_id}> asked me`;
    await announce(session, channel, {
      subtype: null,
      user: SLACKBOT_ID,
      text: `${opening} to remind you “${shownText(reminder.text)}”.`,
    });
    await context.bookkeeping
      .updateTable("reminders")
      .set({ delivered_at: session.now })
      .where("reminder_id", "=", id)
      .execute();
  }
  const recurrence = recurrenceSchema.safeParse(reminder.recurrence).data;
  if (!recurrence) return;
  const last = Date.parse(isDue ? session.now : delivered_at);
  context.schedule(
    new Date(nextOccurrence(recurrence, session.caller.timezone, Date.parse(reminder.remind_at), last)),
    { reminder: id },
  );
}

async function expireStatus({ status, setAt }: { status: string; setAt: string }, context: Context): Promise<void> {
  const thread = await context.db
    .selectFrom("assistant_threads")
    .selectAll()
    .where("thread_ts", "=", status)
    .executeTakeFirst();
  if (thread?.status && thread.status_set_at === setAt) await clearStatus(context, status);
}

export function runTimer(task: Json, context: Context): Promise<void> {
  const due = task as { scheduledMessage: string } | { reminder: string } | { status: string; setAt: string };
  if ("status" in due) return expireStatus(due, context);
  return "reminder" in due ? sendReminder(due.reminder, context) : sendScheduledMessage(due.scheduledMessage, context);
}
