import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request as httpRequest } from "node:http";
import { connect as connectTls } from "node:tls";
import pg from "pg";
import { expect, test, vi } from "vitest";
import { GENERAL, NO_CHANGES, textsOf } from "../support/company.js";
import { onRealPostgres, sql } from "../support/database.js";
import { keepFirstTries } from "../support/limits.js";
import { Stage, type TestEnvironment, useStage } from "../support/stage.js";

const stage = useStage();

/** Each test has a template of its own, so that the next tenant is sure to get the same schema. */
const seedOf = (name: string) => ({
  teams: [{ team_id: "T1", team_name: name }],
  users: [{ user_id: "U1", username: "agent" }],
  channels: [{ channel_id: GENERAL, channel_name: "general", team_id: "T1" }],
  channel_members: [{ channel_id: GENERAL, user_id: "U1" }],
});
const environmentOf = (name: string) => stage.environment({ service: "slack", seed: seedOf(name) });
const history = async (env: TestEnvironment) =>
  (await env.slack("conversations.history", { channel: GENERAL })).messages.map((message: any) => message.text);

async function openTunnel({ proxyUrl }: TestEnvironment) {
  const { hostname, port, username, password } = new URL(proxyUrl);
  const headers = { "proxy-authorization": `Basic ${btoa(`${username}:${password}`)}` };
  const [reply, socket] = await once(
    httpRequest({ hostname, port, method: "CONNECT", path: "slack.com:443", headers }).end(),
    "connect",
  );
  if (reply.statusCode !== 200) return { status: reply.statusCode, tls: socket.destroy(), received: () => "" };
  const tls = connectTls({ socket, servername: "slack.com", ca: readFileSync(stage.caFile) });
  await once(tls, "secureConnect");
  let received = "";
  tls.on("data", (chunk) => (received += chunk)).on("error", () => {});
  return { status: 200, tls, received: () => received };
}

function post(method: string, body: string) {
  const head = `Host: slack.com\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: ${body.length}`;
  return `POST /api/${method} HTTP/1.1\r\n${head}\r\n\r\n${body}`;
}

async function handOver(first: TestEnvironment, name: string) {
  await stage.client.deleteEnv(first.id);
  const next = await environmentOf(name);
  expect(next.details.schemaName).toBe(first.details.schemaName);
  await next.slack("chat.postMessage", { channel: GENERAL, text: "the next tenant's secret" });
  return next;
}

test("50 environments written at once each see only their own rows, also on reused schemas", async () => {
  await stage.client.deleteEnv((await environmentOf("crowd")).id);
  for (const round of ["first", "second"]) {
    const environments = await Promise.all(Array.from({ length: 50 }, () => environmentOf("crowd")));
    await Promise.all(
      environments.map(async (env, index) => {
        const texts = [1, 2, 3].map((count) => `${round} ${index} ${count}`);
        await Promise.all(texts.map((text) => env.slack("chat.postMessage", { channel: GENERAL, text })));
        expect((await history(env)).sort()).toEqual(texts);
        expect(textsOf((await env.diff()).inserts).sort()).toEqual(texts);
      }),
    );
    const used = await Promise.all(environments.map(({ id }) => stage.client.getEnv(id)));
    expect(new Set(used.map(({ schemaName }) => schemaName)).size).toBe(50);
    await Promise.all(environments.map(({ id }) => stage.client.deleteEnv(id)));
  }
});

test.each([
  ["read", post("conversations.history", `channel=${GENERAL}`)],
  ["write", post("chat.postMessage", `channel=${GENERAL}&text=intruder`)],
])("a tunnel kept open past its environment's deletion cannot %s the schema's next tenant", async (name, text) => {
  const first = await environmentOf(name);
  const tunnel = await openTunnel(first);
  tunnel.tls.write(post("auth.test", ""));
  await vi.waitFor(() => expect(tunnel.received()).toContain('"ok":true'), 30_000);
  const next = await handOver(first, name);

  tunnel.tls.write(text);
  await once(tunnel.tls, "close");
  expect(tunnel.received().match(/HTTP\/1.1 \d+/g)).toEqual(["HTTP/1.1 200", expect.stringMatching(/ 4\d\d$/)]);
  expect(tunnel.received()).not.toContain("secret");
  expect(await history(next)).toEqual(["the next tenant's secret"]);
  expect((await openTunnel(first)).status).toBe(407);
});

test("a request paused in its body cannot write to the next tenant", async () => {
  const first = await environmentOf("paused");
  const tunnel = await openTunnel(first);
  const text = post("chat.postMessage", `channel=${GENERAL}&text=intruder`);
  tunnel.tls.write(text.slice(0, -4));
  const next = await handOver(first, "paused");

  tunnel.tls.write(text.slice(-4));
  await once(tunnel.tls, "close");
  expect(tunnel.received()).toMatch(/^HTTP\/1.1 4/);
  expect(await history(next)).toEqual(["the next tenant's secret"]);
});

test.skipIf(!onRealPostgres)(
  "a request paused in the database holds its lease, even against another node",
  async () => {
    // Between two tries a call holds nothing, and the deletion could rightly come first.
    keepFirstTries();
    const otherNode = await new Stage().start({ databaseUrl: stage.databaseUrl });
    const blocker = new pg.Client(stage.databaseUrl);
    await blocker.connect();
    const waiters = (count: number) =>
      vi.waitFor(async () => {
        const select = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
        expect(await sql(stage.databaseUrl!, select)).toHaveLength(count);
      }, 60_000);
    try {
      const first = await environmentOf("blocked");
      await history(first);
      await blocker.query(`BEGIN; LOCK ${first.details.schemaName}.messages IN SHARE MODE`);
      const write = first.slack("chat.postMessage", { channel: GENERAL, text: "midway" });
      await waiters(1);
      const deletion = otherNode.client.deleteEnv(first.id);
      await waiters(2);
      await blocker.query("COMMIT");

      expect((await write).ok).toBe(true);
      await deletion;
      const next = await environmentOf("blocked");
      expect(next.details.schemaName).toBe(first.details.schemaName);
      expect(await history(next)).toEqual([]);
      expect(await next.diff()).toEqual(NO_CHANGES);
    } finally {
      await blocker.end();
      await otherNode.stop();
    }
  },
);

test("the proxy's password is no function of the id, and is not listed", async () => {
  const env = await environmentOf("password");
  const { password } = new URL(env.proxyUrl);
  expect(password).toMatch(/^[0-9a-f]{48}$/);
  expect((await openTunnel({ proxyUrl: env.proxyUrl.replace(password, env.id) } as TestEnvironment)).status).toBe(407);
  expect(JSON.stringify(await stage.client.listEnvs())).not.toContain(password);
});
