import { describe, expect, test } from "vitest";
import { useStage } from "../../support/stage.js";
import { deliberateChanges, errorOf, openWorkspace, refusal, seed, texts, TS } from "./workspace.js";

const stage = useStage();
const channel = "CENG";
const ids = ({ channels }) => channels.map(({ id }) => id);
const ALL = "public_channel,private_channel,im,mpim";

async function pages(client, method, args, pick) {
  const found = [];
  for await (const page of client.paginate(method, args)) found.push(pick(page));
  return found;
}

describe("who sees what", () => {
  test("lists hold public channels by default, and nothing private of others", async () => {
    const { bot, ann, guest } = await openWorkspace(stage);
    expect(ids(await ann.conversations.list())).toEqual(["CENG", "CFOOD", "CGEN", "COLD"]);
    expect(ids(await bot.conversations.list({ types: ALL, exclude_archived: true }))).toEqual([
      "CENG",
      "CFOOD",
      "CGEN",
    ]);
    expect(ids(await ann.conversations.list({ types: "im,private_channel" }))).toEqual(["CPAY", "DANNBOB"]);
    expect(ids(await bot.users.conversations({ user: "UANN", types: ALL }))).toEqual(["CENG", "CGEN"]);
    expect(ids(await guest.conversations.list())).toEqual(["CENG"]);
    expect(await errorOf(bot.conversations.list({ types: "nonsense" }))).toBe("invalid_types");
    expect(await errorOf(bot.conversations.list({ limit: -1 }))).toBe("invalid_limit");
  });

  test("a private channel does not exist for an outsider", async () => {
    const { bot } = await openWorkspace(stage);
    const args = {
      channel: "CPAY",
      channel_id: "CPAY",
      ts: TS.salary,
      timestamp: TS.salary,
      message_ts: TS.salary,
      name: "eyes",
      user: "UANN",
      users: "UBOB",
      topic: "x",
      text: "x",
    };
    for (const method of [
      ...[
        "info",
        "history",
        "replies",
        "members",
        "join",
        "leave",
        "invite",
        "kick",
        "rename",
        "archive",
        "setTopic",
        "mark",
        "open",
      ].map((verb) => `conversations.${verb}`),
      ...[
        "chat.update",
        "chat.delete",
        "chat.getPermalink",
        "reactions.add",
        "reactions.get",
        "pins.list",
        "bookmarks.list",
        "files.list",
      ],
    ]) {
      expect(await errorOf(bot.apiCall(method, args)), method).toBe("channel_not_found");
    }
  });

  test("a person reads any public channel, and a bot must join", async () => {
    const { bot, ann } = await openWorkspace(stage);
    expect((await ann.conversations.history({ channel: "CFOOD" })).messages).toHaveLength(1);
    expect(await errorOf(bot.conversations.history({ channel: "CFOOD" }))).toBe("not_in_channel");
    await bot.conversations.join({ channel: "CFOOD" });
    expect((await bot.conversations.history({ channel: "CFOOD" })).messages).toMatchObject([
      { subtype: "channel_join", user: "UBOT", text: "<@UBOT> has joined the channel" },
      { ts: TS.lunch },
    ]);
  });
});

describe("paging", () => {
  const at = (second) => `${1740600000 + second}.000000`;
  const many = Array.from({ length: 120 }, (_, index) => ({
    message_id: at(index),
    channel_id: "CGEN",
    user_id: "UANN",
    message_text: String(index),
  }));
  const open = () => openWorkspace(stage, { seed: { ...seed, messages: [...seed.messages, ...many] } });

  test("history is newest first, between bounds that are exclusive unless asked", async () => {
    const { bot } = await open();
    const read = async (args) => texts((await bot.conversations.history({ channel: "CGEN", ...args })).messages);
    expect(await bot.conversations.history({ channel: "CGEN" })).toMatchObject({
      messages: { length: 100 },
      has_more: true,
      pin_count: 1,
    });
    expect(await read({ oldest: at(3), latest: at(6) })).toEqual(["5", "4"]);
    expect(await read({ oldest: 1740600003, latest: at(6), inclusive: true })).toEqual(["6", "5", "4", "3"]);
    expect(await read({ oldest: at(3), inclusive: true, limit: 1 })).toEqual(["3"]);
    expect(await read({ latest: at(3), inclusive: true, limit: 1 })).toEqual(["3"]);
    expect(await read({ oldest: 0, limit: 1 })).toEqual(["119"]);
    for (const field of ["oldest", "latest"])
      expect(await errorOf(read({ [field]: "monday" }))).toBe(`invalid_ts_${field}`);
    expect(await errorOf(read({ cursor: "bm9wZQ==" }))).toBe("invalid_cursor");
  });

  test("cursors visit everything once, forwards when only oldest is given", async () => {
    const { bot } = await open();
    const history = (args) =>
      pages(bot, "conversations.history", { channel: "CGEN", limit: 2, ...args }, ({ messages }) => texts(messages));
    expect(await history({ oldest: at(114) })).toEqual([["116", "115"], ["118", "117"], ["119"]]);
    expect(await history({ oldest: at(115), latest: at(999) })).toEqual([
      ["119", "118"],
      ["117", "116"],
    ]);
    expect(await pages(bot, "conversations.list", { limit: 3 }, ids)).toEqual([["CENG", "CFOOD", "CGEN"], ["COLD"]]);
    expect(await pages(bot, "users.list", { limit: 4 }, ({ members }) => members.length)).toEqual([4, 3]);
    expect(await pages(bot, "conversations.members", { channel, limit: 2 }, ({ members }) => members)).toEqual([
      ["UANN", "UBOB"],
      ["UBOT", "UGUEST"],
    ]);
  });

  test("replies are the parent and then the rest, oldest first", async () => {
    const { bot } = await openWorkspace(stage);
    const thread = (args) =>
      pages(bot, "conversations.replies", { channel, ts: TS.outage, ...args }, ({ messages }) =>
        messages.map(({ ts }) => ts),
      );
    expect(await thread({ limit: 2 })).toEqual([[TS.outage, TS.firstReply], [TS.secondReply]]);
    expect(await thread({ oldest: TS.firstReply })).toEqual([[TS.outage, TS.secondReply]]);
    expect(await thread({ ts: TS.firstReply })).toEqual([[TS.firstReply]]);
    expect(await thread({ ts: TS.report })).toEqual([[TS.report]]);
    expect(await errorOf(thread({ ts: TS.welcome }))).toBe("thread_not_found");
  });
});

describe("channels", () => {
  test("names follow Slack's rules", async () => {
    const { bot } = await openWorkspace(stage);
    for (const [name, error] of [
      ["", "invalid_name_required"],
      ["x".repeat(81), "invalid_name_maxlength"],
      ["Launch", "invalid_name_specials"],
      ["a b", "invalid_name_specials"],
      ["-_-", "invalid_name_punctuation"],
      ["old", "name_taken"],
      ["payroll", "name_taken"],
    ]) {
      expect(await errorOf(bot.conversations.create({ name })), name).toBe(error);
      expect(await errorOf(bot.conversations.rename({ channel, name })), name).toBe(error);
    }
    expect((await bot.conversations.create({ name: "東京-2025_é" })).channel.is_private).toBe(false);
  });

  test("each change leaves a message of Slack's, which is bookkeeping", async () => {
    const { env, bot } = await openWorkspace(stage);
    await bot.conversations.invite({ channel, users: "UCAT" });
    await bot.conversations.kick({ channel, user: "UBOB" });
    await bot.conversations.setTopic({ channel, topic: "Q&A" });
    await bot.conversations.setPurpose({ channel, purpose: "Ship" });
    await bot.conversations.rename({ channel, name: "engineering" });
    await bot.conversations.archive({ channel });
    expect((await bot.conversations.history({ channel, limit: 6 })).messages.reverse()).toMatchObject([
      { subtype: "channel_join", user: "UCAT", inviter: "UBOT" },
      { subtype: "channel_leave", user: "UBOB" },
      { subtype: "channel_topic", topic: "Q&amp;A" },
      { subtype: "channel_purpose", purpose: "Ship" },
      { subtype: "channel_name", old_name: "eng", name: "engineering" },
      { subtype: "channel_archive" },
    ]);
    expect(await deliberateChanges(env)).toEqual([
      "+channel_members",
      "-channel_members",
      "channels: channel_name is_archived purpose_text topic_text",
    ]);
  });

  test("unarchiving brings the caller in", async () => {
    const { env, ann } = await openWorkspace(stage);
    await ann.conversations.unarchive({ channel: "COLD" });
    expect((await ann.conversations.info({ channel: "COLD" })).channel).toMatchObject({
      is_archived: false,
      is_member: true,
    });
    expect(await deliberateChanges(env)).toEqual(["channels: is_archived"]);
  });

  test("are guarded in Slack's words", async () => {
    const { env, ann } = await openWorkspace(stage);
    for (const [verb, args, error] of [
      ["join", { channel: "COLD" }, "is_archived"],
      ["join", { channel: "CPAY" }, "method_not_supported_for_channel_type"],
      ["leave", { channel: "CGEN" }, "cant_leave_general"],
      ["leave", { channel: "CPAY" }, "last_member"],
      ["invite", { channel }, "no_user"],
      ["invite", { channel, users: "UANN" }, "cant_invite_self"],
      ["invite", { channel, users: "UBOB" }, "already_in_channel"],
      ["invite", { channel: "CFOOD", users: "UBOB" }, "not_in_channel"],
      ["invite", { channel: "DANNBOB", users: "UCAT" }, "method_not_supported_for_channel_type"],
      ["kick", { channel, user: "UANN" }, "cant_kick_self"],
      ["kick", { channel, user: "UCAT" }, "not_in_channel"],
      ["kick", { channel, user: "UNONE" }, "user_not_found"],
      ["kick", { channel: "CGEN", user: "UBOB" }, "cant_kick_from_general"],
      ["archive", { channel: "CGEN" }, "cant_archive_general"],
      ["archive", { channel: "COLD" }, "already_archived"],
      ["unarchive", { channel }, "not_archived"],
      ["setTopic", { channel, topic: "x".repeat(251) }, "too_long"],
      ["setTopic", { channel: "CFOOD", topic: "x" }, "not_in_channel"],
      ["open", {}, "users_list_not_supplied"],
      ["open", { users: "UNONE" }, "user_not_found"],
      ["open", { users: "UGONE" }, "user_disabled"],
      ["open", { users: "1,2,3,4,5,6,7,8,9" }, "too_many_users"],
      ["open", { users: "UCAT", prevent_creation: true }, "channel_not_found"],
      ["close", { channel }, "method_not_supported_for_channel_type"],
    ] as const) {
      expect(await errorOf(ann.conversations[verb](args)), `${verb} ${JSON.stringify(args)}`).toBe(error);
    }
    expect(await ann.conversations.join({ channel })).toMatchObject({ ok: true, warning: "already_in_channel" });
    const left = await refusal(ann.conversations.leave({ channel: "CFOOD" }));
    expect([left.not_in_channel, left.error]).toEqual([true, undefined]);
    expect(await env.diff()).toEqual({ inserts: [], updates: [], deletes: [] });
  });

  test("an invitation fails whole unless forced", async () => {
    const { env, bot } = await openWorkspace(stage);
    const errors = [{ user: "UNONE", ok: false, error: "user_not_found" }];
    expect(await refusal(bot.conversations.invite({ channel, users: "UCAT,UNONE" }))).toMatchObject({
      error: "user_not_found",
      errors,
    });
    expect(await deliberateChanges(env)).toEqual([]);
    expect(await bot.conversations.invite({ channel, users: "UCAT,UNONE", force: true })).toMatchObject({ errors });
    expect(await deliberateChanges(env)).toEqual(["+channel_members"]);
  });
});

describe("direct messages", () => {
  test("there is one for each set of people, oneself included", async () => {
    const { bot, cat } = await openWorkspace(stage);
    const opened = [];
    for (const users of ["UCAT", "UBOT", "USLACKBOT", "UCAT,UANN"]) {
      const { channel, no_op } = await bot.conversations.open({ users, return_im: true });
      expect(no_op).toBeUndefined();
      expect(await bot.conversations.open({ users })).toMatchObject({
        no_op: true,
        already_open: true,
        channel: { id: channel.id },
      });
      opened.push(channel);
    }
    expect(opened).toMatchObject([
      { is_im: true, user: "UCAT" },
      { user: "UBOT" },
      { user: "USLACKBOT" },
      { is_mpim: true, name: "mpdm-ann--helper--cat-1" },
    ]);
    expect((await cat.conversations.open({ users: "UBOT" })).channel).toEqual({ id: opened[0].id });
  });

  test("a message reopens a closed one, and marking it clears the count", async () => {
    const { env, ann, bob } = await openWorkspace(stage);
    const direct = { channel: "DANNBOB" };
    await ann.conversations.close(direct);
    expect(await ann.conversations.close(direct)).toMatchObject({ no_op: true, already_closed: true });
    const { ts } = await bob.chat.postMessage({ ...direct, text: "there?" });
    expect((await ann.conversations.info(direct)).channel).toMatchObject({
      is_open: true,
      unread_count: 2,
      latest: { ts },
    });
    await ann.conversations.mark({ ...direct, ts });
    expect((await ann.conversations.info(direct)).channel).toMatchObject({ unread_count: 0, last_read: ts });
    expect(await deliberateChanges(env)).toEqual(["+messages", "channel_members: last_read"]);
  });
});
