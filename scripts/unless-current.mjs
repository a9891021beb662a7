import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

export const isPythonCache = (name) => name === "__pycache__";

function filesAt(path) {
  if (statSync(path).isFile()) return [path];
  const names = readdirSync(path).filter((name) => !isPythonCache(name));
  return names.sort().flatMap((name) => filesAt(join(path, name)));
}

/**
 * Has `make` fill the folder `output` afresh, unless it did so from the same `inputs`, which are files and folders.
 * npx builds a checkout again on first use, which must neither take long nor remove files from under a server.
 */
export async function unlessCurrent(output, inputs, make) {
  const folder = resolve(root, output);
  const stamp = join(folder, "source-hash");
  const hash = createHash("sha256");
  for (const file of inputs.flatMap((input) => filesAt(resolve(root, input)))) {
    hash.update(`\0${relative(root, file)}\0`).update(readFileSync(file));
  }
  const digest = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  rmSync(folder, { recursive: true, force: true });
  await make(folder);
  writeFileSync(stamp, digest);
}
