// What a person reads when they open a message.
import type { World } from "../../grading.js";
import { htmlText, lines } from "../../kit/visible-text.js";
import type { GmailTables, Message } from "../tables.js";

// Each quoted line is sought in each of these messages, so both are bounded.
const NEAREST = 4;
const MOST_QUOTED_LINES = 500;
const ATTRIBUTION = /^On .{5,200} wrote:$/;

const shown = async (message: Message): Promise<string> =>
  message.body_html === null ? message.body_text : htmlText(message.body_html);
export const isReply = ({ id, thread_id, in_reply_to, references }: Message): boolean =>
  thread_id !== id && (in_reply_to !== null || references.length > 0);
const squeezed = (text: string): string => text.replace(/[\s>]+/g, "");

/** Gmail folds away a quotation at the end of a reply, but only as far as it repeats what the thread already holds. */
export async function visibleBody(message: Message, world: World<GmailTables>): Promise<string> {
  const text = await shown(message);
  const all = text.trimEnd().split("\n");
  const start = all.findIndex((line) => line.startsWith(">") || ATTRIBUTION.test(line.trim()));
  if (start < 0 || !isReply(message)) return text;
  const thread = await world.rows("gmail_messages", { thread_id: message.thread_id });
  const isParent = ({ message_id }: Message): boolean =>
    message_id === (message.in_reply_to ?? message.references.at(-1));
  const before = thread.filter(({ id, date }) => id !== message.id && date <= message.date);
  const earlier = [...before.filter(isParent).slice(0, 1), ...before.slice(0, 1), ...before.slice(-NEAREST)];
  const texts = await Promise.all(earlier.map(async (other) => `${other.body_text}\n${await shown(other)}`));
  const known = squeezed(texts.join("\n"));
  const senders = earlier.flatMap(({ from, names }) => [from, ...Object.values(names)]);
  const isRepeated = (line: string): boolean =>
    ATTRIBUTION.test(line.trim()) ? senders.some((sender) => line.includes(sender)) : known.includes(squeezed(line));
  const quoted = all.slice(start);
  return quoted.length > MOST_QUOTED_LINES
    ? text
    : [...all.slice(0, start), ...quoted.filter((line) => !isRepeated(line))].join("\n").trimEnd();
}

/** A conversation shows its subject once, so a reply's is no part of its text. */
export async function visibleText(message: Message, world: World<GmailTables>): Promise<string> {
  return lines(isReply(message) ? "" : message.subject, await visibleBody(message, world));
}
