// Reads request bodies into values that Postgres can store.
import type { Json } from "../../store/tables.js";
import { storableText } from "../../store/values.js";
import type { WireRequest } from "../contract.js";

const MAX_DEPTH = 64;

export type JsonObject = { [key: string]: Json };

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function contentTypeOf({ headers }: Pick<WireRequest, "headers">): { type: string; charset?: string } {
  const header = (headers["content-type"] ?? "").toLowerCase();
  return { type: header.split(";")[0]!.trim(), charset: /;\s*charset="?([^";\s]*)/.exec(header)?.[1] };
}

/** `fail` is given the cause where it is more than bad syntax. */
export function parseJson(text: string, fail: (cause?: string) => never): Json {
  function clean(value: Json, depth: number): Json {
    if (typeof value === "string") return storableText(value);
    if (typeof value === "number") return Number.isFinite(value) ? value : fail("a number is too large");
    if (value === null || typeof value === "boolean") return value;
    if (depth > MAX_DEPTH) fail(`JSON may nest ${MAX_DEPTH} deep at most`);
    if (Array.isArray(value)) return value.map((item) => clean(item, depth + 1));
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [storableText(key), clean(item, depth + 1)]));
  }

  let parsed: Json;
  try {
    parsed = JSON.parse(text) as Json;
  } catch {
    return fail();
  }
  return clean(parsed, 1);
}

export function formFields(form: URLSearchParams): [string, string][] {
  return [...form].map(([name, value]) => [storableText(name), storableText(value)]);
}

/** RFC 2046 has a reader ignore what comes before the first boundary and after the closing one. Node's does not. */
function partsOf({ headers, body }: WireRequest): Buffer {
  const [, quoted, bare] = /boundary=(?:"([^"]+)"|([^;\s]+))/i.exec(headers["content-type"] ?? "") ?? [];
  const boundary = `--${quoted ?? bare}`;
  const closing = `\r\n${boundary}--`;
  const end = body.indexOf(closing);
  return end < 0 ? body : body.subarray(body.indexOf(boundary), end + closing.length);
}

/** A `multipart/form-data` body. */
export async function parseMultipart(request: WireRequest, fail: () => never): Promise<FormData> {
  const headers = { "content-type": request.headers["content-type"] ?? "" };
  try {
    return await new Response(new Uint8Array(partsOf(request)), { headers }).formData();
  } catch {
    return fail();
  }
}
