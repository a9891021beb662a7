import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { isPlainObject } from "../../files/nesting.js";
import type { Call, Service, WireRequest, WireResponse } from "../../services/contract.js";
import type { LoggedMessage, LoggedRequest } from "./logged-request.js";

const MASK = /masked-[0-9a-f]{12}$/;
const UNLOGGED_HEADER = /key|secret|token|cookie|^proxy-|^content-(length|encoding)$|^(host|connection)$|^:/;
/** A token with no vendor's prefix could be an ordinary word of the message, and is masked only where it is a token. */
const TOKEN_BODY = /^[\w.-]{8,}$/;

/** Keeps the vendor's prefix, which can decide the reply, and a hash, by which a replay knows a seed's token. */
export function maskToken(token: string, { tokenPrefixes }: Service): string {
  if (token === "" || MASK.test(token)) return token;
  const prefix = tokenPrefixes.find((known) => token.startsWith(known)) ?? "";
  return `${prefix}masked-${createHash("sha256").update(token).digest("hex").slice(0, 12)}`;
}

function decodeField(text: string): string {
  return new URLSearchParams(`value=${text}`).get("value")!;
}

function maskForm(form: string, field: string, mask: (token: string) => string): string {
  return form.replace(new RegExp(`((?:^|[?&])${field}=)([^&]*)`, "g"), (_, name: string, value: string) => {
    return name + mask(decodeField(value));
  });
}

function maskJson(text: string, field: string, mask: (token: string) => string): string {
  const member = new RegExp(`("${field}"\\s*:\\s*")([^"]*)`, "g");
  try {
    const value: unknown = JSON.parse(text);
    const token = isPlainObject(value) ? value[field] : undefined;
    // A member of that name further in is the agent's data.
    return text.replace(member, (whole, name: string, found: string) => (found === token ? name + mask(found) : whole));
  } catch {
    return text.replace(member, (_, name: string, found: string) => name + mask(found));
  }
}

function maskBody(body: string, field: string, mask: (token: string) => string): string {
  if (!body.includes(field)) return body;
  if (body.trimStart().startsWith("{")) return maskJson(body, field, mask);
  if (!body.trimStart().startsWith("--")) return maskForm(body, field, mask);
  const part = new RegExp(`(; ?name="?${field}"?\\r\\n(?:[^\\r]{1,200}\\r\\n){0,5}\\r\\n)([^\\r]*)`, "g");
  return body.replace(part, (_, head: string, value: string) => head + mask(value));
}

/** Text stays text. Other bytes are edited as Latin-1, which keeps each of them, and logged as base64. */
function logBody(body: string | Buffer, edit: (text: string) => string): Pick<LoggedMessage, "body" | "encoding"> {
  if (typeof body === "string" && !body.includes("\0")) return { body: edit(body) };
  const bytes = typeof body === "string" ? Buffer.from(body) : body;
  if (isUtf8(bytes) && !bytes.includes(0)) return { body: edit(bytes.toString()) };
  return { body: Buffer.from(edit(bytes.toString("latin1")), "latin1").toString("base64"), encoding: "base64" };
}

/** An exchange as the request log keeps it. */
export function maskExchange(
  service: Service,
  request: WireRequest,
  response: WireResponse | undefined,
  calls: readonly Call[] = [],
): Pick<LoggedRequest, "request" | "response" | "calls"> {
  const found = new Map<string, string>();
  const mask = (token: string): string => {
    const masked = maskToken(token, service);
    const prefix = service.tokenPrefixes.find((known) => token.startsWith(known));
    if (prefix && TOKEN_BODY.test(token.slice(prefix.length))) found.set(token, masked);
    return masked;
  };
  const maskEchoes = (text: string): string =>
    [...found].reduce((edited, [token, masked]) => edited.replaceAll(token, masked), text);

  const headers: Record<string, string> = {};
  for (const [name, value] of Object.entries(request.headers)) {
    if (name === "authorization") headers[name] = value.replace(/\b(?!(?:bearer|basic)\s)[^\s,]+/gi, mask);
    else if (!UNLOGGED_HEADER.test(name)) headers[name] = value;
  }
  const { tokenFields } = service;
  const url = tokenFields.reduce((edited, field) => maskForm(edited, field, mask), request.url.href);
  const body = logBody(request.body, (text) =>
    maskEchoes(tokenFields.reduce((edited, field) => maskBody(edited, field, mask), text)),
  );
  const { method, directBase } = request;
  const callsText = found.size > 0 ? JSON.stringify(calls) : "";
  const maskedCalls = maskEchoes(callsText);
  return {
    calls: maskedCalls === callsText ? calls : (JSON.parse(maskedCalls) as Call[]),
    request: { method, url: maskEchoes(url), headers, ...body, ...(directBase && { directBase }) },
    response: response
      ? { status: response.status, headers: response.headers, ...logBody(response.body, maskEchoes) }
      : null,
  };
}

/** A logged request, ready to send again, with the seed's own tokens put back. */
export function unmaskRequest(
  service: Service,
  logged: NonNullable<LoggedRequest["request"]>,
  seedTokens: readonly string[],
): WireRequest {
  const unmask = (text: string): string =>
    seedTokens.reduce((edited, token) => edited.replaceAll(maskToken(token, service), token), text);
  const bytes = Buffer.from(logged.body, logged.encoding ?? "utf8");
  return {
    method: logged.method,
    url: new URL(unmask(logged.url)),
    headers: Object.fromEntries(Object.entries(logged.headers).map(([name, value]) => [name, unmask(value)])),
    body: Buffer.from(unmask(bytes.toString("latin1")), "latin1"),
    directBase: logged.directBase,
  };
}
