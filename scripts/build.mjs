// Builds dist/ and generated/. Each step makes one product, and skips its work when that is current.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "./unless-current.mjs";

const inside = (folder) =>
  readdirSync(join(root, folder))
    .sort()
    .map((name) => join(root, folder, name));

// A service's step comes first, since its view may read what that makes.
const serviceSteps = inside("src/services").map((folder) => join(folder, "build.mjs"));
const commonSteps = inside("scripts/build-steps").filter((file) => file.endsWith(".mjs"));

for (const step of [...serviceSteps.filter(existsSync), ...commonSteps]) {
  execFileSync(process.execPath, [step], { cwd: root, stdio: "inherit" });
}
