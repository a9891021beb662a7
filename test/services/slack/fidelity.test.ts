import { expect, test } from "vitest";
import { useStage } from "../../support/stage.js";
import { errorOf, NOW, openWorkspace, refusal, TS } from "./workspace.js";

const stage = useStage();
const channel = "CENG";
const plain = (text) => ({ type: "plain_text", text });

test("what Slack would refuse is marked, and refused under strictWire", async () => {
  const tries = async (strictWire: boolean) => {
    const { env, bot, ann, client } = await openWorkspace(stage, { strictWire });
    const { runId } = await stage.client.startRun(env.id);
    const json = async (method, body) =>
      (
        await env.fetch(`https://slack.com/api/${method}`, {
          method: "POST",
          headers: { "content-type": "application/json" },
          body: JSON.stringify(body),
        })
      ).json();
    const outcomes = [
      (await json("conversations.replies", { channel, ts: TS.outage })).error,
      (await json("conversations.list", { limit: 1 })).channels.length,
      await errorOf(bot.search.messages({ query: "login" })),
      (await json("auth.test", { token: "xoxb-bot" })).error,
      (await json("conversations.history", { channel })).ok,
      (await ann.search.messages({ query: "login" })).ok,
      (await client("xoxp-unlisted").search.messages({ query: "login" })).ok,
    ];
    const { leniencies } = await stage.client.evaluateRun({
      runId,
      expectedOutput: { assertions: [], closed_world: true },
    });
    expect(leniencies!.map(({ request }) => request)).toEqual([1, 2, 3, 4]);
    return outcomes;
  };
  expect(await tries(false)).toEqual([undefined, 1, "(succeeded)", undefined, true, true, true]);
  expect(await tries(true)).toEqual(["invalid_arguments", 4, "not_allowed_token_type", "not_authed", true, true, true]);
});

const menu = (more) => [
  { type: "actions", elements: [{ type: "static_select", options: [{ text: plain("A"), value: "a" }], ...more }] },
];

test.each([
  [{ attachments: [{ text: "t", blocks: null }] }, "(succeeded)"],
  [{ attachments: [{ color: "#f00", blocks: [{ type: "divider" }] }] }, "(succeeded)"],
  [{ attachments: [{ text: "t", blocks: [{ type: "divider" }] }] }, "invalid_attachments"],
  [{ blocks: [{ type: "divider", block_id: null }] }, "invalid_blocks"],
  [{ blocks: menu({ options: [{ type: "option", text: plain("A"), value: "a" }] }) }, "invalid_blocks"],
  [{ blocks: menu({ confirm: { type: "confirm", text: plain("Sure?") } }) }, "invalid_blocks"],
  [{ blocks: menu({ initial_option: { text: plain("B"), value: "b" } }) }, "invalid_blocks"],
  [{ blocks: Array(2).fill({ type: "markdown", text: "x".repeat(7000) }) }, "msg_blocks_too_long"],
  [{ thread_ts: "0" }, "invalid_thread_ts"],
  [{ thread_ts: "undefined" }, "invalid_thread_ts"],
  [{ thread_ts: TS.outage.replace(".", "") }, "(succeeded)"],
])("a post is held to Slack's rules (%#)", async (more, error) => {
  const { bot } = await openWorkspace(stage);
  expect(await errorOf(bot.chat.postMessage({ channel, text: "Hello", ...more }))).toBe(error);
});

test("a message reads back as Slack keeps it", async () => {
  const { bot, ann } = await openWorkspace(stage);
  const { message } = await ann.chat.postMessage({
    channel,
    text: "*Hi* <@UBOB> :wave: a < b https://x.example\n```code```",
  });
  expect(message.blocks[0].elements).toEqual([
    {
      type: "rich_text_section",
      elements: [
        { type: "text", text: "Hi", style: { bold: true } },
        { type: "text", text: " " },
        { type: "user", user_id: "UBOB" },
        { type: "text", text: " " },
        { type: "emoji", name: "wave" },
        { type: "text", text: " a < b " },
        { type: "link", url: "https://x.example" },
        { type: "text", text: "\n" },
      ],
    },
    { type: "rich_text_preformatted", elements: [{ type: "text", text: "code" }] },
  ]);
  await ann.chat.update({ channel, ts: message.ts, text: message.text, blocks: message.blocks });

  const { ts } = await bot.chat.postMessage({ channel, text: "word ".repeat(1000).trim() });
  const { messages } = await bot.conversations.history({ channel, limit: 2 });
  expect(messages.map((one) => [one.ts === ts, one.text.length])).toEqual([
    [true, 999],
    [false, 3999],
  ]);
  expect((await bot.conversations.history({ channel, oldest: "1740000000.1234567" })).messages).toEqual([]);
});

test("scheduling has its limits", async () => {
  const { env, bot } = await openWorkspace(stage);
  const schedule = (ahead, to = channel) => bot.chat.scheduleMessage({ channel: to, text: "x", post_at: NOW + ahead });
  for (let count = 0; count < 30; count++) await schedule(1000 + count * 9);
  expect(await errorOf(schedule(1280))).toBe("restricted_too_many");
  await schedule(1300);
  const { scheduled_message_id } = await schedule(100, "CGEN");
  await env.advance(20);
  expect(await errorOf(bot.chat.deleteScheduledMessage({ channel: "CGEN", scheduled_message_id }))).toBe(
    "invalid_scheduled_message_id",
  );
});

test("files and people", async () => {
  const { env, bot, ann } = await openWorkspace(stage);
  const { upload_url, file_id } = await bot.files.getUploadURLExternal({ filename: "a.txt", length: 2 });
  const body = `preamble\r\n--b\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\nhi\r\n--b--\r\n\r\n--b--\r\n`;
  expect(
    await (
      await env.fetch(upload_url, {
        method: "POST",
        body,
        headers: { "content-type": "multipart/form-data; boundary=b" },
      })
    ).text(),
  ).toBe("OK - 2");
  const files = [{ id: file_id }];
  expect(
    (await refusal(bot.files.completeUploadExternal({ files, channel_id: "UANN" }))).response_metadata.messages[0],
  ).toContain("^[CGDZ]");
  expect((await bot.files.completeUploadExternal({ files, channels: "UANN" })).files[0].ims).toHaveLength(1);
  await bot.files.delete({ file: file_id });
  for (const method of ["info", "delete"])
    expect(await errorOf(bot.files[method]({ file: file_id }))).toBe("file_deleted");
  expect(await errorOf(bot.files.list({ user: "UNOBODY" }))).toBe("user_not_found");
  expect(await errorOf(bot.files.list({ types: "nonsense" }))).toBe("unknown_type");

  expect((await bot.apiCall("users.info", { users: "UBOB,UANN" })).users.map(({ name }) => name)).toEqual([
    "bob",
    "ann",
  ]);
  const listed: any[] = [];
  for await (const { members } of bot.paginate("users.list", { limit: 3 })) listed.push(...members);
  expect(listed.filter(({ id }) => id === "USLACKBOT")).toMatchObject([{ is_bot: false }]);
  expect(await errorOf(ann.reminders.add({ text: "x", time: "in 1 hour", user: "UBOB" }))).toBe("cannot_add_others");
});

test("the quota on posts is for each channel", async () => {
  const { env } = await openWorkspace(stage, { faults: [{ type: "quota" }] });
  // With no text nothing is written, so the clock stands still.
  const post = async (to) => (await env.slack("chat.postMessage", { channel: to })).error;
  for (let count = 0; count < 60; count++) await post(channel);
  expect([await post("CGEN"), await post(channel)]).toEqual(["no_text", "ratelimited"]);
});

test("a canvas is for its owner and those it is shared with", async () => {
  const { ann, bob } = await openWorkspace(stage);
  const markdown = (text) => ({ type: "markdown", markdown: text });
  const { canvas_id } = await ann.canvases.create({
    title: "Plan",
    document_content: markdown("# Goals\nShip\n\nRest"),
  });
  expect(await errorOf(bob.canvases.getContent({ canvas_id }))).toBe("canvas_not_found");
  await ann.canvases.access.set({ canvas_id, access_level: "read", user_ids: ["UBOB"] });
  const [{ id: section_id }] = (await bob.canvases.sections.lookup({ canvas_id, criteria: { contains_text: "ship" } }))
    .sections;
  const changes = [{ operation: "replace", section_id, document_content: markdown("Test") }];
  expect(await errorOf(bob.canvases.edit({ canvas_id, changes }))).toBe("restricted_action");
  await ann.canvases.edit({ canvas_id, changes });
  expect((await bob.canvases.getContent({ canvas_id })).content).toBe("# Goals\n\nTest\n\nRest");
});
