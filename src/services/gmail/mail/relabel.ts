// Changes and removes the messages of one mailbox.
import { sql } from "kysely";
import { isAmong } from "../../kit/lists.js";
import { checkedId, invalid, missing } from "../errors.js";
import { changeLabels, type LabelChange, labelColumns, labelsOf, SYSTEM_LABELS } from "../labels.js";
import type { Mailbox } from "../session.js";
import type { GmailRow } from "../tables.js";
import { type Happening, record, SUMMARY, type Summary } from "./history.js";

/** In one request. */
const MOST_LABELS = 100;

export function ownLabels({ db, user }: Mailbox): Promise<GmailRow<"gmail_labels">[]> {
  return db
    .selectFrom("gmail_labels")
    .selectAll()
    .where("user_id", "=", user.id)
    .orderBy("name")
    .orderBy("id")
    .execute();
}

export async function checkLabels(mailbox: Mailbox, ids: readonly string[], most = MOST_LABELS): Promise<void> {
  if (ids.length > most) invalid(`Too many labels: ${most} at most`);
  const others = ids.filter((id) => !SYSTEM_LABELS.includes(id));
  const own = others.length > 0 ? await ownLabels(mailbox) : [];
  const unknown = others.find((id) => !own.some((label) => label.id === id));
  if (unknown !== undefined) invalid(`Invalid label: ${unknown}`);
}

/** Checks a change that a request asks for. */
export async function askedChange(
  mailbox: Mailbox,
  add: readonly string[],
  remove: readonly string[],
): Promise<LabelChange> {
  const ids = [...add, ...remove];
  if (ids.length === 0) invalid("No label or Classification Label updates provided");
  const fixed = ids.find((id) => ["SENT", "DRAFT", "CHAT"].includes(id));
  if (fixed) invalid(`Invalid label: ${fixed}`);
  await checkLabels(mailbox, ids, 2 * MOST_LABELS);
  if (add.some((id) => remove.includes(id))) invalid("Cannot both add and remove the same label");
  return { add, remove };
}

export function summaries(
  { db, user }: Mailbox,
  column: "id" | "thread_id",
  ids: readonly string[],
): Promise<Summary[]> {
  const checked = ids.map((id) => checkedId(id));
  return db
    .selectFrom("gmail_messages")
    .select(SUMMARY)
    .where(checked.length === 1 ? sql<boolean>`${sql.ref(column)} = ${checked[0]}` : isAmong(column, checked))
    .where(ownedBy(user.id))
    .orderBy("date")
    .orderBy("id")
    .execute();
}

/** Written so that the planner cannot prefer the index of a whole mailbox to that of an id. */
export const ownedBy = (userId: string): ReturnType<typeof sql<boolean>> => sql`user_id || '' = ${userId}`;

/** The message, or the thread's messages, or a 404. */
export async function existing(mailbox: Mailbox, column: "id" | "thread_id", id: string): Promise<Summary[]> {
  const found = await summaries(mailbox, column, [id]);
  return found.length > 0 ? found : missing();
}

/** Gives the messages as they are afterwards. */
export async function relabel(mailbox: Mailbox, messages: readonly Summary[], change: LabelChange): Promise<Summary[]> {
  const happenings: Happening[] = [];
  const changed: Summary[] = [];
  const after = messages.map((before) => {
    const old = labelsOf(before);
    // A draft takes no label, though it can be thrown away.
    const add = old.includes("DRAFT") ? change.add.filter((id) => id === "TRASH") : change.add;
    const labels = changeLabels(old, { ...change, add });
    const message = { ...before, ...labelColumns(labels) };
    const [added, removed] = [labels.filter((id) => !old.includes(id)), old.filter((id) => !labels.includes(id))];
    if (added.length > 0) happenings.push({ type: "labelAdded", message, labels: added });
    if (removed.length > 0) happenings.push({ type: "labelRemoved", message, labels: removed });
    if (added.length + removed.length > 0) changed.push(message);
    return message;
  });
  if (changed.length === 0) return after;
  const update = sql`
    update gmail_messages m set (label_ids, is_unread) =
      (select label_ids, is_unread from jsonb_populate_record(null::gmail_messages, ${Object.fromEntries(changed.map((message) => [message.id, message]))}::jsonb -> m.id))
    where ${isAmong(
      "m.id",
      changed.map(({ id }) => id),
    )}`;
  await Promise.all([update.execute(mailbox.db), record(mailbox, happenings)]);
  return after;
}

export async function remove(mailbox: Mailbox, messages: readonly Summary[]): Promise<void> {
  await Promise.all([
    mailbox.db
      .deleteFrom("gmail_messages")
      .where(
        isAmong(
          "id",
          messages.map(({ id }) => id),
        ),
      )
      .execute(),
    record(
      mailbox,
      messages.map((message) => ({ type: "messageDeleted", message })),
    ),
  ]);
}
