import { describe, expect, test } from "vitest";
import { slack } from "../../../src/services/slack/manifest.js";
import { useStage } from "../../support/stage.js";
import { deliberateChanges, errorOf, openWorkspace, refusal, TS } from "./workspace.js";

const stage = useStage();
const API = "https://slack.com/api";
const JSON_TYPE = { "content-type": "application/json; charset=utf-8" };
const FORM_TYPE = "application/x-www-form-urlencoded";

const asText = (args) =>
  Object.entries(args).map(([name, value]) => [
    name,
    typeof value === "object" ? JSON.stringify(value) : String(value),
  ]);
const part = ([name, value]) => `--cut\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n`;

const encodings = {
  query: (method, args) => [`${API}/${method}?${new URLSearchParams(asText(args))}`],
  form: (method, args) => [
    `${API}/${method}`,
    { method: "POST", headers: { "content-type": FORM_TYPE }, body: `${new URLSearchParams(asText(args))}` },
  ],
  json: (method, args) => [`${API}/${method}`, { method: "POST", headers: JSON_TYPE, body: JSON.stringify(args) }],
  multipart: (method, args) => [
    `${API}/${method}`,
    {
      method: "POST",
      headers: { "content-type": "multipart/form-data; boundary=cut" },
      body: `${asText(args).map(part).join("")}--cut--\r\n`,
    },
  ],
};

const post = async (env, method, body, headers = {}) =>
  (await env.fetch(`${API}/${method}`, { method: "POST", headers, body })).json();

describe("encodings", () => {
  test("query, form, JSON and multipart give the same replies and the same record", async () => {
    const blocks = [{ type: "section", text: { type: "plain_text", text: "é & 日本", emoji: false } }];
    const runs = [];
    for (const encode of Object.values(encodings)) {
      const { env } = await openWorkspace(stage, { randomSeed: 1 });
      const call = async (method, args) => (await env.fetch(...encode(method, args))).json();
      const replies = [
        await call("conversations.create", { name: "open", is_private: false }),
        await call("conversations.create", { name: "zero", is_private: 0 }),
        await call("conversations.create", { name: "one", is_private: 1 }),
        await call("chat.postMessage", { channel: "CENG", text: 0, blocks }),
        await call("conversations.history", { channel: "CENG", limit: 1 }),
      ];
      runs.push({ replies, calls: (await env.requests()).flatMap(({ calls }) => calls) });
    }
    for (const run of runs) expect(run).toEqual(runs[0]);
    expect(runs[0].replies.slice(0, 3).map(({ channel }) => channel.is_private)).toEqual([false, false, true]);
    expect(runs[0].replies[4].messages).toMatchObject([{ text: "0", blocks }]);
    expect(runs[0].calls[0]).toEqual({
      operation: "conversations.create",
      arguments: { name: "open", is_private: false },
    });
  });

  test("a query adds to a body, null is the default, and an empty JSON body is not read", async () => {
    const { env } = await openWorkspace(stage);
    const both = await post(env, "chat.postMessage?channel=CENG", '{"text":"hi","thread_ts":null}', JSON_TYPE);
    expect(both.message.text).toBe("hi");
    expect(await (await env.fetch(`${API}/users.list?limit=1`, { headers: JSON_TYPE })).json()).toMatchObject({
      ok: true,
    });
    expect(
      await post(env, "api.test", "a=caf%E9", { "content-type": `${FORM_TYPE}; charset=iso-8859-1` }),
    ).toMatchObject({ args: { a: "café" }, warning: "superfluous_charset" });
    expect(await post(env, "api.test", "{}", { "content-type": "application/json" })).toMatchObject({
      ok: true,
      response_metadata: { warnings: ["missing_charset"] },
    });
  });

  test("what cannot be read is refused with status 200", async () => {
    const { env } = await openWorkspace(stage);
    for (const [type, body, error] of [
      ["application/json", "{", "invalid_json"],
      ["application/json", `{"a":${"[".repeat(100)}${"]".repeat(100)}}`, "invalid_json"],
      ["application/json", "[1]", "json_not_object"],
      ["application/json; charset=utf-16", "{}", "invalid_charset"],
      ["application/xml", "<a/>", "invalid_post_type"],
      ["multipart/form-data; boundary=cut", "nonsense", "invalid_form_data"],
      [FORM_TYPE, "users[0]=UANN", "invalid_array_arg"],
      [undefined, Buffer.from("a=1"), "missing_post_type"],
    ] as const) {
      const response = await env.fetch(`${API}/auth.test`, {
        method: "POST",
        headers: type ? { "content-type": type } : {},
        body,
      });
      expect([response.status, await response.json()]).toMatchObject([200, { ok: false, error }]);
    }
  });

  test("NUL, half a surrogate pair and __proto__ are only text", async () => {
    const { env } = await openWorkspace(stage);
    const body =
      '{"channel":"CENG","text":"a\\u0000b\\ud800","__proto__":{"thread_ts":"1"},"attachments":[{"__proto__":{"text":"x"}}]}';
    const { message } = await post(env, "chat.postMessage", body, JSON_TYPE);
    expect(message.text).toBe("a\uFFFDb\uFFFD");
    expect(Object.keys(message.attachments[0])).toEqual(["id", "__proto__"]);
  });
});

describe("what is missing", () => {
  test("a missing argument is named", async () => {
    const { bot } = await openWorkspace(stage);
    expect(await refusal(bot.conversations.info({}))).toMatchObject({
      error: "invalid_arguments",
      response_metadata: { messages: ["[ERROR] missing required field: channel"] },
    });
  });

  test("a real method or argument that is lacking is a gap, and an invented one is not", async () => {
    const { env, bot } = await openWorkspace(stage);
    expect(await errorOf(bot.apiCall("dialog.open"))).toBe("not_implemented");
    expect(await errorOf(bot.reactions.get({ file: "FREPORT" }))).toBe("not_implemented");
    expect(await errorOf(bot.search.messages({ query: "is:saved" }))).toBe("not_implemented");
    for (const name of ["chat.shout", "constructor"]) expect(await errorOf(bot.apiCall(name))).toBe("unknown_method");
    expect((await post(env, "files.upload", "")).error).toBe("method_deprecated");
    const gaps = (await env.requests()).flatMap((request) => request.gaps.map(({ operation }) => operation));
    expect(gaps).toEqual(["dialog.open", "reactions.get", "search.messages"]);
    expect(await Promise.all(["dialog.open", "chat.shout"].map(slack.hasOperation))).toEqual([true, false]);
  });

  test("a call that fails late takes back what it wrote", async () => {
    const { env, bot } = await openWorkspace(stage);
    expect(await errorOf(bot.chat.postMessage({ channel: "UCAT", text: "" }))).toBe("no_text");
    expect(await env.diff()).toEqual({ inserts: [], updates: [], deletes: [] });
    expect((await env.requests())[0].calls).toEqual([
      { operation: "chat.postMessage", arguments: { channel: "UCAT", text: "" }, error: "no_text" },
    ]);
  });
});

describe("tokens", () => {
  test("any token or none is the impersonated user, and a listed one is its own", async () => {
    const { env, client, bot, ann } = await openWorkspace(stage);
    expect(await bot.auth.test()).toMatchObject({ user_id: "UBOT", bot_id: "BBOT" });
    expect((await post(env, "auth.test", "")).user_id).toBe("UBOT");
    expect((await post(env, "auth.test", "token=xoxp-bob", { "content-type": FORM_TYPE })).user_id).toBe("UBOB");
    expect(await errorOf(client("xoxb-revoked").auth.test())).toBe("token_revoked");
    expect(await errorOf(client("xoxb-expired").auth.test())).toBe("token_expired");
    expect(await errorOf(client("xoxp-gone").auth.test())).toBe("account_inactive");
    expect(await ann.auth.revoke()).toMatchObject({ revoked: true });
    expect(await errorOf(ann.auth.test())).toBe("token_revoked");
  });

  test("strictAuth wants a listed token, where Slack looks for it", async () => {
    const { env, bot } = await openWorkspace(stage, { strictAuth: true });
    expect(await errorOf(bot.auth.test())).toBe("invalid_auth");
    expect((await post(env, "auth.test", "")).error).toBe("not_authed");
    expect((await post(env, "auth.test?token=xoxp-ann", "")).error).toBe("not_authed");
    expect((await post(env, "auth.test", '{"token":"xoxp-ann"}', JSON_TYPE)).error).toBe("not_authed");
  });

  test("strictAuth holds a token to its type and scopes", async () => {
    const { client } = await openWorkspace(stage, { strictAuth: true });
    const narrow = client("xoxb-narrow");
    expect(await errorOf(client("xoxb-bot").search.messages({ query: "login" }))).toBe("not_allowed_token_type");
    expect(await refusal(narrow.pins.list({ channel: "CENG" }))).toMatchObject({
      error: "missing_scope",
      needed: "pins:read",
      provided: expect.stringContaining("chat:write"),
    });
    expect(await refusal(narrow.conversations.list({ types: "im" }))).toMatchObject({
      error: "missing_scope",
      needed: "im:read",
    });
    const { user, response_metadata } = await narrow.users.info({ user: "UANN" });
    expect(user.profile.email).toBeUndefined();
    expect(response_metadata).toMatchObject({
      scopes: expect.arrayContaining(["users:read"]),
      acceptedScopes: ["users:read"],
    });
    expect(
      (await narrow.chat.postMessage({ channel: "CFOOD", text: "hi", username: "Chef" })).message.username,
    ).toBeUndefined();
  });

  test.each([true, false])("rules on roles apply only under strictAuth (%s)", async (strictAuth) => {
    const { client, bob, guest } = await openWorkspace(stage, { strictAuth });
    const errors = [
      await errorOf(client("xoxb-bot").conversations.rename({ channel: "CENG", name: "by-bot" })),
      await errorOf(guest.conversations.create({ name: "by-guest" })),
      await errorOf(bob.users.profile.set({ user: "UCAT", name: "title", value: "Boss" })),
      await errorOf(bob.conversations.kick({ channel: "CENG", user: "UANN" })),
    ];
    expect(errors).toEqual(
      strictAuth
        ? ["not_authorized", "restricted_action", "not_admin", "restricted_action"]
        : Array(4).fill("(succeeded)"),
    );
    expect((await bob.conversations.rename({ channel: "CENG", name: "by-creator" })).ok).toBe(true);
  });
});

describe("incoming webhooks", () => {
  const hook = async (env, path, body, headers = {}) => {
    const response = await env.fetch(`https://hooks.slack.com/services/${path}`, { method: "POST", headers, body });
    return [response.status, await response.text()];
  };

  test("post to their own channel, from JSON or a form", async () => {
    const { env, bot } = await openWorkspace(stage, { strictAuth: false });
    expect(await hook(env, "T1/B1/secret", '{"text":"Built","channel":"CGEN"}', JSON_TYPE)).toEqual([200, "ok"]);
    const payload = encodeURIComponent(JSON.stringify({ text: "Again", thread_ts: TS.outage }));
    expect(await hook(env, "T1/B1/secret", `payload=${payload}`, { "content-type": FORM_TYPE })).toEqual([200, "ok"]);
    const { messages } = await bot.conversations.history({ channel: "CENG" });
    expect(messages).toMatchObject([{ subtype: "bot_message", bot_id: "BBOT", text: "Built" }, {}, { reply_count: 3 }]);
  });

  test("refuse with a status and a word", async () => {
    const { env } = await openWorkspace(stage);
    expect(await hook(env, "T1/B1/wrong%00", '{"text":"x"}')).toEqual([404, "no_service"]);
    expect(await hook(env, "T1/B1/secret", "text")).toEqual([400, "invalid_payload"]);
    expect(await hook(env, "T1/B1/secret", "{}")).toEqual([400, "no_text"]);
    expect(await hook(env, "T1/B1/secret", '{"blocks":[{"type":"x"}]}')).toEqual([400, "invalid_blocks"]);
    expect(await hook(env, "T1/B1/old", '{"text":"x"}')).toEqual([410, "channel_is_archived"]);
    expect(await deliberateChanges(env)).toEqual([]);
  });
});
