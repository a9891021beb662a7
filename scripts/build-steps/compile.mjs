// Compiles src/ into dist/. Types are checked apart, by `npm run typecheck`, to keep installation quick.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { isPythonCache, root, unlessCurrent } from "../unless-current.mjs";

// The lock file is there for the compiler, and for the libraries' types that declarations repeat.
const inputs = ["src", "tsconfig.json", "package.json", "package-lock.json", fileURLToPath(import.meta.url)];

await unlessCurrent("dist", inputs, (output) => {
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [compiler, "--noCheck"], { cwd: root, stdio: "inherit" });
  // Other processes run these as they stand. Beside the compiled code, one path finds them from src/ and dist/.
  for (const assets of ["capture/assets", "executors/assets", "plugins/assets", "suites/export/harbor/assets"]) {
    const filter = (path) => !isPythonCache(basename(path));
    cpSync(join(root, "src", assets), join(output, assets), { recursive: true, filter });
  }
});
