// A call as a test writes it down: in a solution, a counterexample, a script or a draft.
import { z } from "zod";
import { isPlainObject } from "../files/nesting.js";
import { fillPlaceholders, type Placeholder } from "../files/placeholders.js";
import type { Service, WireRequest } from "./contract.js";
import { Routes } from "./routing.js";

const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"] as const;
/** The connection's own, and the management key's. */
const UNSENT_HEADER = /^(host|connection|upgrade|expect|keep-alive|transfer-encoding|content-length|x-api-key)$/;
const WHOLE_URL = /^\/?(https?:\/\/.*)$/is;

export const writtenCallFields = {
  service: z.string().optional().meta({ description: "Needed when the environment has several" }),
  method: z
    .enum([...METHODS, ...METHODS.map((method) => method.toLowerCase())], `must be one of ${METHODS.join(", ")}`)
    .optional()
    .meta({ description: "POST by default" }),
  path: z
    .string()
    .min(1)
    .meta({ description: "What follows the service's direct URL, with any query; or a whole URL of the vendor's" }),
  headers: z
    .record(
      z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, "is not a header's name"),
      z.union([z.string().regex(/^[\t -~\xa0-\xff]*$/, "must be one line of Latin-1 text"), z.number()]),
    )
    .optional(),
  body: z
    .unknown()
    .optional()
    .meta({ description: "Text is sent as it is; anything else as JSON, or as a form if the Content-Type says so" }),
  body_base64: z
    .string()
    .refine((text) => /^[\w+/-]*={0,2}$/.test(text.replace(/\s|\{\{[^{}]*\}\}/g, "")), "must be base64")
    .optional()
    .meta({ description: "In place of `body`, for bytes" }),
};

export type WrittenCall = z.output<z.ZodObject<typeof writtenCallFields>>;

/** What is wrong with a call whose fields are each in order. */
export function writtenCallProblem({
  method = "POST",
  body,
  body_base64,
}: Omit<WrittenCall, "path">): string | undefined {
  if (body !== undefined && body_base64 !== undefined) return "give `body` or `body_base64`, not both";
  const hasBody = (body ?? body_base64) !== undefined;
  return hasBody && /^(GET|HEAD)$/i.test(method) ? `a ${method} has no body; put the query in the path` : undefined;
}

/** The parts of a call that may hold placeholders. */
export const fillableParts = ({ path, headers, body, body_base64 }: WrittenCall): unknown[] => [
  path,
  headers,
  body,
  body_base64,
];

export function fillCall<Call extends WrittenCall>(call: Call, find: (placeholder: Placeholder) => unknown): Call {
  // A URL that begins the path is the path, and not a value within it.
  const encode = (text: string, offset: number): string =>
    offset === 0 && WHOLE_URL.test(text) ? text : encodeURIComponent(text);
  return {
    ...call,
    path: String(fillPlaceholders(call.path, find, encode)),
    body: fillPlaceholders(call.body, find),
    ...(call.headers && { headers: fillPlaceholders(call.headers, find) }),
    ...(call.body_base64 !== undefined && { body_base64: String(fillPlaceholders(call.body_base64, find)) }),
  };
}

function formOf(fields: Record<string, unknown>): string {
  const pairs = Object.entries(fields).map(([name, value]): [string, string] => [
    name,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  return new URLSearchParams(pairs).toString();
}

function contentOf({ body, body_base64 }: WrittenCall, method: string, type = ""): [Buffer, string] | undefined {
  if (body_base64 !== undefined) return [Buffer.from(body_base64, "base64"), "application/octet-stream"];
  if (typeof body === "string") return [Buffer.from(body), "text/plain"];
  if (/urlencoded/i.test(type) && isPlainObject(body ?? {})) return [Buffer.from(formOf({ ...body! })), type];
  if ((body ?? undefined) === undefined && method !== "POST") return undefined;
  return [Buffer.from(JSON.stringify(body ?? {})), "application/json; charset=utf-8"];
}

/** All of a call's request but its URL. */
export function messageOfCall(call: WrittenCall): Pick<WireRequest, "method" | "headers" | "body"> {
  const method = call.method?.toUpperCase() ?? "POST";
  const given = Object.entries(call.headers ?? {}).map(([name, value]) => [name.toLowerCase(), String(value)] as const);
  const headers = Object.fromEntries(given.filter(([name]) => !UNSENT_HEADER.test(name)));
  const [body = Buffer.alloc(0), type] = contentOf(call, method, headers["content-type"]) ?? [];
  return { method, headers: type === undefined ? headers : { "content-type": type, ...headers }, body };
}

/** The vendor's URL for a written path, or for the rest of a direct URL. Undefined if it is another's URL. */
export function urlOfPath(service: Service, path: string): URL | undefined {
  const whole = WHOLE_URL.exec(path)?.[1];
  if (whole === undefined) return service.vendorUrl(`/${path.replace(/^\//, "")}`);
  const url = URL.parse(whole.replace(/^http:/i, "https:"));
  return url && new Routes([service]).serviceAt(url) ? url : undefined;
}

export function requestOfCall(service: Service, call: WrittenCall): WireRequest | undefined {
  const url = urlOfPath(service, call.path);
  return url && { ...messageOfCall(call), url };
}

/** A reply as later calls see it: its JSON or its text, or `{location}` where that header is all that it says. */
export function replyValue(text: string, location: string | null | undefined): unknown {
  try {
    return JSON.parse(text) as unknown;
  } catch {
    return location ? { location } : text;
  }
}
