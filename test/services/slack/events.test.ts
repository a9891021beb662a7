import { expect, onTestFinished, test } from "vitest";
import { receiver, until } from "../../environments/events/support.js";
import { useStage } from "../../support/stage.js";
import { takeTour } from "./tour.js";
import { openWorkspace, TS } from "./workspace.js";

const stage = useStage();

/** The events that the bot hears while `act` runs. */
async function heard(act: (workspace: any) => Promise<unknown>, events?: string[]) {
  const app = await receiver();
  const workspace = await openWorkspace(stage, { subscriptions: [{ url: app.url, events }] });
  onTestFinished(() => stage.client.deleteEnv(workspace.env.id));
  await act(workspace);
  await workspace.ann.chat.postMessage({ channel: "CGEN", text: "<@UBOT> (end)" });
  const isEnd = ({ text }) => text === "<@UBOT> (end)";
  await until(() => app.bodies().some(({ event }) => isEnd(event)));
  expect((await workspace.env.requests()).flatMap(({ error }) => error ?? [])).toEqual([]);
  return app.bodies().flatMap(({ event }) => (isEnd(event) ? [] : event));
}

const kinds = (events) => events.map(({ type, subtype }) => (subtype ? `${type}/${subtype}` : type));

test("a message, its edit and its deletion", async () => {
  let ts;
  const events = await heard(async ({ ann }) => {
    ({ ts } = await ann.chat.postMessage({ channel: "CENG", text: "see https://a.example" }));
    await ann.chat.update({ channel: "CENG", ts, text: "never mind" });
    await ann.reactions.add({ channel: "CENG", timestamp: ts, name: "thumbsup" });
    await ann.chat.delete({ channel: "CENG", ts });
  });
  const place = { type: "message", channel: "CENG", channel_type: "channel" };
  expect(events).toMatchObject([
    { ...place, ts, event_ts: ts, user: "UANN", text: "see <https://a.example>" },
    {
      ...place,
      subtype: "message_changed",
      message: { ts, text: "never mind", edited: { user: "UANN" } },
      previous_message: { text: "see <https://a.example>" },
    },
    { type: "reaction_added", user: "UANN", reaction: "+1", item: { channel: "CENG", ts }, item_user: "UANN" },
    { ...place, subtype: "message_deleted", hidden: true, deleted_ts: ts, previous_message: { text: "never mind" } },
  ]);
  expect(events[1].previous_message.edited).toBeUndefined();
});

test("a thread's first message is changed to a tombstone, and the bot hears its own messages", async () => {
  const events = await heard(async ({ bob, bot }) => {
    await bot.chat.postMessage({ channel: "CENG", thread_ts: TS.outage, text: "On it" });
    await bob.chat.delete({ channel: "CENG", ts: TS.outage });
  });
  expect(events).toMatchObject([
    { user: "UBOT", bot_id: "BBOT", thread_ts: TS.outage, parent_user_id: "UBOB" },
    { subtype: "message_changed", message: { subtype: "tombstone", ts: TS.outage } },
  ]);
});

test("a mention is also an app_mention, but not in a direct message", async () => {
  const events = await heard(async ({ ann }) => {
    const blocks = [{ type: "section", text: { type: "mrkdwn", text: "<@UBOT> in a block" } }];
    await ann.chat.postMessage({ channel: "CENG", text: "fallback", blocks });
    await ann.chat.postMessage({ channel: "CENG", text: "<@UBOB> someone else" });
    await ann.chat.postMessage({ channel: "UBOT", text: "<@UBOT> in private" });
  });
  expect(kinds(events)).toEqual(["message", "app_mention", "message", "message"]);
  expect(events[3].channel_type).toBe("im");
});

test("nothing is heard from conversations that the bot is not in", async () => {
  const events = await heard(async ({ ann, cat }) => {
    await ann.chat.postMessage({ channel: "CPAY", text: "<@UBOT> secret" });
    await ann.chat.postMessage({ channel: "DANNBOB", text: "psst" });
    await ann.reactions.add({ channel: "CPAY", timestamp: TS.salary, name: "eyes" });
    await ann.conversations.invite({ channel: "CPAY", users: "UBOB" });
    await ann.conversations.create({ name: "hidden", is_private: true });
    await cat.conversations.rename({ channel: "CFOOD", name: "meals" });
  });
  expect(events).toEqual([]);
});

test("members come and go", async () => {
  const events = await heard(async ({ ann, cat }) => {
    await cat.conversations.join({ channel: "CENG" });
    await cat.conversations.leave({ channel: "CENG" });
    await ann.conversations.invite({ channel: "CPAY", users: "UBOT" });
    await ann.conversations.kick({ channel: "CPAY", user: "UBOT" });
  });
  expect(events).toMatchObject([
    { type: "member_joined_channel", user: "UCAT", channel: "CENG", channel_type: "C", team: "T1" },
    { subtype: "channel_join", user: "UCAT" },
    { type: "member_left_channel", user: "UCAT" },
    { subtype: "channel_leave" },
    { type: "member_joined_channel", user: "UBOT", inviter: "UANN", channel_type: "G" },
    { subtype: "channel_join", channel_type: "group" },
    { type: "group_left", channel: "CPAY", actor_id: "UANN" },
  ]);
  expect(events[0].inviter).toBeUndefined();
});

test("channels are made, renamed and archived, and a subscription may choose its events", async () => {
  const names = ["channel_created", "channel_rename", "channel_archive", "channel_unarchive", "reaction_removed"];
  const events = await heard(
    async ({ ann }) => {
      await ann.conversations.create({ name: "new" });
      await ann.reactions.add({ channel: "CGEN", timestamp: TS.welcome, name: "tada" });
      await ann.reactions.remove({ channel: "CGEN", timestamp: TS.welcome, name: "tada" });
      await ann.conversations.rename({ channel: "CENG", name: "engineering" });
      await ann.conversations.archive({ channel: "CENG" });
      await ann.conversations.unarchive({ channel: "CENG" });
    },
    [...names, "app_mention"],
  );
  expect(events).toMatchObject([
    { type: "channel_created", channel: { name: "new", creator: "UANN" } },
    { type: "reaction_removed", reaction: "tada" },
    { type: "channel_rename", channel: { id: "CENG", name: "engineering" } },
    { type: "channel_archive", channel: "CENG", user: "UANN" },
    { type: "channel_unarchive", channel: "CENG", user: "UANN" },
  ]);
});

test("every method's writes can be turned into events", async () => {
  expect(kinds(await heard((workspace) => takeTour(workspace)))).toContain("message/me_message");
});
