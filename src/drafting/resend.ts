import { isUtf8 } from "node:buffer";
import type { LoggedRequest } from "../environments/log/logged-request.js";
import { isPlainObject } from "../files/nesting.js";
import type { Service } from "../services/contract.js";
import type { WrittenCall } from "../services/written-call.js";
import { parsedJson } from "./log.js";

type Sent = NonNullable<LoggedRequest["request"]>;
type Content = Pick<WrittenCall, "body" | "body_base64">;

/** Sent by clients of their own accord, or holding a credential. The others may decide what a call does. */
const INCIDENTAL_HEADER =
  /^(authorization|user-agent|accept-(encoding|language)|cache-control|pragma|expect|traceparent|sec-.*|.*-(client|ua))$/;

/** The shortest path below a service's direct URL that leads to `url`, or else the whole URL. */
function directPathOf(service: Service, url: URL): string {
  const whole = url.origin + url.pathname;
  const parts = url.pathname.split("/").slice(1);
  const endings = parts.map((_, index) => parts.slice(index).join("/")).reverse();
  const short = endings.find((path) => service.vendorUrl(`/${path}`).href === whole);
  return short ?? (service.readsArgumentsAnywhere ? endings.at(-1)! : whole);
}

const asBody = (bytes: Buffer): Content =>
  isUtf8(bytes) && !bytes.includes(0) ? { body: bytes.toString() } : { body_base64: bytes.toString("base64") };

/** JSON and forms as values. With `anywhere`, a multipart form too, or the file in it. */
async function contentOf({ headers, body, encoding }: Sent, anywhere: boolean): Promise<Content> {
  if (body === "") return anywhere ? { body: {} } : {};
  const type = headers["content-type"] ?? "";
  const bytes = Buffer.from(body, encoding ?? "utf8");
  const value = /json/i.test(type) && !encoding ? parsedJson(body) : undefined;
  if (value !== undefined && typeof value !== "string") return { body: value };
  const isForm = (anywhere && /multipart/i.test(type)) || (/urlencoded/i.test(type) && /^[\w.%[\]-]+=/.test(body));
  const form =
    isForm && (await new Response(bytes, { headers: { "content-type": type } }).formData().catch(() => undefined));
  if (!form) return asBody(bytes);
  const file = [...form.values()].find((part) => typeof part !== "string");
  return file ? asBody(Buffer.from(await file.arrayBuffer())) : { body: Object.fromEntries(form) };
}

function headersOf({ headers }: Sent): Record<string, string> {
  const isUsual = (name: string, value: string): boolean =>
    ["accept", "content-type"].includes(name) && /^(\*\/\*|application\/json)(;|,|$)/.test(value);
  const kept = Object.entries(headers).filter(
    ([name, value]) => !INCIDENTAL_HEADER.test(name) && !isUsual(name, value) && !value.includes("masked-"),
  );
  return Object.fromEntries(kept);
}

/** A logged request in the form of a solution's call, with no token. */
export async function asCall(service: Service, sent: Sent): Promise<WrittenCall> {
  const { tokenFields, readsArgumentsAnywhere = false } = service;
  const withoutTokens = (fields: [string, unknown][]): object =>
    Object.fromEntries(fields.filter(([name]) => !tokenFields.includes(name)));
  const url = new URL(sent.url);
  for (const field of tokenFields) if (url.searchParams.has(field)) url.searchParams.delete(field);
  const path = directPathOf(service, url);
  const content = await contentOf(sent, readsArgumentsAnywhere);
  const fields = isPlainObject(content.body) ? Object.entries(content.body) : undefined;
  if (readsArgumentsAnywhere) {
    return fields
      ? { path, body: withoutTokens([...url.searchParams, ...fields]) }
      : { path: path + url.search, ...content };
  }
  const headers = headersOf(sent);
  return {
    ...(sent.method !== "POST" && { method: sent.method }),
    path: path + url.search,
    ...(Object.keys(headers).length > 0 && { headers }),
    ...(sent.method !== "GET" && (fields ? { body: withoutTokens(fields) } : content)),
  };
}
