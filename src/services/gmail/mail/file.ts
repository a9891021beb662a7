// Puts a message into one mailbox, in the thread where it belongs.
import { sql } from "kysely";
import { hasWords } from "../../kit/inverted.js";
import { checkedId, missing } from "../errors.js";
import { baseSubject, LONGEST_THREAD, messageIdAt, RANDOM_BITS } from "../identifiers.js";
import { labelColumns } from "../labels.js";
import { messageIdWord } from "../search/words.js";
import type { Mailbox } from "../session.js";
import type { Content, Message } from "../tables.js";
import { record } from "./history.js";
import { ownedBy } from "./relabel.js";

/** How many of the messages that a reply names are looked for. */
const NEAREST_PARENTS = 5;

const parentsOf = ({ references, in_reply_to }: Content): string[] => [
  ...new Set([in_reply_to ?? [], references.toReversed()].flat()),
];

/** A message joins the thread that a request names only if its headers name a message there, and its subject matches. */
export async function threadByRequest(
  { db, user }: Mailbox,
  content: Content,
  threadId: string | null | undefined,
): Promise<string | undefined> {
  if (!threadId) return undefined;
  const id = checkedId(threadId, "thread_id");
  const members = await db
    .selectFrom("gmail_messages")
    .select(["message_id", "subject"])
    .where("thread_id", "=", id)
    .where(ownedBy(user.id))
    .execute();
  if (members.length === 0) missing();
  const [parents, subject] = [parentsOf(content), baseSubject(content.subject)];
  const fits = members.some((member) => parents.includes(member.message_id) && baseSubject(member.subject) === subject);
  return fits && members.length < LONGEST_THREAD ? id : undefined;
}

/** The thread of a message that arrives, which its headers alone decide. */
export async function threadByHeaders({ db, user }: Mailbox, content: Content): Promise<string | undefined> {
  const parents = parentsOf(content).slice(0, NEAREST_PARENTS);
  if (parents.length === 0) return undefined;
  const { rows } = await sql<Pick<Message, "thread_id" | "subject"> & { size: number }>`
    select thread_id, subject, (select count(*) from gmail_messages where thread_id = m.thread_id) as size
    from gmail_messages m
    where (${sql.join(
      parents.map((id) => hasWords("search_text", [messageIdWord(id)])),
      sql` or `,
    )}) and ${ownedBy(user.id)}
    order by date desc, id desc limit 20
  `.execute(db);
  return rows.find(
    ({ subject, size }) => baseSubject(subject) === baseSubject(content.subject) && size < LONGEST_THREAD,
  )?.thread_id;
}

export interface Filing {
  readonly origin: "sent" | "received" | "draft" | "inserted";
  readonly labels: readonly string[];
  /** Undefined starts a thread. */
  readonly threadId: string | undefined;
  readonly draftId?: string;
}

export async function fileMessage(mailbox: Mailbox, content: Content, filing: Filing): Promise<Message> {
  const { context, db, user } = mailbox;
  for (;;) {
    const id = messageIdAt(context.now.toISOString(), context.ids.integer(RANDOM_BITS));
    const message: Message = {
      ...content,
      ...labelColumns(filing.labels),
      id,
      user_id: user.id,
      thread_id: filing.threadId ?? id,
      origin: filing.origin,
      draft_id: filing.draftId ?? null,
    };
    const { numInsertedOrUpdatedRows } = await db
      .insertInto("gmail_messages")
      .values(message)
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirstOrThrow();
    // The copies of one message share their time, so two may draw the same id.
    if (!numInsertedOrUpdatedRows) continue;
    await record(mailbox, [{ type: "messageAdded", message }]);
    return message;
  }
}
