import type { LoggedRequest } from "../environments/log/logged-request.js";
import { isPlainObject } from "../files/nesting.js";
import type { Service } from "../services/contract.js";
import type { Json } from "../store/tables.js";
import { parsedJson } from "./log.js";

type Sent = NonNullable<LoggedRequest["request"]>;

/** The shortest path below a service's direct URL that leads to `url`. */
function directPathOf(service: Service, url: URL): string {
  const parts = url.pathname.split("/").slice(1);
  const endings = parts.map((_, index) => parts.slice(index).join("/")).reverse();
  const leadsThere = (path: string): boolean => service.vendorUrl(`/${path}`).href === url.origin + url.pathname;
  return endings.find(leadsThere) ?? endings.at(-1)!;
}

async function bodyOf({ headers, body, encoding }: Sent): Promise<Json> {
  if (body === "") return {};
  const type = headers["content-type"] ?? "";
  const bytes = Buffer.from(body, encoding ?? "utf8");
  if (/json/i.test(type)) return parsedJson(body) ?? body;
  const isForm = /multipart/i.test(type) || (/urlencoded/i.test(type) && /^[\w.%[\]-]+=/.test(body));
  const form =
    isForm && (await new Response(bytes, { headers: { "content-type": type } }).formData().catch(() => undefined));
  if (!form) return bytes.toString();
  const file = [...form.values()].find((value) => typeof value !== "string");
  return file ? file.text() : (Object.fromEntries(form) as Json);
}

/** A logged request in the form of a solution's call, which is always a POST, of JSON or text, with no token. */
export async function asCall(service: Service, sent: Sent): Promise<{ path: string; body: Json }> {
  const url = new URL(sent.url);
  const path = directPathOf(service, url);
  const body = await bodyOf(sent);
  for (const field of service.tokenFields) url.searchParams.delete(field);
  if (!isPlainObject(body)) return { path: path + url.search, body };
  const fields = [...url.searchParams, ...Object.entries(body)];
  return { path, body: Object.fromEntries(fields.filter(([name]) => !service.tokenFields.includes(name))) as Json };
}
