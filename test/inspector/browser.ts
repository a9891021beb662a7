import { join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { findProgram, lacks } from "../support/toolchains.js";

const executablePath = findProgram("chromium") ?? findProgram("chromium-browser") ?? findProgram("google-chrome");

export const noBrowser = lacks("Chromium", executablePath);

export const HOSTILE = [
  "<script>window.ran = 1</script>",
  "</script><script>window.ran = 2</script>",
  '<img src="https://outside.example/a.png" onerror="window.ran = 3">',
  "<javascript:window.ran=4|one> [two](javascript:window.ran=5)",
  "<https://docs.example/page|safe>",
].join(" ");

/** Opens pages in headless Chromium. A test fails if its page throws, breaks its policy or asks for anything outside. */
export function useBrowser() {
  let browser: Browser;
  const pages: Page[] = [];
  const troubles: string[] = [];
  beforeAll(async () => {
    const args = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
    browser = await chromium.launch({ executablePath, args });
  });
  afterEach(async () => {
    await Promise.all(pages.splice(0).map((page) => page.close()));
    expect(troubles.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());
  return async (url: string) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    pages.push(page);
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on(
      "console",
      (message) => /Content Security Policy|Trusted/.test(message.text()) && troubles.push(message.text()),
    );
    page.on(
      "request",
      (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && troubles.push(request.url()),
    );
    await page.goto(url);
    return page;
  };
}

export async function openTab(page: Page, name: string) {
  const tab = page.getByRole("navigation", { name: "Views" }).getByRole("link", { name });
  await tab.click();
  await tab.and(page.locator("[aria-current]")).waitFor();
}

/** Waits for the hostile text to be on show, and checks that it is no more than text. */
export async function expectInert(page: Page) {
  await page.getByText("<script>window.ran = 1</script>").first().waitFor();
  expect(await page.locator("#app :is(script, img, iframe, [onerror])").count()).toBe(0);
  const links = await page.locator("#app a[href]").evaluateAll((all) => all.map((link) => link.getAttribute("href")));
  expect(links.filter((link) => !/^(#\/|https?:\/\/)/.test(link))).toEqual([]);
  expect(await page.evaluate("window.ran")).toBeUndefined();
}

/** Saves a picture of the page in the folder that SOUNDSTAGE_SCREENSHOTS names, if it names one. */
export async function picture(page: Page, name: string) {
  const folder = process.env.SOUNDSTAGE_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), animations: "disabled" });
}
