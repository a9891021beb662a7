// A company's mail: its lists, and the form of its messages. All of it is in the assistant's mailbox.
import { messageIdAt, RANDOM_BITS } from "../../../services/gmail/identifiers.js";
import type { Row } from "../../../store/tables.js";
import type { Company } from "../../companies/company.js";
import { DAY, iso } from "../../days.js";
import type { Random } from "../../random.js";

/** A person, a firm's contact, or a list, which has no name. */
export interface Party {
  readonly email: string;
  readonly name?: string;
}

export interface Letter {
  readonly from: Party;
  /** The assistant by default. */
  readonly to?: readonly Party[];
  readonly cc?: readonly Party[];
  readonly at: number;
  readonly text: string;
  readonly files?: readonly { readonly filename: string; readonly text: string }[];
  /** By name. By default a message is in the inbox, or sent if the assistant wrote it. */
  readonly labels?: readonly string[];
}

export type MailRow = Row & { id: string; thread_id: string; message_id: string; references: string[] };

const LISTS = ["announce", "planning", "leads", "operations", "notices", "coordination", "updates", "office"];

export const listsOf = ({ domain }: Company): Party[] => LISTS.map((name) => ({ email: `${name}@${domain}` }));

export const addressed = ({ name, email }: Party): string => (name ? `${name} <${email}>` : email);

/** A subject that says nothing of what is below it. */
export const vagueSubject = (company: Company, random: Random): string =>
  random.say`{{A quick|One more|Another|A small|A short} {note|thing|thought|update|question}|{Notes|Thoughts|Loose ends|Odds and ends} {from today|from this week|after the meeting|before I forget}|{About|More on|A word on} ${random.pick(company.trade.subjects)}|{For your information|Following up|While I remember|Heads up}}`;

/** A row of `gmail_messages`. The company's history and a task's facts are both written here, so neither stands out. */
export function mailRow(company: Company, random: Random, subject: string, letter: Letter, parent?: MailRow): MailRow {
  const { from, to = [company.assistant], cc = [], at, text, files = [], labels } = letter;
  const id = messageIdAt(iso(at), random.integer(0, RANDOM_BITS - 1));
  const isReceived = from.email !== company.assistant.email;
  return {
    id,
    user_id: company.assistant.email,
    thread_id: parent?.thread_id ?? id,
    date: iso(at),
    from: addressed(from),
    to: to.map(addressed),
    cc: cc.map(addressed),
    subject: parent ? `Re: ${subject}` : subject,
    body: text,
    message_id: `<${random.characters(24)}@${from.email.split("@")[1]}>`,
    in_reply_to: parent?.message_id ?? null,
    references: parent ? [...parent.references, parent.message_id] : [],
    is_unread: random.chance(at > company.now - 10 * DAY ? 0.4 : 0.05) && isReceived,
    ...(files.length > 0 && { attachments: files.map((file) => ({ ...file })) }),
    ...(labels && { labels: [...labels] }),
  };
}
