import { request } from "node:http";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { routes } from "../../src/api/routes.js";
import { startServer } from "../../src/server/start.js";
import { AGENT, CALLUM, GENERAL, textsOf } from "../support/company.js";
import { type Stage, useStage } from "../support/stage.js";

const KEY = "management-key-for-tests";
const stage = useStage();
const keyed = useStage({ apiKey: KEY });
const NO_SUCH = "00000000-0000-4000-8000-000000000000";

/** Node's own client, which will send any Host and repeat a header. */
function send(
  on: Stage,
  method: string,
  path: string,
  body?: unknown,
  headers: Record<string, string | string[]> = {},
) {
  return new Promise<{ status: number; body: any }>((resolve, reject) => {
    const payload = typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body);
    request(on.url + path, { method, headers }, async (reply) => {
      const received = await text(reply);
      resolve({
        status: reply.statusCode!,
        body: /json/.test(reply.headers["content-type"]!) ? JSON.parse(received) : received,
      });
    })
      .on("error", reject)
      .end(payload);
  });
}
const platform = (method: string, path: string, body?: unknown) => send(stage, method, `/api/platform${path}`, body);

test("an episode, from initEnv to delete", async () => {
  const made = await platform("POST", "/initEnv", {
    templateService: "slack",
    templateName: "slack_default",
    testId: null,
  });
  expect(made).toMatchObject({ status: 201, body: { service: "slack", templateSchema: "slack_default" } });
  const { environmentId, environmentUrl } = made.body;
  const run = await platform("POST", "/startRun", { envId: environmentId });
  expect(run).toMatchObject({ status: 201, body: { status: "running" } });
  for (const path of ["chat.postMessage", "api/chat.postMessage"]) {
    expect((await send(stage, "GET", `${environmentUrl}/${path}?channel=${GENERAL}&text=${path}`)).body.ok).toBe(true);
  }
  const byRun = await platform("POST", "/diffRun", { runId: run.body.runId });
  expect(textsOf(byRun.body.diff.inserts)).toEqual(["chat.postMessage", "api/chat.postMessage"]);
  const since = (beforeSuffix: string) => platform("POST", "/diffRun", { envId: environmentId, beforeSuffix });
  expect((await since(run.body.beforeSnapshot)).body.diff).toEqual(byRun.body.diff);
  expect((await since(byRun.body.afterSnapshot)).body.diff.inserts).toEqual([]);

  for (let times = 0; times < 2; times += 1) {
    expect(await platform("DELETE", `/env/${environmentId}`)).toEqual({
      status: 200,
      body: { environmentId, status: "deleted" },
    });
  }
  expect((await platform("POST", "/startRun", { envId: environmentId })).body.detail).toContain("was deleted");
  expect((await platform("POST", "/diffRun", { runId: run.body.runId })).status).toBe(404);
  expect((await send(stage, "POST", `${environmentUrl}/auth.test`)).status).toBe(401);
});

test("a template is found by id or name, and the user by id, email or default", async () => {
  const { id } = (await stage.client.listTemplates()).find(({ name }) => name === "slack_default")!;
  const userOf = async (request: object) => (await (await stage.environment(request)).slack("auth.test")).user_id;
  expect(await userOf({ templateId: id })).toBe(AGENT);
  expect(await userOf({ templateSchema: "slack_default", impersonateUserId: CALLUM })).toBe(CALLUM);
  expect(
    await userOf({
      templates: ["slack_default", "linear_default"],
      impersonateEmail: "PRIYA.raghavan@puffinway.example",
    }),
  ).toBe("U02PRIYARAG");
});

test.each<[string, string, unknown, number, string]>([
  ["POST", "/initEnv", "{oops", 400, "invalid json"],
  ["POST", "/initEnv", [], 400, "JSON object"],
  ["POST", "/initEnv", {}, 400, "one of templateId"],
  ["POST", "/initEnv", { templateName: "slack_defualt" }, 400, 'did you mean "slack_default"'],
  ["POST", "/initEnv", { templateName: "nul\0\ud800" }, 400, "template not found"],
  ["POST", "/initEnv", { templateId: NO_SUCH }, 400, "template not found"],
  ["POST", "/initEnv", { templateService: "fax", templateName: "slack_default" }, 400, "unknown service"],
  ["POST", "/initEnv", { templateService: "linear", templateName: "slack_default" }, 400, "template of slack"],
  ["POST", "/initEnv", { templateName: "slack_default", impersonateUserId: "UNOBODY" }, 400, "no user"],
  ["POST", "/initEnv", { templateName: "slack_default", randomseed: 1 }, 400, 'did you mean "randomSeed"'],
  ["POST", "/initEnv", { templateName: "slack_default", clock: "01/02/2026" }, 400, "ambiguous"],
  ["POST", "/initEnv", { templateName: "slack_default", ttlSeconds: 1e300 }, 400, "ttlSeconds"],
  ["POST", "/initEnv", { templates: ["slack_default", "slack_base"] }, 400, "one template for each service"],
  ["POST", "/initEnv", `{"faults":${"[".repeat(5_000)}${"]".repeat(5_000)}}`, 400, "nested"],
  ["POST", "/startRun", {}, 400, "envId"],
  ["POST", "/startRun", { envId: "nope" }, 400, "invalid environment id"],
  ["POST", "/startRun", { envId: NO_SUCH }, 404, "environment not found"],
  ["POST", "/diffRun", {}, 400, "exactly one"],
  ["POST", "/diffRun", { runId: "nope" }, 400, "invalid run id"],
  ["POST", "/diffRun", { runId: NO_SUCH }, 404, "run not found"],
  ["GET", `/templates/${NO_SUCH}`, undefined, 404, "template not found"],
  ["DELETE", "/templates/slack_default", undefined, 409, "seed file"],
  ["DELETE", `/env/${NO_SUCH}`, undefined, 404, "environment not found"],
  ["POST", "/templates/from-environment", { environmentId: NO_SUCH, name: "x" }, 404, "environment not found"],
  ["POST", "/templates", { name: "../x", seed: {} }, 400, "name"],
  ["GET", "/nope", undefined, 404, "route not found"],
])("bad request %# to %s is refused", async (method, path, body, status, detail) => {
  expect(await platform(method, path, body)).toEqual({ status, body: { detail: expect.stringContaining(detail) } });
});

test("a posted seed keeps an unquoted ts, exports to itself, and when bad leaves nothing", async () => {
  const seed = `{"teams": [{"team_id": "T1", "team_name": "O'Neill"}], "users": [{"user_id": "U1", "username": "a"}],
    "channels": [{"channel_id": "C1", "channel_name": "c", "team_id": "T1"}],
    "messages": [{"message_id": 1700000000.000100, "channel_id": "C1", "user_id": "U1"}]}`;
  const post = (name: string, text: string) =>
    platform("POST", "/templates", `{"service": "slack", "name": "${name}", "seed": ${text}}`);
  expect((await post("posted", seed)).status).toBe(201);
  const exported = await stage.client.exportTemplate("posted");
  expect(exported.seed.messages).toMatchObject([{ message_id: "1700000000.000100" }]);
  await stage.client.createTemplate({ name: "again", ...exported });
  expect((await stage.client.getTemplate("again")).fingerprint).toBe(
    (await stage.client.getTemplate("posted")).fingerprint,
  );

  expect((await post("broken", seed.replace('"C1", "user_id": "U1"', '"C1", "user_id": "U2"'))).body.detail).toContain(
    "body:3: messages[0].user_id",
  );
  await stage.client.deleteTemplate("again");
  const names = (await stage.client.listTemplates()).map(({ name }) => name);
  expect(names.filter((name) => ["posted", "again", "broken"].includes(name))).toEqual(["posted"]);
});

test("a body is limited after decompression", async () => {
  const { details } = await stage.environment({ template: "slack_base" });
  const bomb = gzipSync(Buffer.alloc(20 * 1024 * 1024));
  const reply = await send(stage, "POST", `${details.environmentUrl}/auth.test`, bomb, { "content-encoding": "gzip" });
  expect(reply.status).toBe(413);
});

test("without a key, a foreign Host or Origin is refused, and so is any address but loopback", async () => {
  const status = async (headers: Record<string, string>) =>
    (await send(stage, "GET", "/api/platform/env", undefined, headers)).status;
  expect(await status({ host: "rebound.example" })).toBe(403);
  expect(await status({ host: "localhost.rebound.example" })).toBe(403);
  expect(await status({ origin: "https://page.example" })).toBe(403);
  expect(await status({ origin: "http://127.0.0.1:1" })).toBe(403);
  expect(await status({ origin: stage.url })).toBe(200);
  await expect(startServer({ host: "0.0.0.0", throwaway: true })).rejects.toThrow("SOUNDSTAGE_API_KEY");
});

test("with a key, only health, readiness, the CA and the schemas do without it", async () => {
  const open = [];
  for (const { method, path } of routes) {
    const { status } = await send(keyed, method.toUpperCase(), path.replace(/\{\w+\}/g, NO_SUCH), undefined, {
      "x-api-key": "wrong",
    });
    if (status !== 401) open.push(path);
  }
  expect(open.filter((path) => !path.startsWith("/schemas/"))).toEqual([
    "/api/platform/health",
    "/api/platform/ready",
    "/ca.pem",
  ]);
  for (const headers of [{ "x-api-key": KEY }, { authorization: `Bearer ${KEY}` }]) {
    expect((await send(keyed, "GET", "/api/platform/env", undefined, headers)).status).toBe(200);
  }
});

test("a direct URL takes the key beside a service's token, and strips it", async () => {
  const env = await keyed.environment({ template: "slack_default" });
  const call = (authorization: string | string[]) =>
    send(keyed, "POST", `${env.details.environmentUrl}/auth.test`, "", { authorization });
  const [key, token] = [`Bearer ${KEY}`, "Bearer xoxp-fake-callum"];
  expect((await call(token)).status).toBe(401);
  expect((await call(`Bearer ${new URL(env.proxyUrl).password}`)).status).toBe(401);
  expect((await call(key)).body.user_id).toBe(AGENT);
  for (const both of [[key, token], [token, key], `${token}, ${key}`])
    expect((await call(both)).body.user_id).toBe(CALLUM);
  const lines = await env.requests();
  expect(lines[0]!.request!.headers).not.toHaveProperty("authorization");
  expect(JSON.stringify(lines)).not.toContain(KEY);
});

test("the OpenAPI document has every route, and its references resolve", async () => {
  const { body: document } = await send(stage, "GET", "/openapi.json");
  for (const { method, path } of routes) expect(document.paths[path][method].summary).toBeTruthy();
  const references = [...JSON.stringify(document).matchAll(/"#\/components\/schemas\/(\w+)"/g)].map(
    ([, name]) => name!,
  );
  expect(references).toContain("Diff");
  expect(references.filter((name) => !document.components.schemas[name])).toEqual([]);
});

test("metrics count calls by outcome", async () => {
  const env = await keyed.environment({ template: "slack_base" });
  await env.slack("chat.postMessage");
  expect(await keyed.client.transport.text("GET", "/metrics")).toContain(
    'soundstage_requests_total{service="slack",outcome="refused"} 1',
  );
});
