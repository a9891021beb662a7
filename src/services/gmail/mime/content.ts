// The columns that a parsed message gives.
import { createHash } from "node:crypto";
import { addressParser } from "postal-mime";
import { storableText } from "../../../store/values.js";
import { htmlText } from "../../kit/visible-text.js";
import { searchTextOf } from "../search/words.js";
import type { Attachment, Content } from "../tables.js";
import { decodedHeader, decodeText, headerValues, leavesOf, type Part } from "./parse.js";

/** What the columns keep. The message itself is kept whole. */
const KEPT = { body: 200_000, attachmentText: 20_000, header: 2000, references: 100 };
const OTHER_HEADERS = ["Reply-To", "List-Id", "Auto-Submitted", "Precedence"];

const cut = (text: string, length: number): string => storableText(text.slice(0, length));

export function peopleIn(values: readonly string[]): { address: string; name: string }[] {
  const people = values.flatMap((value) => addressParser(value, { flatten: true }));
  return people.map(({ address = "", name }) => ({ address: cut(address, 400).toLowerCase(), name: cut(name, 400) }));
}

const idsIn = (values: readonly string[]): string[] =>
  values
    .flatMap((value) => value.match(/<[^<>\s]{1,998}>|[^<>\s,]{1,998}/g) ?? [])
    .map((id) => storableText(id.startsWith("<") ? id : `<${id}>`));

/** The texts of one type. Of alternatives, a reader is shown the last. */
function textsOf(part: Part, type: string): string[] {
  if (part.parts.length === 0)
    return part.type === type && !part.isAttachment ? [decodeText(part.content, part.charset)] : [];
  const texts = part.parts.map((child) => textsOf(child, type));
  return part.type === "multipart/alternative" ? (texts.findLast((found) => found.length > 0) ?? []) : texts.flat();
}

/** All that a reader is shown, as HTML, where plain text may stand beside HTML and not in its place. */
function shownHtml(part: Part): string {
  if (part.type === "multipart/alternative") {
    const shown =
      part.parts.findLast((child) => leavesOf(child).some((leaf) => leaf.type === "text/html" && !leaf.isAttachment)) ??
      part.parts.at(-1);
    return shown ? shownHtml(shown) : "";
  }
  if (part.parts.length > 0) return part.parts.map(shownHtml).filter(Boolean).join("\n");
  const text = part.isAttachment ? "" : decodeText(part.content, part.charset);
  return part.type === "text/html" || text === ""
    ? text
    : `<pre>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre>`;
}

function attachmentOf({ filename, type, content, charset }: Part): Attachment {
  const isText =
    /^(text|message)\/|json|xml/.test(type.replace("openxmlformats", "")) || /\.(txt|csv|md|json|ics)$/i.test(filename);
  return {
    filename: cut(filename, KEPT.header),
    mime_type: cut(type, KEPT.header),
    size: content.length,
    sha256: createHash("sha256").update(content).digest("hex"),
    ...(isText && {
      text: cut(decodeText(content.subarray(0, 4 * KEPT.attachmentText), charset), KEPT.attachmentText),
    }),
  };
}

/** Undefined unless it is a time that can be stored. */
export function readDate(written: string): string | undefined {
  const text = written.slice(0, 100).replace(/\(.*/, "").trim();
  // Without a zone, the time would be read in this process's.
  const time = Date.parse(/:\d\d(\.\d+)? *([+-]\d\d:?\d\d|UTC?|GMT|[ECMP][SD]T|Z)/i.test(text) ? text : `${text} GMT`);
  return time >= 0 && time < Date.UTC(2500, 0) ? new Date(time).toISOString() : undefined;
}

export const headerDate = (root: Part): string | undefined => readDate(headerValues(root, "Date")[0] ?? "");

export async function contentOf(
  root: Part,
  stored: Pick<Content, "raw" | "raw_body" | "date" | "size_estimate">,
): Promise<Content> {
  const values = (name: string): string[] => headerValues(root, name);
  const names = new Map<string, string>();
  const addresses = (header: string): string[] => {
    const people = peopleIn(values(header)).filter(({ address }) => address);
    for (const { address, name } of people) if (name) names.set(address, name);
    return [...new Set(people.map(({ address }) => address))];
  };
  const [from = ""] = addresses("From");
  const [to, cc, bcc] = [addresses("To"), addresses("Cc"), addresses("Bcc")];
  const body = (text: string): string => cut(text, KEPT.body).replaceAll("\r\n", "\n");
  const html = textsOf(root, "text/html").length > 0 ? body(shownHtml(root)) : null;
  const shown = html === null ? "" : storableText(await htmlText(html));
  const content = {
    ...stored,
    from,
    to,
    cc,
    bcc,
    names: Object.fromEntries(names),
    subject: cut(decodedHeader(values("Subject")[0] ?? ""), KEPT.header),
    body_text: body(textsOf(root, "text/plain").join("\n")).trimEnd() || shown,
    body_html: html,
    attachments: leavesOf(root)
      .filter((part) => part.isAttachment)
      .map(attachmentOf),
    message_id: idsIn(values("Message-ID"))[0] ?? "",
    in_reply_to: idsIn(values("In-Reply-To"))[0] ?? null,
    references: idsIn(values("References")).slice(-KEPT.references),
    headers: Object.fromEntries(
      OTHER_HEADERS.flatMap((name) =>
        // Answers may go to the addresses of every Reply-To.
        (name === "Reply-To" && values(name).length > 1 ? [values(name).join(", ")] : values(name).slice(0, 1)).map(
          (value) => [name, cut(decodedHeader(value), KEPT.header)],
        ),
      ),
    ),
  };
  return { ...content, search_text: searchTextOf(content, shown) };
}
