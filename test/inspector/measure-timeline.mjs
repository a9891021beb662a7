// Times the inspector on an environment with 5,000 requests. After a build: node test/inspector/measure-timeline.mjs
/* global document, requestAnimationFrame, KeyboardEvent */
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { Soundstage } from "../../dist/client/soundstage.js";
import { createLogger } from "../../dist/server/logger.js";
import { startServer } from "../../dist/server/start.js";

const REQUESTS = 5_000;
const median = (times) => Math.round(times.toSorted((a, b) => a - b)[times.length >> 1]);

const server = await startServer({ throwaway: true, egress: "deny", logger: createLogger("warn", "pretty") });
const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
try {
  const { environmentId, environmentUrl } = await new Soundstage({ baseUrl: server.url }).initEnv({
    templateName: "slack_default",
  });
  const call = async (method, fields) =>
    (
      await fetch(`${server.url}${environmentUrl}/${method}`, { method: "POST", body: new URLSearchParams(fields) })
    ).json();
  for (let number = 0; number < REQUESTS; number++) {
    if (number % 5 === 0) await call("chat.postMessage", { channel: "general", text: `Message ${number}` });
    else await call("conversations.history", { channel: "C01GENERAL99", limit: "10" });
  }

  const page = await browser.newPage({ viewport: { width: 1360, height: 820 } });
  page.setDefaultTimeout(120_000);
  const opening = [];
  for (let round = 0; round < 5; round++) {
    await page.goto("about:blank");
    await page.goto(`${server.url}/#/env/${environmentId}`);
    const shown = await page.waitForFunction(
      (id) => document.getElementById(id) && performance.now(),
      `request-${REQUESTS}`,
    );
    opening.push(await shown.jsonValue());
  }
  const steps = await page.evaluate(async () => {
    const list = document.querySelector(".lines");
    const search = document.querySelector("input[type=search]");
    // From an act to the end of the first frame that shows its result.
    async function time(act) {
      const [before, start] = [list.innerHTML, performance.now()];
      act();
      do await new Promise(requestAnimationFrame);
      while (list.innerHTML === before);
      await new Promise((done) => setTimeout(done));
      return performance.now() - start;
    }
    const times = { key: [], scroll: [], filter: [] };
    for (let round = 0; round < 21; round++)
      times.key.push(await time(() => list.dispatchEvent(new KeyboardEvent("keydown", { key: "k" }))));
    for (let round = 0; round < 21; round++) times.scroll.push(await time(() => (list.scrollTop = round * 9_000)));
    for (let round = 0; round < 21; round++) {
      search.value = round % 2 === 0 ? "postMessage" : "history";
      times.filter.push(await time(() => search.dispatchEvent(new Event("input"))));
    }
    return times;
  });
  for (const [name, times] of Object.entries({ opening, ...steps })) console.log(`${name}: ${median(times)} ms`);
} finally {
  await browser.close();
  await server.close();
}
