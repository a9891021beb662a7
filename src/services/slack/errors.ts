import type { Json } from "../../store/tables.js";
import { VendorError } from "../kit/errors.js";

/** A refusal in Slack's words: `{ok: false, error: code}`, with any further fields. */
export class SlackError extends VendorError {
  constructor(
    code: string,
    readonly fields: Readonly<Record<string, Json>> = {},
    gap?: string,
  ) {
    super(code, code, gap);
  }
}

/** Something that Slack would have done and the replica cannot. */
export class NotImplemented extends SlackError {
  constructor(what: string) {
    super("not_implemented", details([`Soundstage does not implement ${what}`]), what);
  }
}

export function details(lines: readonly string[]): Record<string, Json> {
  return { response_metadata: { messages: lines.map((line) => `[ERROR] ${line}`) } };
}

export function fail(code: string, ...lines: string[]): never {
  throw new SlackError(code, lines.length > 0 ? details(lines) : {});
}
