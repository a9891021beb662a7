// Bundles the inspector, and the script and style sheet that every report carries, into generated/inspector/.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
// Writes the emoji that are read below.
import "./slack-names.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
const source = join(root, "src/inspector");
const output = join(root, "generated/inspector");
const stamp = join(output, "source-hash");
const emojiFile = join(root, "generated/slack/emoji.json");
const preact = join(root, "node_modules/preact");

const sources = readdirSync(source, { recursive: true }).map((name) => join(source, name));
const hash = createHash("sha256");
for (const file of [...sources.sort(), emojiFile, join(preact, "package.json"), fileURLToPath(import.meta.url)]) {
  if (statSync(file).isFile()) hash.update(readFileSync(file));
}
const digest = hash.digest("hex");

if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== digest) {
  const { build } = await import("vite");
  const { items } = JSON.parse(readFileSync(emojiFile, "utf8"));
  const emoji = Object.fromEntries(items.flatMap(({ names, character }) => names.map((name) => [name, character])));
  const banner = `/*! Includes Preact.\n${readFileSync(join(preact, "LICENSE"), "utf8")}*/`;
  rmSync(output, { recursive: true, force: true });
  for (const [name, folder] of Object.entries({ inspector: "live", report: "report" })) {
    await build({
      root: source,
      configFile: false,
      logLevel: "warn",
      define: { EMOJI: JSON.stringify(emoji) },
      build: {
        outDir: output,
        emptyOutDir: false,
        // The first versions with light-dark().
        target: ["chrome123", "firefox120", "safari17.5"],
        lib: { entry: `${folder}/main.tsx`, formats: ["iife"], name, fileName: () => `${name}.js`, cssFileName: name },
        rolldownOptions: { output: { postBanner: banner } },
      },
    });
  }
  for (const name of ["index.html", "icon.svg"]) copyFileSync(join(source, name), join(output, name));
  writeFileSync(stamp, digest);
}
