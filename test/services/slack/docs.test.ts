import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { currentPage, PAGE } from "../../../src/services/slack/coverage.mjs";
import { methods } from "../../../src/services/slack/methods/index.js";
import { tables } from "../../../src/services/slack/tables.js";

const page = readFileSync(PAGE, "utf8");

test("the coverage tables are current", async () => {
  expect(page, "run `npm run build && node src/services/slack/coverage.mjs`").toBe(await currentPage(methods));
});

test("the page names every table", () => {
  expect(Object.keys(tables).filter((name) => !page.includes(`| \`${name}\` `))).toEqual([]);
});
