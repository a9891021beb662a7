// Makes one mailbox from an mbox file, a message, or a folder of either.
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { DocumentProblems } from "../../../files/document.js";
import { SEED_TIME } from "../../contract.js";
import { VendorError } from "../../kit/errors.js";
import { chooseUser, type Converted, Draft, type ImportOptions } from "../../kit/importing/draft.js";
import { sizeText } from "../../kit/importing/limits.js";
import { groupBy } from "../../kit/lists.js";
import { isAddress } from "../identifiers.js";
import { contentOf, headerDate, peopleIn, readDate } from "../mime/content.js";
import { decodedHeader, headerValues, parseMessage } from "../mime/parse.js";
import { withHeaders } from "../mime/source.js";
import { digest } from "../seed/content.js";
import type { Content, GmailTables } from "../tables.js";
import { type Entry, entriesOf, hasDamagedStart, isMailFile } from "./mbox.js";

interface Read {
  readonly content: Content;
  readonly raw: Buffer;
  readonly line: number;
  readonly deliveredTo: readonly string[];
  /** Undefined unless the file is from Google Takeout. */
  readonly labels: string[] | undefined;
}

const STATES = ["opened", "archived", "chat", "category purchases", "category travel", "category bills"];

function takeoutLabels(header: string): string[] {
  const names = (decodedHeader(header).match(/"[^"]*"|[^,]+/g) ?? []).map((name) => name.replaceAll('"', "").trim());
  const kept = names.filter((name) => name && !STATES.includes(name.toLowerCase()));
  return kept.map((name) =>
    name
      .replace(/^Category (Personal|Social|Promotions|Updates|Forums)$/, "CATEGORY_$1")
      .replace(/^Drafts$/, "DRAFT")
      .replace(/^Bin$/, "TRASH"),
  );
}

async function read({ raw, line, received }: Entry, draft: Draft<GmailTables>): Promise<Read | undefined> {
  let source = { raw, root: await parseMessage(raw) };
  const has = (name: string): boolean => headerValues(source.root, name).length > 0;
  if (!["From", "To", "Subject", "Date", "Message-ID"].some(has)) return undefined;
  if (!has("Message-ID")) {
    source = withHeaders(source, { "Message-ID": `<${digest(raw.toString("base64")).slice(0, 32)}@import.invalid>` });
    draft.note("invented", "Message-ID headers");
  }
  const date = headerDate(source.root) ?? readDate(received ?? "");
  if (!date) draft.note("invented", `dates, as ${SEED_TIME}`);
  const [labels] = headerValues(source.root, "X-Gmail-Labels");
  return {
    content: await contentOf(source.root, {
      raw: null,
      raw_body: null,
      date: date ?? SEED_TIME,
      size_estimate: source.raw.length,
    }),
    raw: source.raw,
    line,
    deliveredTo: peopleIn(headerValues(source.root, "Delivered-To")).map(({ address }) => address),
    labels: labels === undefined ? undefined : takeoutLabels(labels),
  };
}

async function filesAt(path: string, limit: number): Promise<string[]> {
  const files = (await stat(path)).isDirectory()
    ? (await readdir(path))
        .filter(isMailFile)
        .sort()
        .map((name) => join(path, name))
    : [path];
  let size = 0;
  for (const file of files) {
    const found = await stat(file);
    if (found.isDirectory()) throw new DocumentProblems([`${file}: is a folder; import one mailbox at a time`]);
    size += found.size;
  }
  if (size > limit)
    throw new DocumentProblems([
      `${path}: holds more than ${sizeText(limit)} of mail; export one label, or a shorter period`,
    ]);
  return files;
}

/** Whoever is named, or else the address that is on the most messages. */
function ownerOf(
  path: string,
  messages: readonly Read[],
  wanted: string | undefined,
): { email: string; name: string | undefined } {
  const addresses = messages
    .flatMap(({ content: { from, to, cc }, deliveredTo }) => [...deliveredTo, ...new Set([...to, ...cc, from])])
    .filter(isAddress);
  const names = new Map(messages.flatMap(({ content }) => Object.entries(content.names)));
  const ranked = [...groupBy(addresses, (address) => address)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([address]) => address);
  const people = ranked.map((id) => ({ id, names: [id, names.get(id)] }));
  const email =
    wanted === undefined
      ? (ranked[0] ?? "agent@example.com")
      : isAddress(wanted)
        ? wanted.toLowerCase()
        : chooseUser(path, people, wanted);
  return { email, name: names.get(email) };
}

export async function convertMail(path: string, options: ImportOptions): Promise<Converted> {
  const draft = new Draft<GmailTables>(path, options);
  const messages: Read[] = [];
  for (const file of await filesAt(path, draft.limits.unpackedBytes)) {
    const bytes = await readFile(file);
    if (bytes.subarray(0, 4).includes(0))
      throw new DocumentProblems([
        `${file}: is UTF-16 or binary, which mail never is; import the file as it was exported`,
      ]);
    if (hasDamagedStart(bytes))
      throw new DocumentProblems([
        `${file}: its first line must be like "From a@example.com Mon Mar  2 09:00:00 2026", with plain spaces, and end in LF or CRLF`,
      ]);
    for (const entry of entriesOf(bytes)) {
      draft.checkRoomFor(messages.length + 1);
      try {
        const message = await read(entry, draft);
        if (message) messages.push(message);
        else draft.note("left out", "entries that have no mail headers");
      } catch (error) {
        if (!(error instanceof VendorError)) throw error;
        draft.note("left out", `messages that cannot be read (${error.message})`);
      }
    }
  }
  if (messages.length === 0)
    throw new DocumentProblems([`${path}: holds no message; each needs headers such as From and Subject`]);
  const { email, name } = ownerOf(path, messages, options.as);
  if (options.as === undefined)
    draft.note("invented", `owner, ${email}, who is on the most messages; name another with --as`);
  draft.add("gmail_users", { email, display_name: name });
  for (const { content, raw, line, labels } of messages) {
    const origin = labels && (labels.includes("Sent") ? "sent" : labels.includes("DRAFT") ? "draft" : "received");
    const row = {
      ...content,
      user_id: email,
      origin,
      label_ids: labels,
      raw: { base64: raw.toString("base64") } as unknown as string,
    };
    draft.add("gmail_messages", row, line);
  }
  return draft.finish(`Imported from ${basename(path)}.`, email);
}
