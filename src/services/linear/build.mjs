// Derives Linear's GraphQL schema from the declarations in its SDK, into generated/linear/.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { unlessCurrent } from "../../../scripts/unless-current.mjs";

const sdkDist = new URL(".", import.meta.resolve("@linear/sdk"));
// A release that still declared the internal fields too.
const earlierDist = new URL(".", import.meta.resolve("linear-sdk-88"));
const manifest = new URL("../package.json", sdkDist);
const inputs = [fileURLToPath(manifest), "src/services/linear/schema-build", fileURLToPath(import.meta.url)];

const read = (name, folder) => readFileSync(new URL(name, folder), "utf8");

await unlessCurrent("generated/linear", inputs, async (output) => {
  const { readDeclarations } = await import("./schema-build/read-declarations.mjs");
  const { printSchema } = await import("./schema-build/print-schema.mjs");
  const { assertValidSchema, buildSchema } = await import("graphql");

  const { mergeEarlier } = await import("./schema-build/merge.mjs");

  // The file's name has a hash in it.
  const [latest, earlier] = [sdkDist, earlierDist].map((folder) =>
    readDeclarations(
      readdirSync(folder)
        .filter((name) => name.endsWith(".d.mts"))
        .map((name) => read(name, folder))
        .find((text) => text.includes("\ntype Scalars = {")),
    ),
  );
  const undeclared = mergeEarlier(latest, earlier);
  const { schema, descriptions } = printSchema(latest);
  // Checked here, once, so that the server need not.
  assertValidSchema(buildSchema(schema));

  const { version } = JSON.parse(read(manifest));
  const write = (name, text) => writeFileSync(join(output, name), text);
  mkdirSync(output, { recursive: true });
  write("schema.graphql", `${schema}\n`);
  write("descriptions.json", JSON.stringify(descriptions));
  write("undeclared.json", JSON.stringify(undeclared));
  write(
    "LICENSE",
    `The files here are derived from @linear/sdk ${version} and ${JSON.parse(read("../package.json", earlierDist)).version}.\n\n${read("../LICENSE", sdkDist)}`,
  );
});
