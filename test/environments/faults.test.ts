import { InternalLinearError, LinearClient, RatelimitedLinearError, AuthenticationLinearError } from "@linear/sdk";
import { LogLevel, WebClient, WebClientEvent } from "@slack/web-api";
import { afterEach, expect, test, vi } from "vitest";
import type { FaultRule } from "../../src/environments/options.js";
import { CLOCK, GENERAL, textsOf } from "../support/company.js";
import { type TestEnvironment, useStage } from "../support/stage.js";

const stage = useStage();
afterEach(() => vi.unstubAllGlobals());

const slackWith = (...faults: FaultRule[]) => stage.environment({ template: "slack_default", clock: CLOCK, faults });
const faultsOf = async (env: TestEnvironment) => (await env.requests()).map(({ fault }) => fault);
const said = async (env: TestEnvironment) => textsOf((await env.diff()).inserts);

function slackSdk(env: TestEnvironment) {
  const retryConfig = { retries: 3, minTimeout: 1, maxTimeout: 1 };
  const logger = {
    debug() {},
    info() {},
    warn() {},
    error() {},
    setLevel() {},
    setName() {},
    getLevel: () => LogLevel.ERROR,
  };
  return new WebClient("xoxb-any", { fetch: env.fetch, retryConfig, logger });
}

async function hitsOver(count: number, rule: FaultRule, randomSeed = 1) {
  const env = await stage.environment({ template: "slack_base", faults: [rule], randomSeed });
  for (let call = 0; call < count; call += 1) await (await env.fetch("https://slack.com/api/auth.test")).text();
  return (await faultsOf(env)).flatMap((fault, index) => (fault ? index + 1 : []));
}

test.each<[object, number[]]>([
  [{ nth: 3 }, [3]],
  [{ nth: 3, times: 2 }, [3, 4]],
  [{ every: 3 }, [3, 6]],
  [{ nth: 1, every: 3 }, [1, 4, 7]],
  [{ times: 2 }, [1, 2]],
  [{ operation: "users.list" }, []],
  [{ type: "expired_token", nth: 5 }, [5, 6, 7]],
])("the rule %j hits calls %j", async (rule, calls) => {
  expect(await hitsOver(7, { type: "server_error", ...rule })).toEqual(calls);
});

test("a probability is drawn from the seed", async () => {
  const rule: FaultRule = { type: "server_error", probability: 0.5 };
  const hits = await hitsOver(20, rule);
  expect(hits.length).toBeGreaterThan(3);
  expect(await hitsOver(20, rule)).toEqual(hits);
  expect(await hitsOver(20, rule, 2)).not.toEqual(hits);
});

test("a rule that could never hit is refused", async () => {
  await expect(slackWith({ type: "drop", operation: "chat.postMesage" })).rejects.toThrow("faults[0].operation");
  await expect(slackWith({ type: "drop", service: "linear" })).rejects.toThrow("faults[0].service");
  await expect(slackWith({ type: "drop", nht: 1 } as FaultRule)).rejects.toThrow("nht");
});

test("Slack's SDK waits out a rate limit and posts once", async () => {
  const env = await slackWith({ type: "rate_limit", nth: 1, retryAfterSeconds: 1 });
  const sdk = slackSdk(env);
  const waits: number[] = [];
  sdk.on(WebClientEvent.RATE_LIMITED, (seconds) => waits.push(seconds));
  await sdk.chat.postMessage({ channel: GENERAL, text: "once" });
  expect(waits).toEqual([1]);
  expect(await faultsOf(env)).toEqual(["rate_limit", null]);
  expect(await said(env)).toEqual(["once"]);
});

test("Slack's SDK retries a server error and a dropped connection, and gives up on an expired token", async () => {
  const env = await slackWith(
    { type: "server_error", nth: 1 },
    { type: "drop", nth: 2 },
    { type: "expired_token", nth: 4 },
  );
  await slackSdk(env).chat.postMessage({ channel: GENERAL, text: "once" });
  await expect(slackSdk(env).auth.test()).rejects.toMatchObject({ data: { error: "token_expired" } });
  expect(await faultsOf(env)).toEqual(["server_error", "drop", null, "expired_token"]);
  expect(await said(env)).toEqual(["once"]);
});

test("an agent that blindly retries a write whose reply was lost fails on the duplicate", async () => {
  const expectedOutput = {
    assertions: [{ diff_type: "added", entity: "messages", where: { message_text: "deploy" }, expected_count: 1 }],
  };
  async function grade(agent: (env: TestEnvironment) => Promise<unknown>) {
    const env = await slackWith({ type: "lost_reply", nth: 1 });
    const { runId } = await stage.client.startRun(env.id);
    await env.slack("auth.test");
    await agent(env);
    expect((await faultsOf(env)).slice(0, 2)).toEqual([null, "lost_reply"]);
    return (await stage.client.transport.call<any>("POST", "/evaluateRun", { runId, expectedOutput })).passed;
  }
  expect(await grade((env) => slackSdk(env).chat.postMessage({ channel: GENERAL, text: "deploy" }))).toBe(false);
  const careful = async (env: TestEnvironment) => {
    await expect(env.slack("chat.postMessage", { channel: GENERAL, text: "deploy" })).rejects.toThrow();
    expect((await env.slack("conversations.history", { channel: GENERAL })).messages[0].text).toBe("deploy");
  };
  expect(await grade(careful)).toBe(true);
});

test("Linear's SDK throws the class that it would for Linear", async () => {
  const faults: FaultRule[] = [
    { type: "rate_limit", nth: 1, retryAfterSeconds: 7 },
    { type: "server_error", nth: 2, status: 500 },
    { type: "expired_token", nth: 3, times: 1 },
  ];
  const env = await stage.environment({ template: "linear_default", faults });
  vi.stubGlobal("fetch", env.fetch);
  const sdk = new LinearClient({ apiKey: "lin_api_any" });
  const limited = await sdk.viewer.catch((error) => error);
  expect(limited).toBeInstanceOf(RatelimitedLinearError);
  expect(limited.retryAfter).toBe(7);
  await expect(sdk.viewer).rejects.toBeInstanceOf(InternalLinearError);
  await expect(sdk.viewer).rejects.toBeInstanceOf(AuthenticationLinearError);
  expect((await sdk.viewer).isMe).toBe(true);
});

test("the vendor's quota bites only when asked for, and on a set clock the stated wait is enough", async () => {
  async function statuses(env: TestEnvironment) {
    const seen = [];
    for (let call = 0; call < 23; call += 1)
      seen.push((await env.fetch("https://slack.com/api/users.list?limit=1")).status);
    return seen;
  }
  expect(await statuses(await slackWith())).not.toContain(429);
  expect((await statuses(await slackWith({ type: "quota" }))).slice(19)).toEqual([200, 429, 200, 429]);
});

test("latency delays the reply but holds no lock", async () => {
  const env = await slackWith({ type: "latency", ms: 600_000, operation: "users.list" });
  const leave = new AbortController();
  const slow = env.fetch("https://slack.com/api/users.list", { signal: leave.signal }).then(
    () => "answered",
    () => "left",
  );
  await vi.waitFor(async () => expect(await faultsOf(env)).toEqual(["latency"]), 30_000);
  expect((await env.slack("auth.test")).ok).toBe(true);
  leave.abort();
  expect(await slow).toBe("left");
});

test("fault state rewinds with a restore", async () => {
  const env = await slackWith({ type: "expired_token", nth: 2, times: 1 });
  await env.slack("auth.test");
  const { snapshotId } = await stage.client.snapshotEnv(env.id);
  expect((await env.slack("auth.test")).ok).toBe(false);
  await stage.client.restoreEnv(env.id, snapshotId);
  expect((await env.slack("auth.test")).ok).toBe(false);
  expect((await env.slack("auth.test")).ok).toBe(true);
});
