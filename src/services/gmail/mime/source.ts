// A stored message as bytes and as a tree, whether it was sent whole or is composed from its columns.
import { createHash } from "node:crypto";
import { Headers } from "@zone-eu/mailsplit";
import { LRUCache } from "lru-cache";
import type { ByteStore } from "../../contract.js";
import { lazy } from "../../kit/lazy.js";
import { attachmentsOf, type Content } from "../tables.js";
import { parseMessage, type Part } from "./parse.js";

export type Stored = Omit<Content, "search_text">;

export interface Source {
  readonly raw: Buffer;
  readonly root: Part;
}

type Hashes = Pick<Content, "raw" | "raw_body">;

/** From this size on, a message's headers and body are stored apart. */
const LARGE = 64 * 1024;

const composer = lazy(async () => (await import("nodemailer/lib/mail-composer")).default);
export const mimeFunctions = lazy(() => import("nodemailer/lib/mime-funcs"));

// Keyed by content, so it is the same for every environment.
const sources = new LRUCache<string, Source>({
  maxSize: 64 * 1024 * 1024,
  sizeCalculation: ({ raw }) => 2 * raw.length + 2000,
});

async function compose(message: Stored, key: string): Promise<Buffer> {
  const person = (address: string): { address: string; name: string } => ({
    address,
    name: Object.hasOwn(message.names, address) ? message.names[address]! : "",
  });
  const MailComposer = await composer();
  const root = new MailComposer({
    from: message.from ? person(message.from) : undefined,
    to: message.to.map(person),
    cc: message.cc.map(person),
    bcc: message.bcc.map(person),
    subject: message.subject,
    date: new Date(message.date),
    messageId: message.message_id,
    inReplyTo: message.in_reply_to ?? undefined,
    references: message.references.length > 0 ? message.references : undefined,
    headers: message.headers,
    text: message.body_text || " ",
    html: message.body_html ?? undefined,
    attachments: attachmentsOf(message).map(({ filename, mime_type, text = "", base64 }) => ({
      filename,
      contentType: mime_type,
      contentDisposition: "attachment",
      contentTransferEncoding: "base64",
      content: base64 === undefined ? Buffer.from(text) : Buffer.from(base64, "base64"),
    })),
    boundaryPrefix: "0000",
    baseBoundary: key.slice(0, 20),
    newline: "windows",
    disableFileAccess: true,
    disableUrlAccess: true,
  }).compile();
  root.keepBcc = true;
  return root.build();
}

const WRITTEN_COLUMNS = [
  ...["date", "from", "to", "cc", "bcc", "names", "subject", "body_text", "body_html", "attachments"],
  ...["message_id", "in_reply_to", "references", "headers"],
] as (keyof Stored)[];

function keyOf(message: Stored): string {
  const columns = WRITTEN_COLUMNS.map((name) => message[name]);
  return createHash("sha1").update(JSON.stringify(columns)).digest("hex");
}

const piecesOf = ({ raw, raw_body }: Hashes): string[] => (raw === null ? [] : raw_body ? [raw, raw_body] : [raw]);

/** Where the headers end, and where the body begins. */
function divide(raw: Buffer): [number, number] {
  const gap = /(^|\r?\n)\r?\n/.exec(raw.toString("latin1", 0, 256 * 1024));
  return gap ? [gap.index, gap.index + gap[0].length] : [raw.length, raw.length];
}

/** A large message is read from the store, where the request log then finds the reply's bytes. */
export async function rawOf(message: Stored, bytes: ByteStore): Promise<Buffer> {
  return message.raw_body
    ? Buffer.concat(await bytes.getMany(piecesOf(message)))
    : (await sourceOf(message, bytes)).raw;
}

export async function sourceOf(message: Stored, bytes: ByteStore): Promise<Source> {
  const pieces = piecesOf(message);
  const key = pieces.join() || keyOf(message);
  let source = sources.get(key);
  if (!source) {
    const raw = pieces.length === 0 ? await compose(message, key) : Buffer.concat(await bytes.getMany(pieces));
    source = { raw, root: await parseMessage(raw) };
    sources.set(key, source);
  }
  return source;
}

/** Keeps a message in the store for bytes. */
export async function storeSource(source: Source, bytes: ByteStore): Promise<Hashes> {
  const { raw } = source;
  const at = raw.length < LARGE ? undefined : divide(raw)[1];
  const pieces = await bytes.putMany(at === undefined ? [raw] : [raw.subarray(0, at), raw.subarray(at)]);
  sources.set(pieces.join(), source);
  return { raw: pieces[0]!, raw_body: pieces[1] ?? null };
}

/** The same message with these headers set, or removed where null. Its body is not touched. */
export function withHeaders({ raw, root }: Source, changes: Readonly<Record<string, string | null>>): Source {
  const [headEnd, bodyStart] = divide(raw);
  const head = new Headers(raw.subarray(0, headEnd));
  const changed = Object.keys(changes).map((name) => name.toLowerCase());
  const added = Object.entries(changes).flatMap(([name, value]) => (value === null ? [] : [{ name, value }]));
  for (const name of changed) head.remove(name);
  for (const { name, value } of added.toReversed()) head.add(name, value);
  const headers = [...added, ...root.headers.filter(({ name }) => !changed.includes(name.toLowerCase()))];
  return {
    raw: Buffer.concat([head.build(), raw.subarray(bodyStart)]),
    root: { ...root, headers },
  };
}
