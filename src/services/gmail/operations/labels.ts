import { sql } from "kysely";
import { z } from "zod";
import { googleError } from "../../google/errors.js";
import { hasItem } from "../../kit/inverted.js";
import { invalid, missing } from "../errors.js";
import { labelKey, SYSTEM_LABELS } from "../labels.js";
import { SUMMARY } from "../mail/history.js";
import { ownedBy, ownLabels, relabel } from "../mail/relabel.js";
import { labelled, NOT_HIDDEN } from "../search/conditions.js";
import { field, operation, type Session } from "../session.js";
import type { GmailRow } from "../tables.js";
import { LABEL_COLORS } from "./label-colors.js";

type Label = GmailRow<"gmail_labels">;

const LIMITS = { labels: 10_000, name: 225 };
const RESERVED = [...SYSTEM_LABELS.map(labelKey), "drafts", "chats", "sent-mail", "all-mail"];
const COUNTS = ["id", "type", "messagesTotal", "messagesUnread", "threadsTotal", "threadsUnread"];

const labelShape = z.object({
  name: field.text,
  messageListVisibility: z.enum(["show", "hide"]).nullish(),
  labelListVisibility: z.enum(["labelShow", "labelShowIfUnread", "labelHide"]).nullish(),
  color: z.object({ textColor: field.text, backgroundColor: field.text }).nullish(),
});

function systemLabel(id: string): object {
  const isHidden = /^(CHAT|IMPORTANT|TRASH|SPAM|CATEGORY_)/.test(id);
  return {
    id,
    name: id,
    ...(isHidden && { messageListVisibility: "hide", labelListVisibility: "labelHide" }),
    type: "system",
  };
}

const userLabel = (label: Label): object => ({
  id: label.id,
  name: label.name,
  messageListVisibility: label.message_list_visibility,
  labelListVisibility: label.label_list_visibility,
  type: "user",
  ...(label.text_color &&
    label.background_color && { color: { textColor: label.text_color, backgroundColor: label.background_color } }),
});

const find = (labels: readonly Label[], id: string): Label => labels.find((label) => label.id === id) ?? missing();

/** The label that `body` asks for. What it leaves out comes from `kept`. */
function labelFrom(
  body: z.output<typeof labelShape>,
  others: readonly Label[],
  kept?: Label,
): Omit<Label, "id" | "user_id"> {
  const name = (body.name ?? kept?.name ?? "").trim();
  if (!name || name.length > LIMITS.name || RESERVED.includes(labelKey(name))) invalid("Invalid label name");
  if (others.some((label) => labelKey(label.name) === labelKey(name)))
    throw googleError(409, "aborted", "Label name exists or conflicts");
  const old = body.color === null ? undefined : kept;
  const colors = [
    body.color?.textColor ?? old?.text_color ?? null,
    body.color?.backgroundColor ?? old?.background_color ?? null,
  ];
  if (body.color && colors.includes(null)) invalid("Label color must have both a text color and a background color");
  const odd = body.color ? colors.find((color) => !LABEL_COLORS.has(color!.toLowerCase())) : undefined;
  if (odd !== undefined) invalid(`Label color ${odd} is not on the allowed color palette`);
  return {
    name,
    message_list_visibility: body.messageListVisibility ?? kept?.message_list_visibility ?? "show",
    label_list_visibility: body.labelListVisibility ?? kept?.label_list_visibility ?? "labelShow",
    text_color: colors[0]?.toLowerCase() ?? null,
    background_color: colors[1]?.toLowerCase() ?? null,
  };
}

async function counts({ db, user }: Session, id: string): Promise<object> {
  const { indexed, reachesHidden } = labelled(id);
  const { rows } = await sql<object>`
    select count(*) as "messagesTotal", count(*) filter (where is_unread) as "messagesUnread",
      count(distinct thread_id) as "threadsTotal", count(distinct thread_id) filter (where is_unread) as "threadsUnread"
    from gmail_messages where user_id = ${user.id} and ${indexed} and ${reachesHidden ? sql`true` : NOT_HIDDEN.holds}
  `.execute(db);
  return rows[0]!;
}

export const labelOperations = [
  operation({
    name: "users.labels.list",
    route: "GET /labels",
    run: async (_, session) => ({
      labels: [...SYSTEM_LABELS.map(systemLabel), ...(await ownLabels(session)).map(userLabel)],
    }),
  }),
  operation({
    name: "users.labels.get",
    route: "GET /labels/{id}",
    async run({ params: { id } }, session) {
      const label = SYSTEM_LABELS.includes(id) ? systemLabel(id) : userLabel(find(await ownLabels(session), id));
      return { ...label, ...(await counts(session, id)) };
    },
  }),
  operation({
    name: "users.labels.create",
    route: "POST /labels",
    body: labelShape,
    ignores: COUNTS,
    async run({ body }, session) {
      const labels = await ownLabels(session);
      if (labels.length >= LIMITS.labels) invalid("Too many labels");
      const label = {
        ...labelFrom(body, labels),
        user_id: session.user.id,
        id: `Label_${session.context.ids.characters("123456789", 18)}`,
      };
      await session.db.insertInto("gmail_labels").values(label).execute();
      return userLabel(label);
    },
  }),
  ...(["PUT", "PATCH"] as const).map((method) =>
    operation({
      name: `users.labels.${method === "PUT" ? "update" : "patch"}`,
      route: `${method} /labels/{id}`,
      body: labelShape,
      ignores: COUNTS,
      async run({ params: { id }, body }, session) {
        if (SYSTEM_LABELS.includes(id)) invalid("Invalid update request");
        const labels = await ownLabels(session);
        const old = find(labels, id);
        const columns = labelFrom(
          body,
          labels.filter((label) => label !== old),
          method === "PATCH" ? old : undefined,
        );
        await session.db
          .updateTable("gmail_labels")
          .set(columns)
          .where("user_id", "=", old.user_id)
          .where("id", "=", id)
          .execute();
        return userLabel({ ...old, ...columns });
      },
    }),
  ),
  operation({
    name: "users.labels.delete",
    route: "DELETE /labels/{id}",
    async run({ params: { id } }, session) {
      if (SYSTEM_LABELS.includes(id)) invalid("Invalid delete request");
      const { context, db, user } = session;
      find(await ownLabels(session), id);
      const messages = await db
        .selectFrom("gmail_messages")
        .select(SUMMARY)
        .where(hasItem("label_ids", id))
        .where(ownedBy(user.id))
        .orderBy("id")
        .execute();
      await relabel({ ...session, db: context.bookkeeping }, messages, { add: [], remove: [id] });
      await db.deleteFrom("gmail_labels").where("user_id", "=", user.id).where("id", "=", id).execute();
    },
  }),
];
