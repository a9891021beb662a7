// Git's framing: four hexadecimal digits of length, then the data.
import { ApiError } from "../../kit/errors.js";
import { Reply } from "../../kit/replies.js";

export const FLUSH = Buffer.from("0000");
const LARGEST_DATA = 65_515;
const MAX_LINES = 100_000;

export const malformed = (what: string): ApiError => new ApiError(400, "bad_request", `Malformed request: ${what}`);

const lengthOf = (bytes: number): Buffer => Buffer.from((bytes + 4).toString(16).padStart(4, "0"));

export function packet(text: string): Buffer {
  const data = Buffer.from(text).subarray(0, LARGEST_DATA);
  return Buffer.concat([lengthOf(data.length), data]);
}

/** Band 1 carries data, and band 2 messages for the person. */
export function inBand(band: 1 | 2, data: Buffer): Buffer[] {
  const parts: Buffer[] = [];
  for (let at = 0; at < data.length; at += LARGEST_DATA) {
    const part = data.subarray(at, at + LARGEST_DATA);
    parts.push(lengthOf(part.length + 1), Buffer.of(band), part);
  }
  return parts;
}

/** Reads lines up to a flush or the end, and gives what follows. */
export function readLines(bytes: Buffer): { lines: string[]; rest: Buffer } {
  const lines: string[] = [];
  let at = 0;
  while (at < bytes.length) {
    const digits = bytes.toString("latin1", at, at + 4);
    const length = /^[0-9a-f]{4}$/i.test(digits) ? parseInt(digits, 16) : NaN;
    if (length === 0) return { lines, rest: bytes.subarray(at + 4) };
    if (!(length >= 4 && at + length <= bytes.length) || lines.length >= MAX_LINES) throw malformed("bad line length");
    lines.push(bytes.toString("utf8", at + 4, (at += length)).replace(/\n$/, ""));
  }
  return { lines, rest: Buffer.alloc(0) };
}

export const gitReply = (kind: string, parts: readonly Buffer[]): Reply =>
  new Reply(200, { "content-type": `application/x-${kind}`, "cache-control": "no-cache" }, Buffer.concat(parts));

/** A refusal that git is told of in a reply of its own protocol. */
export class GitRefusal extends ApiError {
  constructor(
    code: string,
    message: string,
    readonly reply: Reply,
  ) {
    super(200, code, message);
  }
}
