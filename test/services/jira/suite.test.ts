import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { expectInert, HOSTILE, noBrowser, openTab, useBrowser } from "../../inspector/browser.js";
import { SOUNDSTAGE } from "../../support/namespace.js";
import { useStage } from "../../support/stage.js";
import { doc, openSite, task } from "./site.js";

const stage = useStage({});

test("soundstage check proves the graders of jira-bench", { timeout: 600_000 }, async () => {
  const suite = fileURLToPath(new URL("../../../testsuites/jira-bench.yaml", import.meta.url));
  const { stdout } = await promisify(execFile)(SOUNDSTAGE[0]!, [SOUNDSTAGE[1]!, "check", "--server", stage.url, suite]);
  expect(stdout).toContain("20 tests played");
});

describe.skipIf(noBrowser)("the inspector", () => {
  const browse = useBrowser();

  test("shows a board and an issue, and a description as no more than text", async () => {
    const { ok, env } = await openSite(stage);
    await ok("POST", "/issue", task("Odd words", { description: doc(HOSTILE), customfield_10020: 12 }));
    const page = await browse(`${stage.url}/#/env/${env.id}`);
    await openTab(page, "Jira");
    await page.getByRole("link", { name: /VPN drops every hour/ }).waitFor();
    await page.getByRole("link", { name: /VPN drops every hour/ }).click();
    await page.getByText("Use 600 minutes").waitFor();
    await page.goBack();
    await page
      .getByRole("link", { name: /Odd words/ })
      .last()
      .click();
    await expectInert(page);
  });
});
