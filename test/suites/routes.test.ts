import pg from "pg";
import { beforeAll, describe, expect, test } from "vitest";
import { evaluation, result, resultPage } from "../../src/protocol/evaluation.js";
import { Results } from "../../src/suites/results.js";
import { suiteSchema } from "../../src/protocol/suite.js";
import { useStage } from "../support/stage.js";
import { officeSeed, posted, say, suiteOf, useFolder } from "./fixtures.js";

const folder = useFolder();
folder.write(
  "mine.json",
  suiteOf([say("hello", { clock: "2030-01-01", tags: ["a"] })], { id: "slack-bench", name: "Mine" }),
);
folder.write("broken.json", { id: "linear-bench", tests: [{ promt: "x" }] });
folder.write("typo.json", suiteOf([say("x", { assertions: [{ ...posted("x"), entity: "mesages" }] })]));
const stage = useStage({ testsuites: [folder.root] });
beforeAll(() => stage.client.createTemplate({ name: "slack_office", service: "slack", seed: officeSeed }));

const NO_SUCH_ID = "00000000-0000-4000-8000-000000000000";
const hello = { assertions: [posted("hello")] };
const refusal = (status, text) => ({ status, message: expect.stringContaining(text) });

async function started(choice: object = { template: "slack_office" }) {
  const env = await stage.environment(choice);
  return { env, runId: (await stage.client.startRun(env.id)).runId };
}

describe("suites", () => {
  test("a user's file replaces the built-in suite, and is found by id, slug or name", async () => {
    const suite = suiteSchema.parse(await stage.client.getTestSuite("slack-bench"));
    expect(suite.tests).toMatchObject([{ key: "hello", tags: ["a"], expected_output: { closed_world: true } }]);
    for (const reference of [suite.id, "mine"]) expect((await stage.client.getTestSuite(reference)).id).toBe(suite.id);
    for (const reference of [suite.tests[0].id, "slack-bench/hello"]) {
      expect(await stage.client.getTest(reference)).toEqual(suite.tests[0]);
    }
    expect(await stage.client.transport.get(`/testSuites/${suite.id}`)).toEqual({
      tests: [{ id: suite.tests[0].id, prompt: "Say hello" }],
    });
    expect((await stage.client.listTestSuites({ name: "MIN" })).map(({ id }) => id)).toEqual([suite.id]);
    await expect(stage.client.addTests(suite.id, [say("x")])).rejects.toMatchObject(refusal(409, "from a file"));
  });

  test("a broken file does not let the built-in suite stand in for it", async () => {
    await expect(stage.client.getTestSuite("linear-bench")).rejects.toMatchObject(
      refusal(400, "broken.json:5: tests[0].promt"),
    );
  });

  test("are stored in Agent Diff's spelling, and later tests get the suite's defaults", async () => {
    const { id: environmentTemplate } = await stage.client.getTemplate("slack_office");
    const first = {
      name: "t",
      prompt: "p",
      expected_output: JSON.stringify(hello),
      environmentTemplate,
      impersonateUserId: null,
    };
    const { id, slug } = await stage.client.createTestSuite({ name: "My demo", closed_world: true, tests: [first] });
    expect(slug).toBe("my-demo");
    const more = { prompt: "q", expected_output: hello, environmentTemplate: "slack_office" };
    await Promise.all([1, 2, 3].map(() => stage.client.addTests(id, [more])));
    const { tests } = await stage.client.getTestSuite("my-demo");
    expect(tests.map(({ key }) => key)).toEqual(["test_1", "test_2", "test_3", "test_4"]);
    for (const one of tests) {
      expect(one).toMatchObject({ seed_template: "slack_office", expected_output: { ...hello, closed_world: true } });
    }
    expect((await stage.environment({ testId: tests[3].id })).details.testId).toBe(tests[3].id);
  });

  test.each([
    [{ seed_template: "slack_ofice" }, 'did you mean "slack_office"'],
    [{ impersonate_user_id: "nobody" }, "nobody"],
    [{ assertions: [{ ...posted("x"), where: { mesage_text: "x" } }] }, "tests[1].assertions[0].where.mesage_text"],
    [{ id: "good" }, 'also called "good"'],
    [{ solution: { calls: [{ path: "x", service: "linear" }] } }, 'unknown service "linear"'],
  ])("a suite with a test that has %j leaves nothing behind", async (fault, message) => {
    const creating = stage.client.createTestSuite({ name: "halfmade", ...suiteOf([say("good"), say("bad", fault)]) });
    await expect(creating).rejects.toMatchObject(refusal(400, message));
    expect(await stage.client.listTestSuites({ name: "halfmade" })).toEqual([]);
  });

  test("a file's faulty spec is refused before an environment is made", async () => {
    await expect(stage.client.initEnv({ testId: "typo/x" })).rejects.toMatchObject(
      refusal(400, "x.assertions[0].entity"),
    );
  });

  test("a stored test may leave its user to initEnv", async () => {
    const { _defaultUser, ...seed } = officeSeed;
    await stage.client.createTemplate({ name: "slack_anyone", service: "slack", seed });
    await stage.client.createTestSuite({ name: "anyone", tests: [say("x", { seed_template: "slack_anyone" })] });
    const { details } = await stage.environment({ testId: "anyone/x", as: "U1" });
    expect(details.templateSchema).toBe("slack_anyone");
  });

  test("what is missing or malformed is a 4xx", async () => {
    await expect(stage.client.getTestSuite("slack-bnch")).rejects.toMatchObject(refusal(404, "slack-bench"));
    await expect(stage.client.getTest(NO_SUCH_ID)).rejects.toMatchObject(refusal(404, "test not found"));
    await expect(stage.client.getTest("nope")).rejects.toMatchObject(refusal(400, "invalid test id"));
    await expect(stage.client.getResults("nope")).rejects.toMatchObject(refusal(400, "invalid run id"));
    await expect(stage.client.getResults(NO_SUCH_ID)).rejects.toMatchObject(refusal(404, "run not found"));
    await expect(stage.client.evaluateRun(NO_SUCH_ID)).rejects.toMatchObject(refusal(404, "run not found"));
  });
});

describe("runs", () => {
  test("a test's run is graded, graded again, and outlives its environment", async () => {
    const { env, runId } = await started({ testId: "slack-bench/hello" });
    expect(env.details.clock).toBe("2030-01-01T00:00:00.000Z");
    expect(result.parse(await stage.client.getResults(runId))).toMatchObject({
      status: "running",
      score: null,
      failures: [],
    });
    await env.slack("chat.postMessage", { channel: "C1", text: "hello" });
    expect(evaluation.parse(await stage.client.evaluateRun(runId))).toMatchObject({
      status: "passed",
      reward: 1,
      assertions: [{ passed: true, requests: [1] }],
    });

    await env.slack("conversations.archive", { channel: "C2" });
    const again = await stage.client.transport.call<any>("POST", "/endRun", { runId, answer: "done\0" });
    expect(again).toMatchObject({ passed: false, score: { percent: 0 } });
    expect(again.unexpectedChanges).toContainEqual(
      expect.objectContaining({ table: "channels", key: { channel_id: "C2" }, requests: [2] }),
    );

    await stage.client.deleteEnv(env.id);
    await expect(stage.client.evaluateRun(runId)).rejects.toMatchObject({ status: 404 });
    const kept = result.parse(await stage.client.getResults(runId));
    expect(kept).toMatchObject({ status: "failed", failures: again.failures, prompt: "Say hello" });
    expect(kept.diff.inserts).toContainEqual(expect.objectContaining({ message_text: "hello" }));
  });

  test("a bad spec, or none, is refused and leaves the last result alone", async () => {
    const { runId } = await started();
    await stage.client.evaluateRun({ runId, expectedOutput: hello });
    await expect(stage.client.evaluateRun(runId)).rejects.toMatchObject(refusal(400, "expectedOutput is required"));
    for (const expectedOutput of [{}, [], "x", { assertions: [{ diff_type: "added", entity: "issues" }] }]) {
      await expect(stage.client.evaluateRun({ runId, expectedOutput })).rejects.toMatchObject({ status: 400 });
    }
    expect((await stage.client.getResults(runId)).status).toBe("failed");
  });

  test("neither the script's writes nor those before the run count", async () => {
    const env = await stage.environment({ template: "slack_office" });
    await env.slack("chat.postMessage", { channel: "C1", text: "hello" });
    const { runId } = await stage.client.startRun(env.id);
    await stage.client.addScript(env.id, [
      { as: "U1", path: "chat.postMessage", body: { channel: "C1", text: "hello" } },
    ]);
    const assertions = [posted("hello"), { call: "chat.postMessage" }, { never: { entity: "messages" } }];
    const graded = await stage.client.evaluateRun({ runId, expectedOutput: { assertions } });
    expect(graded.assertions.map(({ passed }) => passed)).toEqual([false, false, true]);
    expect(graded.unexpectedChanges).toEqual([]);
  });

  test("are listed in pages, newest first", async () => {
    const { env, runId } = await started();
    const runIds = [runId];
    for (let more = 0; more < 2; more++) runIds.unshift((await stage.client.startRun(env.id)).runId);
    await stage.client.evaluateRun({ runId, expectedOutput: hello });
    const first = resultPage.parse(await stage.client.listResults({ envId: env.id, limit: 2 }));
    const second = await stage.client.listResults({ envId: env.id, limit: 2, before: first.next });
    expect([...first.results, ...second.results].map((run) => run.runId).sort()).toEqual(runIds.sort());
    expect(second).toMatchObject({ results: [{ runId, status: "failed", reward: 0 }], next: null });
  });

  test("old results are pruned once their environment is gone", async ({ skip }) => {
    if (!stage.databaseUrl) skip("PGlite has no second connection");
    const [gone, live] = [await started(), await started()];
    await stage.client.evaluateRun({ runId: gone.runId, expectedOutput: hello });
    await stage.client.deleteEnv(gone.env.id);
    const client = new pg.Client(stage.databaseUrl);
    await client.connect();
    try {
      const results = new Results({
        query: async (text, values) => ({ written: (await client.query(text, values)).rowCount }),
      } as any);
      await results.prune(1);
      expect((await stage.client.getResults(gone.runId)).status).toBe("failed");
      await results.prune(0);
    } finally {
      await client.end();
    }
    await expect(stage.client.getResults(gone.runId)).rejects.toMatchObject({ status: 404 });
    expect((await stage.client.getResults(live.runId)).status).toBe("running");
  });
});

test("the JSON Schemas are served", async () => {
  expect(await (await fetch(`${stage.url}/schemas/suite.schema.json`)).json()).toMatchObject({ required: ["tests"] });
  expect((await fetch(`${stage.url}/schemas/other.json`)).status).toBe(404);
});
