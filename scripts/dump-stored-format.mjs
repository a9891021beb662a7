// Writes the fixture that later releases must open: node scripts/dump-stored-format.mjs [--replace] [PACKAGE]
// Run it after a build, as the last step before a new format is released. PACKAGE is the built folder of the release
// that is to write it, by default this one.
import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({ options: { replace: { type: "boolean" } }, allowPositionals: true });
const built = resolve(positionals[0] ?? fileURLToPath(new URL("..", import.meta.url)), "dist");
const load = (path) => import(pathToFileURL(join(built, path)).href);
const { startServer } = await load("index.js");
const { startCluster } = await load("store/cluster/cluster.js");
const { STORED_FORMAT } = await load("store/migrations/migrate.js");

const FIFTY_YEARS = 50 * 365 * 86_400;
const say = (text) => ({ channel: "C1", text });

const seeds = {
  kept_slack: {
    _defaultUser: "U1",
    teams: [{ team_id: "T1", team_name: "Kept" }],
    users: [
      { user_id: "U1", username: "agent" },
      { user_id: "U2", username: "colleague" },
    ],
    channels: [{ channel_id: "C1", channel_name: "general", team_id: "T1" }],
    channel_members: ["U1", "U2"].map((user_id) => ({ channel_id: "C1", user_id })),
    messages: [{ message_id: "1700000000.000100", channel_id: "C1", user_id: "U1", message_text: "Seeded" }],
  },
  kept_linear: {
    organizations: [{ id: "kept", name: "Kept" }],
    users: [{ id: "agent", name: "Agent", email: "agent@kept.example" }],
    teams: [{ id: "team", key: "KEP", name: "Keepers" }],
    issues: [{ id: "issue", teamId: "team", title: "Seeded" }],
  },
};

// From format 2 on, a setup, and a file that is large enough for the store for bytes.
const setup = STORED_FORMAT >= 2 ? { linear: { issues: [{ id: "added", title: "Set up" }] } } : undefined;
const upload = { pattern: "00ff0a41", bytes: STORED_FORMAT >= 2 ? 256 * 1024 + 1 : 1_000 };

async function fill({ client, url }) {
  for (const [name, seed] of Object.entries(seeds)) await client.createTemplate({ name, seed });
  const templates = Object.keys(seeds);
  const assertions = [{ diff_type: "added", entity: "messages", where: { message_text: "Written" } }];
  const test = { name: "kept", prompt: "Write", type: "actionEval", templates, setup, expected_output: { assertions } };
  const suite = await client.createTestSuite({ name: "Kept", description: "A stored suite", tests: [test] });
  const [{ id: testId }] = (await client.getTestSuite(suite.id)).tests;

  const { environmentId } = await client.initEnv({
    ...{ testId, clock: "2026-01-01", randomSeed: 1, ttlSeconds: FIFTY_YEARS },
    faults: [{ type: "rate_limit", operation: "auth.test", nth: 2 }],
    script: [{ as: "U2", service: "slack", path: "chat.postMessage", body: say("Later"), afterSeconds: 3_600 }],
  });
  const call = (path, body) =>
    fetch(`${url}/api/env/${environmentId}/services/${path}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: Buffer.isBuffer(body) ? body : JSON.stringify(body),
    });
  const { runId } = await client.startRun(environmentId);
  await call("slack/auth.test", {});
  await call("slack/chat.postMessage", say("Written"));
  const { snapshotId } = await client.snapshotEnv(environmentId);
  await call("slack/chat.delete", { channel: "C1", ts: "1700000000.000100" });
  await call("linear/graphql", { query: 'mutation { issueUpdate(id: "issue", input: { priority: 1 }) { success } }' });
  const begun = await call("slack/files.getUploadURLExternal", { filename: "kept.bin", length: upload.bytes });
  const { file_id: fileId } = await begun.json();
  await call(`slack/upload/v1/${fileId}`, Buffer.alloc(upload.bytes, upload.pattern, "hex"));
  await call("slack/files.completeUploadExternal", { files: [{ id: fileId }] });
  const [fork] = await client.forkEnv(environmentId);
  await client.evaluateRun({ runId, answer: "Done" });
  return {
    ...{ environmentId, snapshotId, runId, testId, forkId: fork.environmentId, upload: { ...upload, fileId } },
    rows: {
      slack: await client.getRows(environmentId, { service: "slack" }),
      linear: await client.getRows(environmentId, { service: "linear" }),
    },
    diff: await client.diffEnv(environmentId),
    requests: await client.getRequests(environmentId),
    result: await client.getResults(runId),
  };
}

const folder = mkdtempSync(join(tmpdir(), "soundstage-dump-"));
chmodSync(folder, 0o711);
const cluster = await startCluster({ folder: join(folder, "postgres"), durable: false });
const server = await startServer({ databaseUrl: cluster.url });
try {
  const expected = await fill(server);
  const dump = execFileSync("pg_dump", ["--inserts", "--no-owner", "--no-privileges", cluster.url], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const out = new URL(`../test/fixtures/stored-format-${STORED_FORMAT}/`, import.meta.url);
  const flag = values.replace ? "w" : "wx";
  mkdirSync(out, { recursive: true });
  // Comments, blank lines and psql's own commands go, so that any client can run it.
  writeFileSync(new URL("dump.sql", out), dump.replace(/^(--.*|\\.*)?\n/gm, ""), { flag });
  writeFileSync(new URL("expected.json", out), `${JSON.stringify(expected)}\n`, { flag });
} finally {
  await server.close();
  await cluster.stop();
  rmSync(folder, { recursive: true });
}
