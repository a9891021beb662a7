// Reads a message into its tree of parts.
import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import { Splitter, type SplitterChunk } from "@zone-eu/mailsplit";
import { decodeWords } from "postal-mime";
import { storableText } from "../../../store/values.js";
import { invalid } from "../errors.js";

const LIMITS = { parts: 500, headerBytes: 128 * 1024, lines: 1_000_000 };

type MimeNode = Extract<SplitterChunk, { type: "node" }>;

export interface Header {
  readonly name: string;
  /** Unfolded, but with its encoded words as they came. */
  readonly value: string;
}

export interface Part {
  /** Empty for the whole message, then `0`, `0.1` and so on. */
  readonly id: string;
  readonly type: string;
  readonly filename: string;
  readonly charset: string | undefined;
  readonly isAttachment: boolean;
  readonly headers: readonly Header[];
  /** Without its transfer encoding. Empty for a container. */
  content: Buffer;
  readonly parts: Part[];
}

/** Mail that names no character set, or the wrong one, is UTF-8 if it can be and Western otherwise. */
export function decodeText(content: Buffer, charset?: string): string {
  const usual = isUtf8(content) ? "utf-8" : "windows-1252";
  let decoder: InstanceType<typeof TextDecoder>;
  try {
    decoder = new TextDecoder(!charset || /ascii/i.test(charset) ? usual : charset);
  } catch {
    decoder = new TextDecoder(usual);
  }
  // Unless it streams, Node 20 reads windows-1252 as Latin-1.
  return storableText(decoder.decode(content, { stream: true }) + decoder.decode());
}

export const decodedHeader = (value: string): string => storableText(decodeWords(value));

export const headerValues = ({ headers }: Part, name: string): string[] =>
  headers.filter((header) => header.name.toLowerCase() === name.toLowerCase()).map(({ value }) => value);

export const leavesOf = (part: Part): Part[] => (part.parts.length > 0 ? part.parts.flatMap(leavesOf) : [part]);

function partOf(node: MimeNode, parent: Part | undefined): Part {
  const lines = node.headers ? node.headers.getList().filter(({ key, line }) => key && line.includes(":")) : [];
  const headers = lines.map(({ line }) => {
    const text = decodeText(Buffer.from(line, "latin1")).replace(/\r?\n/g, "");
    return { name: text.slice(0, text.indexOf(":")).trim(), value: text.slice(text.indexOf(":") + 1).trim() };
  });
  const type = storableText(node.contentType || "text/plain");
  const filename = storableText(node.filename || "");
  const isBody = ["text/plain", "text/html"].includes(type) && filename === "" && node.disposition !== "attachment";
  return {
    id: parent ? `${parent.id && `${parent.id}.`}${parent.parts.length}` : "",
    type,
    filename,
    charset: node.charset || undefined,
    isAttachment: !isBody && !node.multipart,
    headers,
    content: Buffer.alloc(0),
    parts: [],
  };
}

export async function parseMessage(raw: Buffer): Promise<Part> {
  for (let lines = 0, at = raw.indexOf(10); at >= 0; at = raw.indexOf(10, at + 1)) {
    if (++lines > LIMITS.lines) invalid(`Invalid message: it may have ${LIMITS.lines} lines at most`);
  }
  const splitter = new Splitter({ ignoreEmbedded: true, maxChildNodes: LIMITS.parts, maxHeadSize: LIMITS.headerBytes });
  const nodes = new Map<MimeNode | false, { part: Part; chunks: Buffer[] }>();
  let headers = 0;
  try {
    for await (const chunk of splitter.end(raw) as AsyncIterable<SplitterChunk>) {
      if (chunk.type === "body") nodes.get(chunk.node)?.chunks.push(chunk.value);
      if (chunk.type !== "node" || nodes.has(chunk)) continue;
      if ((headers += chunk._headerlen) > 4 * LIMITS.headerBytes) throw new Error("its headers are too long");
      const parent = nodes.get(chunk.parentNode)?.part;
      const part = partOf(chunk, parent);
      parent?.parts.push(part);
      nodes.set(chunk, { part, chunks: [] });
    }
    for (const [node, { part, chunks }] of nodes) {
      part.content = Buffer.concat(chunks);
      const isEncoded = node && (node.encoding === "base64" || node.encoding === "quoted-printable");
      if (isEncoded && chunks.length > 0) part.content = await buffer(node.getDecoder().end(part.content));
    }
  } catch (error) {
    invalid(`Invalid message: ${(error as Error).message}`);
  }
  return [...nodes.values()][0]?.part ?? invalid("Invalid message: it is empty");
}
