import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { act, waitFor } from "../../../src/client/bot.js";
import { until } from "../../environments/events/support.js";
import { useStage } from "../../support/stage.js";
import { errorOf, openWorkspace, refusal, TS } from "./workspace.js";

const stage = useStage();

const plain = (text) => ({ type: "plain_text", text });
const option = (text) => ({ text: plain(text), value: text.toLowerCase() });
const input = (label, element = {}, more = {}) => ({
  type: "input",
  block_id: label.toLowerCase(),
  label: plain(label),
  element: { type: "plain_text_input", action_id: "it", ...element },
  ...more,
});
const modal = (title, blocks: object[] = [], more = {}) => ({
  type: "modal",
  title: plain(title),
  submit: plain("OK"),
  blocks,
  ...more,
});
const buttons = (...labels) => ({
  type: "actions",
  elements: labels.map((label) => ({ type: "button", text: plain(label) })),
});

/** A workspace with an app that keeps what it is sent, and answers with `app.answer`: undefined for never. */
async function withApp(options = {}) {
  const workspace = await openWorkspace(stage, options);
  const app = { sent: [] as any[], events: [] as any[], answer: "" as unknown, status: 200 };
  const server = createServer(async (request, response) => {
    const raw = Buffer.concat(await request.toArray()).toString();
    const signed = `v0:${request.headers["x-slack-request-timestamp"]}:${raw}`;
    expect(request.headers["x-slack-signature"]).toBe(
      `v0=${createHmac("sha256", "secret").update(signed).digest("hex")}`,
    );
    if (request.headers["content-type"] === "application/json")
      return void (app.events.push(JSON.parse(raw).event), response.end());
    const form = Object.fromEntries(new URLSearchParams(raw));
    app.sent.push(form.payload ? JSON.parse(form.payload) : form);
    if (app.answer !== undefined)
      response.writeHead(app.status).end(typeof app.answer === "string" ? app.answer : JSON.stringify(app.answer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const { env, bot } = workspace;
  await stage.client.subscribe(env.id, { url, secret: "secret", verify: false });
  const as =
    (user) =>
    async (action, given = {}, answer: unknown = "") => {
      app.answer = answer === "never" ? undefined : answer;
      const { acknowledgement, result } = await act(stage.client, env.id, { as: user, action, with: given });
      return { ...app.sent.at(-1), acknowledgement, result };
    };
  const ann = as("UANN");
  const trigger = async () => (await ann("shortcut", { callback_id: "any" })).trigger_id;
  const open = async (view) => (await bot.views.open({ trigger_id: await trigger(), view })).view;
  const respond = async (to, body) => {
    const reply = await env.fetch(to, { method: "POST", body: JSON.stringify(body) });
    return `${reply.status} ${await reply.text()}`;
  };
  const added = async (table) => (await env.diff()).inserts.filter((row) => row.__table__ === table);
  return { ...workspace, app, ann, as, trigger, open, respond, added };
}

describe("a command", () => {
  test("is a flat form, and its answer is for the person alone unless it says otherwise", async () => {
    const { ann, added } = await withApp();
    expect(await ann("command", { command: "/deploy web now", channel: "#eng" }, "Deploying")).toMatchObject({
      ...{ command: "/deploy", text: "web now", user_id: "UANN", channel_name: "eng", is_enterprise_install: "false" },
      response_url: expect.stringMatching(/^https:\/\/hooks\.slack\.com\/commands\/T1\//),
    });
    expect(await added("ephemeral_messages")).toMatchObject([{ recipient_id: "UANN", message_text: "Deploying" }]);
    // The bot is not in this one.
    await ann("command", { command: "/pay", channel: "CPAY" }, { response_type: "in_channel", text: "Paid" });
    expect((await added("messages")).map((row) => [row.user_id, row.message_text, row.__bookkeeping__])).toEqual([
      ["UANN", "/pay", true],
      ["UBOT", "Paid", undefined],
    ]);
  });

  test("that is not acknowledged in time fails once, its trigger lapses, and all of it replays", async () => {
    const { env, ann, app, bot } = await withApp({ clock: undefined });
    const late = await ann("command", { command: "/slow" }, "never");
    expect(late.acknowledgement).toEqual({ error: "operation_timeout" });
    await until(async () => (await env.requests()).some(({ instruction }) => instruction && "lapsed" in instruction));
    expect(await errorOf(bot.views.open({ trigger_id: late.trigger_id, view: modal("Late") }))).toBe(
      "expired_trigger_id",
    );
    app.status = 500;
    expect((await ann("command", { command: "/broken" })).acknowledgement).toEqual({ error: "dispatch_failed" });
    expect(app.sent).toHaveLength(2);
    const log = { environment: env.details, requests: await env.requests() };
    expect(await stage.client.replay(log)).toMatchObject({ identical: true, difference: null });
  });

  test("has a response_url for five posts in thirty minutes", async () => {
    const { env, ann, respond, added } = await withApp();
    const { response_url } = await ann("command", { command: "/x", channel: "CENG" });
    expect(await respond(response_url, {})).toBe("400 no_text");
    for (const text of ["1", "2", "3"])
      expect(await respond(response_url, { text, replace_original: "true" })).toBe("200 ok");
    expect(await added("ephemeral_messages")).toMatchObject([{ message_text: "3" }]);
    await respond(response_url, { delete_original: true });
    await respond(response_url, { text: "All", response_type: "in_channel", thread_ts: TS.outage });
    expect([await added("ephemeral_messages"), await added("messages")]).toMatchObject([
      [],
      [{ parent_id: TS.outage }],
    ]);
    expect(await respond(response_url, { text: "6" })).toBe("404 used_url");
    const second = await ann("command", { command: "/x" });
    await env.advance(1801);
    expect(await respond(second.response_url, { text: "late" })).toBe("404 expired_url");
  });
});

describe("modals", () => {
  test("need a fresh trigger, which writes do not age", async () => {
    const { env, bot, trigger } = await withApp();
    const view = modal("One");
    const trigger_id = await trigger();
    for (const text of "abcd") await bot.chat.postMessage({ channel: "CENG", text });
    await bot.views.open({ trigger_id, view });
    expect(await errorOf(bot.views.open({ trigger_id, view }))).toBe("exchanged_trigger_id");
    expect(await errorOf(bot.views.open({ trigger_id: "1.2.3", view }))).toBe("invalid_trigger_id");
    const old = await trigger();
    await env.advance(4);
    expect(await errorOf(bot.views.open({ trigger_id: old, view }))).toBe("expired_trigger_id");
  });

  test.each([
    [modal("A title of 25 characters."), "must be less than 25 characters [json-pointer:/view/title/text]"],
    [modal("T", [input("Name")], { submit: undefined }), "must define `submit`"],
    [modal("T", Array(101).fill({ type: "divider" })), "no more than 100 items"],
    [modal("T", [], { private_metadata: "x".repeat(3001) }), "/view/private_metadata"],
    [modal("T", [], { id: "V1" }), "invalid additional property: id"],
  ])("are checked (%#)", async (view, problem) => {
    const { bot } = await openWorkspace(stage);
    const { error, response_metadata } = await refusal(bot.views.open({ trigger_id: "1", view }));
    expect([error, response_metadata.messages.join()]).toEqual(["invalid_arguments", expect.stringContaining(problem)]);
  });

  test("stack three deep, and an empty answer closes the top one", async () => {
    const { bot, ann, open, trigger, app } = await withApp();
    const root = await open(modal("One", [buttons("More")], { external_id: "one", notify_on_close: true }));
    expect(await errorOf(bot.views.push({ trigger_id: await trigger(), view: modal("Two") }))).toBe("not_found");
    const { trigger_id, container } = await ann("click", { label: "More" });
    expect(container).toEqual({ type: "view", view_id: root.id });
    expect(await errorOf(bot.views.push({ trigger_id, view: modal("Two", [], { external_id: "one" }) }))).toBe(
      "duplicate_external_id",
    );
    await bot.views.push({ trigger_id, view: modal("Two") });
    const third = await ann("submit", {}, { response_action: "push", view: modal("Three", [buttons("Again")]) });
    const again = await ann("click", { label: "Again" });
    expect(again.view).toMatchObject({ root_view_id: root.id, previous_view_id: third.view.id });
    expect(await errorOf(bot.views.push({ trigger_id: again.trigger_id, view: modal("Four") }))).toBe(
      "push_limit_reached",
    );
    await ann("submit");
    expect(await errorOf(bot.views.update({ view_id: again.view.id, view: modal("Gone") }))).toBe("not_found");
    await ann("close", { all: true });
    expect(app.sent.at(-1)).toMatchObject({ type: "view_closed", is_cleared: true, view: { id: root.id } });
    await expect(ann("submit")).rejects.toThrow("no modal open");
  });

  test("take only what a person could enter, and keep it through an update", async () => {
    const { bot, ann, open } = await withApp();
    const blocks = [
      input("Name", { max_length: 5 }),
      input("Size", { type: "static_select", options: ["Small", "Large"].map(option) }),
      input("Who", { type: "multi_users_select", initial_users: ["UBOB"] }),
      input("City", { type: "external_select" }, { optional: true }),
      input("Day", { type: "datepicker" }, { optional: true }),
    ];
    const { id: view_id, hash } = await open(modal("Form", blocks));
    const refused = (values) => expect(ann("submit", { values })).rejects;
    await refused({ Name: "Al" }).toThrow('"Size" must be filled in');
    await refused({ Name: "Alberta" }).toThrow("0 to 5 characters");
    await refused({ Size: "Huge" }).toThrow('there are "Small", "Large"');
    await refused({ Day: "soon" }).toThrow("takes a date");
    await refused({ Age: 3 }).toThrow('no input "Age"');
    await refused({ City: "Oslo" }).toThrow("suggest");
    expect(await ann("suggest", { label: "City", text: "Osl" }, { options: [option("Oslo")] })).toMatchObject({
      value: "Osl",
    });
    await ann("choose", { label: "Name", value: "Al" });
    await bot.views.update({ view_id, hash, view: modal("Form", blocks) });
    expect(await errorOf(bot.views.update({ view_id, hash, view: modal("Stale") }))).toBe("hash_conflict");

    const { view, acknowledgement } = await ann("submit", { values: { size: "large", City: "Oslo" } }, "OK");
    expect(view.state.values).toEqual({
      name: { it: { type: "plain_text_input", value: "Al" } },
      size: { it: { type: "static_select", selected_option: option("Large") } },
      who: { it: { type: "multi_users_select", selected_users: ["UBOB"] } },
      city: { it: { type: "external_select", selected_option: option("Oslo") } },
      day: { it: { type: "datepicker", selected_date: null } },
    });
    expect(acknowledgement.error).toBe("invalid_response");
    const misplaced = await ann("submit", {}, { response_action: "errors", errors: { nowhere: "Wrong" } });
    expect(misplaced.acknowledgement.error).toBe("invalid_response");
  });
});

test("a person clicks only what they can see, and the answer replaces it", async () => {
  const { bot, ann, as, respond, added } = await withApp();
  await bot.chat.postEphemeral({ channel: "CENG", user: "UBOB", blocks: [buttons("Secret")] });
  const menu = { type: "section", text: plain("Pick"), accessory: { type: "overflow", options: [option("Edit")] } };
  const { message } = await bot.chat.postMessage({ channel: "CENG", blocks: [buttons("Yes", "No"), menu] });
  await expect(ann("click", { label: "Secret" })).rejects.toThrow('they see no button "Secret"; there are "Yes", "No"');
  await expect(as("UCAT")("click", { label: "Yes" })).rejects.toThrow("there are none");
  await expect(as("UCAT")("command", { command: "/x", channel: "CENG" })).rejects.toThrow("not in #eng");
  await expect(ann("clik")).rejects.toThrow('did you mean "click"');
  expect((await ann("choose", { label: "Pick", value: "Edit" })).actions).toMatchObject([
    { selected_option: option("Edit") },
  ]);

  const { block_id, elements } = message.blocks[0];
  const click = await ann("click", { action_id: elements[1].action_id });
  expect(click).toMatchObject({
    actions: [{ block_id, text: plain("No") }],
    message: { ts: message.ts },
    channel: { id: "CENG" },
  });
  await respond(click.response_url, { text: "Declined" });
  const secret = await as("UBOB")("click", { label: "Secret" });
  expect([secret.container.is_ephemeral, secret.message]).toEqual([true, undefined]);
  await respond(secret.response_url, { text: "Still secret", response_type: "in_channel" });
  expect(await added("messages")).toMatchObject([{ message_text: "Declined", blocks: null }]);
  expect(await added("ephemeral_messages")).toMatchObject([{ message_text: "Still secret" }]);
});

test("an app's settings decide its commands and its Home", async () => {
  const { bot, ann } = await withApp({
    setup: { slack: { apps: [{ user_id: "UBOT", commands: ["/one"], has_home_tab: false }] } },
  });
  await expect(ann("command", { command: "/two" })).rejects.toThrow('there are "/one"');
  await expect(ann("open_home")).rejects.toThrow("no Home tab");
  expect(await errorOf(bot.views.publish({ user_id: "UANN", view: { type: "home", blocks: [] } }))).toBe("not_enabled");
});

test("pins, files and Home make events", async () => {
  const { bot, bob, ann, app } = await withApp();
  await bob.pins.add({ channel: "CENG", timestamp: TS.outage });
  await bob.pins.remove({ channel: "CENG", timestamp: TS.outage });
  await bot.filesUploadV2({ channel_id: "CENG", filename: "a.txt", content: "a" });
  await bob.files.delete({ file: "FREPORT" });
  await ann("open_home");
  await until(() => app.events.length >= 7);
  expect(app.events.map(({ type, user }) => (user ? `${type} ${user}` : type))).toEqual([
    ...[
      "pin_added UBOB",
      "pin_removed UBOB",
      "file_created",
      "message UBOT",
      "file_shared",
      "file_deleted",
      "app_home_opened UANN",
    ],
  ]);
});

test("a stream needs a recipient, and ends when it is stopped or old", async () => {
  const { env, bot } = await openWorkspace(stage);
  const [channel, thread_ts] = ["CENG", TS.outage];
  const start = (more = {}) =>
    bot.chat.startStream({ channel, thread_ts, recipient_team_id: "T1", recipient_user_id: "UANN", ...more });
  expect(await errorOf(bot.chat.startStream({ channel, thread_ts }))).toBe("missing_recipient_team_id");
  expect(await errorOf(start({ recipient_user_id: undefined }))).toBe("missing_recipient_user_id");
  await bot.assistant.threads.setStatus({ channel_id: channel, thread_ts, status: "is thinking" });
  const task = (status) => ({ type: "task_update", id: "1", title: "Look", status });
  const { ts } = await start({ chunks: [task("in_progress")] });
  expect((await env.rows()).assistant_threads).toMatchObject([{ status: "" }]);
  await bot.chat.appendStream({ channel, ts, markdown_text: "**Fou" });
  expect(await errorOf(bot.chat.update({ channel, ts, text: "x" }))).toBe("streaming_state_conflict");
  const { message } = await bot.chat.stopStream({
    channel,
    ts,
    chunks: [{ type: "markdown_text", text: "nd**" }, task("complete")],
  });
  expect(message.blocks).toMatchObject([{ status: "complete" }, { text: "**Found**" }]);
  await waitFor(
    stage.client,
    env.id,
    { entity: "messages", where: { visible_text: "Look\nFound" } },
    { timeoutSeconds: 0 },
  );
  expect(await errorOf(bot.chat.appendStream({ channel, ts, markdown_text: "x" }))).toBe(
    "message_not_in_streaming_state",
  );
  const second = await start();
  await env.advance(301);
  expect(await errorOf(bot.chat.appendStream({ channel, ts: second.ts, markdown_text: "x" }))).toBe(
    "message_not_in_streaming_state",
  );
});

test("an installation gives tokens once, to the right app, and they rotate", async () => {
  const keys = { client_id: "1.2", client_secret: "shh" };
  const redirect_uri = "https://app.example/back";
  const apps = [{ user_id: "UBOT", ...keys, redirect_urls: [redirect_uri], rotates_tokens: true }];
  const { env, client } = await openWorkspace(stage, { strictAuth: true, setup: { slack: { apps } } });
  const page = (more = {}) =>
    `https://slack.com/oauth/v2/authorize?${new URLSearchParams({ client_id: "1.2", scope: "chat:write", state: "s", redirect_uri, ...more })}`;
  expect((await env.fetch(page({ redirect_uri: "https://app.example/backdoor" }))).status).toBe(400);
  const denied = await act(stage.client, env.id, { as: "UBOB", action: "install", with: { url: page(), deny: true } });
  expect(denied.result.location).toBe(`${redirect_uri}?error=access_denied&state=s`);
  const code = new URL((await env.fetch(page(), { redirect: "manual" })).headers.get("location")!).searchParams.get(
    "code",
  );

  const access = (more) => client(undefined).oauth.v2.access({ ...keys, code, redirect_uri, ...more });
  expect(await errorOf(access({ client_secret: "guess" }))).toBe("bad_client_secret");
  expect(await errorOf(access({ redirect_uri: "https://other.example" }))).toBe("bad_redirect_uri");
  const first = await access({});
  expect(first).toMatchObject({
    bot_user_id: "UBOT",
    authed_user: { id: "UANN" },
    team: { id: "T1" },
    expires_in: 43_200,
  });
  expect(await errorOf(access({}))).toBe("invalid_code");
  expect(await errorOf(client(first.access_token).users.list())).toBe("missing_scope");
  await env.advance(43_200);
  expect(await errorOf(client(first.access_token).auth.test())).toBe("token_expired");
  const second = await access({ grant_type: "refresh_token", refresh_token: first.refresh_token });
  expect(await client(second.access_token).auth.test()).toMatchObject({ bot_id: "BBOT" });
  expect(await stage.client.replay({ environment: env.details, requests: await env.requests() })).toMatchObject({
    difference: null,
  });
});
