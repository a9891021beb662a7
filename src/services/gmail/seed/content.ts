// Completes what all copies of a terse message have in common.
import { createHash } from "node:crypto";
import { SEED_TIME } from "../../contract.js";
import { domainOf } from "../identifiers.js";
import type { Attachment, Content, Message } from "../tables.js";

export type TerseMessage = Partial<Message> & { body?: string; labels?: string[] };
export type Prepared = Omit<Content, "search_text">;

const MIME_TYPES: Readonly<Record<string, string>> = {
  csv: "text/csv",
  html: "text/html",
  ics: "text/calendar",
  jpg: "image/jpeg",
  json: "application/json",
  md: "text/markdown",
  pdf: "application/pdf",
  png: "image/png",
  txt: "text/plain",
};
const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " ", "#39": "'" };
const HEADER_BYTES = 400;

export const digest = (...parts: unknown[]): string => createHash("sha256").update(JSON.stringify(parts)).digest("hex");

export const bracketed = (id: string): string => (id.startsWith("<") ? id : `<${id}>`);

/** Good enough to search by. A seed is completed at once, so it cannot wait for the parser of HTML to load. */
export const roughText = (html: string): string =>
  html
    .replace(/<(br|\/p|\/div|\/li|\/tr|\/h\d)\b[^<>]*>/gi, "\n")
    .replace(/<[^<>]*>/g, " ")
    .replace(/&(amp|lt|gt|quot|nbsp|#39);/g, (_, name: string) => ENTITIES[name]!)
    .replace(/ +/g, " ")
    .trim();

export function attachmentProblem(item: Partial<Record<string, unknown>>): string | undefined {
  const unknown = Object.keys(item).find(
    (key) => !["filename", "mime_type", "size", "sha256", "text", "base64"].includes(key),
  );
  if (unknown) return `an attachment has filename, mime_type, and text or base64, but no ${unknown}`;
  const odd = ["filename", "mime_type", "text", "base64"].find(
    (key) => item[key] !== undefined && typeof item[key] !== "string",
  );
  return odd
    ? `an attachment's ${odd} must be text`
    : item.filename === undefined
      ? "an attachment needs a filename"
      : undefined;
}

function wholeAttachment(given: Attachment): Attachment {
  if (given.sha256 !== undefined && given.size !== undefined) return given;
  const content = given.base64 === undefined ? Buffer.from(given.text ?? "") : Buffer.from(given.base64, "base64");
  const extension = given.filename.split(".").at(-1)!.toLowerCase();
  return {
    ...given,
    mime_type:
      given.mime_type ?? (Object.hasOwn(MIME_TYPES, extension) ? MIME_TYPES[extension]! : "application/octet-stream"),
    size: content.length,
    sha256: createHash("sha256").update(content).digest("hex"),
  };
}

/** `nameOf` gives the name of a user at an address. */
export function prepare(row: TerseMessage, nameOf: (address: string) => string | undefined): Prepared {
  const names = new Map(Object.entries(row.names ?? {}));
  function address(written: string): string {
    const open = written.endsWith(">") ? written.lastIndexOf("<") : -1;
    const bare = (open < 0 ? written : written.slice(open + 1, -1)).trim().toLowerCase();
    const name =
      written
        .slice(0, Math.max(open, 0))
        .trim()
        .replace(/^"(.*)"$/s, "$1") ||
      names.get(bare) ||
      nameOf(bare);
    if (name) names.set(bare, name);
    return bare;
  }
  const from = address(row.from ?? "");
  const [to = [], cc = [], bcc = []] = [row.to, row.cc, row.bcc].map((list) => list?.map(address));
  const { date = SEED_TIME, subject = "", body_html = null } = row;
  const text = row.body_text ?? row.body ?? roughText(body_html ?? "");
  const attachments = ((row.attachments ?? []) as Attachment[]).map(wholeAttachment);
  const encoded = attachments.reduce((sum, { size }) => sum + HEADER_BYTES / 2 + Math.ceil(size * 1.37), 0);
  return {
    date,
    from,
    to,
    cc,
    bcc,
    names: Object.fromEntries(names),
    subject,
    body_text: text,
    body_html,
    attachments,
    message_id: bracketed(
      row.message_id || `${digest(date, from, to, subject, text).slice(0, 32)}@${domainOf(from) || "localhost"}`,
    ),
    in_reply_to: row.in_reply_to ? bracketed(row.in_reply_to) : null,
    references: row.references?.map(bracketed) ?? [],
    headers: row.headers ?? {},
    raw: row.raw ?? null,
    raw_body: row.raw_body ?? null,
    size_estimate: row.size_estimate ?? HEADER_BYTES + Buffer.byteLength(subject + text + (body_html ?? "")) + encoded,
  };
}
