// Builds dist/ and generated/. Each script in build-steps/ makes one product, and skips its work when that is current.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { root } from "./unless-current.mjs";

for (const step of readdirSync(new URL("build-steps", import.meta.url)).sort()) {
  if (!step.endsWith(".mjs")) continue;
  execFileSync(process.execPath, [`scripts/build-steps/${step}`], { cwd: root, stdio: "inherit" });
}
