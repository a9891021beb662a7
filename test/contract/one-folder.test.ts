import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { services } from "../../src/services/registry.js";
import { ROOT } from "../deploy/support.js";

const MAY_NAME_ANY = [
  "src/services/registry.ts",
  "src/tasks/",
  // One vendor's API may speak of another's, and what one vendor's services share has a folder too.
  ...services.flatMap(({ name, vendor = name }) => [`src/services/${name}/`, `src/services/${vendor}/`]),
  // Its default environment was released as two named templates.
  "python/src/soundstage/pytest_plugin.py",
  // It sets up the vendors' own SDKs.
  "python/src/soundstage/_episode/vendors/",
  // It writes a fixture for the tests.
  "scripts/dump-stored-format.mjs",
];

const files = ["src", "python/src", "scripts", "bin"]
  .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((path) => /\.(tsx?|[cm]?js|py|sh|html)$/.test(path) && !/\/_(skills|server|node)\//.test(path))
  .filter((path) => !MAY_NAME_ANY.some((start) => path.startsWith(start)) && statSync(join(ROOT, path)).isFile())
  .map((path) => ({ path, text: readFileSync(join(ROOT, path), "utf8") }));

test.each(services.map((service) => [service.name, service] as const))("no shared code names %s", (name, service) => {
  // Some names are ordinary words too, so it takes a string, a path, a template's name, a title or a host.
  const hosts = [...service.domains, ...service.hosts].map((host) => host.replaceAll(".", "\\."));
  const mention = new RegExp(
    [`["'\`/]${name}(["'\`/]|_default|_base|-bench)`, `(?<=[a-z,] )${service.title}\\b`, ...hosts].join("|"),
  );
  expect(files.flatMap(({ path, text }) => text.match(mention)?.map((found) => `${path}: ${found}`)[0] ?? [])).toEqual(
    [],
  );
});
