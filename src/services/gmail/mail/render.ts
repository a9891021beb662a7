// Messages as the API gives them.
import { sql, type RawBuilder } from "kysely";
import { storableText } from "../../../store/values.js";
import { googleError } from "../../google/errors.js";
import { encodeCursor } from "../../kit/paging.js";
import { invalid, missing } from "../errors.js";
import { labelsOf } from "../labels.js";
import { decodedHeader, decodeText, type Part } from "../mime/parse.js";
import { rawOf, sourceOf } from "../mime/source.js";
import { base64url, type Mailbox, type Session, unlessEmpty } from "../session.js";
import { type Message, tables } from "../tables.js";
import { lastHistoryId, type Summary } from "./history.js";
import { ownedBy } from "./relabel.js";

export type Format = "full" | "raw" | "metadata" | "minimal";
export type Loaded = Omit<Message, "search_text"> & { history_id: number };

export const ATTACHMENT_PREFIX = "ANGjdJ";
const MOST_BYTES_READ = 128 * 1024 * 1024;
const SNIPPET_LENGTH = 200;
const ESCAPES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};
const COLUMNS = sql.raw(
  Object.keys(tables.gmail_messages.columns)
    .filter((name) => name !== "search_text")
    .map((name) => `"${name}"`)
    .join(", "),
);

/** The caller's messages that meet `condition`, oldest first, or a 404. */
export async function load({ db, user }: Mailbox, condition: RawBuilder<unknown>): Promise<Loaded[]> {
  const { rows } = await sql<Loaded>`
    select ${COLUMNS}, ${lastHistoryId(sql`h.message_id = m.id`)} as history_id
    from gmail_messages m where ${condition} and ${ownedBy(user.id)} order by date, id
  `.execute(db);
  return rows.length > 0 ? rows : missing();
}

export function snippetOf(text: string): string {
  const start = storableText(text.slice(0, 2000).replace(/\s+/g, " ").trim().slice(0, SNIPPET_LENGTH));
  return start.replace(/[&<>"']/g, (character) => ESCAPES[character]!);
}

export const brief = (message: Summary): object => ({
  id: message.id,
  threadId: message.thread_id,
  labelIds: unlessEmpty(labelsOf(message)),
});

const headersOf = ({ headers }: Part): { name: string; value: string }[] =>
  headers.map(({ name, value }) => ({ name, value: decodedHeader(value) }));

function payloadOf(part: Part, messageId: string): object {
  const shared = { partId: part.id, mimeType: part.type, filename: part.filename, headers: headersOf(part) };
  if (part.parts.length > 0)
    return { ...shared, body: { size: 0 }, parts: part.parts.map((child) => payloadOf(child, messageId)) };
  if (part.isAttachment)
    return {
      ...shared,
      body: { attachmentId: ATTACHMENT_PREFIX + encodeCursor(messageId, `part ${part.id}`), size: part.content.length },
    };
  // Gmail gives a body in UTF-8, whatever it was sent in.
  const content = Buffer.from(decodeText(part.content, part.charset));
  if (!content.equals(part.content)) {
    for (const header of shared.headers)
      if (/^content-type$/i.test(header.name)) header.value = header.value.replace(/charset=[^;]*/i, 'charset="UTF-8"');
  }
  return { ...shared, body: { size: content.length, data: content.length > 0 ? base64url(content) : undefined } };
}

async function bodyOf(session: Session, message: Loaded, format: Format, wanted: readonly string[]): Promise<object> {
  if (format === "minimal") return {};
  const { bytes } = session.context;
  if (format === "raw") return { raw: base64url(await rawOf(message, bytes)) };
  const { root } = await sourceOf(message, bytes);
  if (format === "full") return { payload: payloadOf(root, message.id) };
  const names = new Set(wanted.map((name) => name.toLowerCase()));
  const headers = headersOf(root).filter(({ name }) => names.size === 0 || names.has(name.toLowerCase()));
  return { payload: { mimeType: root.type, headers: unlessEmpty(headers) } };
}

export async function render(
  session: Session,
  messages: readonly Loaded[],
  format: Format = "full",
  headers: readonly string[] = [],
): Promise<object[]> {
  if (session.isMetadataOnly && (format === "full" || format === "raw")) {
    throw googleError(403, "forbidden", `Metadata scope doesn't allow format ${format.toUpperCase()}`);
  }
  const size = messages.reduce((sum, message) => sum + message.size_estimate, 0);
  if (format !== "minimal" && size > MOST_BYTES_READ)
    invalid("The thread is too large to read at once; get its messages one by one");
  const rendered = [];
  for (const message of messages) {
    rendered.push({
      ...brief(message),
      snippet: snippetOf(message.body_text),
      ...(await bodyOf(session, message, format, headers)),
      sizeEstimate: message.size_estimate,
      historyId: String(message.history_id),
      internalDate: String(Date.parse(message.date)),
    });
  }
  return rendered;
}
