// Turns each terse message into a whole row in every mailbox that holds it.
import type { SeedRows } from "../../contract.js";
import { groupBy } from "../../kit/lists.js";
import { isMessageId, messageIdAt, withoutTag } from "../identifiers.js";
import { labelColumns, labelKey, SYSTEM_LABELS } from "../labels.js";
import { searchTextOf } from "../search/words.js";
import type { GmailTables, Message, User } from "../tables.js";
import { attachmentProblem, digest, prepare, type Prepared, roughText, type TerseMessage } from "./content.js";
import { Threads } from "./threads.js";

type Rows = SeedRows<GmailTables>;

const ORIGINS = ["sent", "received", "draft", "inserted"];

const digits = (hash: string): string => `1${BigInt(`0x${hash}`).toString().slice(-17)}`;

export const seededLabelId = (userId: string, name: string): string =>
  `Label_${digits(digest(userId, labelKey(name)))}`;

/** Gives the id of a label by its id or name, and makes the label if the user lacks it. */
export function labelFinder(rows: Rows): (userId: string, nameOrId: string) => string {
  const known = new Map<string, string>();
  for (const { user_id, id = "", name = "" } of rows.gmail_labels)
    known.set(`${user_id} ${labelKey(name)}`, id).set(`${user_id} ${labelKey(id)}`, id);
  return (userId, name) => {
    if (SYSTEM_LABELS.includes(name.toUpperCase())) return name.toUpperCase();
    const key = `${userId} ${labelKey(name)}`;
    if (!known.has(key)) {
      known.set(key, seededLabelId(userId, name));
      rows.gmail_labels.push({ user_id: userId, id: known.get(key), name });
    }
    return known.get(key)!;
  };
}

function problemsOf(row: TerseMessage, index: number): string[] {
  const problems = {
    id:
      row.id !== undefined &&
      !(isMessageId(row.id) && row.id === row.id.toLowerCase()) &&
      "must be up to 16 hexadecimal digits, in lower case",
    thread_id: row.thread_id !== undefined && !isMessageId(row.thread_id) && "must be up to 16 hexadecimal digits",
    origin: row.origin !== undefined && !ORIGINS.includes(row.origin) && `must be one of ${ORIGINS.join(", ")}`,
    attachments: row.attachments?.map(attachmentProblem).find(Boolean),
  };
  return Object.entries(problems).flatMap(([column, cause]) =>
    cause ? [`gmail_messages[${index}].${column}: ${cause}`] : [],
  );
}

const isWhole = (row: TerseMessage): boolean =>
  row.search_text !== undefined && row.id !== undefined && row.thread_id !== undefined;

export function completeMessages(rows: Rows): string[] {
  const all: TerseMessage[] = rows.gmail_messages;
  const problems = all.flatMap(problemsOf);
  if (problems.length > 0 || all.every(isWhole)) return problems;

  const users = rows.gmail_users as User[];
  const reachable = groupBy(
    users.flatMap((user) => [user.email, ...(user.aliases ?? [])].map((address) => ({ address, user }))),
    ({ address }) => address,
  );
  const usersAt = (address: string): User[] =>
    (reachable.get(address) ?? reachable.get(withoutTag(address)) ?? []).map(({ user }) => user);
  const nameOf = (address: string): string | undefined =>
    usersAt(address).find(({ email }) => email === address)?.display_name;
  const labelId = labelFinder(rows);
  const taken = new Set(all.map(({ id }) => id));
  const threads = new Threads();
  const byDate = (a: { date: string }, b: { date: string }): number => (a.date < b.date ? -1 : +(a.date > b.date));
  for (const row of all
    .filter(isWhole)
    .map((whole) => ({ subject: "", to: [], cc: [], references: [], ...whole }) as Message)
    .sort(byDate))
    threads.add(row);

  function freshId(userId: string, { date, message_id }: Prepared): string {
    let bits = parseInt(digest(userId, message_id).slice(0, 5), 16);
    while (taken.has(messageIdAt(date, bits))) bits += 1;
    taken.add(messageIdAt(date, bits));
    return messageIdAt(date, bits);
  }

  function copiesOf(row: TerseMessage, content: Prepared): Message[] {
    const named = row.labels ?? row.label_ids;
    const isDraft =
      Boolean(row.draft_id) || row.origin === "draft" || named?.some((name) => name.toUpperCase() === "DRAFT") === true;
    const senders = usersAt(content.from).map(({ id }) => id);
    const recipients = [...content.to, ...content.cc, ...content.bcc].flatMap(usersAt).map(({ id }) => id);
    const sender = senders.length === 1 ? senders[0] : undefined;
    const owners =
      row.user_id !== undefined
        ? [row.user_id]
        : [...new Set([...(isDraft ? [] : recipients), ...(sender ? [sender] : [])])];
    const textFor = (copy: Prepared): string => row.search_text ?? searchTextOf(copy, roughText(copy.body_html ?? ""));
    const blind = {
      ...content,
      bcc: [],
      names: Object.fromEntries(Object.entries(content.names).filter(([address]) => !content.bcc.includes(address))),
    };
    const seen = textFor(blind);
    return owners.map((userId, index) => {
      const isOwn = (row.origin ?? (userId === sender ? "sent" : "received")) === "sent";
      // What a row says of labels is said of the recipients' copies, if there are any.
      const isDescribed = !isOwn || owners.length === 1 || recipients.includes(userId);
      const usual = isDraft || (isOwn && !recipients.includes(userId)) ? [] : ["INBOX"];
      const labels = [
        ...(isDescribed ? (named ?? usual) : []).map((name) => labelId(userId, name)),
        ...(isDraft ? ["DRAFT"] : isOwn ? ["SENT"] : []),
      ];
      const id = (index === 0 && row.id) || freshId(userId, content);
      const showsBcc = content.bcc.length > 0 && (isOwn || row.user_id !== undefined);
      return {
        ...(showsBcc ? { ...content, search_text: textFor(content) } : { ...blind, search_text: seen }),
        ...labelColumns(isDescribed && row.is_unread ? [...labels, "UNREAD"] : labels),
        id,
        user_id: userId,
        thread_id: (index === 0 && row.thread_id) || (threads.threadIn(userId, content) ?? id),
        origin: isDraft ? "draft" : (row.origin ?? (isOwn ? "sent" : "received")),
        draft_id: isDraft ? (row.draft_id ?? `r${digits(digest(id))}`) : null,
      };
    });
  }

  const terse = all.flatMap((row, index) => (isWhole(row) ? [] : [{ row, index, content: prepare(row, nameOf) }]));
  terse.sort((a, b) => byDate(a.content, b.content) || a.content.subject.length - b.content.subject.length);
  for (const { row, index, content } of terse) {
    threads.link(content);
    const [first, ...others] = copiesOf(row, content);
    if (!first) {
      problems.push(
        `gmail_messages[${index}].user_id: no user sent or received this message, so say whose mailbox holds it`,
      );
      continue;
    }
    Object.assign(row, first);
    all.push(...others);
    for (const copy of [first, ...others]) threads.add(copy);
  }
  return problems;
}
