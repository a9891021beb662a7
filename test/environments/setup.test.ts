import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { NO_CHANGES, textsOf } from "../support/company.js";
import { onRealPostgres, sql } from "../support/database.js";
import { type TestEnvironment, useStage } from "../support/stage.js";

const stage = useStage();
const FIRST = "1700000000.000100";
const seeds = {
  chat: {
    _defaultUser: "U1",
    users: [{ user_id: "U1" }],
    channels: [{ channel_id: "C1", channel_name: "general" }],
    channel_members: [{ channel_id: "C1", user_id: "U1" }],
    messages: [{ message_id: FIRST, channel_id: "C1", user_id: "U1", message_text: "First" }],
  },
  tracker: {
    users: [{ id: "agent", name: "Agent" }],
    teams: [{ id: "team", key: "KEP" }],
    issue_labels: [{ id: "bug", name: "Bug" }],
    issues: [1, 3].map((number) => ({ id: `issue-${number}`, number, title: `Issue ${number}` })),
    comments: [{ issueId: "issue-1", body: "Seeded" }],
  },
};
const reply = { ts: "1700000001.000100", parent_id: FIRST, channel_id: "C1", user_id: "U2", message_text: "Reply" };
const slack = {
  users: [{ user_id: "U2", email: "new@example.com" }],
  channel_members: [{ channel_id: "C1", user_id: "U2" }],
  tokens: [{ token: "xoxp-the-token-of-a-newcomer", user_id: "U2" }],
  messages: [reply],
  scheduled_messages: [
    {
      scheduled_message_id: "Q1",
      channel_id: "C1",
      user_id: "U2",
      message_text: "Due",
      post_at: "2026-01-01T01:00:00Z",
    },
  ],
  files: [{ file_id: "F1", user_id: "U1", name: "big.txt", content: "x".repeat(300_000) }],
};
const linear = {
  issues: [{ title: "Gap", number: 2 }, { title: "Next" }],
  issue_label_issue_association: [{ issue_id: "issue-1", issue_label_id: "bug" }],
  comments: [{ issueId: "issue-1", body: "Added" }],
};

let stored: Promise<unknown> | undefined;
async function start(options: Record<string, unknown>) {
  await (stored ??= Promise.all(
    Object.entries(seeds).map(([name, seed]) => stage.client.createTemplate({ name, seed })),
  ));
  return stage.environment({ templates: ["chat", "tracker"], clock: "2026-01-01", ...options });
}
const world = async (env: TestEnvironment) => ({ slack: await env.rows("slack"), linear: await env.rows("linear") });
const post = (env: TestEnvironment, text: string) => env.slack("chat.postMessage", { channel: "C1", text });
const count = async (from: string) => (await sql(stage.databaseUrl!, `SELECT FROM soundstage.${from}`)).length;

test("setup rows are completed and served, absent from diffs, kept by reset and forks, and undone on delete", async () => {
  const { client } = stage;
  const plain = await start({});
  const untouched = await world(plain);
  await client.deleteEnv(plain.id);

  const env = await start({ setup: { slack, linear } });
  expect((await env.slack("conversations.history", { channel: "C1" })).messages).toMatchObject([{ reply_count: 1 }]);
  expect((await env.slack("files.info", { file: "F1" })).content).toHaveLength(300_000);
  const first = await world(env);
  const issues = Object.fromEntries(first.linear.issues!.map((issue) => [issue.identifier, issue]));
  expect(issues).toMatchObject({
    "KEP-1": { labelIds: ["bug"] },
    "KEP-2": { title: "Gap" },
    "KEP-4": { title: "Next" },
  });
  expect(first.linear.comments).toHaveLength(2);
  expect(await env.diff()).toEqual(NO_CHANGES);

  const made = await env.linear(
    'mutation { issueCreate(input: {teamId: "team", title: "Own"}) { issue { identifier } } }',
  );
  expect(made.data.issueCreate.issue.identifier).toBe("KEP-5");
  await env.linear('mutation { issueUpdate(id: "KEP-2", input: {title: "Edited"}) { success } }');
  expect((await env.diff()).updates).toContainEqual(expect.objectContaining({ before: issues["KEP-2"] }));
  const fork = stage.adopt((await client.forkEnv(env.id))[0]!);
  const edited = await world(env);
  await client.resetEnv(env.id);
  expect(await world(env)).toEqual(first);
  await client.deleteEnv(env.id);
  expect(await world(fork)).toEqual(edited);
  expect((await fork.slack("files.info", { file: "F1" })).content).toHaveLength(300_000);
  await client.resetEnv(fork.id);
  expect(await world(fork)).toEqual(first);
  await client.deleteEnv(fork.id);
  expect(await world(await start({}))).toEqual(untouched);
});

test("the people, tokens and timers of a setup work, and its log replays", async () => {
  const { client } = stage;
  const step = { as: "new@example.com", path: "chat.postMessage", body: { channel: "C1", text: "Scripted" } };
  const env = await start({ templates: ["chat"], setup: { slack }, script: [step] });
  await client.addScript(env.id, [step]);
  expect((await env.slack("auth.test", { token: "xoxp-the-token-of-a-newcomer" })).user_id).toBe("U2");
  await env.advance(3_600);
  expect(textsOf((await env.diff()).inserts)).toEqual(["Scripted", "Scripted", "Due"]);
  const log = { environment: await client.getEnv(env.id), requests: await env.requests() };
  expect(await client.replay(log)).toMatchObject({ identical: true });
  expect((await client.getCapture(env.id)).tokens.keep).toEqual(["xoxp-the-token-of-a-newcomer"]);
  const as = await start({ templates: ["chat"], setup: { slack }, impersonateEmail: "new@example.com" });
  expect((await as.slack("auth.test")).user_id).toBe("U2");
});

test.each([
  [{ slack: { messages: [reply] } }, 'setup.slack.messages[0].user_id: dangling reference: users has no row "U2"'],
  [
    { slack: { ...slack, messages: [reply, { ...reply, ts: "1700000002.000100", parent_id: reply.ts }] } },
    "messages[1].parent_id",
  ],
  [{ slack: { users: [{ user_id: "U1" }] } }, 'setup.slack.users[0]: duplicate key: user_id "U1", as in the template'],
  [{ slack: { system_messages: [{ message_id: FIRST, channel_id: "C1", user_id: "U1" }] } }, "is also in messages"],
  [{ slack, linear: { issues: [{ title: "A", priority: "high" }] } }, "setup.linear.issues[0].priority: expected"],
  [{ linear: { issues: [{ title: "A", number: 3 }] } }, 'setup.linear.issues[0]: duplicate key: identifier "KEP-3"'],
  [{ linear: { issues: [{}] } }, "setup.linear.issues[0].title: is required"],
  [{ linear: { isues: [] } }, "setup.linear.isues: unknown table"],
  [{ linear: { issues: [7] } }, "setup.linear.issues[0]: expected a row"],
  [{ slak: {} }, "setup.slak: the environment has no template of this service"],
  [{ linear: { issues: Array(20_001).fill({}) } }, "setup: has 20001 rows"],
])("a faulty setup is refused by its row, and leaves nothing (%#)", async (setup, message) => {
  const before = await stage.client.listEnvs();
  await expect(start({ setup })).rejects.toMatchObject({ status: 400, message: expect.stringContaining(message) });
  expect(await stage.client.listEnvs()).toEqual(before);
});

test("a test's setup is checked when the suite is stored, and its rows are graded like any others", async () => {
  const { client } = stage;
  await start({});
  const assertions = [{ diff_type: "removed", entity: "messages", where: { message_text: "Reply" } }];
  const written = {
    prompt: "Delete it",
    seed_template: "chat",
    impersonate_user_id: "U2",
    closed_world: true,
    assertions,
  };
  const suiteOf = (setup: unknown) => client.createTestSuite({ name: "Setups", tests: [{ ...written, setup }] } as any);
  await expect(suiteOf({ slack: { messages: [reply] } })).rejects.toThrow("setup.slack.messages[0].user_id");
  const [{ id: testId }] = (await client.getTestSuite((await suiteOf({ slack })).id)).tests as any;
  const env = await stage.environment({ testId, clock: "2026-01-01" });
  const { runId } = await client.startRun(env.id);
  expect((await client.evaluateRun({ runId })).passed).toBe(false);
  await env.slack("chat.delete", { channel: "C1", ts: reply.ts });
  expect((await client.evaluateRun({ runId })).passed).toBe(true);
});

test.each([
  ["slack", "messages", "message_id"],
  ["linear", "issues", "id"],
  ["linear", "comments", "id"],
])("%s's %s come out of a setup as they do out of the seed", async (service, table, key) => {
  const whole = JSON.parse(readFileSync(`seeds/${service}_default.json`, "utf8"));
  // Every other row that nothing else names, so that they fall among the template's.
  const text = JSON.stringify(whole);
  const moved = whole[table]
    .filter((row: any) => text.split(row[key]).length === 2)
    .filter((_: any, at: number) => at % 2);
  expect(moved.length).toBeGreaterThan(10);
  const seed = { ...whole, [table]: whole[table].filter((row: any) => !moved.includes(row)) };
  const env = await stage.environment({ service, seed, setup: { [service]: { [table]: moved } } });
  const expected = await (await stage.environment({ template: `${service}_default` })).rows();
  expect(await env.rows()).toEqual(expected);
});

describe.skipIf(!onRealPostgres)("leases", () => {
  const leased = () => count("copies WHERE idle_since IS NULL");

  test("a service gets its copy at its first use, and is right until then", async () => {
    const { client } = stage;
    const [before, setups] = [await leased(), await count("setups")];
    const step = { service: "linear", as: "agent", path: "graphql", afterSeconds: 60 };
    const body = { query: 'mutation { issueUpdate(id: "KEP-2", input: {title: "Late"}) { success } }' };
    const env = await start({ setup: { linear }, script: [{ ...step, body }] });
    const { runId } = await client.startRun(env.id);
    await client.resetEnv(env.id);
    expect(await env.diff()).toEqual(NO_CHANGES);
    expect(await leased()).toBe(before);

    await Promise.all(["a", "b", "c"].map((text) => post(env, text)));
    const expectedOutput = {
      closed_world: true,
      assertions: [{ diff_type: "added", entity: "messages", expected_count: 3 }],
    };
    expect((await client.evaluateRun({ runId, expectedOutput })).passed).toBe(true);
    const [kept, reset, unused] = (await client.forkEnv(env.id, { count: 3 })).map((fork) => stage.adopt(fork));
    expect(await kept!.diff()).toEqual(await env.diff());
    await client.resetEnv(reset!.id);
    expect(await leased()).toBe(before + 1);

    await kept!.advance(60);
    expect((await kept!.diff()).updates).toContainEqual(
      expect.objectContaining({ after: expect.objectContaining({ title: "Late" }) }),
    );
    expect(await kept!.rows("slack")).toEqual(await env.rows("slack"));
    expect((await reset!.rows("slack")).messages).toHaveLength(1);
    expect(await leased()).toBe(before + 4);
    for (const { id } of [env, kept!, reset!, unused!]) await client.deleteEnv(id);
    expect([await leased(), await count("setups")]).toEqual([before, setups]);
  });
});
