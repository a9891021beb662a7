// Checks replies against Google's own discovery documents, which its Python client holds.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describedOperations, methodsOf } from "../../../src/services/google/discovery.js";
import { readGeneratedJson } from "../../../src/services/kit/generated.js";
import { Router } from "../../../src/services/kit/rest/router.js";
import { findProgram, lacks, TOOLS } from "../../support/toolchains.js";

type Api = "gmail.v1" | "calendar.v3";

export const GOOGLE_PYTHON = findProgram("google-python/bin/python");

export function officialDiscovery(api: Api): any {
  const lib = join(TOOLS, "google-python/lib");
  if (!existsSync(lib)) return undefined;
  const folder = join(lib, readdirSync(lib)[0]!, "site-packages/googleapiclient/discovery_cache/documents");
  return JSON.parse(readFileSync(join(folder, `${api}.json`), "utf8"));
}

const FORMATS: Record<string, (text: string) => boolean> = {
  int64: (text) => /^-?\d+$/.test(text),
  uint64: (text) => /^\d+$/.test(text),
  byte: (text) => /^[\w-]*={0,2}$/.test(text) && text.length % 4 === 0,
  date: (text) => /^\d{4}-\d\d-\d\d$/.test(text),
  "date-time": (text) => /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/.test(text),
};

function problemsIn(document: any, schema: any, value: any, path: string): string[] {
  if (schema.$ref) return problemsIn(document, document.schemas[schema.$ref], value, path);
  if (schema.type === "any") return [];
  const type =
    value === null ? "null" : Array.isArray(value) ? "array" : Number.isInteger(value) ? "integer" : typeof value;
  if (type !== schema.type) return [`${path} is ${type}, not ${schema.type}`];
  if (schema.enum && !schema.enum.includes(value)) return [`${path} is ${value}, not one of ${schema.enum}`];
  if (type === "string" && FORMATS[schema.format]?.(value) === false) return [`${path} is no ${schema.format}`];
  if (type !== "array" && type !== "object") return [];
  return Object.entries(value).flatMap(([key, item]) => {
    const inner = schema.items ?? schema.properties?.[key] ?? schema.additionalProperties;
    return inner ? problemsIn(document, inner, item, `${path}.${key}`) : [`${path}.${key} is not in the schema`];
  });
}

/** Gives a function that throws unless a reply is as the document says, or is an error in Google's envelope. */
export function replyChecker(api: Api) {
  const official = officialDiscovery(api);
  const document = lacks("Google's discovery documents", official)
    ? readGeneratedJson<any>(api.split(".")[0]!, "discovery.json")
    : official;
  const methods = methodsOf(document);
  const router = new Router<string>();
  for (const { name, route } of describedOperations(document)) router.add(route, name);

  return (method: string, url: string | URL, status: number, text: string): void => {
    const { pathname, searchParams } = new URL(url);
    const path = pathname.replace(/^(\/resumable)?\/upload/, "");
    const name = ((searchParams.has("upload_id") && router.find("POST", path)) || router.find(method, path))?.target;
    const fail = (problem: string) => {
      throw new Error(`${method} ${pathname} answered ${status}: ${problem}\n${text.slice(0, 600)}`);
    };
    if (status >= 400) {
      const { error } = JSON.parse(text);
      const [first] = error?.errors ?? [];
      if (error?.code !== status || !error.message || !first?.reason || !first.domain) fail("not Google's envelope");
    } else if (status < 300 && !(searchParams.get("uploadType") === "resumable" && text === "")) {
      if (!name) return fail("the document has no such method");
      const { response } = methods.get(name)!;
      const problems = response
        ? problemsIn(document, response, JSON.parse(text || "{}"), name)
        : text
          ? ["it has a body"]
          : [];
      if (problems.length > 0) fail(problems.join("; "));
    }
  };
}

/** Wraps a fetch so that every reply of the API is checked. Batches, sign-in and discovery pass unchecked. */
export function checkedFetch(api: Api, fetch: (url: string, init?: RequestInit) => Promise<Response>) {
  const check = (checkers[api] ??= replyChecker(api));
  return async (input: string | URL, init?: RequestInit): Promise<Response> => {
    const response = await fetch(String(input), init);
    if (new RegExp(`^(/resumable)?(/upload)?/${api.replace(".", "/")}/`).test(new URL(input).pathname)) {
      const method = new Headers(init?.headers).get("x-http-method-override") ?? init?.method ?? "GET";
      check(method, input, response.status, await response.clone().text());
    }
    return response;
  };
}

const checkers: Partial<Record<Api, ReturnType<typeof replyChecker>>> = {};
