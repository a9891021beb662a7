import { sql } from "kysely";
import { z } from "zod";
import { googleError } from "../../google/errors.js";
import { decodeCursor } from "../../kit/paging.js";
import { parameter } from "../../kit/rest/operation.js";
import { checkedId, invalid } from "../errors.js";
import { askedChange, existing, relabel, remove, summaries } from "../mail/relabel.js";
import { ATTACHMENT_PREFIX, brief, load, render } from "../mail/render.js";
import { leavesOf } from "../mime/parse.js";
import { sourceOf } from "../mime/source.js";
import { listPage, listParameters } from "../search/find.js";
import { base64url, field, operation, unlessEmpty } from "../session.js";
import { formatParameter } from "./format.js";

const MOST_IDS = 1000;

export const labelChange = z.object({ addLabelIds: field.list, removeLabelIds: field.list });
export const TRASHING = { trash: { add: ["TRASH"], remove: [] }, untrash: { add: [], remove: ["TRASH"] } };

function checkedIds(ids: string[]): string[] {
  if (ids.length === 0) invalid("No message ids specified");
  return ids.length > MOST_IDS ? invalid(`Number of ids cannot exceed ${MOST_IDS}`) : ids;
}

export const messageOperations = [
  operation({
    name: "users.messages.list",
    route: "GET /messages",
    query: { ...listParameters, labelIds: parameter.repeated },
    differences: "`resultSizeEstimate` is the page's size, plus one if more follow",
    async run({ query }, session) {
      const { rows, paging } = await listPage(session, "messages", query);
      return { messages: unlessEmpty(rows.map(({ id, thread_id }) => ({ id, threadId: thread_id }))), ...paging };
    },
  }),
  operation({
    name: "users.messages.get",
    route: "GET /messages/{id}",
    query: { format: formatParameter("full", "raw", "metadata", "minimal"), metadataHeaders: parameter.repeated },
    async run({ params, query }, session) {
      const found = await load(session, sql`id = ${checkedId(params.id)}`);
      return (await render(session, found, query.format, query.metadataHeaders))[0];
    },
  }),
  operation({
    name: "users.messages.attachments.get",
    route: "GET /messages/{messageId}/attachments/{id}",
    differences: "An attachment's id is the same at each read",
    async run({ params }, session) {
      const [message] = await load(session, sql`id = ${checkedId(params.messageId)}`);
      const key = decodeCursor(message!.id, params.id.slice(ATTACHMENT_PREFIX.length));
      const { root } = await sourceOf(message!, session.context.bytes);
      const part = leavesOf(root).find(({ id, isAttachment }) => isAttachment && `part ${id}` === key);
      if (!part) throw googleError(400, "invalidArgument", "Invalid attachment token");
      return { size: part.content.length, data: base64url(part.content) };
    },
  }),
  operation({
    name: "users.messages.modify",
    route: "POST /messages/{id}/modify",
    body: labelChange,
    async run({ params, body }, session) {
      const change = await askedChange(session, body.addLabelIds, body.removeLabelIds);
      return brief((await relabel(session, await existing(session, "id", params.id), change))[0]!);
    },
  }),
  operation({
    name: "users.messages.batchModify",
    route: "POST /messages/batchModify",
    body: labelChange.extend({ ids: field.list }),
    async run({ body }, session) {
      const change = await askedChange(session, body.addLabelIds, body.removeLabelIds);
      await relabel(session, await summaries(session, "id", checkedIds(body.ids)), change);
    },
  }),
  ...Object.entries(TRASHING).map(([verb, change]) =>
    operation({
      name: `users.messages.${verb}`,
      route: `POST /messages/{id}/${verb as "trash"}`,
      run: async ({ params }, session) =>
        brief((await relabel(session, await existing(session, "id", params.id), change))[0]!),
    }),
  ),
  operation({
    name: "users.messages.delete",
    route: "DELETE /messages/{id}",
    run: async ({ params }, session) => remove(session, await existing(session, "id", params.id)),
  }),
  operation({
    name: "users.messages.batchDelete",
    route: "POST /messages/batchDelete",
    body: z.object({ ids: field.list }),
    run: async ({ body }, session) => remove(session, await summaries(session, "id", checkedIds(body.ids))),
  }),
];
