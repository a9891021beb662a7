// Derives Jira's operations, with their routes and arguments, from the functions of jira.js.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "acorn";
import { unlessCurrent } from "../../../scripts/unless-current.mjs";

const manifest = createRequire(import.meta.url).resolve("jira.js/package.json");
const folder = dirname(manifest);

const keysOf = (node) => node?.properties?.flatMap(({ key }) => (key ? [key.name ?? key.value] : []));
const valueOf = (node, name) => node.properties.find(({ key }) => key?.name === name)?.value;

function pathOf(url) {
  if (url.type === "Literal") return url.value;
  const names = url.expressions.map((part) => `{${part.property?.name ?? part.property?.value ?? "id"}}`);
  return url.quasis.map((part, index) => part.value.cooked + (names[index] ?? "")).join("");
}

function operationsIn(product) {
  const api = join(folder, "dist", product, "api");
  return readdirSync(api)
    .filter((file) => file.endsWith(".js"))
    .sort()
    .flatMap((file) =>
      parse(readFileSync(join(api, file), "utf8"), { ecmaVersion: "latest", sourceType: "module" }).body.flatMap(
        ({ declaration }) => {
          const variables = declaration?.body?.body.flatMap(({ declarations = [] }) => declarations) ?? [];
          const config = variables.find(({ id }) => id.name === "config")?.init;
          if (!config) return [];
          const group = file.slice(0, -3);
          return {
            name: `${product === "cloud" ? "" : `${product}.`}${group}.${declaration.id.name}`,
            route: `${valueOf(config, "method").value} ${pathOf(valueOf(config, "url"))}`,
            query: keysOf(valueOf(config, "searchParams")),
            body: keysOf(valueOf(config, "body")),
          };
        },
      ),
    );
}

await unlessCurrent("generated/jira", [manifest, fileURLToPath(import.meta.url)], (output) => {
  const items = ["cloud", "agile", "serviceDesk"].flatMap(operationsIn);
  if (!items.some(({ name }) => name === "issues.createIssue")) throw new Error("jira.js has changed its layout");
  mkdirSync(output, { recursive: true });
  copyFileSync(join(folder, "LICENSE"), join(output, "operations.LICENSE"));
  const { name, version } = JSON.parse(readFileSync(manifest, "utf8"));
  writeFileSync(join(output, "operations.json"), JSON.stringify({ source: `${name}@${version}`, items }));
});
