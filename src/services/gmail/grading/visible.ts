// What a person reads when they open a message.
import type { World } from "../../grading.js";
import { htmlText, lines } from "../../kit/visible-text.js";
import type { GmailTables, Message } from "../tables.js";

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
  const earlier = (await world.rows("gmail_messages", { thread_id: message.thread_id })).filter(
    ({ id, date }) => id !== message.id && date <= message.date,
  );
  const texts = await Promise.all(earlier.map(async (other) => `${other.body_text}\n${await shown(other)}`));
  const known = squeezed(texts.join("\n"));
  const senders = earlier.flatMap(({ from, names }) => [from, ...Object.values(names)]);
  const isRepeated = (line: string): boolean =>
    ATTRIBUTION.test(line.trim()) ? senders.some((sender) => line.includes(sender)) : known.includes(squeezed(line));
  // Each line is sought in all that went before, so only so many are.
  const quoted = all.slice(start);
  return quoted.length > 2000
    ? text
    : [...all.slice(0, start), ...quoted.filter((line) => !isRepeated(line))].join("\n").trimEnd();
}

/** A conversation shows its subject once, so a reply's is no part of its text. */
export async function visibleText(message: Message, world: World<GmailTables>): Promise<string> {
  return lines(isReply(message) ? "" : message.subject, await visibleBody(message, world));
}
