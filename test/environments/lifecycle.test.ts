import { expect, onTestFinished, test, vi } from "vitest";
import { Pool } from "../../src/environments/lifecycle/pool.js";
import { builtIn } from "../../src/services/registry.js";
import { slack } from "../../src/services/slack/manifest.js";
import { connectPostgres } from "../../src/store/postgres.js";
import { CLOCK, CREATE_ISSUE, GENERAL, NO_CHANGES, textsOf } from "../support/company.js";
import { onRealPostgres, sql } from "../support/database.js";
import { Stage, type TestEnvironment, useStage } from "../support/stage.js";

const stage = useStage();
const say = (env: TestEnvironment, text: string) => env.slack("chat.postMessage", { channel: GENERAL, text });
const said = async (env: TestEnvironment) => textsOf((await env.diff()).inserts);

async function ownStage(options: Parameters<Stage["start"]>[0]) {
  const own = await new Stage().start(options);
  onTestFinished(() => own.stop());
  return own;
}

test("a diff spans any two snapshots or requests", async () => {
  const env = await stage.environment({ template: "slack_default" });
  await say(env, "one");
  const { snapshotId } = await stage.client.snapshotEnv(env.id);
  await say(env, "two");
  await say(env, "three");
  const between = async (span: object) => textsOf((await stage.client.diffEnv(env.id, span)).inserts);
  expect(await between({ to: snapshotId })).toEqual(["one"]);
  expect(await between({ from: snapshotId })).toEqual(["two", "three"]);
  expect(await between({ from: 1, to: 2 })).toEqual(["two"]);
  await expect(between({ from: 3, to: snapshotId })).rejects.toMatchObject({ status: 400 });
  await expect(between({ from: "snapshot_none" })).rejects.toMatchObject({ status: 404 });
});

test("restore rewinds rows, ids, clock and log, and invalidates what came later", async () => {
  const env = await stage.environment({ template: "slack_default", clock: CLOCK });
  const early = await stage.client.startRun(env.id);
  await say(env, "kept");
  const { snapshotId } = await stage.client.snapshotEnv(env.id);
  const created = await env.slack("conversations.create", { name: "undone" });
  const later = await stage.client.snapshotEnv(env.id);
  const late = await stage.client.startRun(env.id);

  await stage.client.restoreEnv(env.id, snapshotId);
  expect(await env.requests()).toHaveLength(1);
  expect(await env.slack("conversations.create", { name: "undone" })).toEqual(created);
  const invalid = { status: 409, message: expect.stringContaining("no longer valid") };
  await expect(stage.client.restoreEnv(env.id, later.snapshotId)).rejects.toMatchObject(invalid);
  await expect(stage.client.forkEnv(env.id, later)).rejects.toMatchObject(invalid);
  await expect(stage.client.diffRun(late.runId)).rejects.toMatchObject(invalid);
  expect(textsOf((await stage.client.diffRun(early.runId)).diff.inserts)).toEqual(["kept"]);

  await stage.client.resetEnv(env.id);
  expect(await env.diff()).toEqual(NO_CHANGES);
  expect((await stage.client.getEnv(env.id)).now).toBe(CLOCK);
});

test("one environment's snapshot means nothing to another", async () => {
  const [a, b] = await Promise.all([1, 2].map(() => stage.environment({ template: "slack_default" })));
  const { snapshotId } = await stage.client.snapshotEnv(a!.id);
  await expect(stage.client.restoreEnv(b!.id, snapshotId)).rejects.toMatchObject({ status: 404 });
});

test("forks carry the prefix and its run, differ from then on, and outlive their parent", async () => {
  const parent = await stage.environment({ template: "slack_default" });
  await say(parent, "before the run");
  await stage.client.startRun(parent.id);
  await say(parent, "prefix");
  const forks = await stage.client.forkEnv(parent.id, { count: 3 });
  await say(parent, "parent only");
  await stage.client.deleteEnv(parent.id);

  expect(new Set(forks.map(({ proxyUrl }) => proxyUrl)).size).toBe(3);
  for (const [index, fork] of forks.entries()) {
    const child = stage.adopt(fork);
    await say(child, `child ${index}`);
    expect(textsOf((await stage.client.diffRun(fork.runId!)).diff.inserts)).toEqual(["prefix", `child ${index}`]);
    expect(await said(child)).toEqual(["before the run", "prefix", `child ${index}`]);
    expect(await child.requests()).toHaveLength(3);
  }
});

test("one credential reaches several services, and one diff covers them", async () => {
  const env = await stage.environment({ templates: ["slack_default", { name: "linear_default" }] });
  const { identifier } = (await env.linear(CREATE_ISSUE, { title: "Both" })).data.issueCreate.issue;
  await say(env, identifier);
  const added = (await env.diff()).inserts.filter((row) => !row.__bookkeeping__);
  expect(added.map((row) => `${row.__service__}.${row.__table__}`)).toEqual(["linear.issues", "slack.messages"]);
  await stage.client.resetEnv(env.id);
  expect(await env.diff()).toEqual(NO_CHANGES);
});

test("a service that the environment lacks is answered here, with the reason", async () => {
  const env = await stage.environment({ template: "linear_default" });
  expect(JSON.stringify(await say(env, "lost"))).toContain("has no slack template");
  expect(await env.requests()).toHaveLength(1);
});

test("a template from an environment holds its rows, and does not draw the same ids again", async () => {
  const options = { randomSeed: 1, clock: CLOCK };
  const source = await stage.environment({ template: "slack_default", ...options });
  const first = await source.slack("conversations.create", { name: "first" });
  await stage.client.createTemplateFromEnvironment({ environmentId: source.id, name: "later" });
  const copy = await stage.environment({ template: "later", ...options });
  expect(await copy.rows()).toEqual(await source.rows());
  const second = await copy.slack("conversations.create", { name: "second" });
  expect(second.ok).toBe(true);
  expect(second.channel.id).not.toBe(first.channel.id);
});

test("a new version of a template leaves live environments on the old one, and shares no copies with it", async () => {
  const seed = (team_name: string) => ({
    teams: [{ team_id: "T1", team_name }],
    users: [{ user_id: "U1", username: "a" }],
  });
  await stage.client.createTemplate({ name: "changing", seed: seed("Old") });
  const [live, returned] = await Promise.all([1, 2].map(() => stage.environment({ template: "changing" })));
  await stage.client.deleteEnv(returned!.id);
  await stage.client.createTemplate({ name: "changing", seed: seed("New") });
  expect((await (await stage.environment({ template: "changing" })).slack("auth.test")).team).toBe("New");
  expect((await live!.slack("auth.test")).team).toBe("Old");
});

test("a fault of ours rolls the write back, keeps the evidence, and shows the vendor's error", async () => {
  const env = await stage.environment({ template: "slack_default" });
  const { handle } = slack;
  const broken = vi.spyOn(slack, "handle").mockImplementation(async (request, context) => {
    await handle(request, context);
    context.reportGap({ operation: "chat.postMessage", detail: "noted first" });
    throw new Error("expected by this test");
  });
  expect(await say(env, "lost").finally(() => broken.mockRestore())).toMatchObject({
    ok: false,
    error: "internal_error",
  });
  expect(await env.diff()).toEqual(NO_CHANGES);
  expect(await env.requests()).toMatchObject([{ error: "expected by this test", gaps: [{ detail: "noted first" }] }]);
  expect((await say(env, "next")).ok).toBe(true);
});

test("an environment expires, and its copy goes back clean", async () => {
  const env = await stage.environment({ template: "slack_default", ttlSeconds: 1 });
  await say(env, "short-lived").catch(() => {});
  await vi.waitFor(() => expect(stage.client.getEnv(env.id)).rejects.toMatchObject({ status: 404 }), 60_000);
  await expect(say(env, "too late").then(({ ok }) => ok === true || Promise.reject(new Error()))).rejects.toThrow();
  await vi.waitFor(async () => {
    const metrics = await stage.client.transport.text("GET", "/metrics");
    const leased = (await stage.client.listEnvs()).flatMap(({ services }) => services).length;
    expect(metrics).toContain(`soundstage_leased_copies ${leased}\n`);
  }, 60_000);
  const history = await (
    await stage.environment({ template: "slack_default" })
  ).slack("conversations.history", { channel: GENERAL });
  expect(JSON.stringify(history)).not.toContain("short-lived");
});

test("use puts off the default expiry of 30 minutes, but not a given lifetime", async () => {
  const idle = await stage.environment({ template: "slack_default" });
  const fixed = await stage.environment({ template: "slack_default", ttlSeconds: 600 });
  expect((Date.parse(idle.details.expiresAt) - Date.parse(idle.details.createdAt)) / 60_000).toBeCloseTo(30, 0);
  await Promise.all([say(idle, "a"), say(fixed, "a")]);
  expect((await stage.client.getEnv(idle.id)).expiresAt > idle.details.expiresAt).toBe(true);
  expect((await stage.client.getEnv(fixed.id)).expiresAt).toBe(fixed.details.expiresAt);
});

test("past the limit of live environments a new one is refused, and a fork makes none of its group", async () => {
  const small = await ownStage({ maxEnvironments: 2 });
  const first = await small.environment({ template: "slack_base" });
  await expect(small.client.forkEnv(first.id, { count: 2 })).rejects.toMatchObject({ status: 429 });
  expect(await small.client.listEnvs()).toHaveLength(1);
  await small.environment({ template: "slack_base" });
  await expect(small.environment({ template: "slack_base" })).rejects.toThrow("--max-environments");
});

test.skipIf(!onRealPostgres)("start-up builds nothing, and an idle pool shrinks to nothing", async () => {
  const own = await ownStage({});
  const copies = () => sql(own.databaseUrl!, "SELECT FROM pg_namespace WHERE nspname LIKE 'soundstage\\_%'");
  expect(await copies()).toHaveLength(0);
  const [kept, returned] = await Promise.all([1, 2].map(() => own.environment({ template: "slack_default" })));
  await own.client.deleteEnv(returned!.id);
  const database = connectPostgres(own.databaseUrl!, 1);
  await new Pool(database, builtIn, 10).shrink(0).finally(() => database.close());
  expect(await copies()).toHaveLength(1);
  expect((await say(kept!, "still here")).ok).toBe(true);
});

test.skipIf(!onRealPostgres)("a copy that cannot be undone is dropped, not handed out", async () => {
  const own = await ownStage({ logger: (await import("pino")).pino({ level: "silent" }) });
  const env = await own.environment({ template: "slack_default" });
  await say(env, "stuck");
  await sql(own.databaseUrl!, `ALTER TABLE ${env.details.schemaName}.messages RENAME TO damaged`);
  await own.client.deleteEnv(env.id);
  const next = await own.environment({ template: "slack_default" });
  expect(next.details.schemaName).not.toBe(env.details.schemaName);
});

test("the limit counts environments, whatever their services and however many ask at once", async () => {
  const small = await ownStage({ maxEnvironments: 3 });
  const tries = await Promise.allSettled(
    Array.from({ length: 8 }, () => small.environment({ templates: ["slack_base", "linear_base"] })),
  );
  const made = tries.flatMap((outcome) => (outcome.status === "fulfilled" ? outcome.value : []));
  expect(made).toHaveLength(3);
  for (const env of made) expect((await env.slack("auth.test")).ok).toBe(true);
  expect((await made[0]!.linear("{ viewer { id } }")).errors).toBeUndefined();
});

test.skipIf(!onRealPostgres)("past its bound the pool gives up the copies that were used longest ago", async () => {
  const own = await ownStage({ maxIdleCopies: 2 });
  const made = [];
  for (const name of ["a", "b", "c", "d"])
    made.push(await own.environment({ service: "slack", seed: { users: [{ user_id: name }] } }));
  for (const index of [2, 0, 3, 1]) await own.client.deleteEnv(made[index]!.id);
  const kept = async () =>
    (await sql(own.databaseUrl!, "SELECT schema_name FROM soundstage.copies")).map((row) => row.schema_name).sort();
  await expect.poll(kept).toEqual([made[3]!, made[1]!].map(({ details }) => details.schemaName).sort());
});
