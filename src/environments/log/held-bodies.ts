import type { Call } from "../../services/contract.js";
import { type Contents, hashOf } from "../../store/bytes.js";
import type { LoggedMessage } from "./logged-request.js";

/** From this length on, a body goes to the store for bytes. Below it, hashing costs more than it saves. */
const LARGE = 128 * 1024;
/** Bounds the search of one body for the files in it. */
const MOST_FILES = 8;
const ENCODINGS = ["base64", "base64url"] as const;
const PROBE_BYTES = 66;

/** Stored bytes as they are, or as text in an encoding. */
interface Piece {
  readonly hash: string;
  readonly as?: (typeof ENCODINGS)[number];
  /** The part of them that is meant, if not all. */
  readonly range?: readonly [number, number];
}

type Form = Omit<Piece, "hash">;

export type HeldBody = readonly Piece[];

export const isLarge = (body = ""): boolean => body.length >= LARGE;

/** The calls as JSON, and the large texts among their arguments, which the request's body may hold too. */
export function writeCalls(calls: readonly Call[]): { json: string; texts: Contents } {
  const texts = new Map<string, Buffer>();
  const json = JSON.stringify(calls, (_key, value: unknown) => {
    const content = typeof value === "string" && value.length >= LARGE && Buffer.from(value);
    if (content) texts.set(hashOf(content), content);
    return value;
  });
  return { json, texts };
}

function inForm(content: Buffer, { as, range }: Form): Buffer {
  const part = range ? content.subarray(...range) : content;
  return as ? Buffer.from(part.toString(as)) : part;
}

/** Base64 takes bytes in threes, so a file inside something that was encoded whole, as a mail is, has three forms. */
function formsOf({ length }: Buffer): Form[] {
  const ranges = [0, 1, 2].map((start) => [start, length - ((length - start) % 3)] as const);
  return [{}, ...ranges.flatMap((range) => ENCODINGS.map((as) => ({ as, range })))];
}

/** Buffer's own search can take quadratic time on bytes that repeat, so this looks in one place: the first likely. */
function placeOf(content: Buffer, form: Form, body: Buffer): [number, number] | undefined {
  const start = form.range?.[0] ?? 0;
  const at = body.indexOf(inForm(content, { ...form, range: [start, start + PROBE_BYTES] }));
  if (at === -1) return undefined;
  const part = inForm(content, form);
  return part.equals(body.subarray(at, at + part.length)) ? [at, at + part.length] : undefined;
}

/**
 * Cuts a body into pieces, which are added to `into`. A file that the service stored or read is a piece of its own,
 * so that it lives once although a form or JSON carried it.
 */
export function cutBody(
  { body, encoding }: Pick<LoggedMessage, "body" | "encoding">,
  files: Contents,
  into: Map<string, Buffer>,
): HeldBody {
  let rest = Buffer.from(body, encoding ?? "utf8");
  const pieces: Piece[] = [];
  const add = (content: Buffer, hash = hashOf(content), form?: Form): void => {
    if (content.length === 0) return;
    into.set(hash, content);
    pieces.push({ hash, ...form });
  };
  for (const [hash, content] of [...files].filter(([, { length }]) => length >= LARGE / 2).slice(0, MOST_FILES)) {
    for (const form of content.length <= rest.length ? formsOf(content) : []) {
      const place = placeOf(content, form, rest);
      if (!place) continue;
      add(rest.subarray(0, place[0]));
      add(content, hash, form);
      rest = rest.subarray(place[1]);
      break;
    }
  }
  add(rest);
  return pieces;
}

export function joinBody(pieces: HeldBody, contents: Contents, encoding?: LoggedMessage["encoding"]): string {
  return Buffer.concat(pieces.map((piece) => inForm(contents.get(piece.hash)!, piece))).toString(encoding ?? "utf8");
}
