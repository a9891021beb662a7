import { isUtf8 } from "node:buffer";
import { getMimeType } from "hono/utils/mime";
import { storableText } from "../../../store/values.js";

const READABLE_BYTES = 16_384;

export const mimeTypeOf = (filename: string): string =>
  getMimeType(filename.toLowerCase())?.split(";")[0] ?? "application/octet-stream";

export const readableStart = (content: Buffer): string | null =>
  isUtf8(content) && !content.includes(0) ? storableText(content.subarray(0, READABLE_BYTES).toString()) : null;
