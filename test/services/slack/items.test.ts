import { describe, expect, test } from "vitest";
import { useStage } from "../../support/stage.js";
import { deliberateChanges, errorOf, openWorkspace, TS } from "./workspace.js";

const stage = useStage();
const outage = { channel: "CENG", timestamp: TS.outage };

describe("reactions", () => {
  test("are stored as sent, and shown and matched by Slack's name", async () => {
    const { env, bot, ann } = await openWorkspace(stage);
    for (const name of ["thumbsup", "wave::skin-tone-3", "flag-ua"]) await bot.reactions.add({ ...outage, name });
    expect((await env.diff()).inserts.map((row) => row.reaction_type).sort()).toEqual([
      "flag-ua",
      "thumbsup",
      "wave::skin-tone-3",
    ]);
    expect((await bot.reactions.get(outage)).message.reactions).toEqual([
      { name: "+1", users: ["UANN", "UBOT"], count: 2 },
      { name: "wave::skin-tone-3", users: ["UBOT"], count: 1 },
      { name: "flag-ua", users: ["UBOT"], count: 1 },
    ]);
    expect(await errorOf(bot.reactions.add({ ...outage, name: "+1" }))).toBe("already_reacted");
    await ann.reactions.remove({ ...outage, name: "+1" });
    expect((await env.diff()).deletes).toMatchObject([{ user_id: "UANN", reaction_type: "thumbsup" }]);
  });

  test("are refused in Slack's words", async () => {
    const { bot } = await openWorkspace(stage);
    for (const [args, error] of [
      [{ name: ":eyes:" }, "invalid_name"],
      [{ name: "not_an_emoji" }, "invalid_name"],
      [{ name: "constructor" }, "invalid_name"],
      [{ timestamp: undefined }, "no_item_specified"],
      [{ timestamp: "noon" }, "bad_timestamp"],
      [{ timestamp: TS.welcome }, "message_not_found"],
      [{ channel: "COLD", timestamp: TS.old }, "is_archived"],
    ] as const) {
      expect(await errorOf(bot.reactions.add({ ...outage, name: "eyes", ...args }))).toBe(error);
    }
    expect(await errorOf(bot.reactions.remove({ ...outage, name: "+1" }))).toBe("no_reaction");
    const { categories } = await bot.emoji.list({ include_categories: true });
    const names = categories[0].emoji_names;
    for (const name of names.slice(0, 23)) await bot.reactions.add({ ...outage, name });
    expect(await errorOf(bot.reactions.add({ ...outage, name: names[23] }))).toBe("too_many_reactions");
  });

  test("are listed only where the caller can read", async () => {
    const { bot, ann } = await openWorkspace(stage);
    await ann.reactions.add({ channel: "CPAY", timestamp: TS.salary, name: "eyes" });
    expect((await bot.reactions.list({ user: "UANN" })).items).toMatchObject([{ channel: "CENG" }]);
    const first = await ann.reactions.list({ limit: 1 });
    expect(first.items).toMatchObject([{ channel: "CPAY" }]);
    expect((await ann.reactions.list({ cursor: first.response_metadata.next_cursor })).items).toMatchObject([
      { channel: "CENG" },
    ]);
    expect(await ann.reactions.list({ count: 1, page: 2 })).toMatchObject({
      items: [{ channel: "CENG" }],
      paging: { pages: 2 },
    });
  });
});

test("pins and bookmarks are refused in Slack's words", async () => {
  const { bot, cat } = await openWorkspace(stage);
  expect(await errorOf(bot.pins.add({ channel: "CGEN", timestamp: TS.welcome }))).toBe("already_pinned");
  expect(await errorOf(bot.pins.remove(outage))).toBe("no_pin");
  expect(await errorOf(cat.pins.add(outage))).toBe("not_in_channel");
  await cat.conversations.join({ channel: "CENG" });
  const [join] = (await cat.conversations.history({ channel: "CENG" })).messages;
  expect(await errorOf(cat.pins.add({ ...outage, timestamp: join.ts }))).toBe("not_pinnable");
  expect((await cat.reactions.add({ ...outage, timestamp: join.ts, name: "wave" })).ok).toBe(true);

  const link = { channel_id: "CENG", type: "link", title: "CI", link: "https://ci.example" };
  expect(await errorOf(bot.bookmarks.add({ ...link, link: "ci" }))).toBe("invalid_link");
  expect(await errorOf(bot.bookmarks.add({ ...link, type: "page" }))).toBe("invalid_bookmark_type");
  const { bookmark } = await bot.bookmarks.add(link);
  expect(await errorOf(bot.bookmarks.remove({ channel_id: "CGEN", bookmark_id: bookmark.id }))).toBe("not_found");
});

describe("files", () => {
  const download = (env, url, token) => env.fetch(url, { headers: { authorization: `Bearer ${token}` } });

  test("the client's upload is shared in a thread and comes back byte for byte", async () => {
    const { env, bot } = await openWorkspace(stage);
    const bytes = Buffer.from(Array.from({ length: 512 }, (_, index) => index % 256));
    await bot.filesUploadV2({
      channel_id: "CENG",
      thread_ts: TS.outage,
      initial_comment: "Graph",
      file: bytes,
      filename: "My Graph?.png",
    });
    const { text, files } = (await bot.conversations.replies({ channel: "CENG", ts: TS.outage })).messages.at(-1);
    expect([text, files]).toMatchObject([
      "Graph",
      [{ name: "My Graph?.png", mimetype: "image/png", size: 512, mode: "hosted" }],
    ]);
    for (const url of [files[0].url_private, files[0].url_private_download]) {
      const response = await download(env, url, "xoxp-cat");
      expect(response.headers.get("content-type")).toBe("image/png");
      expect(Buffer.from(await response.arrayBuffer())).toEqual(bytes);
    }
    expect(await deliberateChanges(env)).toEqual(["+files", "+messages"]);
  });

  test("an upload completes once, for its owner, and stays private without a channel", async () => {
    const { env, bot, ann } = await openWorkspace(stage);
    const { upload_url, file_id } = await bot.files.getUploadURLExternal({ filename: "a.txt", length: 12 });
    const files = [{ id: file_id }];
    expect(await errorOf(bot.files.completeUploadExternal({ files }))).toBe("file_not_found");
    expect(await (await env.fetch(upload_url, { method: "POST", body: "hello, world" })).text()).toBe("OK - 12");
    expect(await errorOf(ann.files.completeUploadExternal({ files }))).toBe("file_not_found");
    expect(await errorOf(bot.files.completeUploadExternal({ files, channel_id: "CFOOD" }))).toBe("not_in_channel");
    expect(await errorOf(bot.files.completeUploadExternal({ files, channel_id: "#eng" }))).toBe("invalid_arguments");
    await bot.files.completeUploadExternal({ files });
    expect(await errorOf(bot.files.completeUploadExternal({ files }))).toBe("file_not_found");
    expect(await errorOf(ann.files.info({ file: file_id }))).toBe("file_not_found");
    expect((await env.diff()).inserts).toMatchObject([
      { __table__: "files", content: "hello, world", filetype: "text" },
    ]);
  });

  test("a client with no proxy is given URLs that it can reach", async () => {
    const { env } = await openWorkspace(stage);
    const base = `${stage.url}/api/env/${env.id}/services/slack`;
    const { upload_url } = await (await fetch(`${base}/files.getUploadURLExternal?filename=a&length=2`)).json();
    const { file } = await (await fetch(`${base}/api/files.info?file=FREPORT`)).json();
    for (const url of [upload_url, file.url_private]) expect(url.startsWith(`${base}/`)).toBe(true);
    expect(await (await fetch(upload_url, { method: "POST", body: "hi" })).text()).toBe("OK - 2");
    expect(await (await fetch(file.url_private)).text()).toContain("Root cause");
  });

  test("a file in a private channel is hidden from outsiders", async () => {
    const { env, bot, ann } = await openWorkspace(stage);
    const { file } = await ann.files.info({ file: "FPAY" });
    expect(file).toMatchObject({
      groups: ["CPAY"],
      is_public: false,
      shares: { private: { CPAY: [{ ts: TS.salary }] } },
    });
    expect((await download(env, file.url_private, "xoxp-bob")).status).toBe(404);
    expect((await bot.files.list({})).files).toMatchObject([{ id: "FREPORT" }]);
    expect(await errorOf(bot.chat.update({ channel: "CENG", ts: TS.secondReply, text: "x", file_ids: ["FPAY"] }))).toBe(
      "file_not_found",
    );
    const listed = async (args) => (await ann.files.list(args)).files.map(({ id }) => id);
    expect([
      await listed({}),
      await listed({ user: "UBOB" }),
      await listed({ ts_from: "1740250000" }),
      await listed({ types: "images" }),
    ]).toEqual([["FPAY", "FREPORT"], ["FREPORT"], ["FPAY"], []]);
  });

  test("only its owner deletes a file, which leaves a tombstone in its message", async () => {
    const { env, bot, bob } = await openWorkspace(stage);
    expect(await errorOf(bot.files.delete({ file: "FREPORT" }))).toBe("cant_delete_file");
    await bob.files.delete({ file: "FREPORT" });
    expect((await bot.conversations.history({ channel: "CENG" })).messages[0].files).toEqual([
      { id: "FREPORT", mode: "tombstone" },
    ]);
    expect(await deliberateChanges(env)).toEqual(["-files"]);
  });
});
