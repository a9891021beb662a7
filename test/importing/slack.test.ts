import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadSeedFile } from "../../src/environments/seeds/files.js";
import { importFile } from "../../src/importing/import-file.js";
import { IMPORT_LIMITS, MIB } from "../../src/services/kit/importing/limits.js";
import { soundstage } from "../support/process.js";
import { useStage } from "../support/stage.js";
import { noteLines, problemsOf, ROOT, saved, slackFiles, zipOf } from "./fixtures.js";

const stage = useStage();
const NAME = "Moonbeam Ferries Slack export Nov 1 2023 - Nov 30 2023 (1).zip";
const exported = (files: Record<string, unknown> = slackFiles) => saved(NAME, zipOf(files));
const cli = (args: string[], env = {}) =>
  soundstage(["template", "import", ...args], { SOUNDSTAGE_BASE_URL: stage.url, ...env });

test("an imported workspace is read and written through the proxy", async () => {
  const { stdout, stderr } = await cli([exported(), "--as", "zoe@moonbeam.example", "--json"]);
  expect(stderr).toBe("");
  const env = await stage.environment({ template: JSON.parse(stdout).name });
  const history = async (channel: string) => (await env.slack("conversations.history", { channel })).messages;
  expect(await env.slack("auth.test")).toMatchObject({ user_id: "UZOE", team: "Moonbeam Ferries", team_id: "TMOON" });

  const moved = "1700000100.000101";
  expect(await history("CGEN")).toMatchObject([
    { subtype: "thread_broadcast", user: "UFAR", thread_ts: moved },
    { files: [{ id: "FMAP", name: "chart.pdf", size: 4096 }, { mode: "tombstone" }] },
    {
      subtype: "bot_message",
      bot_id: "BHORN",
      username: "Foghorn",
      icons: { emoji: ":mega:" },
      attachments: [{ image_url: "https://files.example/a.png" }],
    },
    {
      ts: moved,
      text: "Fog &amp; gulls at <https://moonbeam.example|the pier>",
      reply_count: 1,
      edited: { ts: "1700000160.000000" },
      reactions: [{ name: "wave", users: ["UIVO"] }],
      pinned_info: { pinned_by: "UIVO", pinned_ts: 1700000900 },
    },
    { subtype: "channel_topic", topic: "Sailings", user: "UIVO" },
    { subtype: "tombstone", reply_count: 1 },
  ]);
  expect((await env.slack("conversations.replies", { channel: "CCAFE", ts: ROOT })).messages).toMatchObject([
    { text: "Buns", pinned_to: ["CCAFE"] },
    { text: "With jam", ts: "1700000100.000102" },
  ]);
  const others = await Promise.all(["GPAY", "DZI", "DBOT", "GTRIO"].map(history));
  expect(others.map(([{ text }]) => text)).toEqual(["Paid in shells", "Psst", "Reminder: oars", "Farewell"]);
  expect((await env.slack("conversations.info", { channel: "CGEN" })).channel.topic).toEqual({
    value: "Sailings",
    creator: "UIVO",
    last_set: 1700000050,
  });
  expect((await env.slack("users.info", { user: "UFAR" })).user).toMatchObject({ name: "wren", real_name: "Wren Far" });
  expect((await env.slack("conversations.open", { users: "UIVO" })).channel.id).toBe("DZI");

  await env.slack("chat.postMessage", { channel: "CGEN", thread_ts: moved, text: "Clearing" });
  expect((await env.diff()).inserts).toMatchObject([{ __table__: "messages", parent_id: moved, user_id: "UZOE" }]);
});

test("names, a file's reactions and an archived channel reach the default agent, in a folder made for them", async () => {
  const file = exported({
    "users.json": [
      { id: "UMJ", name: "mj", real_name: "Mary Jo Smith", profile: { first_name: "Mary Jo", last_name: "Smith" } },
    ],
    "channels.json": [{ id: "COLD", name: "old", is_archived: true, members: ["UMJ"] }],
    "old/2023-11-14.json": [
      {
        ts: ROOT,
        user: "UMJ",
        subtype: "file_share",
        text: "",
        file: { id: "F1", name: "a.txt", reactions: [{ name: "wave", users: ["UMJ"] }] },
      },
    ],
  });
  const out = `${file}.folder/new/seed.json`;
  await cli([file, "--out", out]);
  const env = await stage.environment({ service: "slack", seed: JSON.parse(readFileSync(out, "utf8")) });
  expect((await env.slack("conversations.history", { channel: "COLD" })).messages).toMatchObject([
    { reactions: [{ name: "wave" }] },
  ]);
  expect((await env.slack("users.info", { user: "UMJ" })).user.profile).toMatchObject({
    first_name: "Mary Jo",
    last_name: "Smith",
  });
});

test("it says what it left out, invented and changed", async () => {
  const { notes, seed } = await importFile(exported());
  expect(noteLines(notes)).toEqual([
    "changed: ts moved on by microseconds, to be unique in the workspace (2)",
    "invented: a bot for the agent, in every public channel; --as picks one of your users instead (1)",
    "invented: bot users, for integrations that posted without one (1)",
    "invented: tombstones, for threads whose first message is not in the export (1)",
    "invented: users who appear but are not listed, such as guests from other workspaces (1)",
    "left out: contents of files, which an export does not hold (1)",
    "left out: integration_logs.json (1)",
    "left out: pins of files and of absent or system messages (1)",
    "left out: reactions for which no user is named (1)",
    "left out: records of deleted messages and of earlier versions (1)",
    "left out: time zones that are not known (1)",
  ]);
  const joined = seed.rows.channel_members!.filter((row) => row.user_id === seed.defaultUser);
  expect(joined.map((row) => row.channel_id)).toEqual(["CCAFE", "CGEN"]);
});

test("an export zipped again on a Mac gives the same template", async () => {
  const entries = Object.entries(slackFiles)
    .reverse()
    .flatMap(([name, content]) => [
      [`export/${name.normalize("NFD")}`, content],
      [`__MACOSX/export/${name.replace(/[^/]+$/, "._$&")}`, "\0\x05"],
    ]);
  const again = await importFile(exported({ ...Object.fromEntries(entries), "export/.DS_Store": "\0" }));
  expect(again).toEqual(await importFile(exported()));
});

test("--out writes a seed with no server, and never over the export", async () => {
  const file = exported();
  const noServer = { SOUNDSTAGE_BASE_URL: "" };
  expect((await cli([file, "--out", `${file}.json`], noServer)).stdout).toContain("left out: integration_logs.json");
  expect(await loadSeedFile(`${file}.json`)).toEqual((await importFile(file)).seed);
  expect(await cli([file, "--out", file], noServer)).toMatchObject({ status: 1 });
  expect(readFileSync(file, "latin1")).toMatch(/^PK/);
});

test("faults in several files are reported together, and nothing is stored", async () => {
  const file = exported({ ...slackFiles, "DZI/2023-11-14.json": [{ ts: "soon" }], "payroll/2023-11-14.json": "[\n{" });
  expect(await problemsOf(file)).toEqual([
    expect.stringContaining(`${NAME}/payroll/2023-11-14.json:2: invalid JSON`),
    `${NAME}/DZI/2023-11-14.json:3: [0].ts: expected a ts such as "1700000000.000100"`,
  ]);
  expect((await cli([file, "--name", "broken"])).status).toBe(1);
  expect((await stage.client.listTemplates()).map(({ name }) => name)).not.toContain("broken");
});

test.each([
  [{ as: "zoey" }, 'is no user here; did you mean "zoe"?'],
  [{ as: "old" }, "is deactivated"],
  [{ service: "linear" }, "is read for slack"],
  ...Object.entries({
    archiveBytes: "is larger than 10 bytes",
    entries: "has more than 10 entries",
    unpackedBytes: "unpacks to more than 10 bytes",
    fileBytes: ".json unpacks to more than 10 bytes",
    valuesPerFile: "users.json has more than 10 JSON values",
    values: "has more than 10 JSON values",
    rows: "makes more than 10 rows",
  }).map(([limit, message]) => [{ limits: { ...IMPORT_LIMITS, [limit]: 10 } }, message]),
] as [object, string][])("refusal %#", async (options, message) => {
  expect(await problemsOf(exported(), options)).toEqual([expect.stringContaining(message)]);
});

test("a cut, foreign or lying archive is refused", async () => {
  expect(await problemsOf(saved("a.zip", zipOf(slackFiles).subarray(0, 500)))).toEqual([
    expect.stringContaining("not a whole zip"),
  ]);
  expect(await problemsOf(exported({ "notes.txt": "hello" }))).toEqual([expect.stringContaining("no channels.json")]);
  const lying = zipOf({ "channels.json": Buffer.alloc(MIB, " ") });
  lying.writeUInt32LE(100, lying.lastIndexOf("PK\x01\x02") + 24);
  expect(await problemsOf(saved("a.zip", lying))).toEqual([expect.stringContaining("channels.json is damaged")]);
});

test("millions of empty values are refused under a small heap", async () => {
  const file = saved("a.zip", "");
  writeFileSync(file, zipOf({ "channels.json": `[${"{},".repeat(4_000_000)}{}]` }));
  const result = await cli([file, "--out", `${file}.json`], { NODE_OPTIONS: "--max-old-space-size=128" });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining("more than 2000000 JSON values") });
  expect(existsSync(`${file}.json`)).toBe(false);
});
