import { isUtf8 } from "node:buffer";
import type { ByteStore } from "../../contract.js";
import { bytesOf } from "../file-types.js";

/** A file up to this size stays in its row, where assertions and diffs can read it. */
export const SMALL_FILE_BYTES = 256 * 1024;
export const PREVIEW_CHARACTERS = 1_000;

export const CONTENT_COLUMNS = ["content", "encoding", "content_hash"] as const;

export interface StoredContent {
  readonly content: string;
  readonly encoding: string;
  readonly content_hash: string | null;
}

export const encodingOf = (bytes: Buffer): "utf8" | "base64" =>
  isUtf8(bytes) && !bytes.includes(0) ? "utf8" : "base64";

/** The start of a large file that is text. */
export function previewOf(bytes: Buffer, encoding: string): string | null {
  if (encoding !== "utf8") return null;
  return [...bytes.toString("utf8", 0, 4 * PREVIEW_CHARACTERS)].slice(0, PREVIEW_CHARACTERS).join("");
}

export async function storeContent(store: ByteStore, bytes: Buffer): Promise<StoredContent> {
  const encoding = encodingOf(bytes);
  if (bytes.length <= SMALL_FILE_BYTES) return { content: bytes.toString(encoding), encoding, content_hash: null };
  return { content: "", encoding, content_hash: await store.put(bytes) };
}

export async function loadContent(store: ByteStore, stored: StoredContent): Promise<Buffer> {
  return stored.content_hash === null ? bytesOf(stored) : store.get(stored.content_hash);
}
