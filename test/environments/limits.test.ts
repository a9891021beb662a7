import { pino } from "pino";
import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../../src/environments/limits.js";
import { slack } from "../../src/services/slack/manifest.js";
import { CLOCK, GENERAL } from "../support/company.js";
import { onRealPostgres } from "../support/database.js";
import { useStage } from "../support/stage.js";

const stage = useStage({ logger: pino({ level: "silent" }) });

function lower(limits: Partial<Record<keyof typeof LIMITS, number>>) {
  const original = { ...LIMITS };
  Object.assign(LIMITS, limits);
  onTestFinished(() => void Object.assign(LIMITS, original));
}

const twoMessages = { assertions: [{ diff_type: "added", entity: "messages", expected_count: 2 }] };

test.each([
  [{ requestsPerEnvironment: 2 }, "2 requests"],
  [{ rowsWrittenPerEnvironment: 2 }, "2 written rows"],
  [{ logBytesPerEnvironment: 7_000 }, "7000 logged bytes"],
])("past %j calls are refused, and the environment can still be graded and reset", async (limits, words) => {
  lower(limits);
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
  lower({ requestsPerEnvironment: 20 });
  const env = await stage.environment({ template: "slack_default", clock: CLOCK });
  expect((await env.slack("reminders.add", { text: "again", time: "every day at 10am" })).ok).toBe(true);
  const before = await stage.client.getEnv(env.id);
  await expect(env.advance(365 * 86_400)).rejects.toMatchObject({ status: 429 });
  expect(await stage.client.getEnv(env.id)).toEqual(before);
});

test.skipIf(!onRealPostgres)("a statement that runs too long is cut off, and the run is not scored", async () => {
  lower({ statementSeconds: 1 });
  const env = await stage.environment({ template: "slack_base" });
  const { runId } = await stage.client.startRun(env.id);
  vi.spyOn(slack, "handle").mockImplementationOnce(async (_request, { db }) => {
    await sql`select pg_sleep(600)`.execute(db).catch(() => {});
    return { status: 200, headers: {}, body: '{"ok":true}' };
  });
  expect((await env.slack("auth.test")).error).toBe("internal_error");
  expect(await stage.client.evaluateRun({ runId, expectedOutput: twoMessages })).toMatchObject({
    status: "error",
    reward: null,
  });
});
