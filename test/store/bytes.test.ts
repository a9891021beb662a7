import { randomBytes } from "node:crypto";
import { describe, expect, onTestFinished, test } from "vitest";
import { collectBytes, hashOf, holdBytes, readHeldBytes, releaseBytes } from "../../src/store/bytes.js";
import { connectPostgres } from "../../src/store/postgres.js";
import { onRealPostgres, sql } from "../support/database.js";
import { type TestEnvironment, useStage } from "../support/stage.js";

const stage = useStage();
const MB = 1024 * 1024;
const seed = {
  users: [{ user_id: "U1" }],
  channels: [{ channel_id: "C1", channel_name: "general" }],
  channel_members: [{ channel_id: "C1", user_id: "U1" }],
};

async function upload(env: TestEnvironment, content: Buffer, filename = "data.bin", inForm = false) {
  const { upload_url, file_id } = await env.slack("files.getUploadURLExternal", {
    filename,
    length: `${content.length}`,
  });
  const form = new FormData();
  form.set("body", new Blob([content]), filename);
  expect((await env.fetch(upload_url, { method: "POST", body: inForm ? form : content })).status).toBe(200);
  const files = JSON.stringify([{ id: file_id }]);
  return (await env.slack("files.completeUploadExternal", { files, channel_id: "C1" })).files[0];
}

const downloadedHash = async (env: TestEnvironment, { url_private }: { url_private: string }) =>
  hashOf(Buffer.from(await (await env.fetch(url_private)).arrayBuffer()));

function connect() {
  const database = connectPostgres(stage.databaseUrl!, 4);
  onTestFinished(() => database.close());
  return database;
}

/** Of all live rows. The files also hold dead ones, as of a try that ran out of time on a busy machine. */
async function storedBytes() {
  const [{ query }] = await sql(
    stage.databaseUrl!,
    `SELECT string_agg(format('SELECT pg_column_size(t.*) FROM %I.%I t', schemaname, tablename), ' UNION ALL ') AS query
     FROM pg_tables WHERE schemaname LIKE 'soundstage%'`,
  );
  return Number((await sql(stage.databaseUrl!, `SELECT sum(size) FROM (${query}) rows (size)`))[0].sum);
}

const copiesOf = async (content: Buffer) =>
  (await sql(stage.databaseUrl!, "SELECT FROM soundstage.bytes WHERE hash = $1", [hashOf(content)])).length;

test("a large file goes through logs, replays, saved templates, exports and imports", async () => {
  const { client } = stage;
  const env = await stage.environment({ service: "slack", seed });
  const [binary, text] = [randomBytes(MB), Buffer.from(`é first\n${"filler ".repeat(60_000)} aardvark`)];
  const [file, note] = [await upload(env, binary, "a.bin", true), await upload(env, text, "a.txt")];
  expect(await downloadedHash(env, file)).toBe(hashOf(binary));
  expect(note).toMatchObject({ size: text.length, preview: expect.stringMatching(/^é first\nfiller/) });
  expect((await env.slack("files.info", { file: note.id })).content).toBe(text.toString());
  expect((await env.slack("search.files", { query: "aardvark" })).files.matches).toMatchObject([{ id: note.id }]);
  expect(JSON.stringify(await env.diff()).length).toBeLessThan(10_000);

  const requests = await env.requests();
  expect(Buffer.from(requests[1]!.request!.body, "base64").includes(binary)).toBe(true);
  expect(requests[4]!.request!.body).toBe(text.toString());
  expect(await client.replay({ environment: env.details, requests })).toMatchObject({ identical: true });

  // As a release wrote it that kept every file in its row.
  const inline = (key: string, value: any) =>
    key === "content_hash" ? undefined : key === "content" && value === "" ? "bytes" : value;
  const earlier = JSON.parse(JSON.stringify(requests, inline));
  expect(await client.replay({ environment: env.details, requests: earlier })).toMatchObject({ identical: true });

  await client.createTemplateFromEnvironment({ environmentId: env.id, name: "saved" });
  await client.deleteEnv(env.id);
  await client.createTemplate({ name: "imported", seed: (await client.exportTemplate("saved")).seed });
  expect((await client.getTemplate("imported")).fingerprint).toBe((await client.getTemplate("saved")).fingerprint);
  const later = await stage.environment({ template: "imported" });
  expect([await downloadedHash(later, file), await downloadedHash(later, note)]).toEqual([binary, text].map(hashOf));
});

test("a small file's content is in its row, and a seed cannot name another's bytes", async () => {
  const env = await stage.environment({ service: "slack", seed });
  const secret = randomBytes(MB);
  await upload(env, Buffer.from("a,b\n"), "a.csv");
  await upload(env, secret);
  expect((await env.diff()).inserts).toContainEqual(expect.objectContaining({ name: "a.csv", content: "a,b\n" }));
  const withFile = (content_hash: unknown) =>
    stage.environment({
      service: "slack",
      seed: { ...seed, files: [{ file_id: "F1", user_id: "U1", name: "a.txt", content_hash }] },
    });
  await expect(withFile(hashOf(secret))).rejects.toThrow("files[0].content_hash: names bytes that are not given");
  await expect(withFile({ base64: "not base64!" })).rejects.toThrow("files[0].content_hash.base64: is not base64");
  await expect(withFile("Hello")).rejects.toThrow("files[0].content_hash: expected bytes");
  expect((await (await withFile({ base64: "SGk=" })).rows()).files).toMatchObject([{ content: "Hi", size: 2 }]);
});

test("a large argument is read back from the log, for grading too", async () => {
  const env = await stage.environment({ service: "slack", seed });
  const { runId } = await stage.client.startRun(env.id);
  const text = `${randomBytes(200_000).toString("hex")} "é" needle`;
  await env.slack("chat.postMessage", { channel: "C1", text });
  expect((await env.requests())[0]!.calls[0]!.arguments.text === text).toBe(true);
  const assertions = [{ call: "chat.postMessage", outcome: "any", arguments: { text: { ends_with: "needle" } } }];
  expect((await stage.client.evaluateRun({ runId, expectedOutput: { assertions } })).passed).toBe(true);
});

describe.skipIf(!onRealPostgres)("in Postgres", () => {
  test.each([false, true])(
    "10 MB are stored once, for forks and runs too, and then collected (form: %s)",
    async (inForm) => {
      const { client } = stage;
      const env = await stage.environment({ service: "slack", seed });
      for (const { environmentId } of await client.forkEnv(env.id, { count: 3 })) await client.deleteEnv(environmentId);
      const { runId } = await client.startRun(env.id);
      const content = randomBytes(10 * MB);
      const before = await storedBytes();
      const file = await upload(env, content, "big.bin", inForm);
      const uploaded = await storedBytes();
      expect((uploaded - before) / MB).toBeCloseTo(10, 0);

      const forks = (await client.forkEnv(env.id, { count: 3 })).map((fork) => stage.adopt(fork));
      const expectedOutput = { assertions: [{ diff_type: "added", entity: "files", where: { size: content.length } }] };
      expect((await client.evaluateRun({ runId, expectedOutput })).passed).toBe(true);
      await client.resetEnv(env.id);
      const database = connect();
      await collectBytes(database);
      expect(await downloadedHash(forks[0]!, file)).toBe(hashOf(content));
      expect((await storedBytes()) - uploaded).toBeLessThan(MB / 2);

      for (const { id } of forks) await client.deleteEnv(id);
      await collectBytes(database);
      await expect.poll(() => copiesOf(content)).toBe(0);
    },
  );

  test("bytes are read only by those who hold them, and neither holders nor the collector wait or lose any", async () => {
    const database = connect();
    const contents = new Map([randomBytes(9), randomBytes(90), Buffer.alloc(0)].map((one) => [hashOf(one), one]));
    let going = true;
    const collector = (async () => {
      while (going) await collectBytes(database);
    })();
    const holder = async (owner: string, order: [string, Buffer][]) => {
      for (let round = 0; round < 40; round += 1) {
        await database.transaction(async (transaction) => {
          for (const entry of order) await holdBytes(transaction, { owner, request: 1 }, new Map([entry]));
        });
        expect(await readHeldBytes(database, [owner], contents.keys())).toEqual(contents);
        await expect(readHeldBytes(database, ["stranger"], contents.keys())).rejects.toThrow("No row here names");
        await database.transaction(async (transaction) => releaseBytes(transaction, { owner, request: 0 }));
      }
    };
    await Promise.all([holder("a", [...contents]), holder("b", [...contents].reverse())]).finally(
      () => (going = false),
    );
    await collector;
  });
});
