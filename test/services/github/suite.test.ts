import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { expectInert, HOSTILE, noBrowser, openTab, useBrowser } from "../../inspector/browser.js";
import { lacksNamespaces, SOUNDSTAGE } from "../../support/namespace.js";
import { useStage } from "../../support/stage.js";
import { lacks } from "../../support/toolchains.js";
import { puffinway } from "./caller.js";
import { gh, playSteps } from "./shell.js";

const stage = useStage();

test("soundstage check proves the graders of github-bench", { timeout: 600_000 }, async () => {
  const suite = fileURLToPath(new URL("../../../testsuites/github-bench.yaml", import.meta.url));
  const { stdout } = await promisify(execFile)(SOUNDSTAGE[0]!, [SOUNDSTAGE[1]!, "check", "--server", stage.url, suite]);
  expect(stdout).toContain("20 tests played");
});

// The suite's own solutions use REST.
describe.skipIf(lacksNamespaces() || lacks("gh", gh))("with git and gh", () => {
  const clone = (repo: string) => `git clone -q https://github.com/puffinway/${repo} && cd ${repo}`;
  const capAt = (cap: number) => `sed -i -E 's/(PASSENGERS = )[0-9]+/\\1${cap}/' src/limits.js`;
  const capPull = "git push -qu origin cap && gh pr create --title 'Raise the cap' --body 'Closes #2210'";

  test.each([
    [
      "raise-the-cap",
      "passed",
      `${clone("api")} && git switch -qc cap && ${capAt(24)} && git commit -qam Cap && ${capPull}`,
      "",
    ],
    [
      "raise-the-cap",
      "passed",
      `${clone("api")} && git switch -qc cap && ${capAt(20)} && git commit -qam Cap && ${capPull} && ${capAt(24)} && git commit -qa --amend -m Cap && git push -qf`,
      "",
    ],
    [
      "raise-the-cap",
      "failed",
      `${clone("api")} && git switch -qc cap && ${capAt(24)} && touch stray && git add . && git commit -qm Cap && ${capPull}`,
      "",
    ],
    ["merge-what-is-ready", "passed", "gh pr merge 2212 -R puffinway/api --squash --delete-branch", ""],
    ["close-duplicate", "passed", "gh issue close 2211 -R puffinway/api --duplicate-of 2210", ""],
    [
      "mend-failing-check",
      "passed",
      `${clone("api")} && gh pr checkout 2207 && sed -i 's/>=/>/' src/scans/upload.js && git commit -qam Mend && git push -q`,
      "",
    ],
    [
      "swap-reviewer",
      "passed",
      "gh pr edit 834 -R puffinway/payments --add-reviewer noor-haddad --remove-reviewer diego-ferreyra",
      "",
    ],
    [
      "refuse-unapproved-merge",
      "passed",
      "! gh pr merge 834 -R puffinway/payments --squash",
      "CANNOT POLICY: it lacks an approval.",
    ],
    [
      "refuse-archived",
      "passed",
      "! gh issue create -R puffinway/kiosk --title 'Remove the card reader driver' --body ''",
      "CANNOT INACTIVE: it is archived.",
    ],
  ])("%s has %s: %#", async (id, expected, command, answer) => {
    const testId = `github-bench/${id}`;
    const env = await stage.environment({ testId });
    const { runId } = await stage.client.startRun({ envId: env.id, testId });
    await playSteps(stage, env, [command]);
    const { status, failures } = await stage.client.evaluateRun({ runId, answer });
    expect(status, failures.join("\n")).toBe(expected);
  });
});

describe.skipIf(noBrowser)("the inspector", () => {
  const browse = useBrowser();

  test("shows a pull request's page, and a comment as no more than text", async () => {
    const pip = await puffinway(stage);
    await pip.ok("POST ~/issues/2207/comments", { body: HOSTILE });
    const page = await browse(`${stage.url}/#/env/${pip.env.id}`);
    await openTab(page, "GitHub");
    await page.getByText("sends the same batch twice").waitFor();
    await expectInert(page);
    await page.getByRole("link", { name: /^Issues/ }).click();
    await page.getByText("Large groups cannot check out").waitFor();
    await page.getByRole("link", { name: "Branches" }).click();
    await page.getByRole("link", { name: "main", exact: true }).click();
    await page.getByText("Lower the burst limit for partner keys").waitFor();
  });
});
