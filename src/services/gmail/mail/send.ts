// Sending. A colleague gets a copy, which is bookkeeping; mail to anyone else goes nowhere.
import { sql } from "kysely";
import { isAmong } from "../../kit/lists.js";
import { withoutTag } from "../identifiers.js";
import { type Source, withHeaders } from "../mime/source.js";
import type { Context, Mailbox } from "../session.js";
import type { Content, Message, User } from "../tables.js";
import { fileMessage, threadByHeaders } from "./file.js";
import { applyFilters } from "./filters.js";
import { storedContent } from "./incoming.js";
import { vacationReply } from "./vacation.js";

const ARRIVED = ["INBOX", "UNREAD"];

export function usersAt({ db }: Context, addresses: readonly string[]): Promise<User[]> {
  const mailboxes = addresses.flatMap((address) => [address, withoutTag(address)]);
  const hasAlias = sql<boolean>`aliases ?| array(select jsonb_array_elements_text(${mailboxes}::jsonb))`;
  return db
    .selectFrom("gmail_users")
    .selectAll()
    .where("is_active", "=", true)
    .where((eb) => eb.or([isAmong("email", mailboxes), hasAlias]))
    .orderBy("id")
    .execute();
}

/** `reached` holds the users who have the message already, so that forwarding cannot loop. */
export async function deliver(
  context: Context,
  content: Content,
  users: readonly User[],
  reached: Set<string>,
): Promise<void> {
  for (const user of users) {
    if (reached.has(user.id)) continue;
    reached.add(user.id);
    const mailbox = { context, db: context.bookkeeping, user };
    const [{ labels, forwardTo }, threadId] = await Promise.all([
      applyFilters(mailbox, content, ARRIVED),
      threadByHeaders(mailbox, content),
    ]);
    const message = await fileMessage(mailbox, content, { origin: "received", labels, threadId });
    if (forwardTo.length > 0) await deliver(context, content, await usersAt(context, forwardTo), reached);
    const reply = await vacationReply(mailbox, message);
    if (!reply) continue;
    await fileMessage(mailbox, reply, {
      origin: "sent",
      labels: ["SENT"],
      threadId: await threadByHeaders(mailbox, reply),
    });
    await deliver(context, reply, await usersAt(context, reply.to), new Set([user.id]));
  }
}

export async function send(
  mailbox: Mailbox,
  source: Source,
  threadOf: (content: Content) => Promise<string | undefined>,
): Promise<Message> {
  const { context, user } = mailbox;
  const content = await storedContent(context, source);
  const [threadId, recipients] = await Promise.all([
    threadOf(content),
    usersAt(context, [...content.to, ...content.cc, ...content.bcc]),
  ]);
  const own = recipients.some(({ id }) => id === user.id)
    ? await applyFilters(mailbox, content, ARRIVED)
    : { labels: [], forwardTo: [] };
  const message = await fileMessage(mailbox, content, { origin: "sent", labels: ["SENT", ...own.labels], threadId });
  if (own.forwardTo.length > 0) recipients.push(...(await usersAt(context, own.forwardTo)));
  const copy = content.bcc.length > 0 ? await storedContent(context, withHeaders(source, { Bcc: null })) : content;
  await deliver(context, copy, recipients, new Set([user.id]));
  return message;
}
