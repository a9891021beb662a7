import { isUtf8 } from "node:buffer";
import { escapePattern } from "../../escape-pattern.js";
import { isPlainObject } from "../../files/nesting.js";
import type { Call, Service, WireRequest, WireResponse } from "../../services/contract.js";
import type { LoggedMessage, LoggedRequest } from "./logged-request.js";
import { type Edit, editAuthorization, maskToken } from "./masked-tokens.js";

const UNLOGGED_HEADER = /cookie|^proxy-|^content-(length|encoding)$|^(host|connection)$|^:/;
const SECRET_HEADER = /key|secret|token|password|auth/;
/** Such a header may also hold a switch, as in "no-check". */
const PLAIN_WORD = /^[a-z-]{1,10}$/i;
/** A short token with no vendor's prefix could be an ordinary word, and is masked only where it is a token. */
const [PREFIXED_TOKEN, BARE_TOKEN] = [/^[\w.=-]{8,}$/, /^[\w.~+/=-]{20,}$/];
/** Any other body is a file, whose text is the agent's data. */
const HAS_FIELDS = /^$|json|urlencoded|form-data|^text\/plain/i;

function decodeField(text: string): string {
  return new URLSearchParams(`value=${text}`).get("value")!;
}

function maskForm(form: string, field: string, mask: Edit): string {
  if (!form.includes(field)) return form;
  return form.replace(new RegExp(`((?:^|[?&])${field}=)([^&]*)`, "g"), (_, name: string, value: string) => {
    return name + mask(decodeField(value));
  });
}

function maskJson(text: string, field: string, mask: Edit): string {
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

function maskBody(body: string, field: string, mask: Edit): string {
  if (!body.includes(field)) return body;
  if (body.trimStart().startsWith("{")) return maskJson(body, field, mask);
  if (!body.trimStart().startsWith("--")) return maskForm(body, field, mask);
  const part = new RegExp(`(; ?name="?${field}"?\\r\\n(?:[^\\r]{1,200}\\r\\n){0,5}\\r\\n)([^\\r]*)`, "g");
  return body.replace(part, (_, head: string, value: string) => head + mask(value));
}

function editInnerHeaders(batch: string, edit: Edit): string {
  return batch.replace(
    /^(authorization: *)([^\r\n]*)/gim,
    (_, name: string, value: string) => name + editAuthorization(value, edit),
  );
}

const editValues = (headers: Readonly<Record<string, string>>, edit: Edit): Record<string, string> =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, edit(value)]));

/** Text stays text. Other bytes are edited as Latin-1, which keeps each of them, and logged as base64. */
function logBody(body: string | Buffer, edit: Edit): Pick<LoggedMessage, "body" | "encoding"> {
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
    if (prefix ? PREFIXED_TOKEN.test(token.slice(prefix.length)) : BARE_TOKEN.test(token)) found.set(token, masked);
    return masked;
  };
  const maskEchoes = (text: string): string =>
    [...found].reduce((edited, [token, masked]) => edited.replaceAll(token, masked), text);

  const headers: Record<string, string> = {};
  for (const [name, value] of Object.entries(request.headers)) {
    if (name === "authorization") headers[name] = editAuthorization(value, mask);
    else if (UNLOGGED_HEADER.test(name)) continue;
    else headers[name] = SECRET_HEADER.test(name) && !PLAIN_WORD.test(value) ? mask(value) : value;
  }
  const { tokenFields } = service;
  const url = tokenFields.reduce((edited, field) => maskForm(edited, field, mask), request.url.href);
  const type = request.headers["content-type"] ?? "";
  const body = logBody(request.body, (text) => {
    // A batch holds whole requests.
    if (/^multipart\/mixed/i.test(type)) return maskEchoes(editInnerHeaders(text, mask));
    const fields = HAS_FIELDS.test(type) ? tokenFields : [];
    return maskEchoes(fields.reduce((edited, field) => maskBody(edited, field, mask), text));
  });
  const { method, directBase } = request;
  const callsText = found.size > 0 ? JSON.stringify(calls) : "";
  const maskedCalls = maskEchoes(callsText);
  return {
    calls: maskedCalls === callsText ? calls : (JSON.parse(maskedCalls) as Call[]),
    request: {
      method,
      url: maskEchoes(url),
      headers: editValues(headers, maskEchoes),
      ...body,
      ...(directBase && { directBase }),
    },
    response: response
      ? {
          status: response.status,
          headers: editValues(response.headers, maskEchoes),
          ...logBody(response.body, maskEchoes),
        }
      : null,
  };
}

/** The tokens that a reply hands out, in its fields or in URLs. A replay needs them to undo their masks. */
export function tokensIssuedIn({ headers, body }: WireResponse, { tokenFields }: Service): string[] {
  if (tokenFields.length === 0) return [];
  const names = tokenFields.map(escapePattern).join("|");
  const text = `${headers.location ?? ""}\n${typeof body === "string" ? body : ""}`;
  const found = text.matchAll(new RegExp(`"(?:${names})"\\s*:\\s*"([^"]+)|(?:^|[?&])(?:${names})=([^&"\\s]+)`, "gm"));
  return Array.from(found, ([, member, field]) => member ?? decodeField(field!));
}

/** A logged request, ready to send again, with the tokens that are known put back. */
export function unmaskRequest(
  service: Service,
  logged: NonNullable<LoggedRequest["request"]>,
  tokens: Iterable<string>,
): WireRequest {
  const masks = Array.from(tokens, (token) => [maskToken(token, service), token] as const);
  const unmask = (text: string, encode: Edit = (token) => token): string =>
    masks.reduce((edited, [mask, token]) => edited.replaceAll(mask, () => encode(token)), text);
  const headers = editValues(logged.headers, (value) => unmask(value));
  if (headers.authorization) headers.authorization = editAuthorization(headers.authorization, (part) => unmask(part));
  const isForm = /urlencoded/i.test(headers["content-type"] ?? "");
  const text = Buffer.from(logged.body, logged.encoding ?? "utf8").toString("latin1");
  return {
    method: logged.method,
    url: new URL(unmask(logged.url, encodeURIComponent)),
    headers,
    body: Buffer.from(unmask(text, isForm ? encodeURIComponent : undefined), "latin1"),
    directBase: logged.directBase,
  };
}
