// Bundles the inspector, and the script and style sheet that every report carries, into generated/inspector/.
import { copyFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { root, unlessCurrent } from "../unless-current.mjs";

const source = join(root, "src/inspector");
const views = readdirSync(join(root, "src/services"))
  .map((name) => join(root, "src/services", name, "view"))
  .filter(existsSync);
const emojiFile = createRequire(import.meta.url).resolve("emoji-datasource/emoji.json");
const preact = join(root, "node_modules/preact");

const inputs = [
  source,
  ...views,
  "src/group-by.ts",
  emojiFile,
  join(preact, "package.json"),
  fileURLToPath(import.meta.url),
];

await unlessCurrent("generated/inspector", inputs, async (output) => {
  const { build } = await import("vite");
  const emoji = Object.fromEntries(
    JSON.parse(readFileSync(emojiFile, "utf8")).flatMap(({ short_names, unified }) => {
      const character = String.fromCodePoint(...unified.split("-").map((point) => parseInt(point, 16)));
      return short_names.map((name) => [name, character]);
    }),
  );
  const banner = `/*! Includes Preact.\n${readFileSync(join(preact, "LICENSE"), "utf8")}*/`;
  for (const [name, folder] of Object.entries({ inspector: "live", report: "report" })) {
    await build({
      root: source,
      configFile: false,
      logLevel: "warn",
      oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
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
});
