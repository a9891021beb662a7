import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { slack } from "../../src/services/slack/manifest.js";
import { CLOCK, GENERAL } from "../support/company.js";
import { setLimits } from "../support/limits.js";
import { useStage } from "../support/stage.js";

const stage = useStage({ logger: pino({ level: "silent" }) });

const twoMessages = { assertions: [{ diff_type: "added", entity: "messages", expected_count: 2 }] };

test.each([
  [{ requestsPerEnvironment: 2 }, "2 requests"],
  [{ rowsWrittenPerEnvironment: 2 }, "2 written rows"],
  [{ logBytesPerEnvironment: 14_000 }, "14000 logged bytes"],
])("past %j calls are refused, and the environment can still be graded and reset", async (limits, words) => {
  setLimits(limits);
  const env = await stage.environment({ templates: ["slack_default", "linear_base"] });
  const { runId } = await stage.client.startRun(env.id);
  const say = () => env.slack("chat.postMessage", { channel: GENERAL, text: "x".repeat(2_000) });
  expect([(await say()).ok, (await say()).ok]).toEqual([true, true]);
  expect(await say()).toMatchObject({ ok: false, error: "soundstage_refused", detail: expect.stringContaining(words) });
  expect((await env.linear("{ viewer { id } }")).errors[0].message).toContain(words);
  expect((await stage.client.evaluateRun({ runId, expectedOutput: twoMessages })).passed).toBe(true);
  await stage.client.resetEnv(env.id);
  expect((await say()).ok).toBe(true);
});

test("an advance that would pass a limit changes nothing", async () => {
  setLimits({ requestsPerEnvironment: 20 });
  const env = await stage.environment({ template: "slack_default", clock: CLOCK });
  expect((await env.slack("reminders.add", { text: "again", time: "every day at 10am" })).ok).toBe(true);
  const before = await stage.client.getEnv(env.id);
  await expect(env.advance(365 * 86_400)).rejects.toMatchObject({ status: 429 });
  expect(await stage.client.getEnv(env.id)).toEqual(before);
});

test("small edits of a large row count as the bytes that they journal, which a restore gives back", async () => {
  setLimits({ logBytesPerEnvironment: 1_000_000 });
  const env = await stage.environment({ template: "linear_default" });
  const { id } = (await env.linear("{ issues(first: 1) { nodes { id } } }")).data.issues.nodes[0];
  const update =
    "mutation($id: String!, $input: IssueUpdateInput!) { issueUpdate(id: $id, input: $input) { success } }";
  const edit = (input: object) => env.linear(update, { id, input });
  await edit({ description: "x".repeat(20_000) });
  let reply;
  for (let edits = 0; edits < 70 && !reply?.errors; edits += 1) reply = await edit({ title: `Title ${edits}` });
  expect(reply.errors[0].message).toContain("1000000 logged bytes");
  await stage.client.resetEnv(env.id);
  expect((await edit({ title: "Again" })).errors).toBeUndefined();
});

test("a clock cannot start where its steps would leave the calendar", async () => {
  const late = stage.environment({ template: "slack_default", clock: "9999-12-31T23:59:59Z" });
  await expect(late).rejects.toThrow("year 9000");
});

test("a fault of ours outside a service's handler still gives the run the status error", async () => {
  const env = await stage.environment({ template: "slack_default", faults: [{ type: "latency", ms: 0 }] });
  const { runId } = await stage.client.startRun(env.id);
  const broken = vi.spyOn(slack, "operationsOf").mockRejectedValue(new Error("out of order"));
  onTestFinished(() => broken.mockRestore());
  expect((await env.slack("chat.postMessage", { channel: GENERAL, text: "Hello" })).ok).toBe(false);
  const { status, failures } = await stage.client.evaluateRun({ runId, expectedOutput: twoMessages });
  expect([status, failures[0]]).toEqual(["error", expect.stringContaining("out of order")]);
});
