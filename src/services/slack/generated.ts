import { readFileSync } from "node:fs";

/** Reads a list that `src/services/slack/build.mjs` made. */
export function readGenerated<Item>(name: "emoji" | "methods"): Item[] {
  const file = new URL(`../../../generated/slack/${name}.json`, import.meta.url);
  return (JSON.parse(readFileSync(file, "utf8")) as { items: Item[] }).items;
}
