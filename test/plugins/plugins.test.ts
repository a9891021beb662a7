import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { type CheckName, CHECKS, runCheck } from "../../src/conformance/checks.js";
import { loadPlugins } from "../../src/plugins/load.js";
import { scaffoldPlugin } from "../../src/plugins/scaffold.js";
import { checkFile } from "../../src/suites/check/check-file.js";
import { newDatabase, onRealPostgres } from "../support/database.js";
import { soundstage } from "../support/process.js";
import { Stage, useStage } from "../support/stage.js";

const root = mkdtempSync(join(tmpdir(), "soundstage-plugins-"));
afterAll(() => rmSync(root, { recursive: true }));

/** A starter plug-in, with each edit made in whichever file has its text. */
async function starter(name: string, edits: [string, string][] = []) {
  const dir = join(root, name);
  const { files } = await scaffoldPlugin(dir, { name, host: `api.${name}.example` });
  for (const [from, to] of edits) {
    const file = join(
      dir,
      Object.keys(files).find((path) => files[path]!.includes(from))!,
    );
    writeFileSync(file, readFileSync(file, "utf8").replace(from, to));
  }
  return dir;
}

const shelf = await starter("my-shelf");
const depot = join(root, "depot");
const { notes } = await scaffoldPlugin(depot, {
  name: "depot",
  openapi: fileURLToPath(new URL("depot.yaml", import.meta.url)),
});
const FLAWS: [CheckName, string, string][] = [
  ["total order", '.orderBy("created_at")\n        .orderBy("id")', ""],
  ["byte-exact replay", "created_at: now", "created_at: new Date().toISOString()"],
  ["isolation", "return { items };", "return { items, calls: (globalThis.calls = (globalThis.calls ?? 0) + 1) };"],
  ["malformed input", "Math.max(0, query.offset ?? 0)", "query.offset ?? Math.min(0, query.limit ?? 0)"],
  ["gaps", '[{ name: "items.export", route: "POST /exports" }]', "[]"],
];
const flawed = await Promise.all(FLAWS.map(([, from, to], index) => starter(`flawed${index}`, [[from, to]])));
const plugins = [shelf, depot, ...flawed];
const { registry } = await loadPlugins(plugins);
const stage = useStage({ sharedReads: false, plugins });

describe.each([
  ["my-shelf", shelf],
  ["depot", depot],
])("%s, as it is written,", (name, dir) => {
  test("keeps the contract", async () => {
    for (const check of Object.keys(CHECKS) as CheckName[]) {
      expect(await runCheck(check, stage.client, registry.get(name)), check).toBeUndefined();
    }
  });

  test("has a sound suite", async () => {
    const options = { client: async () => stage.client, registry, filters: [], concurrency: 2 };
    const { problems, warnings = [], tests } = await checkFile(join(dir, `testsuites/${name}-bench.yaml`), options);
    expect([...problems, ...warnings]).toEqual([]);
    expect(tests).toHaveLength(2);
  });
});

test.each(FLAWS.map(([check], index) => [check, index] as const))("the check of %s can fail", async (check, index) => {
  expect(await runCheck(check, stage.client, registry.get(`flawed${index}`))).toEqual(expect.any(String));
});

test("a plug-in's call, with any method and a seed's token, replays and is drafted into a test that passes", async () => {
  const env = await stage.environment({ template: "my-shelf_default" });
  const headers = { authorization: `Basic ${btoa("me:my-shelf-colleague-token")}`, "content-type": "application/json" };
  const send = (method: string, path: string, body?: object) =>
    env.fetch(`https://api.my-shelf.example${path}`, { method, headers, body: JSON.stringify(body) });
  const added = await send("POST", "/items", { name: "Lamp" });
  expect([added.status, await added.json()]).toEqual([201, expect.objectContaining({ created_by: "colleague" })]);
  const log = { environment: await stage.client.getEnv(env.id), requests: await env.requests() };
  expect(await stage.client.replay(log)).toMatchObject({ identical: true });

  await stage.client.resetEnv(env.id);
  headers.authorization = "Bearer anything";
  const { id } = await (await send("POST", "/items", { name: "Lamp" })).json();
  await send("PATCH", `/items/${id}`, { name: "Desk lamp" });
  await send("DELETE", "/items/item_ruler");
  const { yaml, problems } = await stage.client.draftTest(env.id, { prompt: "Tidy up" });
  expect(problems).toEqual([]);
  expect(yaml).toMatch(/method: PATCH\s+path: .*items\/\{\{items_create_1\.id\}\}/);
});

test("a script takes any method, and a misspelt operation is refused when it is given", async () => {
  const env = await stage.environment({ templates: ["my-shelf_default", "slack_default", "linear_default"] });
  const step = {
    as: "colleague",
    service: "my-shelf",
    method: "DELETE",
    path: "https://api.my-shelf.example/items/item_ruler",
  };
  await stage.client.addScript(env.id, [step]);
  expect((await env.diff()).deletes).toMatchObject([{ id: "item_ruler" }]);
  const as = "priya.raghavan@puffinway.example";
  for (const [wrong, cause] of [
    [{ ...step, path: "/itmes/item_ruler" }, "no operation"],
    [{ ...step, path: "https://elsewhere.example/items" }, "not a URL of my-shelf"],
    [{ ...step, method: "GET", body: {} }, "has no body"],
    [{ as, service: "slack", path: "chat.postMesage" }, "chat.postMesage"],
    [{ as, service: "linear", path: "graphql", body: { query: "mutation { isueCreate { success } }" } }, "isueCreate"],
  ] as const) {
    await expect(stage.client.addScript(env.id, [{ ...wrong, afterSeconds: 60 }])).rejects.toThrow(cause);
  }
});

describe("a service from an OpenAPI document", () => {
  let call;
  let env;
  beforeAll(async () => {
    env = await stage.environment({ template: "depot_default", clock: "2026-01-05T09:00:00Z", strictAuth: true });
    call = async (method: string, path: string, body?: object) => {
      const init = { method, headers: { "x-depot-key": "agent-token" }, body: JSON.stringify(body) };
      const reply = await env.fetch(`https://eu.depot.example/v2${path}`, init);
      return [reply.status, JSON.parse((await reply.text()) || "null")];
    };
  });

  test("creates, reads, lists, updates and deletes", async () => {
    const sent = { label: "Apples", "weight-kg": 2.5, tags: ["red"], extra: "loose" };
    const crate = { ...sent, id: 3, state: "open", createdAt: "2026-01-05T09:00:00.000Z" };
    expect(await call("POST", "/crates", { ...sent, code: "1234" })).toEqual([201, crate]);
    expect(await call("GET", "/crates/3")).toEqual([200, crate]);
    expect((await call("PATCH", "/crates/3", { state: "sealed" }))[1]).toEqual({ ...crate, state: "sealed" });

    const [, first] = await call("GET", "/crates?state=sealed&limit=1");
    expect(first).toMatchObject({ data: [{ id: 2 }], meta: { total: 2 } });
    const [, second] = await call("GET", `/crates?state=sealed&limit=1&cursor=${first.meta.next_cursor}`);
    expect(second).toMatchObject({ data: [{ id: 3 }], meta: { next_cursor: null } });
    const replaced = { id: 3, label: "Pears", state: "open", "weight-kg": null, createdAt: crate.createdAt };
    expect((await call("PUT", "/crates/3", { id: 9, label: "Pears" }))[1]).toEqual(replaced);

    const [, { note }] = await call("POST", "/crates/3/notes", { note: { text: "Bruised" } });
    expect(await call("GET", "/crates/3/notes")).toEqual([200, [note]]);
    expect(await call("GET", `/notes/${note.id}`)).toEqual([200, { note }]);
    expect(await call("DELETE", "/crates/3")).toEqual([204, null]);
    expect((await call("GET", `/notes/${note.id}`))[0]).toBe(404);
  });

  test.each<[number, string, string, object?]>([
    [400, "POST", "/crates", {}],
    [400, "POST", "/crates", { label: "Plums", state: "lost" }],
    [400, "POST", "/crates", { label: "Plums", due: "soon" }],
    [404, "GET", "/crates/many"],
    [404, "POST", "/crates/99/notes", { note: { text: "Lost" } }],
    [405, "POST", "/notes/1", {}],
  ])("answers %i to %s %s %j", async (status, method, path, body) => {
    expect((await call(method, path, body))[0]).toBe(status);
    expect((await env.requests()).at(-1).gaps).toEqual([]);
  });

  test.each([
    ["GET", "/crates/overdue", "listOverdue"],
    ["POST", "/crates/1/ship", "shipCrate"],
    ["GET", "/crates?q=apple", "listCrates"],
  ])("reports %s %s as a gap", async (method, path, operation) => {
    await call(method, path);
    expect((await env.requests()).at(-1).gaps).toMatchObject([{ operation }]);
    expect(notes[0]).toBe("10 of 12 operations served, from 2 tables.");
  });
});

describe("refusals", () => {
  const edited = (from: string, to: string) => (name: string) => starter(name, [[from, to]]);
  const holding = (source: string) => async (name: string) => {
    mkdirSync(join(root, name));
    if (source) writeFileSync(join(root, name, "index.mjs"), source);
    return join(root, name);
  };

  test.each<[string, (name: string) => Promise<string>]>([
    ["there is no such folder", async (name) => join(root, name)],
    ["it has no index.js", holding("")],
    ["no luck", holding('throw new Error("no luck");')],
    ["exports no `service`", holding("export const other = 1;")],
    ["handle: must be a function", holding('export default { name: "bare" };')],
    ["the name slack is taken", edited("tables,\n  operations", 'name: "slack", tables, operations')],
    [
      "x.slack.com is taken by the service slack",
      edited("tables,\n  operations", 'hosts: ["x.slack.com"], tables, operations'),
    ],
    [
      "is taken by the service my-shelf",
      edited("tables,\n  operations", 'domains: ["my-shelf.example"], tables, operations'),
    ],
    ["tables.items: has no column serial", edited('key: ["id"]', 'key: ["serial"]')],
    ["there is no table people", edited('references: "api_users"', 'references: "people"')],
  ])("a plug-in: %s", async (cause, make) => {
    const dir = await make(`bad${cause.replace(/\W/g, "").slice(-20).toLowerCase()}`);
    await expect(loadPlugins([shelf, dir])).rejects.toThrow(new RegExp(`^Cannot load the plug-in ${dir}: .*${cause}`));
  });

  test.each([
    [{ name: "linear", host: "a.example" }, "the name linear is taken"],
    [{ name: "ok", host: "api.linear.app" }, "taken by the service linear"],
    [{ name: "Not OK", host: "a.example" }, "--name"],
    [{ name: "ok", host: "a.example:8443" }, "--host"],
    [{ name: "ok" }, "give --host"],
    [{ name: "ok", openapi: join(shelf, "package.json") }, "is not an OpenAPI document"],
  ])("init with %j", async (options, cause) => {
    await expect(scaffoldPlugin(join(root, "refused"), options)).rejects.toThrow(cause);
  });

  test("a parameter in no known place is refused, not passed over", async () => {
    const openapi = join(root, "misplaced.json");
    const paths = { "/a": { get: { parameters: [{ name: "q", in: "Query" }] } } };
    writeFileSync(openapi, JSON.stringify({ openapi: "3.1.0", paths }));
    await expect(scaffoldPlugin(join(root, "refused"), { name: "ok", openapi })).rejects.toThrow(
      "GET /a: the parameter q",
    );
  });

  test("init overwrites nothing", async () => {
    await expect(scaffoldPlugin(shelf, { name: "other", host: "a.example" })).rejects.toThrow("exists already");
  });
});

test("a plug-in may be TypeScript", async () => {
  const dir = await starter("typed");
  rmSync(join(dir, "index.js"));
  writeFileSync(join(dir, "name.ts"), 'export const name: string = "typed";');
  const source = readFileSync(join(shelf, "index.js"), "utf8").replace('"my-shelf"', "name");
  writeFileSync(join(dir, "index.ts"), `import { name } from "./name.js";\n${source}`);
  expect(await soundstage(["check", join(dir, "seeds"), "--plugin", dir])).toMatchObject({ status: 0, stderr: "" });
});

test("a syntax error is given its file and line", async () => {
  const dir = await starter("broken", [['key: ["id"],', 'key: ["id",']]);
  const { status, stderr } = await soundstage(["serve", "--throwaway", "--plugin", dir]);
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/Cannot load the plug-in .*SyntaxError.*\(tables\.js:7\)/),
  ]);
});

test("a plug-in's family that lacks a part is refused, with the part's name", async () => {
  mkdirSync(join(root, "families"));
  writeFileSync(join(root, "families/index.mjs"), 'export const families = [{ name: "tidy" }];');
  await expect(loadPlugins([join(root, "families")])).rejects.toThrow(/families\[0\]\.build: must be a function/);
});

test("a server's plug-in is evaluated by a client that lacks it", async () => {
  const out = join(root, "results");
  const { stdout, stderr } = await soundstage([
    "eval",
    "my-shelf-bench",
    "--server",
    stage.url,
    "--solutions",
    "--out",
    out,
  ]);
  expect(stdout, stderr).toContain("100");
  expect(await soundstage(["regrade", out, "my-shelf-bench", "--plugin", shelf, "--threshold", "1"])).toMatchObject({
    status: 0,
  });
});

test.skipIf(!onRealPostgres)("without its plug-in an environment is kept, refused, and never forwarded", async () => {
  const databaseUrl = await newDatabase();
  async function restart(options: { plugins?: string[] }, previous?: Stage) {
    await previous?.stop();
    const next = await new Stage().start({ databaseUrl, egress: "deny", ...options });
    onTestFinished(() => next.stop());
    return next;
  }
  const first = await restart({ plugins: [shelf] });
  const [kept, dropped] = [
    await first.environment({ template: "my-shelf_default" }),
    await first.environment({ template: "my-shelf_default" }),
  ];
  const { runId } = await first.client.startRun(dropped.id);
  for (const env of [kept, dropped])
    await env.fetch("https://api.my-shelf.example/items/item_ruler", { method: "DELETE" });

  const expectedOutput = { assertions: [{ diff_type: "removed", entity: "items" }] };
  await first.client.evaluateRun({ runId, expectedOutput });

  const second = await restart({}, first);
  expect(await second.client.listEnvs()).toHaveLength(2);
  expect(await second.client.getResults(runId)).toMatchObject({ passed: true });
  await expect(second.client.diffEnv(kept.id)).rejects.toThrow("my-shelf is not loaded");
  const stranded = second.adopt(await second.client.getEnv(kept.id));
  const failure = await stranded.fetch("https://api.my-shelf.example/items").catch((error) => error);
  expect(String(failure.cause?.cause ?? failure.cause)).toContain("409");
  await second.client.deleteEnv(dropped.id);

  const third = await restart({ plugins: [shelf] }, second);
  expect((await third.client.diffEnv(kept.id)).deletes).toMatchObject([{ id: "item_ruler" }]);
  expect((await (await third.environment({ template: "my-shelf_default" })).rows()).items).toHaveLength(3);
});
