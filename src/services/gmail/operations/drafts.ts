// A draft is a message with a `draft_id`. That id lasts, while the message is replaced at each update.
import { sql } from "kysely";
import { z } from "zod";
import type { WireRequest } from "../../contract.js";
import { mediaOf } from "../../google/uploads.js";
import { hasItem } from "../../kit/inverted.js";
import { invalid } from "../errors.js";
import { fileMessage, threadByRequest } from "../mail/file.js";
import { asOutgoing, checkRecipients, messageShape, sourceIn, storedContent } from "../mail/incoming.js";
import { remove } from "../mail/relabel.js";
import { brief, load, type Loaded, render } from "../mail/render.js";
import { send } from "../mail/send.js";
import { sourceOf } from "../mime/source.js";
import { listPage, listParameters } from "../search/find.js";
import { field, operation, type Session, unlessEmpty } from "../session.js";
import type { Content } from "../tables.js";
import { formatParameter } from "./format.js";

const draftShape = z.object({ id: field.text, message: messageShape.nullish() });
type Draft = z.output<typeof draftShape>;

const loadDraft = async (session: Session, id: string): Promise<Loaded> =>
  (await load(session, sql`${hasItem("label_ids", "DRAFT")} and draft_id = ${id}`))[0]!;

/** A draft that began its own thread may name that thread, which holds nothing that it could answer. */
async function threadOf(
  session: Session,
  content: Content,
  { message }: Draft,
  old?: Loaded,
): Promise<string | undefined> {
  const isOwn = old && message?.threadId === old.thread_id && old.in_reply_to === null && old.references.length === 0;
  return isOwn ? old.thread_id : threadByRequest(session, content, message?.threadId);
}

async function save(session: Session, request: WireRequest, draft: Draft, old?: Loaded): Promise<object> {
  if (!draft.message && !mediaOf(request)) invalid("Missing draft message");
  const source = await sourceIn(request, draft.message);
  checkRecipients(source, false);
  const content = await storedContent(session.context, await asOutgoing(session, source));
  const threadId = await threadOf(session, content, draft, old);
  if (old) await remove(session, [old]);
  const draftId = old?.draft_id ?? `r${session.context.ids.characters("123456789", 19)}`;
  return {
    id: draftId,
    message: brief(await fileMessage(session, content, { origin: "draft", labels: ["DRAFT"], threadId, draftId })),
  };
}

export const draftOperations = [
  operation({
    name: "users.drafts.list",
    route: "GET /drafts",
    query: listParameters,
    async run({ query }, session) {
      const { rows, paging } = await listPage(session, "drafts", { ...query, labelIds: ["DRAFT"] });
      return {
        drafts: unlessEmpty(
          rows.map(({ id, thread_id, draft_id }) => ({ id: draft_id, message: { id, threadId: thread_id } })),
        ),
        ...paging,
      };
    },
  }),
  operation({
    name: "users.drafts.get",
    route: "GET /drafts/{id}",
    query: { format: formatParameter("full", "raw", "metadata", "minimal") },
    async run({ params, query }, session) {
      const [message] = await render(session, [await loadDraft(session, params.id)], query.format);
      return { id: params.id, message };
    },
  }),
  operation({
    name: "users.drafts.create",
    route: "POST /drafts",
    body: draftShape,
    run: ({ request, body }, session) => save(session, request, body),
  }),
  operation({
    name: "users.drafts.update",
    route: "PUT /drafts/{id}",
    body: draftShape,
    run: async ({ request, params, body }, session) =>
      save(session, request, body, await loadDraft(session, params.id)),
  }),
  operation({
    name: "users.drafts.delete",
    route: "DELETE /drafts/{id}",
    run: async ({ params }, session) => remove(session, [await loadDraft(session, params.id)]),
  }),
  operation({
    name: "users.drafts.send",
    route: "POST /drafts/send",
    body: draftShape,
    async run({ request, body }, session) {
      const old = await loadDraft(session, body.id || invalid("Invalid draft"));
      const isReplaced = Boolean(mediaOf(request) ?? body.message?.raw);
      const source = isReplaced ? await sourceIn(request, body.message) : await sourceOf(old, session.context.bytes);
      checkRecipients(source, true);
      const sent = await send(session, await asOutgoing(session, source), async (content) => {
        const draft = { message: { labelIds: [], threadId: body.message?.threadId ?? old.thread_id } };
        const threadId = isReplaced ? await threadOf(session, content, draft, old) : old.thread_id;
        await remove(session, [old]);
        return threadId;
      });
      return brief(sent);
    },
  }),
];
