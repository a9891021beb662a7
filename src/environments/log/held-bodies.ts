import type { Call } from "../../services/contract.js";
import { type Contents, hashOf } from "../../store/bytes.js";
import type { LoggedMessage } from "./logged-request.js";

/** From this length on, a body goes to the store for bytes. Below it, hashing costs more than it saves. */
const LARGE = 128 * 1024;
/** Bounds the search of one body for the files in it. */
const MOST_FILES = 8;
const FORMS = [undefined, "base64", "base64url"] as const;

/** Stored bytes as they are, or as text in an encoding. */
interface Piece {
  readonly hash: string;
  readonly as?: (typeof FORMS)[number];
}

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

const inForm = (content: Buffer, as: Piece["as"]): Buffer => (as ? Buffer.from(content.toString(as)) : content);

/** Buffer's own search can take quadratic time on bytes that repeat, so this looks in one place: the first likely. */
function placeOf(part: Buffer, body: Buffer): number {
  const at = body.indexOf(part.subarray(0, 64));
  return at !== -1 && part.equals(body.subarray(at, at + part.length)) ? at : -1;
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
  const add = (content: Buffer, hash = hashOf(content), as?: Piece["as"]): void => {
    if (content.length === 0) return;
    into.set(hash, content);
    pieces.push({ hash, as });
  };
  for (const [hash, content] of [...files].filter(([, { length }]) => length >= LARGE / 2).slice(0, MOST_FILES)) {
    for (const as of content.length <= rest.length ? FORMS : []) {
      const part = inForm(content, as);
      const at = placeOf(part, rest);
      if (at === -1) continue;
      add(rest.subarray(0, at));
      add(content, hash, as);
      rest = rest.subarray(at + part.length);
      break;
    }
  }
  add(rest);
  return pieces;
}

export function joinBody(pieces: HeldBody, contents: Contents, encoding?: LoggedMessage["encoding"]): string {
  return Buffer.concat(pieces.map(({ hash, as }) => inForm(contents.get(hash)!, as))).toString(encoding ?? "utf8");
}
