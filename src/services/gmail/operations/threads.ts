import { sql } from "kysely";
import { parameter } from "../../kit/rest/operation.js";
import { checkedId } from "../errors.js";
import { lastHistoryId, type Summary } from "../mail/history.js";
import { askedChange, existing, relabel, remove } from "../mail/relabel.js";
import { brief, load, render, snippetOf } from "../mail/render.js";
import { listPage, listParameters } from "../search/find.js";
import { operation, unlessEmpty } from "../session.js";
import { formatParameter } from "./format.js";
import { labelChange, TRASHING } from "./messages.js";

const briefThread = (messages: Summary[]): object => ({ id: messages[0]!.thread_id, messages: messages.map(brief) });

export const threadOperations = [
  operation({
    name: "users.threads.list",
    route: "GET /threads",
    query: { ...listParameters, labelIds: parameter.repeated },
    differences:
      "A thread is listed if one message meets the whole query, and stands where the newest such message does",
    async run({ query }, session) {
      const { rows, paging } = await listPage(session, "threads", query);
      const { rows: details } = await sql<{ id: string; start: string; history_id: number }>`
        select t.id, (select left(body_text, 2000) from gmail_messages where id = t.newest) as start,
          (select max(${lastHistoryId(sql`h.message_id = m.id`)}) from gmail_messages m where thread_id = t.id) as history_id
        from rows from (jsonb_to_recordset(${rows.map(({ id, thread_id }) => ({ id: thread_id, newest: id }))}) as (id text, newest text))
          with ordinality t (id, newest, place)
        order by place
      `.execute(session.db);
      const threads = details.map(({ id, start, history_id }) => ({
        id,
        snippet: snippetOf(start),
        historyId: String(history_id),
      }));
      return { threads: unlessEmpty(threads), ...paging };
    },
  }),
  operation({
    name: "users.threads.get",
    route: "GET /threads/{id}",
    query: { format: formatParameter("full", "metadata", "minimal"), metadataHeaders: parameter.repeated },
    async run({ params, query }, session) {
      const found = await load(session, sql`thread_id = ${checkedId(params.id)}`);
      return {
        id: found[0]!.thread_id,
        historyId: String(Math.max(...found.map(({ history_id }) => history_id))),
        messages: await render(session, found, query.format, query.metadataHeaders),
      };
    },
  }),
  operation({
    name: "users.threads.modify",
    route: "POST /threads/{id}/modify",
    body: labelChange,
    async run({ params, body }, session) {
      const change = await askedChange(session, body.addLabelIds, body.removeLabelIds);
      return briefThread(await relabel(session, await existing(session, "thread_id", params.id), change));
    },
  }),
  ...Object.entries(TRASHING).map(([verb, change]) =>
    operation({
      name: `users.threads.${verb}`,
      route: `POST /threads/{id}/${verb as "trash"}`,
      run: async ({ params }, session) =>
        briefThread(await relabel(session, await existing(session, "thread_id", params.id), change)),
    }),
  ),
  operation({
    name: "users.threads.delete",
    route: "DELETE /threads/{id}",
    run: async ({ params }, session) => remove(session, await existing(session, "thread_id", params.id)),
  }),
];
