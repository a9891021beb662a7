import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { Environments } from "../../src/environments/environments.js";
import { GENERAL } from "../support/company.js";
import { onRealPostgres } from "../support/database.js";
import { keepFirstTries, setLimits } from "../support/limits.js";
import { type TestEnvironment, useStage } from "../support/stage.js";

const stage = useStage();

/** A template that no other test has a copy of, and one environment of it. */
const firstOf = (name: string) =>
  stage.environment({
    service: "slack",
    seed: {
      teams: [{ team_id: "T1", team_name: name }],
      users: [{ user_id: "U1", username: "agent" }],
      channels: [{ channel_id: GENERAL, channel_name: "general", team_id: "T1" }],
      channel_members: [{ channel_id: GENERAL, user_id: "U1" }],
    },
  });

async function connect() {
  const client = new pg.Client(stage.databaseUrl);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

/** No copy can be built until the function that this gives is called. */
async function stallBuilds() {
  const client = await connect();
  await client.query("BEGIN; SELECT FROM soundstage.template_versions FOR UPDATE");
  return () => client.query("ROLLBACK");
}

const say = (env: TestEnvironment, text: string) => env.slack("chat.postMessage", { channel: GENERAL, text });
const said = async (env: TestEnvironment) =>
  (await env.slack("conversations.history", { channel: GENERAL })).messages.map(({ text }: any) => text);
const forksOf = async ({ id }: TestEnvironment, count: number) =>
  (await stage.client.forkEnv(id, { count })).map((fork) => stage.adopt(fork));

test.skipIf(!onRealPostgres)(
  "many forks start and read before their copies are built, and then write apart",
  async () => {
    keepFirstTries();
    const parent = await firstOf("Forks");
    await say(parent, "before");
    const people = await parent.slack("users.list");
    const resume = await stallBuilds();
    const forks = await forksOf(parent, 6);
    for (const fork of forks) expect((await fork.slack("users.list")).members).toEqual(people.members);
    const posting = Promise.all(forks.map((fork, at) => say(fork, `fork ${at}`)));
    await resume();
    await posting;
    for (const [at, fork] of forks.entries()) expect(await said(fork)).toEqual([`fork ${at}`, "before"]);
    expect(await said(parent)).toEqual(["before"]);
  },
);

test.skipIf(!onRealPostgres)("the copies that a rush went without are built unasked, one for each", async () => {
  const { templateName, templateFingerprint } = (await firstOf("Rush")).details.services[0]!;
  const rush = await Promise.all(Array.from({ length: 16 }, () => stage.environment({ template: templateName })));
  expect(rush.filter(({ details }) => details.schemaName === "").length).toBeGreaterThan(0);
  const client = await connect();
  const copies = async () =>
    (await client.query("SELECT FROM soundstage.copies WHERE version_id = $1", [templateFingerprint])).rowCount;
  await expect.poll(copies).toBe(17);
  await Promise.all(rush.map((env) => say(env, "Hello")));
  expect(await copies()).toBe(17);
});

test.skipIf(!onRealPostgres).each([
  ["hangs up on a long wait for a copy", "error", 0, true],
  ["sits out a long wait", "passed", 0, false],
  ["hangs up on a short wait", "passed", 600, true],
])("the run of an agent that %s is graded %s", async (name, status, copyWaitSeconds, hangsUp) => {
  setLimits({ copyWaitSeconds });
  const parent = await firstOf(name);
  await stage.client.startRun(parent.id);
  const resume = await stallBuilds();
  const [fork] = await stage.client.forkEnv(parent.id, { count: 5 });
  const serve = vi.spyOn(Environments.prototype, "serve");
  onTestFinished(() => serve.mockRestore());
  const client = new AbortController();
  const body = new URLSearchParams({ channel: GENERAL, text: "Hello" });
  const init = { method: "POST", body, signal: client.signal };
  const call = Promise.allSettled([stage.adopt(fork!).fetch("https://slack.com/api/chat.postMessage", init)]);
  await expect.poll(() => serve.mock.calls).toHaveLength(1);
  if (hangsUp) client.abort();
  await expect.poll(serve.mock.calls[0]![3]!).toBe(hangsUp);
  await resume();
  await call;
  const expectedOutput = { assertions: [{ diff_type: "added", entity: "messages", expected_count: 1 }] };
  expect(await stage.client.evaluateRun({ runId: fork!.runId!, expectedOutput })).toMatchObject({
    status,
    failures: status === "error" ? [expect.stringContaining("waiting for a copy")] : [],
  });
});

test("a grade that needs copies of two services, with only one idle, leaves that one clean", async () => {
  const templates = ["linear_default", "slack_default"];
  await stage.client.warmTemplate("slack_default", { copies: 1 });
  const setup = { slack: { users: [{ user_id: "U0SETUP", username: "newcomer" }] } };
  const env = await stage.environment({ templates, setup });
  const { runId } = await stage.client.startRun(env.id);
  await stage.client.transport.call("GET", `/runs/${runId}/record`);
  const names = async (one: TestEnvironment) => (await one.rows("slack")).users!.map(({ username }) => username);
  expect(await names(await stage.environment({ template: "slack_default" }))).not.toContain("newcomer");
  expect(await names(env)).toContain("newcomer");
});
