// Derives GitHub's REST operations from @octokit/openapi, and its GraphQL schema from @octokit/graphql-schema.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { unlessCurrent } from "../../../scripts/unless-current.mjs";

const [rest, graphql] = ["openapi", "graphql-schema"].map(
  (name) => new URL(".", import.meta.resolve(`@octokit/${name}`)),
);
const read = (name, folder) => readFileSync(new URL(name, folder), "utf8");
const inputs = [new URL("package.json", rest), new URL("package.json", graphql), import.meta.url].map((url) =>
  fileURLToPath(url),
);

function operationsIn(description) {
  const follow = (node) =>
    node?.$ref
      ? node.$ref
          .split("/")
          .slice(1)
          .reduce((inner, key) => inner[key], description)
      : node;
  return Object.entries(description.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { operationId, parameters = [], requestBody }]) => {
      const all = parameters.map(follow);
      const route = all
        .filter((one) => one["x-multi-segment"])
        .reduce((text, { name }) => text.replace(`/{${name}}`, `/{+${name}}`), path);
      const query = all.filter((one) => one.in === "query").map(({ name }) => name);
      const body = Object.keys(follow(follow(requestBody)?.content?.["application/json"]?.schema)?.properties ?? {});
      return {
        name: operationId,
        route: `${method.toUpperCase()} ${route}`,
        ...(query.length > 0 && { query }),
        ...(body.length > 0 && { body }),
      };
    }),
  );
}

/** Descriptions are most of the schema's size, so they are kept apart, for introspection alone. */
async function splitSchema(text) {
  const { assertValidSchema, buildSchema, parse, print, visit } = await import("graphql");
  const descriptions = {};
  const document = parse(text, { noLocation: true });
  for (const type of document.definitions) {
    if (type.description) descriptions[type.name.value] = type.description.value;
    for (const member of type.fields ?? type.values ?? [])
      descriptions[`${type.name.value}.${member.name.value}`] = member.description?.value;
  }
  const bare = visit(document, {
    Directive: (node) => (node.name.value === "deprecated" ? undefined : null),
    DirectiveDefinition: () => null,
    StringValue: (_node, key) => (key === "description" ? null : undefined),
  });
  const schema = print(bare);
  // Checked here, once, so that the server need not.
  assertValidSchema(buildSchema(schema));
  return { schema, descriptions };
}

await unlessCurrent("generated/github", inputs, async (output) => {
  // The last is another name for an operation that is described already.
  const operations = operationsIn(JSON.parse(read("generated/api.github.com.json", rest))).filter(
    ({ name }) => name !== "repos/compare-commits",
  );
  const { schema, descriptions } = await splitSchema(read("schema.graphql", graphql));
  const sources = [rest, graphql]
    .map((folder) => JSON.parse(read("package.json", folder)))
    .map(({ name, version }) => `${name} ${version}`);
  const write = (name, text) => writeFileSync(join(output, name), text);
  mkdirSync(output, { recursive: true });
  write("operations.json", JSON.stringify(operations));
  write("schema.graphql", schema);
  write("descriptions.json", JSON.stringify(descriptions));
  write("LICENSE", `The files here are derived from ${sources.join(" and ")}.\n\n${read("LICENSE", rest)}`);
});
