// The multipart bodies of batches and uploads. Python's client ends their lines with a bare LF.
import type { WireRequest } from "../contract.js";
import { googleError } from "./errors.js";

export type Part = Pick<WireRequest, "headers" | "body">;

const MAX_HEAD_BYTES = 64 * 1024;

/** Splits at the first empty line. */
export function headAndBody(bytes: Buffer): { lines: string[]; body: Buffer } {
  const text = bytes.toString("latin1", 0, MAX_HEAD_BYTES);
  const end = /(^|\r?\n)\r?\n/.exec(text);
  if (!end && bytes.length > MAX_HEAD_BYTES) throw googleError(400, "badRequest", "The headers of a part are too long");
  const head = bytes.toString("utf8", 0, end?.index).replace(/\r?\n[ \t]/g, " ");
  return {
    lines: head.split(/\r?\n/).filter(Boolean),
    body: bytes.subarray(end ? end.index + end[0].length : bytes.length),
  };
}

export function headersIn(lines: readonly string[]): Record<string, string> {
  const pairs = lines.map((line) => [
    line.split(":", 1)[0]!.trim().toLowerCase(),
    line.slice(line.indexOf(":") + 1).trim(),
  ]);
  return Object.fromEntries(pairs) as Record<string, string>;
}

/** Stops at one part more than `most`. Gives none if the body is not multipart. */
export function partsOf({ headers, body }: Part, most: number): Part[] {
  const [, inQuotes, bare] =
    /;\s*boundary=(?:"([^"]{1,200})"|([^;\s]{1,200}))/i.exec(headers["content-type"] ?? "") ?? [];
  if (!(inQuotes ?? bare)) return [];
  const delimiter = `\n--${inQuotes ?? bare}`;
  const whole = Buffer.concat([Buffer.from("\n"), body]);
  const parts: Part[] = [];
  let start: number | undefined;
  for (let at = whole.indexOf(delimiter); at >= 0 && parts.length <= most; at = whole.indexOf(delimiter, at + 1)) {
    const after = at + Buffer.byteLength(delimiter);
    const rest = /^(--|[ \t]*\r?\n)/.exec(whole.toString("latin1", after, after + 32))?.[0];
    if (rest === undefined) continue;
    if (start !== undefined) {
      const { lines, body } = headAndBody(whole.subarray(start, whole[at - 1] === 13 ? at - 1 : at));
      parts.push({ headers: headersIn(lines), body });
    }
    if (rest === "--") break;
    start = after + rest.length;
  }
  return parts;
}
