// Derives the names that Slack knows: its emoji from emoji-datasource, and its methods from @slack/web-api.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { unlessCurrent } from "../../../scripts/unless-current.mjs";

const require = createRequire(import.meta.url);
const emojiManifest = require.resolve("emoji-datasource/package.json");
const sdkManifest = require.resolve("@slack/web-api/package.json");
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

function emojiIn(folder) {
  return readJson(join(folder, "emoji.json"))
    .sort((a, b) => a.sort_order - b.sort_order)
    .map((emoji) => ({
      names: [...new Set([emoji.short_name, ...emoji.short_names])],
      character: String.fromCodePoint(...emoji.unified.split("-").map((point) => parseInt(point, 16))),
      category: emoji.category,
      hasSkinTones: emoji.skin_variations !== undefined,
    }));
}

function methodsIn(folder) {
  const source = readFileSync(join(folder, "dist/methods.js"), "utf8");
  const names = [...source.matchAll(/bindApiCall\w*\(this, '([\w.]+)'\)/g)].map(([, name]) => name);
  if (!names.includes("chat.postMessage")) throw new Error("@slack/web-api no longer lists its methods as it did");
  return [...new Set(names)].sort();
}

function derive(stem, manifest, itemsIn) {
  const folder = dirname(manifest);
  const { name, version } = readJson(manifest);
  copyFileSync(join(folder, "LICENSE"), `${stem}.LICENSE`);
  writeFileSync(`${stem}.json`, JSON.stringify({ source: `${name}@${version}`, items: itemsIn(folder) }));
}

await unlessCurrent("generated/slack", [emojiManifest, sdkManifest, fileURLToPath(import.meta.url)], (output) => {
  mkdirSync(output, { recursive: true });
  derive(join(output, "emoji"), emojiManifest, emojiIn);
  derive(join(output, "methods"), sdkManifest, methodsIn);
});
