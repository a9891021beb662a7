// The profile, and what has changed since a history id.
import { sql } from "kysely";
import { readPageToken } from "../../google/resources.js";
import { cutPage, encodeCursor, pageSize } from "../../kit/paging.js";
import { parameter } from "../../kit/rest/operation.js";
import { isAmong } from "../../kit/lists.js";
import { invalid, missing } from "../errors.js";
import { FIRST_HISTORY_ID, HISTORY_TYPES, mailboxHistoryId } from "../mail/history.js";
import { operation, unlessEmpty } from "../session.js";
import type { GmailRow } from "../tables.js";

function recordOf({
  id,
  type,
  message_id,
  thread_id,
  label_ids,
  changed_label_ids,
}: GmailRow<"gmail_history">): object {
  const named = { id: message_id, threadId: thread_id };
  const entry = { message: { ...named, labelIds: unlessEmpty(label_ids) }, labelIds: unlessEmpty(changed_label_ids) };
  return { id: String(id), messages: [named], [type.replace(/^(message|label)/, "$1s")]: [entry] };
}

export const historyOperations = [
  operation({
    name: "users.getProfile",
    route: "GET /profile",
    async run(_, { db, user }) {
      const { rows } = await sql<object>`
        select count(*) as "messagesTotal", count(distinct thread_id) as "threadsTotal", ${mailboxHistoryId(user.id)}::text as "historyId"
        from gmail_messages where user_id = ${user.id}
      `.execute(db);
      return { emailAddress: user.email, ...rows[0] };
    },
  }),
  operation({
    name: "users.history.list",
    route: "GET /history",
    query: {
      startHistoryId: parameter.text,
      historyTypes: parameter.repeated,
      labelId: parameter.text,
      maxResults: parameter.integer,
      pageToken: parameter.text,
    },
    async run({ query: { startHistoryId, historyTypes, labelId, maxResults, pageToken } }, { db, user }) {
      if (!/^\d+$/.test(startHistoryId ?? "")) invalid("Missing/invalid parameter: startHistoryId");
      const unknown = historyTypes.find((type) => !HISTORY_TYPES.some((known) => known === type));
      if (unknown !== undefined) invalid(`Invalid value at 'history_types': ${unknown}`);
      const start = Number(startHistoryId);
      const { latest } = await db.selectNoFrom(mailboxHistoryId(user.id).as("latest")).executeTakeFirstOrThrow();
      if (start < FIRST_HISTORY_ID || start > latest) missing();
      const [first] = readPageToken("history", pageToken, /^(\d{1,12})$/) ?? [start + 1];
      const size = pageSize(maxResults, 100, 500);
      const found = await db
        .selectFrom("gmail_history")
        .selectAll()
        .where("user_id", "=", user.id)
        .where("id", ">=", Number(first))
        .$if(historyTypes.length > 0, (some) => some.where(isAmong("type", historyTypes)))
        .$if(Boolean(labelId), (some) => some.where(sql<boolean>`(label_ids || changed_label_ids) ? ${labelId}`))
        .orderBy("id")
        .limit(size + 1)
        .execute();
      const { rows, next } = cutPage(found, size);
      return {
        history: unlessEmpty(rows.map(recordOf)),
        nextPageToken: next && encodeCursor("history", String(next.id)),
        historyId: String(latest),
      };
    },
  }),
];
