import { createHash } from "node:crypto";
import { decodeText } from "../../../files/encoding.js";
import { storableText } from "../../../store/values.js";
import { LIMITS } from "../limits.js";

export const sha1Of = (content: Buffer): string => createHash("sha1").update(content).digest("hex");

export const capText = (text: string, most: number = LIMITS.textCharacters): string =>
  storableText(text.slice(0, most));

/** For a file's `text` column. Null unless the bytes are text. */
export function textOf(content: Buffer, most?: number): string | null {
  const text = decodeText(content);
  return text === undefined || text.includes("\0") || text.startsWith("%PDF-") ? null : capText(text, most);
}
