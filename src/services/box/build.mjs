// Derives Box's operations, with their routes, parameters and fields, from its generated SDK for Node.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { unlessCurrent } from "../../../scripts/unless-current.mjs";

const sdk = fileURLToPath(new URL("../../../node_modules/box-node-sdk/", import.meta.url));
const manifest = join(sdk, "package.json");

function sourcesIn(folder) {
  return readdirSync(join(sdk, "lib", folder), { recursive: true })
    .filter((file) => file.endsWith(".js"))
    .sort()
    .map((file) => ({ stem: basename(file, ".js"), text: readFileSync(join(sdk, "lib", folder, file), "utf8") }));
}

const keysIn = (code = "") => [...code.matchAll(/\['([\w$-]+)'\]:/g)].map(([, key]) => key);
const snakeCase = (name) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

/** By the name of a type, the fields that its serialiser writes. */
function fieldsByType(sources) {
  const serialisers = sources.flatMap(({ text }) => [
    ...text.matchAll(/^function serialize(\w+)\(val\) \{(.*?)^\}/gms),
  ]);
  return new Map(serialisers.map(([, type, code]) => [type, keysIn(code)]));
}

function operationOf(manager, method, fields) {
  const [, base, parts, verb] =
    /url: ''\.concat\(this\.networkSession\.baseUrls\.(\w+), (.*)\),\n\s+method: '(\w+)'/.exec(method) ?? [];
  if (!verb) return [];
  const path = [...parts.matchAll(/'([^']*)'|toString\)\((\w+)\)/g)]
    .map(([, text, name]) => text ?? `{${snakeCase(name)}}`)
    .join("");
  return {
    name: `${manager}.${/^\w+/.exec(method)[0].replace(/V\d{4}R\d$/, "")}`,
    route: `${verb} ${base === "oauth2Url" ? "/oauth2" : ""}${path}`,
    query: keysIn(/queryParamsMap = (.*?)const headersMap/s.exec(method)?.[1]),
    body: fields.get(/data: .*?serialize(\w+)\)?\(requestBody/.exec(method)?.[1]) ?? [],
  };
}

/** The SDK has several methods for some routes, told apart by a fragment. The last without one names the operation. */
function merged(methods) {
  const byRoute = new Map();
  for (const { name, route, query, body } of methods) {
    const [plain, fragment] = route.split("#");
    const known = byRoute.get(plain) ?? { name, route: plain, query: [], body: [] };
    if (!fragment) known.name = name;
    // These fragments mark classifications, which have fields of their own.
    if (!/^(add|update|classifications)$/.test(fragment)) {
      known.query = [...new Set([...known.query, ...query])];
      known.body = [...new Set([...known.body, ...body])];
    }
    byRoute.set(plain, known);
  }
  return [...byRoute.values()];
}

await unlessCurrent("generated/box", [manifest, fileURLToPath(import.meta.url)], (output) => {
  const managers = sourcesIn("managers");
  const fields = fieldsByType([...managers, ...sourcesIn("schemas")]);
  const operations = merged(
    managers.flatMap(({ stem, text }) =>
      text.split(/\n {4}(?=\w+\(.*\) \{\n)/).flatMap((method) => operationOf(stem, method, fields)),
    ),
  );
  if (!operations.some(({ name, body }) => name === "folders.createFolder" && body.includes("parent"))) {
    throw new Error("box-node-sdk no longer writes its operations as it did");
  }
  const { name, version } = JSON.parse(readFileSync(manifest, "utf8"));
  mkdirSync(output, { recursive: true });
  copyFileSync(join(sdk, "LICENSE"), join(output, "operations.LICENSE"));
  writeFileSync(join(output, "operations.json"), JSON.stringify({ source: `${name}@${version}`, operations }));
});
