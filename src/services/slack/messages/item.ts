import { arg, type ArgumentsOf } from "../arguments.js";
import { findReadable, type Conversation } from "../conversations/find.js";
import { fail } from "../errors.js";
import type { Session } from "../session.js";
import { parseTs } from "../timestamps.js";
import { findMessage, type Message } from "./select.js";

export const itemArguments = { channel: arg.text, timestamp: arg.text };

/** Slack once took reactions and pins on these too. */
export const OTHER_ITEMS = ["file", "file_comment"];

/** The message that a reaction or a pin is about. */
export async function findItem(
  session: Session,
  { channel, timestamp }: ArgumentsOf<typeof itemArguments>,
): Promise<{ conversation: Conversation; message: Message }> {
  if (!channel || !timestamp) fail("no_item_specified");
  const conversation = await findReadable(session, channel);
  if (!parseTs(timestamp)) fail("bad_timestamp");
  return { conversation, message: (await findMessage(session.db, channel, timestamp)) ?? fail("message_not_found") };
}
