// Checks REST replies against GitHub's own OpenAPI description.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Ajv } from "ajv";
import { expect } from "vitest";
import { github } from "../../../src/services/github/manifest.js";

/** As JSON Schema. Many of GitHub's `oneOf`s have alternatives that overlap, so any one of them will do. */
function plain(node: any): any {
  if (Array.isArray(node)) return node.map(plain);
  if (typeof node !== "object" || node === null) return node;
  const { nullable, oneOf, discriminator, example, examples, properties, ...rest } = node;
  const mapped = (object: object) => Object.fromEntries(Object.entries(object).map(([key, one]) => [key, plain(one)]));
  const schema = {
    ...mapped(rest),
    ...(oneOf && { anyOf: plain(oneOf) }),
    ...(properties && { properties: mapped(properties) }),
  };
  return nullable ? { anyOf: [{ type: "null" }, schema] } : schema;
}

const file = createRequire(import.meta.url).resolve("@octokit/openapi/generated/api.github.com.json");
const { paths, components } = JSON.parse(readFileSync(file, "utf8"));
// Every other schema of an issue lets its body be null, as it is where there is none.
components.schemas["issue-search-result-item"].properties.body.nullable = true;
const RESPONSES = new Map<string, any>(
  Object.values<any>(paths).flatMap((methods) =>
    Object.values<any>(methods).map((one) => [one.operationId, one.responses] as const),
  ),
);

const ajv = new Ajv({
  strict: false,
  validateFormats: false,
  validateSchema: false,
  inlineRefs: false,
  code: { optimize: false },
});
const named = (schema: object) => JSON.parse(JSON.stringify(plain(schema)).replaceAll("#/components/schemas/", ""));
for (const [name, schema] of Object.entries<object>(components.schemas)) ajv.addSchema(named(schema), name);

export function checkSchema(schema: object, value: unknown, what: string) {
  const key = JSON.stringify(schema);
  if (!validators.has(key)) validators.set(key, ajv.compile(named(schema)));
  const validate = validators.get(key)!;
  validate(value);
  const problems = (validate.errors ?? []).map(({ instancePath, message }) => `${instancePath} ${message}`);
  expect.soft([...new Set(problems)].slice(0, 12), what).toEqual([]);
}
const validators = new Map<string, ReturnType<Ajv["compile"]>>();

/** The operations that have succeeded. */
export const exercised = new Set<string>();

/** The description lists few of an operation's refusals, so one that it lacks must have the usual shape. */
export async function checkReply(method: string, url: URL, status: number, reply: unknown) {
  if (url.pathname === "/graphql") return;
  const [operation = ""] = await github.operationsOf({ method, url, headers: {}, body: Buffer.alloc(0) });
  if (status < 400) exercised.add(operation);
  const responses = RESPONSES.get(operation);
  let described = responses?.[status];
  if (described?.$ref) described = components.responses[described.$ref.split("/").at(-1)];
  if (responses && status < 300) expect.soft(Object.keys(responses), operation).toContain(String(status));
  if (reply === undefined || (!responses && status < 400)) return;
  const schema = described?.content?.["application/json"]?.schema;
  if (schema || status >= 400)
    checkSchema(schema ?? { $ref: "#/components/schemas/basic-error" }, reply, `${operation} ${status}`);
}
