// Many calls in one request. Each succeeds or fails alone.
import { createHash } from "node:crypto";
import { STATUS_CODES } from "node:http";
import type { WireRequest, WireResponse } from "../contract.js";
import type { ApiError } from "../kit/errors.js";
import { Reply } from "../kit/replies.js";
import { googleError } from "./errors.js";
import { headAndBody, headersIn, partsOf } from "./multipart.js";

/** Past this, the remaining calls are refused, so that a batch of large reads cannot exhaust the server. */
const MAX_REPLY_BYTES = 64 * 1024 * 1024;

export interface BatchedCall {
  readonly id: string | undefined;
  /** Undefined if the part holds no request. */
  readonly request: WireRequest | undefined;
}

export function callsIn(outer: WireRequest, most: number): BatchedCall[] {
  const parts = partsOf(outer, most);
  if (parts.length === 0)
    throw googleError(400, "badRequest", "A batch must be multipart/mixed, with at least one part");
  if (parts.length > most) throw googleError(400, "invalidArgument", `Too many requests in batch. Max is ${most}`);
  const inherited = Object.entries(outer.headers).filter(([name]) => !/^(content-|x-http-method)/.test(name));
  return parts.map((part) => {
    const id = part.headers["content-id"];
    const { lines, body } = headAndBody(part.body);
    const [, method, target = ""] = /^([A-Z]+) +(\S+)/.exec(lines[0] ?? "") ?? [];
    if (!method || !URL.canParse(target, outer.url.origin)) return { id, request: undefined };
    const url = new URL(target, outer.url.origin);
    // A client of the direct URL names its parts by that URL too.
    const base = outer.directBase && new URL(outer.directBase).pathname;
    if (base && url.pathname.startsWith(`${base}/`)) url.pathname = url.pathname.slice(base.length);
    for (const [name, value] of outer.url.searchParams)
      if (!url.searchParams.has(name)) url.searchParams.set(name, value);
    const headers = { ...Object.fromEntries(inherited), ...headersIn(lines.slice(1)) };
    const isBlank = body.length < 16 && body.toString().trim() === "";
    return { id, request: { ...outer, method, url, headers, body: isBlank ? Buffer.alloc(0) : body } };
  });
}

function partFor(id: string | undefined, { status, headers, body }: WireResponse): string {
  const titled = (name: string): string =>
    name === "etag" ? "ETag" : name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
  return [
    "Content-Type: application/http",
    ...(id === undefined ? [] : [`Content-ID: ${id.replace(/^<?/, "$&response-")}`]),
    "",
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    ...Object.entries(headers).map(([name, value]) => `${titled(name)}: ${value}`),
    `Content-Length: ${Buffer.byteLength(body)}`,
    "",
    body.toString(),
  ].join("\r\n");
}

export async function runBatch(
  calls: readonly BatchedCall[],
  handle: (request: WireRequest) => Promise<WireResponse>,
  refuse: (error: ApiError) => WireResponse,
): Promise<WireResponse> {
  const parts: string[] = [];
  const hash = createHash("sha1");
  let size = 0;
  for (const { id, request } of calls) {
    let response: WireResponse;
    if (!request) response = refuse(googleError(400, "badRequest", "The part does not hold an HTTP request"));
    else if (size > MAX_REPLY_BYTES)
      response = refuse(googleError(429, "rateLimitExceeded", "The batch's reply is too large"));
    else response = await handle(request);
    const part = partFor(id, response);
    size += part.length;
    hash.update(part);
    parts.push(part);
  }
  // A hash of the parts cannot occur in them.
  const boundary = `batch_${hash.digest("hex")}`;
  const body = `${parts.map((part) => `--${boundary}\r\n${part}\r\n`).join("")}--${boundary}--\r\n`;
  return new Reply(200, { "content-type": `multipart/mixed; boundary=${boundary}` }, body);
}
