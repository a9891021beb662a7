import type { WireResponse } from "../contract.js";
import { replyJson } from "./bounded.js";

type Headers = Readonly<Record<string, string>>;

/** Tells a whole reply from a value that is to be sent as JSON. */
export class Reply implements WireResponse {
  constructor(
    readonly status: number,
    readonly headers: Headers,
    readonly body: string | Buffer,
  ) {}
}

export function jsonReply(body: unknown, status = 200, headers: Headers = {}): Reply {
  return new Reply(status, { "content-type": "application/json; charset=utf-8", ...headers }, replyJson(body));
}

export function textReply(body: string, status = 200, headers: Headers = {}): Reply {
  return new Reply(status, { "content-type": "text/plain; charset=utf-8", ...headers }, body);
}

export function emptyReply(status = 204, headers: Headers = {}): Reply {
  return new Reply(status, headers, "");
}

/** `contentType` and `name` may be a user's text. */
export function fileReply(content: Buffer, contentType: string, name?: string, disposition = "attachment"): Reply {
  const headers = {
    "content-type": contentType.replace(/[^ -~]/g, ""),
    "x-content-type-options": "nosniff",
    ...(name !== undefined && {
      "content-disposition": `${disposition}; filename*=UTF-8''${encodeURIComponent(name).replaceAll("'", "%27")}`,
    }),
  };
  return new Reply(200, headers, content);
}
