// Derives Linear's GraphQL schema from the declarations in its SDK, into generated/linear/.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

const sdkDist = new URL(".", import.meta.resolve("@linear/sdk"));
const modules = new URL("../linear-schema/", import.meta.url);
const output = new URL("../../generated/linear/", import.meta.url);

const read = (name, folder) => readFileSync(new URL(name, folder), "utf8");
const write = (name, text) => writeFileSync(new URL(name, output), text);

const { version } = JSON.parse(read("../package.json", sdkDist));
const sources = [read(import.meta.url), ...readdirSync(modules).map((name) => read(name, modules))];
const stamp = createHash("sha256")
  .update(JSON.stringify([version, sources]))
  .digest("hex");

if (!existsSync(new URL("stamp", output)) || read("stamp", output) !== stamp) {
  const { readDeclarations } = await import("../linear-schema/read-declarations.mjs");
  const { printSchema } = await import("../linear-schema/print-schema.mjs");
  const { assertValidSchema, buildSchema } = await import("graphql");

  // The file's name has a hash in it.
  const declarations = readdirSync(sdkDist)
    .filter((name) => name.endsWith(".d.mts"))
    .map((name) => read(name, sdkDist))
    .find((text) => text.includes("\ntype Scalars = {"));
  const { schema, descriptions } = printSchema(readDeclarations(declarations));
  // Checked here, once, so that the server need not.
  assertValidSchema(buildSchema(schema));

  mkdirSync(output, { recursive: true });
  write("schema.graphql", `${schema}\n`);
  write("descriptions.json", JSON.stringify(descriptions));
  write("LICENSE", `The files here are derived from @linear/sdk ${version}.\n\n${read("../LICENSE", sdkDist)}`);
  write("stamp", stamp);
}
