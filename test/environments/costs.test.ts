// A call that costs too much is the agent's mistake: it is refused, and the run is graded. A stalled database is not.
import { sql } from "kysely";
import pg from "pg";
import { pino } from "pino";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import type { ServiceContext } from "../../src/services/contract.js";
import { bounded, mapBounded } from "../../src/services/kit/bounded.js";
import { jsonReply } from "../../src/services/kit/replies.js";
import { slack } from "../../src/services/slack/manifest.js";
import { CLOCK, GENERAL } from "../support/company.js";
import { onRealPostgres } from "../support/database.js";
import { keepFirstTries, setLimits } from "../support/limits.js";
import { type TestEnvironment, useStage } from "../support/stage.js";

const stage = useStage({ logger: pino({ level: "silent" }), connections: 4 });

const times = <Item>(count: number, item: (index: number) => Item) =>
  Array.from({ length: count }, (_, at) => item(at));
const post = (env: TestEnvironment, fields: object) => env.slack("chat.postMessage", { channel: GENERAL, ...fields });

async function statusAfter(testId: string, act: (env: TestEnvironment) => Promise<unknown>) {
  const env = await stage.environment({ testId });
  const { runId } = await stage.client.startRun(env.id);
  await act(env);
  const { status } = await stage.client.evaluateRun({ runId });
  await stage.client.deleteEnv(env.id);
  return status;
}

/** Has `auth.test` write a row and then do `work`. */
function serveWith(work: (context: ServiceContext) => unknown) {
  const { handle } = slack;
  const spy = vi.spyOn(slack, "handle").mockImplementation(async (request, context) => {
    if (!request.url.pathname.endsWith("auth.test")) return handle(request, context);
    await sql`update channels set topic_text = 'Changed' where channel_id = ${GENERAL}`.execute(context.db);
    return jsonReply({ ok: true, result: await work(context as never) });
  });
  onTestFinished(() => spy.mockRestore());
  return spy;
}

const spin = (ms: number) => {
  for (const end = performance.now() + ms; performance.now() < end;);
};
const recurse = (depth: number): number => recurse(depth + 1) + 1;
const sleepInSql = ({ db }: ServiceContext, seconds: number) => sql`select pg_sleep(${seconds})`.execute(db);

describe.skipIf(!onRealPostgres)("whatever a service does", () => {
  test.each<[string, string, (context: ServiceContext) => unknown]>([
    ["one slow statement, its error swallowed", "too_slow", (context) => sleepInSql(context, 600).catch(() => {})],
    ["many statements at once", "too_slow", (context) => Promise.all(times(5_000, () => sleepInSql(context, 0.02)))],
    ["too many statements", "too_large", ({ db }) => Promise.all(times(600, () => sql`select 1`.execute(db)))],
    [
      "too many parameters",
      "too_large",
      ({ db }) => sql`select 1 where 1 in (${sql.join(times(70_000, Number))})`.execute(db),
    ],
    [
      "too many rows",
      "too_large",
      ({ db }) => sql`select repeat('x', 1000) from generate_series(1, 10000)`.execute(db),
    ],
    ["SQL nested too deeply", "too_large", ({ db }) => sql`select ${"[".repeat(500_000)}::jsonb`.execute(db)],
    ["a time out of range", "out_of_range", ({ db }) => sql`select '0000-01-01'::date`.execute(db)],
    ["a pattern that backtracks", "too_slow", () => bounded(() => /^(a+)+$/.test(`${"a".repeat(60)}b`))],
    ["a long list of slow items", "too_slow", () => mapBounded(times(100_000, Number), () => spin(5))],
    ["a stack that overflows", "too_large", () => recurse(0)],
    ["a reply of gigabytes", "too_large", () => Array(5_000).fill("x".repeat(1_000_000))],
    ["a reply of 20 MB", "too_large", () => "x".repeat(20_000_000)],
    [
      "arguments of gigabytes",
      "too_large",
      ({ recordCall }) =>
        recordCall({ operation: "auth.test", arguments: { all: Array(5_000).fill("x".repeat(1e6)) } }),
    ],
    [
      "a large row written again and again",
      "too_large",
      ({ db }) =>
        Promise.all(
          times(20, (at) => sql`update channels set topic_text = ${String(at).repeat(9_000)}`.execute(db)),
        ).then(() => 1),
    ],
  ])("%s is refused as %s and taken back, and the run fails", async (_name, code, work) => {
    setLimits({
      callSeconds: code === "too_slow" ? 0.1 : 5,
      statementsPerCall: 500,
      readBytesPerCall: 9e6,
      journalBytesPerCall: 1e6,
    });
    if (_name.includes("at once")) setLimits({ statementsPerCall: 10_000 });
    serveWith(work);
    const status = await statusAfter("slack-bench/post-message", async (env) => {
      const reply = await env.slack("auth.test");
      expect(await env.requests()).toMatchObject([{ error: null, calls: [{ operation: "auth.test", error: code }] }]);
      expect(reply).toMatchObject({ ok: false, error: "soundstage_refused" });
      expect((await env.diff()).updates).toEqual([]);
      expect((await env.slack("users.list")).ok).toBe(true);
    });
    expect(status).toBe("failed");
  });

  test("a call that is only slow is run again, and writes once", async () => {
    serveWith((context) => sleepInSql(context, 0.6).then(() => "done"));
    const env = await stage.environment({ template: "slack_default" });
    expect(await env.slack("auth.test")).toEqual({ ok: true, result: "done" });
    expect(await env.requests()).toMatchObject([
      { number: 1, changes: { updates: [{ after: { topic_text: "Changed" } }] } },
    ]);
  });

  test("a call that took too long replays as it went, although it would be quick now", async () => {
    setLimits({ callSeconds: 0.1 });
    const spy = serveWith((context) => sleepInSql(context, 600));
    const env = await stage.environment({ template: "slack_default", clock: CLOCK });
    await env.slack("auth.test");
    spy.mockRestore();
    await post(env, { text: "Hello" });
    const recording = { environment: await stage.client.getEnv(env.id), requests: await env.requests() };
    expect(await stage.client.replay(recording)).toMatchObject({ identical: true, replayed: 2 });
  });

  test("more slow episodes than connections leave room for another", async () => {
    keepFirstTries();
    let waiting = 0;
    const gate = new pg.Client(stage.databaseUrl);
    await gate.connect();
    onTestFinished(() => gate.end());
    await gate.query("SELECT pg_advisory_lock(1)");
    // As a statement that no time limit stops.
    serveWith(async ({ db }) => {
      await sql`select set_config('statement_timeout', '0', true), set_config('lock_timeout', '0', true)`.execute(db);
      waiting += 1;
      await sql`select pg_advisory_xact_lock_shared(1)`.execute(db);
    });
    const [other, ...slow] = await Promise.all(times(7, () => stage.environment({ template: "slack_default" })));
    const calls = slow.map((env) => env.slack("auth.test"));
    await vi.waitUntil(() => waiting === slow.length, { timeout: 60_000 });
    expect((await post(other!, { text: "Hello" })).ok).toBe(true);
    await gate.query("SELECT pg_advisory_unlock(1)");
    await Promise.all(calls);
  });

  test("a table that stays locked is our fault", async () => {
    setLimits({ callSeconds: 0.02 });
    const status = await statusAfter("slack-bench/post-message", async (env) => {
      await env.slack("auth.test");
      const locker = new pg.Client(stage.databaseUrl);
      await locker.connect();
      await locker.query(`BEGIN; LOCK ${(await stage.client.getEnv(env.id)).schemaName}.messages`);
      expect((await post(env, { text: "Hello" }).finally(() => locker.end())).error).toBe("internal_error");
    });
    expect(status).toBe("error");
  });
});

describe("Linear", () => {
  const describeIssue = async (env: TestEnvironment, description: string) => {
    const mutation = 'mutation($d: String) { issueUpdate(id: "ENG-1", input: { description: $d }) { success } }';
    expect((await env.linear(mutation, { d: description })).data.issueUpdate.success).toBe(true);
  };
  const filtered = (env: TestEnvironment, filter: object) =>
    env.linear("query($filter: IssueFilter) { issues(filter: $filter) { nodes { identifier } } }", { filter });
  const foundOne = { data: { issues: { nodes: [{ identifier: "ENG-1" }] } } };
  const fails = async (act: (env: TestEnvironment) => Promise<unknown>) =>
    expect(await statusAfter("linear-bench/extend-document", act)).toBe("failed");

  test.each(["\u0301\u0323", "\u0592\u0591"])("long runs of combining marks are searched past", ([first, second]) =>
    fails(async (env) => {
      await describeIssue(env, `a${first!.repeat(40_000)}${second!.repeat(40_000)} Zéppelin`);
      expect(await filtered(env, { description: { containsIgnoreCaseAndAccent: "zeppelin" } })).toEqual(foundOne);
    }),
  );

  test("a long text that nearly matches everywhere is searched for", () =>
    fails(async (env) => {
      await describeIssue(env, `${"a".repeat(200_000)}b${"a".repeat(150)}`);
      const contains = `${"a".repeat(150)}b${"a".repeat(150)}`;
      expect(await filtered(env, { description: { contains } })).toEqual(foundOne);
    }));

  test
    .skipIf(!onRealPostgres)
    .each([{ containsIgnoreCaseAndAccent: "x" }, { containsIgnoreCase: "абвгдежзийклмнопрстуфхцчшщъыьэюя" }])(
    "160 filters of %j on a long text are too complex",
    (description) =>
      fails(async (env) => {
        setLimits({ callSeconds: 0.1 });
        await describeIssue(env, "é".repeat(250_000));
        const { errors } = await filtered(env, { or: times(160, () => ({ description })) });
        expect(errors).toMatchObject([{ message: "Query too complex", extensions: { userError: true } }]);
      }),
  );

  test("a long variable in hundreds of places is too complex", () =>
    fails(async (env) => {
      const fields = times(200, (at) => `i${at}: issue(id: $id) { id }`).join(" ");
      const { errors } = await env.linear(`query($id: String!) { ${fields} }`, { id: "x".repeat(4_000_000) });
      expect(errors[0].message).toBe("Query too complex");
    }));

  test.each([5, 1])("a long text under %i times 450 aliases is too complex", (count) =>
    fails(async (env) => {
      await describeIssue(env, "x".repeat(250_000));
      const fields = times(450, (at) => `d${at}: description`).join(" ");
      const { errors } = await env.linear(
        `{ ${times(count, (at) => `i${at}: issue(id: "ENG-1") { ${fields} }`).join(" ")} }`,
      );
      expect(errors[0].message).toBe("Query too complex");
    }),
  );

  test("250 searches in one query are each answered", () =>
    fails(async (env) => {
      setLimits({ callSeconds: 60 });
      await describeIssue(env, "Zeppelin");
      const search = 'searchIssues(term: "zeppelin", first: 5) { nodes { identifier } }';
      const { data } = await env.linear(`{ ${times(250, (at) => `s${at}: ${search}`).join(" ")} }`);
      expect(Object.values(data)).toEqual(times(250, () => foundOne.data.issues));
    }));

  test("3,000 issues in one mutation are too complex, and none is made", () =>
    fails(async (env) => {
      const { data } = await env.linear('{ issue(id: "ENG-1") { team { id } } }');
      const issues = times(50, (at) => ({ teamId: data.issue.team.id, title: `Issue ${at}` }));
      const batches = times(60, (at) => `b${at}: issueBatchCreate(input: $input) { success }`).join(" ");
      const { errors } = await env.linear(`mutation($input: IssueBatchCreateInput!) { ${batches} }`, {
        input: { issues },
      });
      expect(errors[0].message).toBe("Query too complex");
      expect((await env.diff()).inserts).toEqual([]);
    }));
});

describe("Slack", () => {
  const fails = async (act: (env: TestEnvironment) => Promise<unknown>) =>
    expect(await statusAfter("slack-bench/post-message", act)).toBe("failed");

  test(
    "5,000 posts in a loop are graded",
    () =>
      fails(async (env) => {
        for (let posted = 0; posted < 5_000; posted += 1) await post(env, { text: `Post ${posted}` });
        expect((await env.diff()).inserts).toHaveLength(5_000);
      }),
    600_000,
  );

  test("a long word that nearly matches everywhere is searched for", () =>
    fails(async (env) => {
      const attachments = JSON.stringify([{ text: "a".repeat(190_000) }]);
      for (let posted = 0; posted < 30; posted += 1) expect((await post(env, { attachments })).ok).toBe(true);
      expect((await env.slack("search.messages", { query: `${"a".repeat(1_990)}b` })).messages.total).toBe(0);
    }));

  test("a long phrase that nearly matches everywhere is found", () =>
    fails(async (env) => {
      for (let posted = 0; posted < 100; posted += 1) await post(env, { text: `${"a ".repeat(19_999)}b` });
      await post(env, { text: `${"a ".repeat(899)}b` });
      const query = `"${"A ".repeat(900)}b"`;
      expect((await env.slack("search.messages", { query, highlight: "true" })).messages.total).toBe(100);
    }));
});
