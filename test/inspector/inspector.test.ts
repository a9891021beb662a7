import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { useStage } from "../support/stage.js";
import { expectInert, HOSTILE, noBrowser, openTab, picture, useBrowser } from "./browser.js";

const KEY = "a-key-for-these-tests";
const stage = useStage({ apiKey: KEY });

test("serves its files without the key, under a policy, and no others", async () => {
  const page = await fetch(stage.url);
  expect(page.headers.get("content-type")).toBe("text/html; charset=utf-8");
  expect(page.headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';/);
  const files = [...(await page.text()).matchAll(/(?:href|src)="(.+?)"/g)].map(([, path]) => path);
  expect(files).toHaveLength(3);
  for (const path of files) expect((await fetch(`${stage.url}/${path}`)).status).toBe(200);
  expect((await fetch(`${stage.url}/inspector/source-hash`)).status).toBe(404);
});

describe.skipIf(noBrowser)("in a browser", () => {
  const browse = useBrowser();

  async function open(path: string) {
    const page = await browse(`${stage.url}/#/${path}`);
    await page.getByLabel("API key").fill(KEY);
    await page.keyboard.press("Enter");
    return page;
  }

  test("asks for the key, then makes, forks and deletes an environment", async () => {
    const page = await browse(stage.url);
    await page.getByLabel("API key").fill("wrong");
    await page.keyboard.press("Enter");
    await page.getByText("did not accept that key").waitFor();
    await page.getByLabel("API key").fill(KEY);
    await page.keyboard.press("Enter");
    await page.getByText("soundstage env create --template slack_default").waitFor();

    await page.getByRole("button", { name: "New environment" }).click();
    await page.getByLabel("Linear template").selectOption("");
    await page.getByLabel("Act in Slack as").selectOption("U02PRIYARAG");
    await picture(page, "create");
    await page.getByRole("button", { name: "Create" }).click();
    await page.getByText("slack_default as Priya Raghavan").waitFor();
    const [made] = await stage.client.listEnvs();
    expect(made.services).toMatchObject([{ service: "slack" }]);
    await page.getByText((await stage.client.getEnv(made.environmentId)).proxyUrl).waitFor();

    await page.getByRole("button", { name: "Fork" }).click();
    await page.getByText("fork of").waitFor();
    await page.getByRole("button", { name: "Delete" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await page.getByText("1 live").waitFor();
    expect(await stage.client.listEnvs()).toMatchObject([{ environmentId: made.environmentId }]);
  });

  test("shows a write as it happens, in the timeline, the world and the diff", async () => {
    const env = await stage.environment({ template: "slack_default" });
    const page = await open(`env/${env.id}`);
    await page.getByText("Waiting for the first request").waitFor();
    const { ts, channel } = await env.slack("chat.postMessage", { channel: "general", text: "Hello <@U02PRIYARAG>" });
    await page.getByRole("option", { name: /chat.postMessage/ }).waitFor();
    await page.getByRole("region", { name: "Request 1" }).getByText("#general").first().waitFor();

    await openTab(page, "Slack");
    await page.locator(".touched", { hasText: "Hello @Priya Raghavan" }).waitFor();
    await env.slack("chat.update", { channel, ts, text: "Good morning" });
    await page.locator(".touched", { hasText: "Good morning" }).getByText("Changed by agent · #2").waitFor();

    await openTab(page, "Diff");
    await env.slack("conversations.setTopic", { channel, topic: "Ferries" });
    await page.locator("ins", { hasText: "Ferries" }).waitFor();
    await page.getByText("1 row of bookkeeping").waitFor();
  });

  test("notices a rewind, even when the log has grown past where it was", async () => {
    const env = await stage.environment({ template: "slack_default" });
    await env.slack("chat.postMessage", { channel: "general", text: "Before the reset" });
    const page = await open(`env/${env.id}/world/slack`);
    await page.getByText("Before the reset").waitFor();
    await page.context().setOffline(true);
    await page.getByText("Reconnecting").waitFor();
    await stage.client.resetEnv(env.id);
    await env.slack("auth.test");
    await env.slack("chat.postMessage", { channel: "general", text: "After the reset" });
    await page.context().setOffline(false);
    await page.getByText("After the reset").waitFor();
    expect(await page.getByText("Before the reset").count()).toBe(0);
    await stage.client.deleteEnv(env.id);
    await page.getByText("Ended", { exact: true }).waitFor();
  });

  test("marks errors, gaps and faults, and walks a long timeline by keyboard", async () => {
    const env = await stage.environment({ template: "slack_default", faults: [{ type: "rate_limit", nth: 1 }] });
    await env.slack("auth.test");
    await env.slack("conversations.info", { channel: "C_NONE" });
    await env.slack("admin.apps.approve");
    await Promise.all(Array.from({ length: 77 }, () => env.slack("auth.test")));
    const page = await open(`env/${env.id}`);
    await page.getByRole("region", { name: "Request 80" }).waitFor();
    expect(await page.getByRole("option").count()).toBeLessThan(60);
    await page.getByRole("listbox").focus();
    for (const key of ["Home", "ArrowDown", "j", "k"]) await page.keyboard.press(key);
    await page.getByRole("region", { name: "Request 2" }).waitFor();
    expect(page.url()).toMatch(/\/requests\/2\/\w+$/);
    await page.getByRole("button", { name: "Problems" }).click();
    await page.getByRole("option").nth(3).waitFor({ state: "detached" });
    expect(await page.locator(".line .badge").allTextContents()).toEqual([
      "Fault: rate_limit",
      "channel_not_found",
      "Gap",
    ]);
  });

  test("shows a Linear change on the board and on its issue, by name", async () => {
    const env = await stage.environment({ template: "linear_default" });
    await env.linear('mutation { issueUpdate(id: "ENG-15", input: { priority: 1, assigneeId: null }) { success } }');
    const page = await open(`env/${env.id}/world/linear`);
    await page.locator(".board .touched", { hasText: "ENG-15" }).click();
    await page.locator(".properties .touched", { hasText: "Urgent" }).waitFor();
    expect(await page.locator(".properties del").allTextContents()).toEqual(["High", "Noor Haddad"]);
    await picture(page, "linear-issue");
  });

  test("shows a run's grade, and still does once its environment is gone", async () => {
    const env = await stage.environment({ template: "slack_default" });
    const { runId } = await stage.client.startRun(env.id);
    await env.slack("conversations.setTopic", { channel: "C01GENERAL99", topic: "Ferries" });
    const assertions = [{ diff_type: "added", entity: "messages", where: { channel_id: "C01GENERAL99" } }];
    await stage.client.evaluateRun({ runId, answer: "All done", expectedOutput: { closed_world: true, assertions } });
    const page = await open("runs");
    await page.getByRole("link", { name: runId.slice(0, 8) }).click();
    await page.getByText("All done").waitFor();
    expect(await page.locator(".assertion").innerText()).toMatch(/Wanted\s+.*messages.*#general\s+Found\s+none/);
    await page.getByRole("link", { name: "#1 conversations.setTopic" }).waitFor();
    await stage.client.deleteEnv(env.id);
    await page.reload();
    await page.getByText("1 unexpected change").waitFor();
    await openTab(page, "Requests");
    await page.getByText("The requests are gone").waitFor();
  });

  test("drafts a test to edit and download, and keeps the edits meanwhile", async () => {
    const env = await stage.environment({ template: "slack_default" });
    await env.slack("chat.postMessage", { channel: "general", text: "Hello" });
    const page = await open(`env/${env.id}/test`);
    await page.getByLabel("Prompt").fill("Say hello");
    await page.getByRole("button", { name: "Draft the test" }).click();
    await page.getByText("Its solution passed").waitFor();
    const editor = page.getByLabel("The test, as YAML");
    await editor.fill(`name: Greetings\n${await editor.inputValue()}`);
    await openTab(page, "Diff");
    await openTab(page, "Make a test");
    expect(await editor.inputValue()).toMatch(/^name: Greetings/);
    await page.reload();
    await page.getByText("before your edits").waitFor();
    await picture(page, "draft");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "Download" }).click(),
    ]);
    expect(download.suggestedFilename()).toBe("say-hello.yaml");
    const suite = parse(readFileSync(await download.path(), "utf8"));
    expect(suite).toMatchObject({ name: "Greetings", tests: [{ prompt: "Say hello", closed_world: true }] });
  });

  test("keeps what an agent wrote inert", async () => {
    const env = await stage.environment({ templates: ["slack_default", "linear_default"] });
    const link = { type: "link", url: "javascript:window.ran=6", text: "three" };
    const blocks = JSON.stringify([{ type: "rich_text", elements: [{ type: "rich_text_section", elements: [link] }] }]);
    expect(await env.slack("chat.postMessage", { channel: "general", blocks })).toMatchObject({ ok: true });
    const edit = 'mutation($text: String) { issueUpdate(id: "ENG-15", input: { description: $text }) { success } }';
    await env.linear(edit, { text: HOSTILE });
    await env.slack("chat.postMessage", { channel: "general", text: HOSTILE });
    const page = await open(`env/${env.id}`);
    await expectInert(page);
    for (const path of ["diff", "tables/slack/messages", "world/linear/issue/ENG-15", "world/slack"]) {
      await page.goto(`${stage.url}/#/env/${env.id}/${path}`);
      await page.reload();
      await expectInert(page);
    }
    expect(await page.getByRole("link", { name: "safe" }).getAttribute("href")).toBe("https://docs.example/page");
    await page.getByText("three", { exact: true }).click();
    expect(await page.evaluate("window.ran")).toBeUndefined();
  });
});
