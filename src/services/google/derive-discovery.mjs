// Google publishes no discovery document on npm, but generates its clients from them. This reads one back from a
// client's source: every method, parameter, schema and scope, though no enum, default or format.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { unlessCurrent } from "../../../scripts/unless-current.mjs";

const require = createRequire(import.meta.url);
const quoted = (text = "") => [...text.matchAll(/'([^']+)'/g)].map(([, value]) => value);
const lowerFirst = (name) => name[0].toLowerCase() + name.slice(1);

function reader(ts, source) {
  const described = (node) => {
    const description = ts.getTextOfJSDocComment(node.jsDoc?.[0]?.comment);
    return description ? { description } : {};
  };
  const membersOf = (node) =>
    Object.fromEntries(
      node.members.map((member) => [member.name.text, { ...schemaOf(member.type), ...described(member) }]),
    );

  function schemaOf(type) {
    if (ts.isUnionTypeNode(type)) return schemaOf(type.types[0]);
    if (ts.isArrayTypeNode(type)) return { type: "array", items: schemaOf(type.elementType) };
    if (ts.isTypeLiteralNode(type)) {
      const index = type.members.find(ts.isIndexSignatureDeclaration);
      return {
        type: "object",
        ...(index ? { additionalProperties: schemaOf(index.type) } : { properties: membersOf(type) }),
      };
    }
    if (type.typeArguments) return { type: "array", items: schemaOf(type.typeArguments[0]) };
    const text = type.getText(source);
    if (text.startsWith("Schema$")) return { $ref: text.slice("Schema$".length) };
    // Neither API has a fraction.
    return { type: text === "number" ? "integer" : text };
  }
  return { described, membersOf };
}

function parameterOf({ items, ...schema }, location, required) {
  return { ...schema, ...(items && { ...items, repeated: true }), location, ...(required && { required }) };
}

function discoveryOf(file, api) {
  const ts = require("typescript");
  const source = ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest, true);
  const { statements } = source.statements.find(ts.isModuleDeclaration).body;
  const { described, membersOf } = reader(ts, source);
  const named = (test) => new Map(statements.filter(test).map((node) => [node.name.text, node]));
  const [interfaces, classes] = [named(ts.isInterfaceDeclaration), named(ts.isClassDeclaration)];
  const scopes = new Set();

  function methodOf(id, overloads) {
    const code = overloads.at(-1).body.getText(source);
    const { requestBody, media, ...given } = membersOf(interfaces.get(overloads[0].parameters[0].type.getText(source)));
    const [required, inPath] = ["requiredParams", "pathParams"].map((key) =>
      quoted(new RegExp(`${key}: \\[([^\\]]*)`).exec(code)[1]),
    );
    const path = /rootUrl \+\s*'\/([^']+)'/.exec(code)[1].slice(api.servicePath.length);
    const response = /<Schema\$(\w+)>/.exec(overloads[1].type.getText(source))?.[1];
    const accepted = quoted(/scopes: \[([^\]]*)/.exec(overloads[0].getFullText(source))?.[1]);
    for (const scope of accepted) scopes.add(scope);
    const protocol = (prefix) => ({ multipart: true, path: `${prefix}/${api.servicePath}${path}` });
    return {
      id,
      path,
      httpMethod: /method: '(\w+)'/.exec(code)[1],
      ...described(overloads[0]),
      parameters: Object.fromEntries(
        Object.entries(given).map(([name, schema]) => [
          name,
          parameterOf(schema, inPath.includes(name) ? "path" : "query", required.includes(name)),
        ]),
      ),
      parameterOrder: required,
      ...(requestBody && { request: { $ref: requestBody.$ref } }),
      ...(response && { response: { $ref: response } }),
      scopes: accepted,
      ...(media && {
        supportsMediaUpload: true,
        mediaUpload: {
          ...api.mediaUpload(id),
          protocols: { simple: protocol("/upload"), resumable: protocol("/resumable/upload") },
        },
      }),
    };
  }

  function resourceOf(id, { members }) {
    const children = members.filter((member) => ts.isPropertyDeclaration(member) && member.name.text !== "context");
    const declared = members.filter(ts.isMethodDeclaration);
    const methods = [...new Set(declared.map(({ name }) => name.text))].map((name) => [
      name,
      methodOf(
        `${id}.${name}`,
        declared.filter((method) => method.name.text === name),
      ),
    ]);
    const resources = children.map(({ name, type }) => [
      lowerFirst(name.text),
      resourceOf(`${id}.${name.text}`, classes.get(type.getText(source))),
    ]);
    return {
      ...(methods.length > 0 && { methods: Object.fromEntries(methods) }),
      ...(resources.length > 0 && { resources: Object.fromEntries(resources) }),
    };
  }

  const { name, version, title, servicePath, batchPath } = api;
  const rootUrl = /options\.rootUrl \|\| '([^']+)'/.exec(source.text)[1];
  const { resources } = resourceOf(name, [...classes.values()][0]);
  const standard = Object.entries(membersOf(interfaces.get("StandardParameters"))).filter(([key]) => key !== "auth");
  const schemas = [...interfaces]
    .filter(([key]) => key.startsWith("Schema$"))
    .map(([key, node]) => [key.slice("Schema$".length), node]);
  return {
    kind: "discovery#restDescription",
    discoveryVersion: "v1",
    id: `${name}:${version}`,
    name,
    version,
    title,
    protocol: "rest",
    rootUrl,
    servicePath,
    baseUrl: rootUrl + servicePath,
    basePath: servicePath && `/${servicePath}`,
    batchPath,
    parameters: Object.fromEntries(standard.map(([key, schema]) => [key, parameterOf(schema, "query")])),
    auth: {
      oauth2: { scopes: Object.fromEntries([...scopes].sort().map((scope) => [scope, { description: scope }])) },
    },
    schemas: Object.fromEntries(
      schemas.map(([id, node]) => [id, { id, type: "object", ...described(node), properties: membersOf(node) }]),
    ),
    resources,
  };
}

/**
 * Writes `generated/<name>/discovery.json` from `@googleapis/<name>`. `api` has `name`, `version`, `title`,
 * `servicePath`, `batchPath` and, if any method takes media, `mediaUpload(methodId)`. `step` is the caller's URL.
 */
export async function deriveDiscovery(step, api) {
  const manifest = require.resolve(`@googleapis/${api.name}/package.json`);
  const inputs = [manifest, fileURLToPath(step), fileURLToPath(import.meta.url)];
  await unlessCurrent(`generated/${api.name}`, inputs, (output) => {
    const { name, version, license } = JSON.parse(readFileSync(manifest, "utf8"));
    const document = discoveryOf(join(dirname(manifest), `${api.version}.ts`), api);
    mkdirSync(output, { recursive: true });
    writeFileSync(join(output, "discovery.json"), JSON.stringify(document));
    writeFileSync(
      join(output, "discovery.LICENSE"),
      `Derived from ${name}@${version}. Copyright Google LLC, ${license}.\n`,
    );
  });
}
