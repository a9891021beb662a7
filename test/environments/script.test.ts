import { expect, test, vi } from "vitest";
import type { ScriptStep } from "../../src/environments/options.js";
import { CALLUM, CLOCK, GENERAL, PRIYA, textsOf } from "../support/company.js";
import { type TestEnvironment, useStage } from "../support/stage.js";

const stage = useStage();
const says = (text: string, more: Partial<ScriptStep> = {}): ScriptStep => ({
  as: CALLUM,
  path: "chat.postMessage",
  body: { channel: GENERAL, text },
  ...more,
});
const withScript = (...script: ScriptStep[]) => stage.environment({ template: "slack_default", clock: CLOCK, script });
const said = async (env: TestEnvironment) => textsOf((await env.diff()).inserts);
const evaluate = (runId: string, expectedOutput: object) =>
  stage.client.transport.call<any>("POST", "/evaluateRun", { runId, expectedOutput });

test("another user acts at once, by id or email, and the change is marked as the script's", async () => {
  const env = await withScript();
  const [call] = await stage.client.addScript(env.id, [says("now", { as: "priya.raghavan@puffinway.example" })]);
  expect(JSON.parse(call!.response!.body)).toMatchObject({ ok: true });
  expect((await env.diff()).inserts).toMatchObject([{ user_id: PRIYA, message_text: "now", __script__: true }]);
});

test("steps run at their times, in order", async () => {
  const env = await withScript(
    says("late", { at: "2026-03-16 10:00" }),
    says("soon", { afterSeconds: 60 }),
    says("first"),
  );
  expect(await said(env)).toEqual(["first"]);
  await env.advance(7_200);
  expect((await env.diff()).inserts.map((row) => [row.message_text, row.created_at])).toEqual([
    ["first", CLOCK],
    ["soon", "2026-03-16T09:01:00.000Z"],
    ["late", "2026-03-16T10:00:00.000Z"],
  ]);
});

test("on real time a step runs with no request to set it off", async () => {
  const env = await stage.environment({
    template: "slack_default",
    script: [says("unprompted", { afterSeconds: 0.2 })],
  });
  await vi.waitFor(async () => expect((await stage.client.getEnv(env.id)).requestCount).toBe(1), 60_000);
  expect(await said(env)).toEqual(["unprompted"]);
});

test("the colleague answers the agent's DM, once, and no one else's", async () => {
  const env = await withScript({
    as: CALLUM,
    when: { diff_type: "added", entity: "messages", where: { channel_id: { starts_with: "D" } } },
    path: "chat.postMessage",
    body: { channel: "{{row.channel_id}}", text: "You asked: {{row.message_text}}" },
  });
  for (const [channel, text] of [
    [GENERAL, "public"],
    [PRIYA, "to another"],
    [CALLUM, "ready?"],
    [CALLUM, "again"],
  ]) {
    await env.slack("chat.postMessage", { channel: channel!, text: text! });
  }
  expect(await said(env)).toEqual(["public", "to another", "ready?", "You asked: ready?", "again"]);
  await stage.client.resetEnv(env.id);
  await env.slack("chat.postMessage", { channel: CALLUM, text: "anew" });
  expect(await said(env)).toEqual(["anew", "You asked: anew"]);
});

test("the script's changes count neither for nor against the agent; a borrowed token's do", async () => {
  const env = await withScript();
  const { runId } = await stage.client.startRun(env.id);
  await stage.client.addScript(env.id, [says("hello")]);
  const hello = { assertions: [{ diff_type: "added", entity: "messages", where: { message_text: "hello" } }] };
  const nothing = { assertions: [], closed_world: true };
  expect((await evaluate(runId, hello)).passed).toBe(false);
  expect((await evaluate(runId, nothing)).passed).toBe(true);

  await env.slack("chat.postMessage", { token: "xoxp-fake-callum", channel: GENERAL, text: "hello" });
  expect((await env.diff()).inserts.map((row) => [row.user_id, row.__script__])).toEqual([
    [CALLUM, true],
    [CALLUM, undefined],
  ]);
  expect((await evaluate(runId, hello)).passed).toBe(true);
  expect((await evaluate(runId, nothing)).passed).toBe(false);
});

test("faults and strictAuth are the agent's alone", async () => {
  const options = { strictAuth: true, faults: [{ type: "drop" as const }], script: [says("through")] };
  expect(await said(await stage.environment({ template: "slack_default", ...options }))).toEqual(["through"]);
});

test.each<[Partial<ScriptStep>, string]>([
  [{ as: "U02CALLUMR" }, 'did you mean "U02CALLUMRE"'],
  [{ service: "linear" }, "script[0].service"],
  [{ when: { entity: "mesages" } }, 'did you mean "messages"'],
  [{ when: { entity: "messages" }, body: { text: "{{row.txt}}" } }, "script[0].body"],
  [{ times: 2 }, "needs `when`"],
])("the step %j is refused", async (step, message) => {
  await expect(withScript(says("x", step))).rejects.toMatchObject({
    status: 400,
    message: expect.stringContaining(message),
  });
});
