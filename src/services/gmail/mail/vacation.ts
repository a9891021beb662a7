// The vacation responder.
import { sql } from "kysely";
import { hasWords } from "../../kit/inverted.js";
import { htmlText } from "../../kit/visible-text.js";
import { storableText } from "../../../store/values.js";
import { DAY } from "../../kit/zones.js";
import { domainOf } from "../identifiers.js";
import { AUTOMATIC, MARKS, searchTextOf, wordsOf } from "../search/words.js";
import type { Mailbox } from "../session.js";
import type { Content, Message } from "../tables.js";
import { newMessageId } from "./incoming.js";
import { ownedBy } from "./relabel.js";

/** One sender is answered once in this time. */
const QUIET_TIME = 4 * DAY;

async function wroteTo(
  { db, user }: Mailbox,
  address: string,
  marks: readonly string[],
  since: number,
): Promise<boolean> {
  const words = [...marks, ...wordsOf(address).map((word) => MARKS.to + word)];
  const { rows } = await sql`
    select from gmail_messages
    where ${hasWords("search_text", words)} and ${ownedBy(user.id)} and origin = 'sent' and "to" ? ${address}
      and date > ${new Date(since).toISOString()}
    limit 1
  `.execute(db);
  return rows.length > 0;
}

/** The reply that the mailbox's owner sends by being away, if any. */
export async function vacationReply(mailbox: Mailbox, message: Message): Promise<Content | undefined> {
  const { context, user } = mailbox;
  const now = context.now.getTime();
  const isAway =
    user.vacation_enabled &&
    !(Date.parse(user.vacation_start ?? "") > now) &&
    !(Date.parse(user.vacation_end ?? "") <= now);
  const isPersonal = !["Auto-Submitted", "List-Id", "Precedence"].some((name) => message.headers[name]);
  if (!isAway || !isPersonal || message.label_ids.includes("SPAM") || message.from === user.email) return undefined;
  if (user.vacation_domain_only && domainOf(message.from) !== domainOf(user.email)) return undefined;
  if (user.vacation_contacts_only && !(await wroteTo(mailbox, message.from, [], 0))) return undefined;
  if (await wroteTo(mailbox, message.from, [AUTOMATIC], now - QUIET_TIME)) return undefined;
  const text = user.vacation_html ? storableText(await htmlText(user.vacation_html)) : user.vacation_text;
  const content = {
    date: context.now.toISOString(),
    from: user.email,
    to: [message.from],
    cc: [],
    bcc: [],
    names: { [user.email]: user.display_name },
    subject: `${user.vacation_subject} Re: ${message.subject}`.trim(),
    body_text: text,
    body_html: user.vacation_html || null,
    attachments: [],
    message_id: newMessageId(context),
    in_reply_to: message.message_id,
    references: [message.message_id],
    headers: { "Auto-Submitted": "auto-replied", Precedence: "bulk" },
    raw: null,
    raw_body: null,
  };
  return {
    ...content,
    size_estimate: 600 + text.length + user.vacation_html.length,
    search_text: searchTextOf(content),
  };
}
