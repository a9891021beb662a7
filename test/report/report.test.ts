import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { setupSwaps, versionOf } from "../../src/report/starts.js";
import { writeReport } from "../../src/report/write.js";
import { expectInert, HOSTILE, noBrowser, openTab, picture, useBrowser } from "../inspector/browser.js";
import { useStage } from "../support/stage.js";

const stage = useStage();
const folder = mkdtempSync(join(tmpdir(), "soundstage-report-"));
const urlOf = (path: string) => pathToFileURL(join(folder, path)).href;
const soundstage = (...args: string[]) =>
  promisify(execFile)(process.execPath, [resolve("bin/soundstage.js"), ...args], { cwd: folder });

const post = (text: string) => ({ path: "chat.postMessage", body: { channel: "general", text } });
const blunder = { path: "conversations.archive", body: { channel: "C02INCIDENTS" } };

let evaluations = 0;

/** Evaluates a suite whose solutions stand in for an agent, which blunders in one of the tests. */
async function evaluate(out: string, blunderIn: string) {
  const tests = Object.entries({ greet: "Hello", thank: "Thanks", markup: HOSTILE }).map(([id, text]) => ({
    id,
    name: `Say ${text}`,
    prompt: `Say ${text}`,
    tags: [id === "markup" ? "</script>" : "manners"],
    assertions: [{ diff_type: "added", entity: "messages", where: { message_text: text }, expected_count: 1 }],
    solution: { calls: [{ path: "auth.test" }, ...(id === blunderIn ? [blunder] : []), post(text)], answer: text },
  }));
  const suite = {
    id: "manners",
    seed_template: "slack_default",
    impersonate_user_id: "U02NOORHADD",
    closed_world: true,
    tests,
  };
  writeFileSync(join(folder, `${out}.json`), JSON.stringify(suite));
  evaluations++;
  await soundstage("eval", `${out}.json`, "--solutions", "--trials", "2", "--out", out, "--server", stage.url);
}

beforeAll(() => Promise.all([evaluate("monday", "thank"), evaluate("tuesday", "greet")]));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test("works out from the saved templates the rows that a setup gave an episode", async () => {
  const saved = JSON.parse(readFileSync(join(folder, "tuesday/templates.json"), "utf8")).slack_default;
  const setup = { slack: { users: [{ user_id: "U0NEW", real_name: "New Comer" }] } };
  const { users } = await (await stage.environment({ template: "slack_default", setup })).rows();
  expect(await setupSwaps(setup, [versionOf(saved)!])).toEqual({
    slack: { users: { leaving: [], arriving: users!.filter(({ user_id }) => user_id === "U0NEW") } },
  });
});

test("keeps what was written out of the page's markup", () => {
  const html = readFileSync(join(folder, "tuesday/report.html"), "utf8");
  expect(html).toContain(`content="default-src 'none'; script-src 'sha256-`);
  expect(html).not.toContain("window.ran");
});

test("refuses bad input, and leaves an earlier report as it was", async () => {
  const file = join(folder, "broken/report.html");
  mkdirSync(join(folder, "broken"));
  writeFileSync(file, "earlier");
  await expect(writeReport(file, join(folder, "broken"))).rejects.toThrow("no such file");
  writeFileSync(join(folder, "broken/results.jsonl"), "");
  await expect(writeReport(file, join(folder, "tuesday"), join(folder, "broken"))).rejects.toThrow("holds no episodes");
  writeFileSync(join(folder, "broken/templates.json"), "[1]");
  await expect(writeReport(file, join(folder, "broken"))).rejects.toThrow("does not hold templates");
  expect(readFileSync(file, "utf8")).toBe("earlier");
  expect(readdirSync(join(folder, "broken")).sort()).toEqual(["report.html", "results.jsonl", "templates.json"]);
  await expect(soundstage("report", "tuesday", "--file", "tuesday/results.jsonl")).rejects.toMatchObject({ code: 2 });
});

test("moves a report aside with the results that it shows", async () => {
  cpSync(join(folder, "monday"), join(folder, "again"), { recursive: true });
  await evaluate("again", "none");
  expect(existsSync(join(folder, "again/earlier-1/report.html"))).toBe(true);
  expect(existsSync(join(folder, "again/earlier-1/templates.json"))).toBe(true);
});

describe.skipIf(noBrowser)("in a browser", () => {
  const open = useBrowser();

  test("leads from a failed episode to the request that caused it", async () => {
    const page = await open(urlOf("tuesday/report.html"));
    const { passRate } = JSON.parse(readFileSync(join(folder, "tuesday/summary.json"), "utf8"));
    const [low, high] = passRate.interval.map((bound: number) => Number((bound * 100).toFixed(1)));
    await page.getByText(`4 of 6 · 95% interval ${low}% to ${high}%`).waitFor();
    await page.getByRole("link", { name: "Say Hello, trial 2: failed" }).click();
    await page.getByText("1 unexpected change", { exact: true }).waitFor();
    await page.getByRole("link", { name: "#2 conversations.archive" }).click();

    const shared = await open(page.url());
    const request = shared.getByRole("region", { name: "Request 2" });
    await request.getByText("https://slack.com/api/conversations.archive").waitFor();
    expect(await request.locator(".change").first().innerText()).toMatch(
      /#incidents\s+Unexpected\s+is_archived\s+false\s+→\s+true/,
    );
  });

  test("filters the grid by tag", async () => {
    const page = await open(urlOf("tuesday/report.html"));
    await page.locator(".tags a", { hasText: "manners" }).filter({ hasText: "50%" }).click();
    await page.getByRole("link", { name: "Stop filtering" }).waitFor();
    expect(await page.locator(".grid .test a").allTextContents()).toEqual(["Say Hello", "Say Thanks"]);
  });

  test("finds outcomes among hundreds, rates levels and families, and says what pass^k is over", async () => {
    const lines = readFileSync(join(folder, "tuesday/results.jsonl"), "utf8").trim().split("\n");
    const [passed, failed] = ["passed", "failed"].map((status) =>
      lines.map((line) => JSON.parse(line)).find((one) => one.status === status),
    );
    const nameOf = (index: number) =>
      `Task ${index}: ${"tell every reporter of a fixed bug which release holds the fix, ".repeat(3)}and stop`;
    const episodes = Array.from({ length: 210 }, (_, index) => {
      const model = index % 70 === 1 ? failed : passed;
      const tags = [
        `level:${(index % 2) + 1}`,
        `family:${index < 105 ? "tell-reporters" : "carry-change-through-review"}`,
      ];
      const agent = { ...model.agent, exitCode: index === 208 ? 3 : 0, timedOut: index === 209 };
      return { ...model, testId: `t${index}`, trial: 1, tags, agent, test: { ...model.test, name: nameOf(index) } };
    });
    mkdirSync(join(folder, "many"));
    writeFileSync(
      join(folder, "many/results.jsonl"),
      [...episodes, { ...episodes[0], trial: 2 }].map((one) => `${JSON.stringify(one)}\n`).join(""),
    );
    await writeReport(join(folder, "many/report.html"), join(folder, "many"));

    const page = await open(urlOf("many/report.html"));
    await page.getByText("All 2 trials pass, over the 1 of 210 tests with 2 graded trials").waitFor();
    const rates = async (title: string) =>
      (await page.locator(".section", { hasText: title }).locator(".tags a").allInnerTexts()).map((text) =>
        text.split(/\s+/),
      );
    expect(await rates("By level")).toEqual([
      ["1", "105", "100%"],
      ["2", "105", "97%"],
    ]);
    expect(await rates("By family")).toEqual([
      ["tell-reporters", "105", "98%"],
      ["carry-change-through-review", "105", "99%"],
    ]);
    await picture(page, "report");
    const names = page.locator(".grid .test a");
    for (const [outcome, indexes] of [
      ["Failed", [1, 71, 141]],
      ["Timed out", [209]],
      ["Crashed", [208]],
    ] as const) {
      await page.getByRole("group", { name: "Outcome" }).getByRole("button", { name: outcome }).click();
      await expect.poll(() => names.allTextContents()).toEqual(indexes.map(nameOf));
    }
    expect(
      await names.evaluate(
        (name) => name.scrollWidth <= name.clientWidth && name.scrollHeight <= name.parentElement!.clientHeight,
      ),
    ).toBe(true);
    await names.click();
    await page.getByText("Exit status 3").waitFor();
    await page.goBack();
    await expect.poll(() => names.count()).toBe(1);
  });

  test("leaves on the server a run for each episode, and no other", async () => {
    const page = await open(`${stage.url}/#/runs`);
    await page.locator(".row-link").first().waitFor();
    expect(await page.locator("tbody tr").count()).toBe(evaluations * 6);
  });

  test("compares two folders, regressions first", async () => {
    const { stdout } = await soundstage("report", "tuesday", "--compare", "monday");
    const page = await open(urlOf(stdout.trim()));
    await page.getByText("tuesday against monday").waitFor();
    expect(await page.locator(".grid .badge").allTextContents()).toEqual(["Regressed", "Improved"]);
    expect(await page.locator(".grid .test").first().innerText()).toMatch(/Say Hello\s+Regressed/);
    await picture(page, "comparison");
    await page.getByRole("link", { name: "Say Thanks, baseline trial 1: failed" }).click();
    await page.getByRole("link", { name: "#2 conversations.archive" }).waitFor();
  });

  test("shows ids when the folder has no templates", async () => {
    cpSync(join(folder, "tuesday/results.jsonl"), join(folder, "bare/results.jsonl"));
    await writeReport(join(folder, "bare/report.html"), join(folder, "bare"));
    const page = await open(`${urlOf("bare/report.html")}#/episode/thank/1/diff`);
    await page.getByText("C01GENERAL99").waitFor();
  });

  test("keeps what an agent or a suite wrote inert", async () => {
    const page = await open(urlOf("tuesday/report.html"));
    await expectInert(page);
    await page.getByRole("link", { name: /window.ran.*trial 1/ }).click();
    for (const tab of ["Grade", "Requests", "Diff", "Slack"]) {
      await openTab(page, tab);
      await page.locator(".pane").getByText("window.ran = 1").first().waitFor();
      await expectInert(page);
    }
  });
});
