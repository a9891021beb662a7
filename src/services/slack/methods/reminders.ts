import { arg } from "../arguments.js";
import { fail } from "../errors.js";
import { method, type Methods } from "../method.js";
import { newId, SLACKBOT_ID } from "../names.js";
import { recurrenceSchema } from "../reminders/recurrence.js";
import { readWhen } from "../reminders/when.js";
import type { Session } from "../session.js";
import type { JsonObject, SlackRow } from "../tables.js";
import { secondsOf } from "../timestamps.js";
import { findUser } from "../users/select.js";

type Reminder = SlackRow<"reminders">;

const reading = { scopes: ["reminders:read"], tokens: ["user"] } as const;
const writing = { scopes: ["reminders:write"], tokens: ["user"] } as const;
const named = { reminder: arg.required };

function renderReminder(reminder: Reminder): object {
  const { reminder_id, creator_id, user_id, text, recurrence } = reminder;
  const timing = recurrence
    ? { recurrence }
    : { time: secondsOf(reminder.remind_at), complete_ts: secondsOf(reminder.completed_at) };
  return { id: reminder_id, creator: creator_id, user: user_id, text, recurring: recurrence !== null, ...timing };
}

/** Those made by or for the caller. */
function ownReminders({ db, caller }: Session) {
  return db
    .selectFrom("reminders")
    .selectAll()
    .where((eb) => eb.or({ creator_id: caller.user_id, user_id: caller.user_id }));
}

async function findReminder(session: Session, id: string): Promise<Reminder> {
  return (await ownReminders(session).where("reminder_id", "=", id).executeTakeFirst()) ?? fail("not_found");
}

export const reminders: Methods = {
  "reminders.add": method({
    ...writing,
    differences: "Of recurring phrases, only `every` with a day, weekday, week, month, year or named days",
    arguments: { text: arg.required, time: arg.required, user: arg.text, recurrence: arg.json("invalid_recurrence") },
    async run(args, session) {
      const { caller, context } = session;
      const user = await findUser(session, args.user);
      const when = await readWhen(args.time, caller.timezone, context.now.getTime());
      const recurrence = args.recurrence
        ? (recurrenceSchema.safeParse(args.recurrence).data ?? fail("invalid_recurrence"))
        : when.recurrence;
      if (user.user_id !== caller.user_id) {
        if (user.user_id === SLACKBOT_ID) fail("cannot_add_slackbot");
        if (user.is_bot) fail("cannot_add_bot");
        if (recurrence) fail("cannot_add_others_recurring");
        // Slack has withdrawn reminders for others.
        fail("cannot_add_others");
      }
      const reminder = await session.db
        .insertInto("reminders")
        .values({
          reminder_id: newId(context.ids, "Rm"),
          creator_id: caller.user_id,
          user_id: user.user_id,
          text: args.text,
          remind_at: new Date(when.at).toISOString(),
          recurrence: recurrence as JsonObject | undefined,
          created_at: session.now,
        })
        .returningAll()
        .executeTakeFirstOrThrow();
      context.schedule(new Date(when.at), { reminder: reminder.reminder_id });
      return { reminder: renderReminder(reminder) };
    },
  }),

  "reminders.list": method({
    ...reading,
    async run(_, session) {
      const found = await ownReminders(session).orderBy("remind_at").orderBy("reminder_id").execute();
      return { reminders: found.map(renderReminder) };
    },
  }),

  "reminders.info": method({
    ...reading,
    arguments: named,
    run: async ({ reminder }, session) => ({ reminder: renderReminder(await findReminder(session, reminder)) }),
  }),

  "reminders.complete": method({
    ...writing,
    arguments: named,
    async run({ reminder: id }, session) {
      const reminder = await findReminder(session, id);
      if (reminder.recurrence) fail("cannot_complete_recurring");
      if (reminder.user_id !== session.caller.user_id) fail("cannot_complete_others");
      await session.db
        .updateTable("reminders")
        .set({ completed_at: reminder.completed_at ?? session.now })
        .where("reminder_id", "=", id)
        .execute();
      return {};
    },
  }),

  "reminders.delete": method({
    ...writing,
    arguments: named,
    async run({ reminder: id }, session) {
      await findReminder(session, id);
      await session.db.deleteFrom("reminders").where("reminder_id", "=", id).execute();
      return {};
    },
  }),
};
