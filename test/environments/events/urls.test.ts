import { once } from "node:events";
import { verifySlackRequest } from "@slack/bolt";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { LockedEnvironment } from "../../../src/environments/locking/locked-environment.js";
import { createLogger } from "../../../src/server/logger.js";
import { slack } from "../../../src/services/slack/manifest.js";
import { NOW, openWorkspace } from "../../services/slack/workspace.js";
import { useStage } from "../../support/stage.js";
import { receiver, until } from "./support.js";

const logger = createLogger("silent");
const stage = useStage({ logger });
afterEach(() => void vi.restoreAllMocks());

async function subscribed(answer?: Parameters<typeof receiver>[0], options = {}) {
  const app = await receiver(answer);
  const workspace = await openWorkspace(stage, { subscriptions: [{ url: app.url, secret: "s3" }], ...options });
  // No retry may outlive the receiver.
  onTestFinished(() => stage.client.deleteEnv(workspace.env.id));
  const say = (text: string) => workspace.ann.chat.postMessage({ channel: "CGEN", text });
  /** Events leave in order, so whatever was to come before this one has come. */
  const textsSoFar = async () => {
    await say("(end)");
    await until(() => app.texts().includes("(end)"));
    return app.texts().slice(0, -1);
  };
  return { ...workspace, app, say, textsSoFar };
}

describe("delivery", () => {
  test("is in order, and signed with the wall clock while the event keeps the environment's", async () => {
    const { app, say, textsSoFar } = await subscribed();
    const texts = Array.from({ length: 12 }, (_, index) => `né ${index}`);
    for (const text of texts) await say(text);
    expect(await textsSoFar()).toEqual(texts);
    const [{ headers, raw, body }] = app.posts as [any];
    verifySlackRequest({ signingSecret: "s3", body: raw, headers });
    expect(() => verifySlackRequest({ signingSecret: "other", body: raw, headers })).toThrow("signature mismatch");
    expect(body).toMatchObject({ type: "event_callback", event_time: NOW, team_id: "T1", api_app_id: "ABOT" });
  });

  test("a refused event is tried again at once, and then makes way for the next", async () => {
    const warn = vi.spyOn(logger, "warn");
    const { app, say, textsSoFar } = await subscribed(({ body }, response) => {
      response.writeHead(body.event.text === "bad" ? 500 : 200).end();
    });
    await say("bad");
    await textsSoFar();
    const [first, second] = app.posts;
    expect(first!.headers["x-slack-retry-num"]).toBeUndefined();
    expect(second!.headers["x-slack-retry-num"]).toBe("1");
    expect(second!.raw).toBe(first!.raw);
    expect(warn.mock.calls.map((call) => call[1]).join()).toContain("Trying again in 60 s");
  });

  test("retries are bounded, and a reply that never comes is a timeout", async () => {
    const warn = vi.spyOn(logger, "warn");
    vi.spyOn(slack.events!, "retrySeconds", "get").mockReturnValue([0, 0, 0]);
    const { app, say } = await subscribed(({ headers }, response) => {
      if (headers["x-slack-retry-num"]) response.writeHead(503).end();
    });
    await say("unwanted");
    await until(() => warn.mock.calls.some((call) => String(call[1]).endsWith("Giving up")));
    expect(app.posts.map(({ headers }) => headers["x-slack-retry-num"])).toEqual([undefined, "1", "2", "3"]);
    expect(app.posts[1]!.headers["x-slack-retry-reason"]).toBe("http_timeout");
  });

  test("events wait, in order and with no try counted, for an app that is starting", async () => {
    const { app, env, say, textsSoFar } = await subscribed();
    let turnedAway = 0;
    const turnAway = (socket) => void (turnedAway++, socket.destroy());
    app.server.on("connection", turnAway);
    await say("one");
    await say("two");
    await until(() => turnedAway > 4);
    app.server.off("connection", turnAway);
    expect(await textsSoFar()).toEqual(["one", "two"]);
    expect(app.posts[0]!.headers["x-slack-retry-num"]).toBeUndefined();
    expect((await stage.client.getEnv(env.id)).subscriptions).toMatchObject([{ reached: true }]);
  });

  test("the script and timers make events", async () => {
    const { env, bot, textsSoFar } = await subscribed();
    await bot.chat.scheduleMessage({ channel: "CGEN", text: "timer", post_at: NOW + 600 });
    await stage.client.addScript(env.id, [
      { as: "UBOB", path: "chat.postMessage", body: { channel: "CGEN", text: "script" } },
    ]);
    await env.advance(601);
    expect(await textsSoFar()).toEqual(["script", "timer"]);
  });

  test("listening changes no reply, and the same episode has the same events", async () => {
    const play = async ({ ann }) => [
      await ann.conversations.create({ name: "one" }),
      await ann.chat.postMessage({ channel: "CGEN", text: "hello" }),
      await ann.conversations.create({ name: "two" }),
    ];
    const unheard = await play(await openWorkspace(stage, { randomSeed: 3 }));
    const heard = [await subscribed(undefined, { randomSeed: 3 }), await subscribed(undefined, { randomSeed: 3 })];
    for (const workspace of heard) {
      expect(await play(workspace)).toEqual(unheard);
      await workspace.textsSoFar();
    }
    expect(heard[0]!.app.bodies()).toHaveLength(4);
    expect(heard[0]!.app.bodies()).toEqual(heard[1]!.app.bodies());
  });
});

describe("nothing is delivered", () => {
  test("for a write that is rolled back", async () => {
    const { say, textsSoFar } = await subscribed();
    const { handle } = slack;
    const broken = vi.spyOn(slack, "handle").mockImplementation(async (request, context) => {
      await handle(request, context);
      throw new Error("after the write");
    });
    await expect(say("the handler failed").finally(() => broken.mockRestore())).rejects.toThrow();

    const { save } = LockedEnvironment.prototype;
    const saving = vi.spyOn(LockedEnvironment.prototype, "save").mockImplementation(function (
      this: LockedEnvironment,
      used,
    ) {
      if (this.logged.length > 0) throw new Error("after its events were queued");
      save.call(this, used);
    });
    await expect(say("the transaction failed")).rejects.toThrow();
    saving.mockRestore();
    expect(await textsSoFar()).toEqual([]);
  });

  test("by a reset, a fork or a replay", async () => {
    const { app, env, say, textsSoFar } = await subscribed();
    await say("once");
    await until(() => app.texts().length > 0);
    const fork = stage.adopt((await stage.client.forkEnv(env.id))[0]!);
    expect(fork.details.subscriptions).toEqual([]);
    await fork.slack("chat.postMessage", { channel: "CGEN", text: "in the fork" });
    const derive = vi.spyOn(slack.events!, "derive");
    const log = { environment: await stage.client.getEnv(env.id), requests: await env.requests() };
    expect(await stage.client.replay(log)).toMatchObject({ identical: true });
    await stage.client.resetEnv(env.id);
    expect(derive).not.toHaveBeenCalled();
    expect(await textsSoFar()).toEqual(["once"]);
  });

  test("for a request that was undone while its event waited", async () => {
    const { app, env, say, textsSoFar } = await subscribed();
    const turnAway = (socket) => void socket.destroy();
    app.server.on("connection", turnAway);
    await say("undone");
    await stage.client.resetEnv(env.id);
    await say("kept");
    // By the second refusal, no try that began before the reset is still under way.
    await once(app.server, "connection");
    await once(app.server, "connection");
    app.server.off("connection", turnAway);
    expect(await textsSoFar()).toEqual(["kept"]);
  });

  test("or derived, without a listener", async () => {
    const { env, say } = await subscribed();
    await stage.client.unsubscribe(env.id, env.details.subscriptions[0]!.subscriptionId);
    const derive = vi.spyOn(slack.events!, "derive");
    await say("unheard");
    expect(derive).not.toHaveBeenCalled();
  });
});

test("a failure while deriving is a fault of ours", async () => {
  const { env, say } = await subscribed();
  const { runId } = await stage.client.startRun(env.id);
  const broken = vi.spyOn(slack.events!, "derive").mockRejectedValue(new Error("broken"));
  await say("hello").finally(() => broken.mockRestore());
  const expectedOutput = { assertions: [{ diff_type: "added", entity: "messages" }] };
  expect(await stage.client.evaluateRun({ runId, expectedOutput })).toMatchObject({ status: "error" });
});

describe("subscribing", () => {
  test("verifies the URL as Slack does, and keeps only one that passes", async () => {
    const { env } = await openWorkspace(stage);
    const [good, mute] = [await receiver(), await receiver((_, response) => void response.end("ok"))];
    await expect(stage.client.subscribe(env.id, { url: mute.url })).rejects.toThrow("did not hold the challenge");
    const first = await stage.client.subscribe(env.id, { url: good.url });
    const [{ headers, raw, body }] = good.posts as [any];
    expect(body.type).toBe("url_verification");
    verifySlackRequest({ signingSecret: first.secret!, body: raw, headers });

    const again = await stage.client.subscribe(env.id, { url: good.url, events: ["app_mention"], verify: false });
    expect(again.subscriptionId).toBe(first.subscriptionId);
    expect((await stage.client.getEnv(env.id)).subscriptions).toEqual([again]);
  });

  test.each([
    [{ url: "ftp://localhost/" }, "must be an http or https URL"],
    [{ url: "https://hooks.slack.com/services/x" }, "is simulated"],
    [{ service: "linear" }, "subscriptions[0].service: must be one of slack"],
    [{ events: ["app_mentions"] }, 'did you mean "app_mention"'],
    [{ secret: "x" }, "needs a url"],
  ])("refuses %j", async (options, message) => {
    await expect(openWorkspace(stage, { subscriptions: [options] })).rejects.toThrow(message);
  });
});
