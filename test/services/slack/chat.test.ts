import { describe, expect, test } from "vitest";
import { useStage } from "../../support/stage.js";
import { deliberateChanges, errorOf, NOW, openWorkspace, refusal, texts, TS } from "./workspace.js";

const stage = useStage();
const channel = "CENG";
const historyOf = async (client, more = {}) => (await client.conversations.history({ channel, ...more })).messages;

describe("posting", () => {
  test("stores what was sent and shows what Slack would", async () => {
    const { env, bot } = await openWorkspace(stage);
    const text = "See https://a.example/x?a=1&b=2. 1 < 2 🎉 <@UANN>";
    const { ts, message } = await bot.chat.postMessage({ channel, text });
    expect(ts).toBe(`${NOW}.000000`);
    expect(message).toMatchObject({
      text: "See <https://a.example/x?a=1&amp;b=2>. 1 &lt; 2 :tada: <@UANN>",
      user: "UBOT",
      bot_id: "BBOT",
      app_id: "ABOT",
      bot_profile: { name: "Helper" },
    });
    expect(Object.keys(message)).not.toContain("subtype");
    expect((await historyOf(bot))[0]).toEqual(message);
    expect(await env.diff()).toMatchObject({
      inserts: [{ __table__: "messages", message_id: ts, message_text: text }],
      updates: [],
    });
  });

  test("goes to an id, a name or a person; other methods take ids alone", async () => {
    const { bot } = await openWorkspace(stage);
    const to = async (name) => (await bot.chat.postMessage({ channel: name, text: "hi" })).channel;
    expect([await to("eng"), await to("#eng")]).toEqual([channel, channel]);
    const direct = await to("UCAT");
    expect(direct).toMatch(/^D/);
    expect([await to("UCAT"), await to("@cat")]).toEqual([direct, direct]);
    expect(await errorOf(bot.conversations.history({ channel: "eng" }))).toBe("channel_not_found");
  });

  test("is refused in Slack's words", async () => {
    const { env, bot } = await openWorkspace(stage);
    for (const [args, error] of [
      [{ channel: "CNONE" }, "channel_not_found"],
      [{ channel: "CPAY" }, "channel_not_found"],
      [{ channel: "payroll" }, "channel_not_found"],
      [{ channel: "DANNBOB" }, "channel_not_found"],
      [{ channel: "CFOOD" }, "not_in_channel"],
      [{ channel: "COLD" }, "is_archived"],
      [{ text: "" }, "no_text"],
      [{ markdown_text: "**x**" }, "markdown_text_conflict"],
      [{ text: undefined, markdown_text: "x".repeat(12_001) }, "msg_too_long"],
      [{ blocks: "{" }, "invalid_blocks_format"],
      [{ blocks: [{ type: "section" }] }, "invalid_blocks"],
      [{ attachments: Array(101).fill({ fallback: "x" }) }, "too_many_attachments"],
      [{ metadata: { event_type: "x".repeat(200_000), event_payload: {} } }, "metadata_too_large"],
      [{ blocks: [{ type: "markdown", text: "x".repeat(200_000) }] }, "msg_blocks_too_long"],
      [{ metadata: { event_type: "x" } }, "invalid_metadata_schema"],
    ] as const) {
      expect(
        await errorOf(bot.chat.postMessage({ channel, text: "hi", ...args })),
        JSON.stringify(args).slice(0, 80),
      ).toBe(error);
    }
    expect(await deliberateChanges(env)).toEqual([]);
  });

  test("returns blocks, attachments and metadata", async () => {
    const { bot } = await openWorkspace(stage);
    const rich = {
      type: "rich_text",
      elements: [{ type: "rich_text_section", elements: [{ type: "text", text: "DAU", style: { bold: true } }] }],
    };
    const blocks = [
      rich,
      { type: "table", rows: [[rich, { type: "raw_text", text: "1500" }]] },
      { type: "markdown", text: "**Go**" },
    ];
    const metadata = { event_type: "built", event_payload: { id: 1 } };
    await bot.chat.postMessage({ channel, text: "x", blocks, metadata, attachments: [{ fallback: "old" }] });
    expect((await historyOf(bot, { include_all_metadata: true }))[0]).toMatchObject({
      blocks,
      metadata,
      attachments: [{ id: 1, fallback: "old" }],
    });
    expect((await historyOf(bot))[0].metadata).toEqual({ event_type: "built" });
  });

  test("honours link_names, parse, a name of its own and the limit on length", async () => {
    const { bot } = await openWorkspace(stage);
    const shown = async (args) => (await bot.chat.postMessage({ channel, ...args })).message;
    expect((await shown({ text: "@ann, @here: #eng #payroll @nobody", link_names: true })).text).toBe(
      "<@UANN>, <!here>: <#CENG|eng> #payroll @nobody",
    );
    expect((await shown({ text: "https://a.example", parse: "none" })).text).toBe("https://a.example");
    expect((await shown({ text: "<b> @bob", parse: "full" })).text).toBe("&lt;b&gt; <@UBOB>");
    expect(await shown({ text: "x", username: "CI", icon_emoji: ":gear:" })).toMatchObject({
      subtype: "bot_message",
      username: "CI",
      icons: { emoji: ":gear:" },
    });
    const long = await bot.chat.postMessage({ channel, text: "x".repeat(40_001) });
    expect([long.message.text.length, long.warning]).toEqual([4000, "message_truncated"]);
  });

  test("never gives out a ts twice, in real time or behind the seed", async () => {
    const real = await openWorkspace(stage, { clock: undefined });
    const posts = await Promise.all(
      Array.from({ length: 20 }, (_, index) =>
        real.bot.chat.postMessage({ channel: index % 2 ? channel : "CGEN", text: "x" }),
      ),
    );
    expect(new Set(posts.map(({ ts }) => ts)).size).toBe(20);

    const { env, bot, bob } = await openWorkspace(stage, { clock: "2020-01-01T00:00:00Z" });
    const first = await bot.chat.postMessage({ channel, text: "x" });
    await bot.chat.delete({ channel, ts: first.ts });
    await bob.chat.delete({ channel: "DANNBOB", ts: TS.direct });
    const second = await bot.chat.postMessage({ channel, text: "y" });
    expect([first.ts, second.ts]).toEqual(["1740500000.000101", "1740500000.000102"]);
    expect(await deliberateChanges(env)).toEqual(["+messages", "-messages"]);
  });

  test("an ephemeral message is recorded and is in no history", async () => {
    const { env, bot } = await openWorkspace(stage);
    await bot.chat.postEphemeral({ channel, user: "UANN", text: "psst" });
    expect(texts(await historyOf(bot))).not.toContain("psst");
    expect((await env.diff()).inserts).toMatchObject([{ __table__: "ephemeral_messages", recipient_id: "UANN" }]);
    expect(await errorOf(bot.chat.postEphemeral({ channel, user: "UCAT", text: "x" }))).toBe("user_not_in_channel");
  });
});

describe("threads", () => {
  test("a reply is absent from history and counted on its parent", async () => {
    const { env, bot } = await openWorkspace(stage);
    const { ts, message } = await bot.chat.postMessage({ channel, text: "me too", thread_ts: TS.firstReply });
    expect(message).toMatchObject({ thread_ts: TS.outage, parent_user_id: "UBOB" });
    const [report, outage, ...rest] = await historyOf(bot);
    expect([report.thread_ts, rest]).toEqual([undefined, []]);
    expect(outage).toMatchObject({
      thread_ts: TS.outage,
      reply_count: 3,
      reply_users: ["UANN", "UBOT"],
      reply_users_count: 2,
      latest_reply: ts,
    });
    expect((await env.diff()).updates).toEqual([]);
    expect((await bot.chat.getPermalink({ channel, message_ts: ts })).permalink).toContain(
      `?thread_ts=${TS.outage}&cid=CENG`,
    );
  });

  test("a broadcast shows in both places, with its root", async () => {
    const { bot } = await openWorkspace(stage);
    const { message } = await bot.chat.postMessage({
      channel,
      text: "fixed",
      thread_ts: TS.outage,
      reply_broadcast: true,
    });
    expect(message).toMatchObject({ subtype: "thread_broadcast", root: { ts: TS.outage, reply_count: 3 } });
    expect(await historyOf(bot, { limit: 1 })).toEqual([message]);
    expect((await bot.conversations.replies({ channel, ts: TS.outage })).messages.at(-1)).toEqual(message);
  });

  test("an unknown thread is the top level, and a join takes no replies", async () => {
    const { bot, cat } = await openWorkspace(stage);
    expect(
      (await bot.chat.postMessage({ channel, text: "x", thread_ts: TS.welcome })).message.thread_ts,
    ).toBeUndefined();
    await cat.conversations.join({ channel });
    const [join] = await historyOf(bot);
    expect(await errorOf(bot.chat.postMessage({ channel, text: "x", thread_ts: join.ts }))).toBe(
      "cannot_reply_to_message",
    );
  });

  test("deleting a parent leaves a tombstone for as long as it has replies", async () => {
    const { env, bot, ann, bob } = await openWorkspace(stage);
    await bob.pins.add({ channel, timestamp: TS.outage });
    await bob.chat.delete({ channel, ts: TS.outage });
    expect(await deliberateChanges(env)).toEqual(["-messages"]);
    expect((await historyOf(bot))[1]).toMatchObject({ subtype: "tombstone", ts: TS.outage, reply_count: 2 });
    expect((await bot.conversations.replies({ channel, ts: TS.outage })).messages).toHaveLength(3);
    expect(await errorOf(bob.chat.delete({ channel, ts: TS.outage }))).toBe("message_not_found");
    await ann.chat.delete({ channel, ts: TS.firstReply });
    await bot.chat.delete({ channel, ts: TS.secondReply });
    expect(texts(await historyOf(bot))).toEqual(["The report"]);
  });

  test("a parent keeps thread_ts after its last reply is deleted", async () => {
    const { bot } = await openWorkspace(stage);
    const { ts } = await bot.chat.postMessage({ channel, text: "x", thread_ts: TS.report });
    await bot.chat.delete({ channel, ts });
    const [report] = await historyOf(bot);
    expect([report.thread_ts, report.reply_count]).toEqual([TS.report, undefined]);
    expect((await bot.chat.postMessage({ channel, text: "y", thread_ts: ts })).message.thread_ts).toBeUndefined();
  });
});

describe("editing", () => {
  test("changes the text and marks the edit as bookkeeping", async () => {
    const { env, bot } = await openWorkspace(stage);
    const reply = await bot.chat.update({ channel, ts: TS.secondReply, text: "Rolled back" });
    expect(reply).toMatchObject({
      channel,
      ts: TS.secondReply,
      text: "Rolled back",
      message: { edited: { user: "UBOT", ts: `${NOW}.000000` } },
    });
    expect(await deliberateChanges(env)).toEqual(["messages: message_text"]);
  });

  test("text replaces blocks and keeps attachments", async () => {
    const { bot } = await openWorkspace(stage);
    const { ts } = await bot.chat.postMessage({
      channel,
      text: "a",
      blocks: [{ type: "divider" }],
      attachments: [{ fallback: "f" }],
    });
    const { message } = await bot.chat.update({ channel, ts, text: "b" });
    expect([message.blocks, message.attachments.length]).toMatchObject([[{ type: "rich_text" }], 1]);
    expect((await bot.chat.update({ channel, ts, attachments: [] })).message).toEqual({
      ...message,
      attachments: undefined,
      edited: expect.anything(),
    });
  });

  test("only the author edits or deletes, even an admin", async () => {
    const { ann, bot } = await openWorkspace(stage);
    const own = { channel, ts: TS.secondReply };
    expect(await errorOf(ann.chat.update({ ...own, text: "x" }))).toBe("cant_update_message");
    expect(await errorOf(ann.chat.delete(own))).toBe("cant_delete_message");
    expect(await errorOf(bot.chat.update({ ...own, channel: "CGEN", text: "x" }))).toBe("message_not_found");
    expect(await errorOf(bot.chat.update({ ...own, text: "x".repeat(4001) }))).toBe("msg_too_long");
    expect(await errorOf(bot.chat.update({ ...own, text: "" }))).toBe("no_text");
    expect(await errorOf(bot.chat.update({ channel: "COLD", ts: TS.old, text: "x" }))).toBe("is_inactive");
  });
});

describe("scheduling", () => {
  test("delivers when the time comes, unless deleted or the channel is archived", async () => {
    const { env, bot, ann } = await openWorkspace(stage);
    const schedule = (to, text) => bot.chat.scheduleMessage({ channel: to, text, post_at: NOW + 600 });
    await schedule("CGEN", "on time");
    await schedule(channel, "too late");
    const { scheduled_message_id } = await schedule("CGEN", "never");
    expect(await errorOf(ann.chat.deleteScheduledMessage({ channel: "CGEN", scheduled_message_id }))).toBe(
      "invalid_scheduled_message_id",
    );
    await bot.chat.deleteScheduledMessage({ channel: "CGEN", scheduled_message_id });
    await bot.conversations.archive({ channel });
    await env.advance(500);
    expect((await bot.chat.scheduledMessages.list()).scheduled_messages).toHaveLength(2);
    await env.advance(500);
    expect((await historyOf(bot, { channel: "CGEN" }))[0]).toMatchObject({
      text: "on time",
      ts: `${NOW + 600}.000000`,
    });
    expect(await deliberateChanges(env)).toEqual(["+messages", "channels: is_archived"]);
  });

  test("refuses times out of reach", async () => {
    const { bot } = await openWorkspace(stage);
    const at = async (post_at) => (await refusal(bot.chat.scheduleMessage({ channel, text: "x", post_at }))).error;
    expect([await at(NOW - 1), await at(NOW + 121 * 86_400), await at("soon")]).toEqual([
      "time_in_past",
      "time_too_far",
      "invalid_time",
    ]);
  });
});
