// What the inspector says must be so. Each test covers several things, since pages are slow to open.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Page } from "playwright-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { type TestEnvironment, useStage } from "../support/stage.js";
import { findProgram } from "../support/toolchains.js";
import { expectInert, HOSTILE, noBrowser, openTab, picture, useBrowser } from "./browser.js";

const [GENERAL, INGRID] = ["C01GENERAL99", "U02INGRIDHA"];

const plain = (text: string) => ({ type: "plain_text", text });
const option = (text: string) => ({ text: plain(text), value: text.toLowerCase() });
const button = (text: string, more = {}) => ({ type: "button", text: plain(text), ...more });
const input = (label: string, element: object, more = {}) => ({
  type: "input",
  block_id: label.toLowerCase(),
  label: plain(label),
  element: { action_id: "it", ...element },
  ...more,
});

describe.skipIf(noBrowser)("the inspector", () => {
  const stage = useStage();
  const browse = useBrowser();
  const visit = (page: Page, path: string) => page.goto(`${stage.url}/#/${path}`);
  const post = (env: TestEnvironment, text: string) => env.slack("chat.postMessage", { channel: "general", text });
  const detail = (page: Page, number: number) => page.getByRole("region", { name: `Request ${number}`, exact: true });

  test("credits each change to its author, and shows requests as they went", async () => {
    const faults = [{ type: "lost_reply", operation: "reactions.add", nth: 1 }] as const;
    const env = await stage.environment({ template: "slack_default", faults: [...faults] });
    const { ts } = await post(env, "Ferry at nine");
    await env.slack("chat.update", { channel: GENERAL, ts, text: "Ferry at ten" });
    await expect(env.slack("reactions.add", { channel: GENERAL, timestamp: ts, name: "ship" })).rejects.toThrow();
    const body = '{"channel": "general",  "text": "Unread"}';
    await env.fetch("https://slack.com/api/chat.postMessage", { method: "POST", body: Buffer.from(body) });
    const asForm = { "content-type": "application/x-www-form-urlencoded" };
    await env.fetch("https://slack.com/api/chat.postMessage", { method: "POST", body, headers: asForm });
    await env.slack("conversations.setTopic", { channel: GENERAL, topic: "By the agent" });
    const steps = [
      { as: INGRID, path: "conversations.setPurpose", body: { channel: GENERAL, purpose: "By a script" } },
    ];
    await stage.client.addScript(env.id, steps);

    const page = await browse(`${stage.url}/#/env/${env.id}/world/slack/${GENERAL}`);
    const message = page.locator(".message", { hasText: "Ferry at ten" });
    await message.waitFor();
    expect(await message.locator(".badge").allTextContents()).toEqual(["Added by agent · #1", "Changed by agent · #2"]);
    expect(await page.locator(".room > header .badge").allTextContents()).toEqual([
      "Changed by agent · #6",
      "Changed by script · #8",
    ]);
    await message.getByText("Added by").click();
    await detail(page, 1).waitFor();

    await openTab(page, "Diff");
    const [agents, scripts] = await page.locator(".change .write").allInnerTexts();
    expect(agents).toMatch(/^Changed by agent · #6\s+topic_text[^]*By the agent$/);
    expect(scripts).toMatch(/^Changed by script · #8\s+purpose_text[^]*By a script$/);
    await picture(page, "diff");
    await page
      .locator(".change", { hasText: "Ferry at ten" })
      .getByRole("link", { name: "Added", exact: true })
      .first()
      .click();
    await detail(page, 1).waitFor();

    await page.locator("#request-3").click();
    await detail(page, 3).getByText("The reply that was never delivered").waitFor();
    expect(await detail(page, 3).innerText()).not.toContain("HTTP 200");
    await picture(page, "lost-reply");
    for (const [number, why] of [
      [4, "with no Content-Type"],
      [5, "as application/x-www-form-urlencoded"],
    ] as const) {
      await page.locator(`#request-${number}`).click();
      await detail(page, number).getByText(`This body was not read as JSON It was sent ${why}`).waitFor();
      expect(await detail(page, number).locator("pre").first().textContent()).toBe(body);
    }
    await picture(page, "unread-body");

    await visit(page, `env/${env.id}/tables/slack/channel_members`);
    const members = (await env.rows()).channel_members!.filter(({ user_id }) => user_id === INGRID);
    for (const [search, count] of [
      ["ingrid ha", members.length],
      ["02INGRID", 0],
      [INGRID, members.length],
    ] as const) {
      await page.getByLabel("Filter rows").fill(search);
      await page.getByText(`${count} rows`, { exact: true }).waitFor();
    }
    await picture(page, "tables");
  });

  test("stays put, tries again, warns of expiry, and says what is gone", async () => {
    const env = await stage.environment({ template: "slack_default", ttlSeconds: 500 });
    const page = await browse("about:blank");
    let failed = 0;
    await page.route("**/api/platform/services", (route) => (failed++ === 0 ? route.abort() : route.continue()));
    await visit(page, `env/${env.id}`);

    await page.getByText("Capture a shell").waitFor();
    expect(failed).toBe(2);
    for (const lines of await page.locator(".connect pre").allTextContents()) {
      const { status, stderr } = spawnSync(findProgram("bash")!, ["-c", lines], {
        env: { PATH: "/none" },
        encoding: "utf8",
      });
      expect([status, stderr]).toEqual([127, expect.stringContaining("not found")]);
    }

    await page.getByText(/This environment expires in \d minutes/).waitFor();
    await picture(page, "waiting");
    await page.getByRole("button", { name: "Keep for an hour" }).click();
    await page.getByText("This environment expires").waitFor({ state: "detached" });
    await post(env, "First");
    await stage.client.extendEnv(env.id, 1);
    expect(Date.parse((await stage.client.getEnv(env.id)).expiresAt) - Date.now()).toBeGreaterThan(50 * 60_000);

    await detail(page, 1).waitFor();
    const { ts } = await post(env, "Second");
    await page.locator("#request-2").waitFor();
    expect(await detail(page, 1).count()).toBe(1);
    await page.getByRole("button", { name: "Follow" }).click();
    await post(env, "A long one\n".repeat(60));
    await detail(page, 3).waitFor();
    await page.locator("#request-1").click();
    await detail(page, 1).waitFor();
    const first = page.url();

    await openTab(page, "Slack");
    await page.locator(".posts").evaluate((list) => (list.scrollTop = 10));
    await post(env, "While reading");
    await page.getByText("While reading").waitFor({ state: "attached" });
    expect(await page.locator(".posts").evaluate((list) => list.scrollTop)).toBe(10);

    await visit(page, `env/${env.id}/world/slack/${GENERAL}/${ts}`);
    await page.getByRole("complementary", { name: "Thread" }).waitFor();
    await stage.client.resetEnv(env.id);
    await page.getByText("There is no such thread").waitFor();
    await env.slack("auth.test");
    await page.goto(first);
    await page.locator("#request-1", { hasText: "auth.test" }).waitFor();
    await page.getByText("There is no such request").waitFor();
    await picture(page, "not-found");
  });

  test("shows a run its own requests, blames no right one, and keeps names", async () => {
    const env = await stage.environment({ template: "slack_default" });
    const wanted = (text: string) => ({
      diff_type: "added",
      entity: "messages",
      where: { channel_id: GENERAL, message_text: text },
    });
    const runs: string[] = [];
    for (const [text, assertions] of [
      ["One", ["One"]],
      ["Two", ["Missing", "Two"]],
      ["Three", ["Three"]],
    ] as const) {
      const { runId } = await stage.client.startRun(env.id);
      await post(env, text);
      await stage.client.evaluateRun({ runId, expectedOutput: { assertions: assertions.map(wanted) } });
      runs.push(runId);
    }
    const page = await browse(`${stage.url}/#/runs`);
    await page.getByRole("link", { name: runs[0]!.slice(0, 8) }).waitFor();
    await picture(page, "runs");
    await page.getByRole("button", { name: "Failed" }).click();
    await page.getByRole("link", { name: runs[0]!.slice(0, 8) }).waitFor({ state: "detached" });
    await page.locator(".row-link").click();

    const missed = page.locator(".assertion", { hasText: "Missing" });
    expect(await missed.innerText()).not.toMatch(/Nearest|chat.postMessage/);
    await openTab(page, "Requests");
    expect(await page.locator(".line .number").allTextContents()).toEqual(["2"]);
    await openTab(page, "Slack");
    await page.locator(".touched", { hasText: "Two" }).waitFor();
    expect(await page.getByText("Three", { exact: true }).count()).toBe(0);

    await stage.client.deleteEnv(env.id);
    await visit(page, `run/${runs[1]}`);
    await page.reload();
    await missed.getByText("#general").waitFor();
    await picture(page, "grade");
    await openTab(page, "Diff");
    expect(await page.locator(".change").first().innerText()).toMatch(/channel_id\s+#general/);
  });

  test("draws generated tasks, opens one, and grades it", async () => {
    const page = await browse("about:blank");
    const task = (await stage.client.drawTasks({ service: "slack", level: 1, count: 1 }))[0]!;
    await visit(page, "tasks");
    await page.getByLabel("Level").selectOption("1");
    await page.getByLabel("Service").selectOption("slack");
    const card = page.getByRole("article", { name: task.id });
    await card.getByText(task.prompt.slice(0, 40)).waitFor();
    await picture(page, "tasks");
    await card.getByRole("button", { name: "Open as an environment" }).click();
    await page.getByRole("button", { name: "Grade the latest run" }).waitFor();
    expect(await page.locator(".quote").textContent()).toBe(task.prompt);
    expect(await stage.client.listEnvs()).toContainEqual(expect.objectContaining({ testId: task.id }));
    await picture(page, "task");
    await page.getByRole("button", { name: "Grade the latest run" }).click();
    await page.getByRole("heading", { level: 1 }).getByText("Failed").waitFor();

    // A task's own rows are named too, once its environment is gone.
    const runId = page.url().split("/").at(-1)!;
    const { environmentId } = await stage.client.getResults(runId);
    const { messages } = await stage.client.getRows(environmentId, { service: "slack" });
    await stage.client.deleteEnv(environmentId);
    const rows = await stage.client.getStartingRows(runId);
    const idsOf = (all: any[]) => all.map(({ message_id }) => message_id).sort();
    expect(idsOf(rows.slack!.messages!)).toEqual(idsOf(messages!));
  });

  /** Serves `answer` as the environment's app. Gives all that it was sent. */
  async function listen(env: TestEnvironment, answer: (sent: any) => Promise<object | void>) {
    const received: any[] = [];
    const server = createServer(async (request, response) => {
      const raw = Buffer.concat(await request.toArray()).toString();
      const form = Object.fromEntries(new URLSearchParams(raw));
      received.push(raw.startsWith("{") ? JSON.parse(raw).event : form.payload ? JSON.parse(form.payload) : form);
      response.end(JSON.stringify(await answer(received.at(-1))));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close().closeAllConnections());
    await stage.client.subscribe(env.id, {
      url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      verify: false,
    });
    return received;
  }

  test("lets a person type and click against a bot, in a channel, a modal and Home", async () => {
    const env = await stage.environment({ template: "slack_default" });
    const page = await browse(`${stage.url}/#/env/${env.id}/world/slack/${GENERAL}`);
    const type = async (text: string) => {
      await page.getByLabel("Write a message").fill(text);
      await page.keyboard.press("Enter");
    };
    await page.getByLabel("Play as").selectOption(INGRID);
    await type("/expense");
    await page.getByText("No app is listening").waitFor();

    const form = [
      input("Amount", { type: "plain_text_input" }, { hint: plain("In pounds") }),
      input("Kind", { type: "static_select", options: [option("Fuel"), option("Meals")] }),
      input("Day", { type: "datepicker", initial_date: "2026-03-16" }),
      input("Notify", { type: "multi_users_select" }, { optional: true }),
      input("Proof", { type: "checkboxes", options: [option("I have the receipt")] }, { optional: true }),
    ];
    const confirm = { title: plain("Approve it?"), text: plain("It will be paid on Friday."), confirm: plain("Pay") };
    const claim = (amount: string) => [
      { type: "header", text: plain("Expense claim :fuelpump:") },
      {
        type: "section",
        text: { type: "mrkdwn", text: `<@${INGRID}> asks for *£${amount}*` },
        fields: ["*Kind*\nFuel", "*Day*\n16 March"].map((text) => ({ type: "mrkdwn", text })),
      },
      {
        type: "actions",
        elements: [button("Approve", { style: "primary", confirm }), button("Reject", { style: "danger" })],
      },
      { type: "context", elements: [plain("Claims over £500 go to Finance")] },
    ];
    const home = [
      {
        type: "section",
        text: plain(HOSTILE),
        accessory: { type: "image", image_url: "https://outside.example/b.png", alt_text: "A ferry" },
      },
      input("Note", { type: "plain_text_input" }),
      { type: "actions", elements: [{ type: "external_select", action_id: "route", placeholder: plain("Route") }] },
    ];
    const received = await listen(env, async (sent) => {
      const { trigger_id, user } = sent;
      if (sent.command) {
        const view = { type: "modal", title: plain("New expense"), submit: plain("Send"), blocks: form };
        await env.slack("views.open", { trigger_id, view: JSON.stringify(view) });
      } else if (sent.type === "view_submission") {
        const { value } = sent.view.state.values.amount.it;
        if (!/^\d+$/.test(value)) return { response_action: "errors", errors: { amount: "Give a number" } };
        await env.slack("chat.postMessage", {
          channel: GENERAL,
          text: "A claim",
          blocks: JSON.stringify(claim(value)),
        });
      } else if (sent.type === "app_home_opened") {
        await env.slack("views.publish", { user_id: user, view: JSON.stringify({ type: "home", blocks: home }) });
      } else if (sent.type === "block_suggestion") return { options: [option(`${sent.value} crossing`)] };
    });
    const last = (kind: string) =>
      expect.poll(() => received.findLast((sent) => sent.type === kind), { timeout: 90_000 });

    await type("/expense");
    const modal = page.getByRole("dialog", { name: "New expense" });
    await modal.getByLabel("Amount").fill("lots");
    await modal.getByRole("button", { name: "Send" }).click();
    await page.getByText('"Kind" must be filled in').waitFor();
    await modal.getByLabel("Kind").selectOption("Fuel");
    await modal.getByLabel("Notify").selectOption({ label: "Priya Raghavan" });
    await modal.getByLabel("I have the receipt").check();
    await modal.getByRole("button", { name: "Send" }).click();
    await modal.getByText("Give a number").waitFor();
    await picture(page, "slack-modal");
    await modal.getByLabel("Amount").fill("120");
    await modal.getByRole("button", { name: "Send" }).click();
    await modal.waitFor({ state: "detached" });
    const values = {
      ...{ amount: { it: { value: "120" } }, kind: { it: { selected_option: { value: "fuel" } } } },
      ...{ day: { it: { selected_date: "2026-03-16" } }, notify: { it: { selected_users: ["U02PRIYARAG"] } } },
      proof: { it: { selected_options: [{ value: "i have the receipt" }] } },
    };
    await last("view_submission").toMatchObject({ user: { id: INGRID }, view: { state: { values } } });

    await page.getByRole("button", { name: "Approve" }).click();
    await page.getByRole("button", { name: "Pay" }).click();
    await last("block_actions").toMatchObject({ actions: [{ text: { text: "Approve" } }] });
    const bot = (await env.rows()).users!.find(({ user_id }) => user_id === "U01AGENBOT9")!;
    await type(`Thanks @${bot.username}`);
    await last("app_mention").toMatchObject({ user: INGRID, text: "Thanks <@U01AGENBOT9>" });
    await page.locator(".message", { hasText: "Thanks @" }).last().getByText("Added by script").waitFor();
    await picture(page, "slack-blocks");

    await page.locator('.side a[href$="/app/U01AGENBOT9"]').click();
    await expectInert(page);
    await page.getByLabel("Note").fill("Typed first");
    await page.getByLabel("Search Route").fill("North");
    await page.keyboard.press("Enter");
    await page.getByLabel("Route", { exact: true }).selectOption("North crossing");
    await last("block_actions").toMatchObject({
      actions: [{ selected_option: { value: "north crossing" } }],
      view: { state: { values: { note: { it: { value: "Typed first" } } } } },
    });
    await picture(page, "slack-home");

    await page.getByRole("link", { name: "New expense, for Ingrid" }).click();
    await page.getByText("Closed", { exact: true }).waitFor();
    expect(await modal.getByLabel("Amount").inputValue()).toBe("120");
    expect(await modal.getByLabel("Amount").isDisabled()).toBe(true);
  });

  test("has a view of every service, which opens nothing in place of what is gone", async () => {
    const gone = {
      Slack: ["C0GONE", "conversation"],
      Linear: ["issue/ENG-9999", "issue"],
      Gmail: ["pip@puffinway.example/INBOX/gone", "conversation"],
      Calendar: ["pip@puffinway.example/2026-03-16/gone", "event"],
      Box: ["folder/0/404", "file"],
      Jira: ["issue/GONE-1", "issue"],
      GitHub: ["no%2Fsuch", "repository"],
    };
    const env = await stage.environment({
      templates: Object.keys(gone).map((name) => `${name.toLowerCase()}_default`),
    });
    const page = await browse(`${stage.url}/#/env/${env.id}`);
    for (const [name, [path, what]] of Object.entries(gone)) {
      await openTab(page, name);
      await page.locator(".world .room").waitFor();
      await picture(page, name.toLowerCase());
      // What the view itself links to is there.
      const link = page.locator('.world .room .scroll a[href*="/world/"]').first();
      await link.click();
      await page.locator(".world .room").first().waitFor();
      await picture(page, `${name.toLowerCase()}-item`);
      expect(await page.getByText("Not found", { exact: true }).count()).toBe(0);
      await visit(page, `env/${env.id}/world/${name.toLowerCase()}/${path}`);
      await page.getByText(`There is no such ${what} here`).waitFor();
    }
    await visit(page, "");
    await page.locator(".row-link").first().waitFor();
    await picture(page, "environments");
  });
});
