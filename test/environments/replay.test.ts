import fc from "fast-check";
import { expect, test } from "vitest";
import { CALLUM, CLOCK, CREATE_ISSUE, GENERAL, textsOf } from "../support/company.js";
import { type Stage, type TestEnvironment, useStage } from "../support/stage.js";

const stage = useStage();
const otherStore = useStage({ store: "pglite" });

const plan = {
  templates: ["slack_default", "linear_default"],
  randomSeed: 7,
  clock: CLOCK,
  faults: [{ type: "server_error" as const, probability: 0.15 }],
};

interface Call {
  readonly kind: string;
  readonly word: string;
}

/** Gives the reply's bytes. */
async function perform(env: TestEnvironment, { kind, word }: Call): Promise<string> {
  if (kind === "advance") return (await env.advance(400)).now;
  const slack = (method: string, fields: Record<string, string>) =>
    env.fetch(`https://slack.com/api/${method}`, { method: "POST", body: new URLSearchParams(fields) });
  const linear = (query: string, variables = {}) =>
    env.fetch("https://api.linear.app/graphql", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ query, variables }),
    });
  const calls: Record<string, () => Promise<Response>> = {
    post: () => slack("chat.postMessage", { channel: GENERAL, text: word }),
    channel: () => slack("conversations.create", { name: word }),
    schedule: () =>
      slack("chat.scheduleMessage", { channel: GENERAL, text: word, post_at: `${Date.parse(CLOCK) / 1000 + 600}` }),
    history: () => slack("conversations.history", { channel: GENERAL, limit: "8" }),
    channels: () => slack("conversations.list", {}),
    issue: () => linear(CREATE_ISSUE, { title: word }),
    retitle: () =>
      linear(`mutation($word: String) { issueUpdate(id: "ENG-1", input: { title: $word }) { lastSyncId } }`, { word }),
    issues: () =>
      linear("{ issues(first: 8, orderBy: updatedAt) { nodes { id title updatedAt } pageInfo { endCursor } } }"),
  };
  const response = await calls[kind]!();
  return `${response.status} ${await response.text()}`;
}

const KINDS = ["post", "channel", "schedule", "history", "channels", "issue", "retitle", "issues", "advance"];
const call = fc.record({ kind: fc.constantFrom(...KINDS), word: fc.constantFrom("alpha", "beta", "gamma") });
const step = fc.record({
  branch: fc.nat(),
  action: fc.oneof({ weight: 4, arbitrary: call }, fc.constantFrom("snapshot", "restore", "fork", "reset")),
});

interface Branch {
  env: TestEnvironment;
  past: { call: Call; reply: string }[];
  snapshots: { id: string; length: number }[];
}

const tablesWritten = new Set<string>();

async function expectSameFromScratch(on: Stage, { env, past }: Branch) {
  const fresh = await on.environment(plan);
  for (const { call, reply } of past) expect(await perform(fresh, call)).toBe(reply);
  expect((await fresh.requests()).flatMap(({ error, gaps }) => error ?? gaps)).toEqual([]);
  for (const { __table__ } of (await fresh.diff()).inserts) tablesWritten.add(__table__);
  expect(JSON.stringify(await fresh.diff())).toBe(JSON.stringify(await env.diff()));
  for (const service of ["slack", "linear"]) {
    expect(JSON.stringify(await fresh.rows(service))).toBe(JSON.stringify(await env.rows(service)));
  }
  await on.client.deleteEnv(fresh.id);
}

test("after random calls, snapshots, restores and forks, each branch equals its own calls made afresh", async () => {
  const seen = new Set<string>();
  const property = fc.asyncProperty(fc.array(step, { minLength: 14, maxLength: 24 }), async (steps) => {
    const branches: Branch[] = [{ env: await stage.environment(plan), past: [], snapshots: [] }];
    for (const { branch: pick, action } of steps) {
      const branch = branches[pick % branches.length]!;
      const { env, past, snapshots } = branch;
      const snapshot = snapshots[pick % Math.max(1, snapshots.length)];
      if (typeof action === "object") {
        past.push({ call: action, reply: await perform(env, action) });
      } else if (action === "snapshot") {
        snapshots.push({ id: (await stage.client.snapshotEnv(env.id)).snapshotId, length: past.length });
      } else if (action === "fork") {
        const [fork] = await stage.client.forkEnv(env.id, { snapshotId: snapshot?.id });
        branches.push({ env: stage.adopt(fork!), past: past.slice(0, snapshot?.length), snapshots: [] });
      } else if (action === "reset" || snapshot) {
        await (action === "reset" ? stage.client.resetEnv(env.id) : stage.client.restoreEnv(env.id, snapshot!.id));
        past.length = action === "reset" ? 0 : snapshot!.length;
        branch.snapshots = snapshots.filter(({ length }) => length <= past.length);
      } else {
        continue;
      }
      seen.add(typeof action === "object" ? action.kind : action);
    }
    for (const branch of branches) {
      await expectSameFromScratch(stage, branch);
      await expectSameFromScratch(otherStore, branch);
      await stage.client.deleteEnv(branch.env.id);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 8, endOnFailure: true });
  expect(seen.size).toBe(KINDS.length + 4);
  expect([...tablesWritten]).toEqual(expect.arrayContaining(["messages", "channels", "issues"]));
});

test("another seed gives other ids", async () => {
  const ids = [];
  for (const randomSeed of [1, 2, "1"]) {
    const env = await stage.environment({ template: "slack_default", randomSeed });
    ids.push((await env.slack("conversations.create", { name: "new" })).channel.id);
  }
  expect(ids[1]).not.toBe(ids[0]);
  expect(ids[2]).toBe(ids[0]);
});

test("a set clock moves by a second for each write, and by an advance, which delivers what is due", async () => {
  const env = await stage.environment({ template: "slack_default", clock: CLOCK });
  const now = async () => (await stage.client.getEnv(env.id)).now;
  await env.slack("auth.test");
  await env.slack("chat.postMessage", { channel: "nowhere", text: "refused" });
  expect(await now()).toBe(CLOCK);
  await perform(env, { kind: "schedule", word: "later" });
  expect(await now()).toBe("2026-03-16T09:00:01.000Z");
  await env.advance(598);
  expect(textsOf((await env.diff()).inserts)).toEqual([]);
  expect(await stage.client.advanceClock(env.id, { to: "2026-03-17" })).toEqual({ now: "2026-03-17T00:00:00.000Z" });
  const [message] = (await env.diff()).inserts.filter((row) => row.__table__ === "messages");
  expect(message).toMatchObject({ message_text: "later", created_at: "2026-03-16T09:10:00.000Z" });
  expect(message).not.toHaveProperty("__script__");
  await expect(stage.client.advanceClock(env.id, { to: CLOCK })).rejects.toThrow("cannot go back");
});

test("real time cannot be advanced", async () => {
  const env = await stage.environment({ template: "slack_default" });
  await expect(env.advance(1)).rejects.toMatchObject({ status: 409 });
});

test.each([CLOCK, undefined])("a saved log replays on another store (clock: %s)", async (clock) => {
  const env = await stage.environment({ templates: plan.templates, clock, faults: [{ type: "rate_limit", nth: 2 }] });
  for (const kind of ["post", "post", "issue", "channel"]) await perform(env, { kind, word: "alpha" });
  await env.slack("chat.postMessage", { token: "xoxp-fake-callum", channel: GENERAL, text: "as another" });
  await stage.client.addScript(env.id, [
    { as: CALLUM, service: "slack", path: "chat.postMessage", body: { channel: GENERAL, text: "scripted" } },
  ]);
  if (clock) await env.advance(60);
  await fetch(`${stage.url}${env.details.environmentUrl}/conversations.history?channel=${GENERAL}`);
  const log = { environment: await stage.client.getEnv(env.id), requests: await env.requests() };

  expect(await otherStore.client.replay(log)).toEqual({
    identical: true,
    replayed: log.requests.length,
    difference: null,
  });
  const tampered = JSON.parse(JSON.stringify(log).replace("name=alpha", "name=omega"));
  expect(await otherStore.client.replay(tampered)).toMatchObject({
    identical: false,
    difference: { request: 4, part: "body", recorded: expect.stringContaining("alpha") },
  });
  expect(await otherStore.client.listEnvs()).toEqual([]);
});

test("the order of a request's changed rows counts, except in a log of the first release", async () => {
  const env = await stage.environment({ template: "linear_default", clock: CLOCK });
  await env.linear(`mutation { teamUpdate(id: "ENG", input: { key: "DEV" }) { success } }`);
  const requests = await env.requests();
  expect(requests[0]!.changes.updates.reverse().length).toBeGreaterThan(2);
  const { strictWire: _, ...ofFirstRelease } = env.details;
  expect((await stage.client.replay({ environment: env.details, requests })).difference?.part).toBe("changes");
  expect((await stage.client.replay({ environment: ofFirstRelease, requests })).difference).toBeNull();
});
