import { inspect } from "node:util";
import { describe, expect, test, vi } from "vitest";
import { GENERAL } from "../support/company.js";
import { duringOutage, onRealPostgres } from "../support/database.js";
import { Stage, type TestEnvironment, useStage } from "../support/stage.js";

const expectedOutput = { assertions: [{ diff_type: "added", entity: "messages", expected_count: 1 }] };

describe.skipIf(!onRealPostgres)("an outage of the database", () => {
  const stage = useStage();

  const post = (env: TestEnvironment) => env.slack("chat.postMessage", { channel: GENERAL, text: "Hello" });
  const statusOf = async (runId: string, { client }: Stage = stage) =>
    (await client.evaluateRun({ runId, expectedOutput })).status;

  async function episode() {
    const env = await stage.environment({ template: "slack_default" });
    return { env, runId: (await stage.client.startRun(env.id)).runId };
  }

  test("gives the status error to the runs that it refused, and to no other", async () => {
    const [connected, connecting, waiting] = [await episode(), await episode(), await episode()];
    await connected.env.slack("auth.test");
    await duringOutage(stage.databaseUrl!, async () => {
      expect((await post(connected.env)).error).toContain("cannot reach its database");
      expect(inspect(await post(connecting.env).catch((error) => error))).toContain("Proxy response (503)");
    });
    await post(waiting.env);
    const statuses = await Promise.all([connected, connecting, waiting].map(({ runId }) => statusOf(runId)));
    expect(statuses).toEqual(["error", "error", "passed"]);
    expect((await connected.env.requests()).filter(({ error }) => error !== null)).toHaveLength(1);
  });

  test("does not count against a run that starts afterwards", async () => {
    const { env, runId: earlier } = await episode();
    await duringOutage(stage.databaseUrl!, () => expect(post(env)).rejects.toThrow());
    const { runId } = await stage.client.startRun(env.id);
    await post(env);
    expect([await statusOf(earlier), await statusOf(runId)]).toEqual(["error", "passed"]);
  });

  test("shows in the grade of a node that did not see it", async ({ onTestFinished }) => {
    const { env, runId } = await episode();
    await duringOutage(stage.databaseUrl!, () => expect(post(env)).rejects.toThrow());
    const other = await new Stage().start({ databaseUrl: stage.databaseUrl });
    onTestFinished(() => other.stop());
    await vi.waitFor(async () => expect(await statusOf(runId, other)).toBe("error"), 30_000);
  });
});
