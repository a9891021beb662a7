// Derives the names that Slack knows: its emoji from emoji-datasource, and its methods from @slack/web-api.
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);
const output = fileURLToPath(new URL("../../generated/slack", import.meta.url));
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

function derive(name, packageName, make) {
  const folder = dirname(require.resolve(`${packageName}/package.json`));
  const source = `${packageName}@${readJson(join(folder, "package.json")).version}`;
  const file = join(output, `${name}.json`);
  if (existsSync(file) && readJson(file).source === source) return;
  mkdirSync(output, { recursive: true });
  copyFileSync(join(folder, "LICENSE"), join(output, `${name}.LICENSE`));
  writeFileSync(file, JSON.stringify({ source, items: make(folder) }));
}

derive("emoji", "emoji-datasource", (folder) =>
  readJson(join(folder, "emoji.json"))
    .sort((a, b) => a.sort_order - b.sort_order)
    .map((emoji) => ({
      names: [...new Set([emoji.short_name, ...emoji.short_names])],
      character: String.fromCodePoint(...emoji.unified.split("-").map((point) => parseInt(point, 16))),
      category: emoji.category,
      hasSkinTones: emoji.skin_variations !== undefined,
    })),
);

derive("methods", "@slack/web-api", (folder) => {
  const source = readFileSync(join(folder, "dist/methods.js"), "utf8");
  const names = [...source.matchAll(/bindApiCall\w*\(this, '([\w.]+)'\)/g)].map(([, name]) => name);
  if (!names.includes("chat.postMessage")) throw new Error("@slack/web-api no longer lists its methods as it did");
  return [...new Set(names)].sort();
});
