// Checks the Soundstage that is installed in the given project: nothing is missing, and nothing is there that should not be.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import typescript from "typescript";

const checkout = fileURLToPath(new URL("../..", import.meta.url));
const project = process.argv[2];
const installed = join(project, "node_modules/soundstage");
const read = (...path) => readFileSync(join(...path), "utf8");
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter(
    (name) => !/node_modules|__pycache__/.test(name) && statSync(join(folder, name)).isFile(),
  );

const manifest = JSON.parse(read(installed, "package.json"));
const files = filesIn(installed);
const problems = [];

const wanted = [
  ...["generated", "schemas", "seeds", "skills", "testsuites"].flatMap((folder) =>
    filesIn(join(checkout, folder)).map((name) => join(folder, name)),
  ),
  ...filesIn(join(checkout, "src"))
    .filter((name) => name.includes("/assets/"))
    .map((name) => join("dist", name)),
  ...Object.values(manifest.bin),
  ...Object.values(manifest.exports).flatMap((target) => (typeof target === "string" ? target : Object.values(target))),
  "LICENSE",
  "scripts/trust-ca.sh",
];
for (const name of wanted) if (!existsSync(join(installed, name))) problems.push(`${name} is missing`);

const declared = new Set(Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }));
for (const name of files) {
  const text = read(installed, name);
  if (/PRIVATE KEY-----(\s|\\n)+[\w+/]{20}/.test(text) || /(^|\/)\.env|\.(pem|key)$/.test(name)) {
    problems.push(`${name} looks like a secret`);
  }
  if (!name.startsWith("dist/") || !name.endsWith(".js") || name.includes("/assets/")) continue;
  for (const { fileName: imported } of typescript.preProcessFile(text).importedFiles) {
    const found = imported.startsWith(".")
      ? existsSync(join(installed, dirname(name), imported))
      : isBuiltin(imported) || declared.has(/^(@[^/]+\/)?[^/]+/.exec(imported)[0]);
    if (!found) problems.push(`${name} imports ${imported}, which users do not get`);
  }
  for (const [, path] of text.matchAll(/new URL\(["`](\.\.\/[^"`$]*)[^)]*import\.meta\.url/g)) {
    if (!existsSync(join(installed, dirname(name), path))) problems.push(`${name} reads ${path}, which is missing`);
  }
}

for (const path of Object.keys(JSON.parse(read(project, "package-lock.json")).packages)) {
  if (!existsSync(join(project, path, "package.json"))) continue;
  const { scripts = {} } = JSON.parse(read(project, path, "package.json"));
  if (scripts.preinstall || scripts.install || scripts.postinstall || existsSync(join(project, path, "binding.gyp"))) {
    problems.push(`${path} has an install script`);
  }
}

assert.deepEqual(problems, []);
