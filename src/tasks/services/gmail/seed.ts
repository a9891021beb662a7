import type { Row } from "../../../store/tables.js";
import { letter, response, shopTalk, smallTalk } from "../../companies/chatter.js";
import type { Company, Firm, Person } from "../../companies/company.js";
import { pastTime } from "../../companies/work.js";
import { MINUTE } from "../../days.js";
import type { Random } from "../../random.js";
import { capitalise, slug, times } from "../../text.js";
import type { CompanyService } from "../company-service.js";
import { type Letter, listsOf, mailRow, type Party, vagueSubject } from "./mailbox.js";

interface Opening extends Omit<Letter, "at"> {
  readonly subject: string;
  /** Who may answer it. */
  readonly answerers: readonly Party[];
}

/** Model-written. Like all of a company's history, it asks for nothing and states no rule, date or sum. */
function fromCustomer(company: Company, random: Random, { contact, name }: Firm, host: Person): Opening {
  const { say } = random;
  const [part, topic] = [random.pick(company.trade.parts), random.pick(company.trade.subjects)];
  const [subject, text] = random.pick([
    () => [
      say`{Thank you|Thanks again|Good to meet you}`,
      say`{Thank you for|We enjoyed} {the visit|the call|the tour of the ${part}}. {Our team is still talking about|It gave us ideas on} ${topic}.`,
    ],
    () => [
      say`{Our|A} {newsletter|staff guide|blog post} on the ${part}`,
      say`We {wrote|put together} a {short piece|guide|few tips} on how ${name} uses the ${part}. {No need to reply.|I thought you might like to know.}`,
    ],
    () => [
      capitalise(topic),
      say`{Have you been following|We keep hearing about|Our board is curious about} ${topic}{?|.} {It would make a good subject for a chat some time.|I will bring some cuttings when we next meet.}`,
    ],
  ])();
  return {
    subject: subject!,
    from: contact,
    to: [host],
    cc: [company.assistant],
    text: letter(random, host.first, contact.first, text),
    answerers: [host],
  };
}

function opening(company: Company, random: Random): Opening {
  const { say } = random;
  const [writer, other] = random.sample(company.people, 2) as [Person, Person];
  const [part, topic] = [random.pick(company.trade.parts), random.pick(company.trade.subjects)];
  const kind = random.fraction();
  if (kind < 0.25) return fromCustomer(company, random, random.pick(company.customers), writer);
  if (kind < 0.35) {
    const title = random.pick(["Trade Winds", "Monday Briefing", "Back Office Digest"]);
    const text = say`{In this issue|This week|Inside}: {a long read on|five charts about|an interview about|letters on} ${topic}.`;
    const from = { name: title, email: `news@${slug(title)}.example` };
    return { subject: `${title}: ${topic}`, from, text, labels: ["INBOX", "CATEGORY_UPDATES"], answerers: [] };
  }
  const remark = random.chance(0.2) ? smallTalk(company, random) : shopTalk(company, random, { part });
  const subject = vagueSubject(company, random);
  if (kind < 0.6)
    return { subject, from: writer, to: [random.pick(listsOf(company))], text: remark, answerers: [other] };
  const notes = times(3, () => `- ${shopTalk(company, random, { part })}\n`).join("");
  const files = random.chance(0.15) ? [{ filename: `${slug(part)}-notes.txt`, text: notes }] : [];
  const text = letter(random, other.first, writer.first, remark);
  return { subject, from: writer, to: [other], cc: [company.assistant], text, files, answerers: [other] };
}

function historyOf(company: Company): Row[] {
  const random = company.random("gmail history");
  const rows: Row[] = [];
  while (rows.length < company.volume.mails) {
    const { subject, answerers, ...first } = opening(company, random);
    const at = pastTime(company, random);
    const row = mailRow(company, random, subject, { ...first, at });
    rows.push(row);
    if (answerers.length === 0 || !random.chance(0.3)) continue;
    const from = random.pick(answerers);
    const cc = [...(first.to ?? []), ...(first.cc ?? [])].filter((party) => party !== from);
    const answer = {
      from,
      to: [first.from],
      cc,
      at: at + random.integer(MINUTE, 15 * MINUTE),
      text: response(company, random),
    };
    rows.push(mailRow(company, random, subject, answer, row));
  }
  return rows;
}

const userRow = ({ email, name }: Person): Row => ({ email, display_name: name });

export const gmail: CompanyService = {
  name: "gmail",
  title: () => "Gmail",

  seedOf(company) {
    const { assistant, people, domain } = company;
    return {
      _defaultUser: assistant.email,
      gmail_users: [
        { ...userRow(assistant), aliases: listsOf(company).map(({ email }) => email) },
        ...people.map(userRow),
      ],
      // With a service account listed, no other can act as a colleague. Its address cannot be read or guessed.
      gmail_tokens: [
        { token: `${company.random("gmail account").characters(32)}@iam.${domain}`, type: "service_account" },
      ],
      gmail_messages: historyOf(company),
    };
  },

  finish(task) {
    for (const person of task.newcomers) task.add("gmail", "gmail_users", userRow(person));
    const where = { user_id: task.company.assistant.email };
    task.allowed.push({ diff_type: "changed", entity: "gmail.gmail_messages", where, fields: ["is_unread"] });
  },
};
