import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { tables } from "../../../src/services/slack/tables.js";

test("the page names every table", () => {
  const page = readFileSync(new URL("../../../docs/services/slack.md", import.meta.url), "utf8");
  expect(Object.keys(tables).filter((name) => !page.includes(`| \`${name}\` `))).toEqual([]);
});
