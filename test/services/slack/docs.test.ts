import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { currentPage, PAGE } from "../../../scripts/slack-coverage.mjs";
import { methods } from "../../../src/services/slack/methods/index.js";
import { tables } from "../../../src/services/slack/tables.js";

const page = readFileSync(PAGE, "utf8");

test("the coverage tables are current", async () => {
  expect(page, "run `npm run build && node scripts/slack-coverage.mjs`").toBe(await currentPage(methods));
});

test("the page names every table", () => {
  expect(Object.keys(tables).filter((name) => !page.includes(`| \`${name}\` `))).toEqual([]);
});
