import { describe, expect, test } from "vitest";
import { useStage } from "../../support/stage.js";
import { deliberateChanges, errorOf, NOW, openWorkspace, seed, texts } from "./workspace.js";

const stage = useStage();
const iso = (seconds) => new Date(seconds * 1000).toISOString().slice(0, 16);

describe("users", () => {
  test("are looked up in Slack's words", async () => {
    const { bot } = await openWorkspace(stage);
    expect(await errorOf(bot.users.info({ user: "ann" }))).toBe("user_not_found");
    for (const email of ["%@acme.example", "gone@acme.example"])
      expect(await errorOf(bot.users.lookupByEmail({ email }))).toBe("users_not_found");
    expect((await bot.users.list({})).members.filter(({ deleted }) => deleted)).toMatchObject([{ id: "UGONE" }]);
    expect((await bot.users.info({ user: "USLACKBOT" })).user.name).toBe("slackbot");
  });

  test("a profile changes field by field, and a status expires", async () => {
    const { env, ann } = await openWorkspace(stage);
    await ann.users.profile.set({ name: "last_name", value: "Park" });
    await ann.users.profile.set({
      profile: {
        status_text: "Lunch",
        status_emoji: "🍕",
        status_expiration: NOW + 600,
        fields: { Xf01: { value: "Oslo" } },
      },
    });
    expect((await ann.users.profile.get()).profile).toMatchObject({
      real_name: "Ann Park",
      status_emoji: ":pizza:",
      fields: { Xf01: { value: "Oslo", alt: "" } },
    });
    expect(await deliberateChanges(env)).toEqual([
      "users: profile_fields real_name status_emoji status_expires_at status_text",
    ]);
    await env.advance(600);
    expect((await ann.users.profile.get()).profile).toMatchObject({ status_text: "", status_expiration: 0 });
    for (const [profile, error] of [
      [{ status_text: "x".repeat(101) }, "too_long"],
      [{ status_emoji: "pizza" }, "profile_status_set_failed_not_emoji_syntax"],
      [{ status_emoji: ":nothing:" }, "profile_status_set_failed_not_valid_emoji"],
      [{ email: "BOB@acme.example" }, "email_taken"],
      [[], "invalid_profile"],
    ] as const) {
      expect(await errorOf(ann.users.profile.set({ profile }))).toBe(error);
    }
  });

  test("quiet hours follow the user's zone, and can be cut short", async () => {
    const { env, ann, bob } = await openWorkspace(stage);
    const hours = async () => {
      const { next_dnd_start_ts, next_dnd_end_ts } = await ann.dnd.info({ user: "UBOB" });
      return [iso(next_dnd_start_ts), iso(next_dnd_end_ts)];
    };
    expect(await hours()).toEqual(["2025-03-03T13:00", "2025-03-03T23:00"]);
    await bob.dnd.endDnd();
    expect(await hours()).toEqual(["2025-03-04T13:00", "2025-03-04T23:00"]);
    await ann.dnd.setSnooze({ num_minutes: 5 });
    await env.advance(300);
    expect(await errorOf(ann.dnd.endSnooze())).toBe("snooze_not_active");
  });
});

test("user groups keep their names apart, and an update touches only who came or went", async () => {
  const usergroups = [{ usergroup_id: "S1", name: "On call", handle: "oncall" }];
  const usergroup_members = ["UANN", "UBOB"].map((user_id) => ({ usergroup_id: "S1", user_id }));
  const { env, bot } = await openWorkspace(stage, { seed: { ...seed, usergroups, usergroup_members } });
  expect(await errorOf(bot.usergroups.create({ name: "on call" }))).toBe("name_already_exists");
  for (const handle of ["oncall", "eng", "ann"])
    expect(await errorOf(bot.usergroups.create({ name: "New", handle }))).toBe("handle_already_exists");
  expect(await errorOf(bot.usergroups.users.update({ usergroup: "S1", users: "UNONE" }))).toBe("invalid_users");
  expect(await errorOf(bot.usergroups.update({ usergroup: "S2", name: "x" }))).toBe("no_such_subteam");
  await bot.usergroups.users.update({ usergroup: "S1", users: "UBOB,UCAT" });
  await bot.usergroups.disable({ usergroup: "S1" });
  expect(await deliberateChanges(env)).toEqual(["+usergroup_members", "-usergroup_members", "usergroups: is_disabled"]);
  expect([
    (await bot.usergroups.list()).usergroups.length,
    (await bot.usergroups.list({ include_disabled: true })).usergroups.length,
  ]).toEqual([0, 1]);
});

describe("reminders", () => {
  async function fromSlackbot(client) {
    const { channel } = await client.conversations.open({ users: "USLACKBOT" });
    return (await client.conversations.history({ channel: channel.id })).messages.reverse();
  }

  // Ann's clocks go forward on 9 March.
  test.each([
    ["90", "2025-03-03T15:01"],
    ["in 15 minutes", "2025-03-03T15:15"],
    ["tomorrow", "2025-03-04T14:00"],
    ["at 3:30pm", "2025-03-03T20:30"],
    ["at 8am", "2025-03-04T13:00"],
    ["on Thursday at noon", "2025-03-06T17:00"],
    ["March 20 at 9am", "2025-03-20T13:00"],
  ])("%s is read in the user's zone", async (time, expected) => {
    const { ann } = await openWorkspace(stage);
    expect(iso((await ann.reminders.add({ text: "x", time })).reminder.time)).toBe(expected);
  });

  test("Slackbot sends one when it is due, as bookkeeping", async () => {
    const { env, bob } = await openWorkspace(stage);
    await bob.reminders.add({ text: "File it", time: "in 5 minutes", user: "UBOB" });
    const done = await bob.reminders.add({ text: "Done early", time: 60 });
    await bob.reminders.complete({ reminder: done.reminder.id });
    await env.advance(600);
    expect(texts(await fromSlackbot(bob))).toEqual(["You asked me to remind you “File it”."]);
    expect(await deliberateChanges(env)).toEqual(["+reminders", "+reminders"]);
  });

  test("a recurring one keeps its hour across a change of the clocks", async () => {
    const { env, ann } = await openWorkspace(stage);
    const { reminder } = await ann.reminders.add({ text: "Plan", time: "every Monday and Thursday at 11am" });
    expect(await errorOf(ann.reminders.complete({ reminder: reminder.id }))).toBe("cannot_complete_recurring");
    await env.advance(8 * 86_400);
    expect((await fromSlackbot(ann)).map(({ ts }) => iso(Number(ts)))).toEqual([
      "2025-03-03T16:00",
      "2025-03-06T16:00",
      "2025-03-10T15:00",
    ]);
  });

  test("seeded reminders and scheduled messages are delivered", async () => {
    const at = "2025-03-03T16:00:00Z";
    const reminders = [{ reminder_id: "Rm1", creator_id: "UANN", text: "Seeded", remind_at: at }];
    const scheduled_messages = [
      { scheduled_message_id: "Q1", channel_id: "CGEN", user_id: "UBOB", message_text: "Seeded", post_at: at },
    ];
    const { env, ann } = await openWorkspace(stage, { seed: { ...seed, reminders, scheduled_messages } });
    await env.advance(3600);
    expect(texts(await fromSlackbot(ann))).toEqual(["You asked me to remind you “Seeded”."]);
    expect((await ann.conversations.history({ channel: "CGEN" })).messages[0]).toMatchObject({
      text: "Seeded",
      user: "UBOB",
    });
  });

  test("are refused in Slack's words", async () => {
    const { ann, cat } = await openWorkspace(stage);
    for (const [args, error] of [
      [{ time: "whenever" }, "cannot_parse"],
      [{ time: NOW - 10 }, "cannot_parse"],
      [{ user: "UBOT" }, "cannot_add_bot"],
      [{ user: "UBOB", time: "every day" }, "cannot_add_others_recurring"],
      [{ time: "every other week" }, "not_implemented"],
    ] as const) {
      expect(await errorOf(ann.reminders.add({ text: "x", time: 60, ...args }))).toBe(error);
    }
    const { reminder } = await ann.reminders.add({ text: "x", time: 60 });
    expect(await errorOf(cat.reminders.delete({ reminder: reminder.id }))).toBe("not_found");
  });
});
