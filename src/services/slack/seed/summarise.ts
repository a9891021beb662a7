import type { SeedSummary, WholeRows } from "../../contract.js";
import type { SlackTables } from "../tables.js";

export function summarise(rows: WholeRows<SlackTables>): SeedSummary {
  return {
    people: rows.users.map((user) => ({ id: user.user_id, email: user.email, name: user.real_name ?? user.username })),
    tokens: [
      ...rows.tokens.map(({ token }) => token),
      ...rows.apps.flatMap(({ client_secret }) => client_secret ?? []),
    ],
    timers: [
      ...rows.scheduled_messages.map((row) => ({
        at: row.post_at,
        task: { scheduledMessage: row.scheduled_message_id },
      })),
      ...rows.reminders
        .filter((row) => row.completed_at === null && (row.delivered_at === null || row.recurrence !== null))
        .map((row) => ({ at: row.remind_at, task: { reminder: row.reminder_id } })),
    ],
  };
}
