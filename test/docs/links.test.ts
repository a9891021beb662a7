import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../deploy/support.js";
import { PAGES, readPage } from "./pages.js";

function leadsSomewhere(page: string, link: string) {
  const [path, anchor] = decodeURI(link).split("#");
  const target = path ? join(dirname(page), path) : page;
  if (target.startsWith("..") || !existsSync(join(ROOT, target))) return false;
  return anchor === undefined || readPage(target).anchors.includes(anchor);
}

test.each([...PAGES, "certs/README.md"])("the links of %s lead somewhere", (page) => {
  const relative = readPage(page).links.filter((link) => !/^[a-z]+:/.test(link));
  expect(relative.filter((link) => !leadsSomewhere(page, link))).toEqual([]);
});

test("a missing file or heading is noticed", () => {
  const links = ["capture.md#the-ca", "capture.md#absent", "absent.md", "#absent"];
  expect(links.filter((link) => leadsSomewhere("docs/deployment.md", link))).toEqual(["capture.md#the-ca"]);
});

test("the README links to every page", () => {
  const linked = readPage("README.md").links.map((link) => link.split("#")[0]);
  expect(PAGES.filter((page) => page !== "README.md" && !linked.includes(page))).toEqual([]);
});
