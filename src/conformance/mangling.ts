// Malformed forms of a well-formed call.
import { isPlainObject } from "../files/nesting.js";
import type { WrittenCall } from "../services/written-call.js";

const LONG = "long".repeat(2_500);
const ODD_TEXTS = ["", "\0", "\ud800", "'\"\\%_", "-1", "1.5", "9".repeat(25), "0000-00-00", "__proto__", LONG];
const ODD_VALUES: readonly unknown[] = [null, true, -1, 1.5, 1e308, [], [null], {}, { toString: 1 }, ...ODD_TEXTS];
const ODD_PARTS = ["%00", "%ff", "%", "-1", "0", "1.5", "9".repeat(25), "'%22%5C", "constructor", "x".repeat(3_000)];
const ODD_BODIES = ["", "{", "null", "[]", "1", '"text"', '{"a":1e999}', "[".repeat(5_000), '{"__proto__":{"a":1}}'];
const ODD_HEADERS: readonly Record<string, string>[] = [
  ...["", "text/plain", "multipart/form-data", "multipart/form-data; boundary=x", "application/json; charset=nope"].map(
    (type) => ({ "content-type": type }),
  ),
  ...["Bearer", "Basic !", "Basic AAAA", `Bearer ${"t".repeat(3_000)}`, "token \xff"].map((authorization) => ({
    authorization,
  })),
  { accept: ";;" },
  { range: "bytes=9-1" },
  { "if-match": "\xff", "if-none-match": '"' },
];
const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

/** `value`, with each thing in it in turn replaced by each odd value, or left out. */
function* withOddValues(value: unknown): Generator<unknown> {
  if (typeof value === "string" && value.length > 20) yield value.slice(0, value.length / 2);
  const entries = Array.isArray(value) || isPlainObject(value) ? Object.entries(value) : [];
  for (const [key, item] of entries) {
    for (const odd of [undefined, ...ODD_VALUES, ...withOddValues(item)]) {
      yield Array.isArray(value) ? value.with(Number(key), odd) : { ...(value as object), [key]: odd };
    }
  }
}

/** `path`, with each segment and each value of its query in turn replaced by each odd one. */
function* withOddParts(path: string): Generator<string> {
  const origin = /^https?:\/\/[^/]+(\/api\/env\/\w+\/services\/[^/]+)?/.exec(path)?.[0] ?? "";
  const pieces = path.slice(origin.length).split(/([/?&=])/);
  for (const [index, piece] of pieces.entries()) {
    if (index % 2 === 1 || piece === "" || pieces[index + 1] === "=") continue;
    for (const odd of ODD_PARTS) yield origin + pieces.with(index, odd).join("");
  }
}

export function mangled(call: WrittenCall): WrittenCall[] {
  const bare = { ...call, body: undefined, body_base64: undefined };
  const takesBody = !/^(GET|HEAD)$/.test(call.method ?? "POST");
  const asJson = { "content-type": "application/json", ...call.headers };
  return [
    ...Array.from(withOddValues(call.body), (body) => ({ ...call, body })),
    ...ODD_HEADERS.map((headers) => ({ ...call, headers: { ...call.headers, ...headers } })),
    ...Array.from(withOddParts(call.path), (path) => ({ ...call, path })),
    ...(takesBody ? ODD_BODIES.map((body) => ({ ...bare, headers: asJson, body })) : []),
    ...(takesBody ? [{ ...bare, headers: asJson, body_base64: "/wD+gA==" }] : []),
    // Last, since one of these may remove what the others are about.
    ...METHODS.map((method) => ({ ...(/^(GET|HEAD)$/.test(method) ? bare : call), method })),
  ];
}
