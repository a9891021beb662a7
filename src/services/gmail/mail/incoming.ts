// Reads the message that a request carries, and gives it the headers that Gmail would.
import { z } from "zod";
import type { WireRequest } from "../../contract.js";
import { googleError } from "../../google/errors.js";
import { mediaOf } from "../../google/uploads.js";
import { notImplemented } from "../../kit/errors.js";
import { invalid } from "../errors.js";
import { isAddress } from "../identifiers.js";
import { contentOf, peopleIn } from "../mime/content.js";
import { headerValues, parseMessage } from "../mime/parse.js";
import { mimeFunctions, type Source, storeSource, withHeaders } from "../mime/source.js";
import { type Context, field, type Mailbox } from "../session.js";
import type { Content } from "../tables.js";

export const MOST_RECIPIENTS = 500;

export const messageShape = z.object({
  raw: field.text,
  threadId: field.text,
  labelIds: field.list,
  classificationLabelValues: z.array(z.unknown()).nullish(),
});
/** Fields of a message that only replies use. */
export const READ_ONLY = ["id", "historyId", "internalDate", "payload", "sizeEstimate", "snippet"];

export function newMessageId({ ids }: Context): string {
  return `<CA${ids.characters("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", 40)}@mail.gmail.com>`;
}

/** Either alphabet will do, padded or not. */
function decodeRaw(text: string): Buffer {
  if (!/[^\w+/=\s-]/.test(text)) return Buffer.from(text, "base64");
  throw googleError(400, "invalid", "Invalid value at 'message.raw' (TYPE_BYTES), Base64 decoding failed");
}

export async function sourceIn(
  request: WireRequest,
  message: z.output<typeof messageShape> | null | undefined,
): Promise<Source> {
  if (message?.classificationLabelValues?.length) throw notImplemented("classification labels");
  const raw = mediaOf(request) ?? decodeRaw(message?.raw ?? "");
  if (raw.length === 0) invalid("'raw' RFC822 payload message string or uploading message via /upload/* URL required");
  return { raw, root: await parseMessage(raw) };
}

export function checkRecipients({ root }: Source, areRequired: boolean): void {
  let count = 0;
  for (const header of ["To", "Cc", "Bcc"]) {
    const people = peopleIn(headerValues(root, header));
    if (!people.every(({ address }) => isAddress(address))) invalid(`Invalid ${header} header`);
    count += people.length;
  }
  if (count === 0 && areRequired) invalid("Recipient address required");
  if (count > MOST_RECIPIENTS) invalid(`Too many recipients: ${MOST_RECIPIENTS} at most`);
}

/** Gmail replaces the Message-ID, and any sender whom the user may not send as. */
export async function asOutgoing({ context, db, user }: Mailbox, source: Source): Promise<Source> {
  const senders = await db
    .selectFrom("gmail_send_as")
    .selectAll()
    .where("user_id", "=", user.id)
    .where("is_verified", "=", true)
    .orderBy("email")
    .execute();
  const claimed = peopleIn(headerValues(source.root, "From"));
  const changes: Record<string, string> = {
    Date: context.now.toUTCString().replace("GMT", "+0000"),
    "Message-ID": newMessageId(context),
  };
  if (claimed.length !== 1 || !senders.some(({ email }) => email === claimed[0]!.address)) {
    const sender = senders.find((one) => one.is_default);
    const name = sender?.display_name || user.display_name;
    const shown = /^[\w ]*$/.test(name) ? name : (await mimeFunctions()).encodeWord(name, "B", 52);
    changes.From = `${shown} <${sender?.email ?? user.email}>`.trim();
  }
  return withHeaders(source, changes);
}

export async function storedContent(
  context: Context,
  source: Source,
  date = context.now.toISOString(),
): Promise<Content> {
  return contentOf(source.root, {
    ...(await storeSource(source, context.bytes)),
    date,
    size_estimate: source.raw.length,
  });
}
