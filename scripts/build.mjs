// Builds dist/ and generated/. Types are checked apart, by `npm run typecheck`, to keep installation quick.
import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const node = (...args) => execFileSync(process.execPath, args, { cwd: root, stdio: "inherit" });

rmSync(new URL("../dist", import.meta.url), { recursive: true, force: true });
node(createRequire(import.meta.url).resolve("typescript/bin/tsc"), "--noCheck");

// Each script in build-steps/ makes one further build product, and skips its work when that is current.
for (const step of readdirSync(new URL("build-steps", import.meta.url)).sort()) {
  if (step.endsWith(".mjs")) node(`scripts/build-steps/${step}`);
}
