import { expect } from "vitest";
import { eventContext } from "../../../src/services/slack/events/callback.js";
import { NOW, TS } from "./workspace.js";

const outage = { channel: "CENG", timestamp: TS.outage };
const posted = (seen) => ({ channel: "CENG", ts: seen["chat.postMessage"].ts });
const made = (seen) => ({ channel: seen["conversations.create"].channel.id });
const bookmark = (seen) => ({ channel_id: "CENG", bookmark_id: seen["bookmarks.add"].bookmark.id });
const reminder = (seen) => ({ reminder: seen["reminders.add"].reminder.id });
const group = (seen) => ({ usergroup: seen["usergroups.create"].usergroup.id });
const upload = (seen) => seen["files.getUploadURLExternal"].file_id;
const streamed = (seen) => ({ channel: "CENG", ts: seen["chat.startStream"].ts });
const canvas = (seen) => ({ canvas_id: seen["canvases.create"].canvas_id });
const thread = { channel_id: "CENG", thread_ts: TS.outage };
const plain = (text) => ({ type: "plain_text", text });
const MODAL = { type: "modal", title: plain("Form"), submit: plain("Send"), blocks: [] };
const HEADING = { type: "markdown", markdown: "# Goals" };
const CLIENT = { client_id: "1.2", client_secret: "shh", redirect_uri: "https://app.example/" };
const consent = (path) => ({
  url: `https://slack.com/oauth/${path}/authorize?scope=chat:write&${new URLSearchParams(CLIENT)}`,
});

/** What Bob must do before a method can be called, with Ann standing for the app. */
const ACTIONS = {
  "views.open": ["shortcut", { callback_id: "form", app: "UANN" }],
  "views.push": ["submit", {}],
  "oauth.v2.access": ["install", consent("v2")],
  "oauth.v2.user.access": ["install", consent("v2_user")],
};

/** A good call to every method, as Ann, in order: its name, its arguments given the replies so far, and part of its reply. */
export const tour: [string, (seen: any) => object, object][] = [
  ["api.test", () => ({ echo: "me" }), { args: { echo: "me" } }],
  ["auth.test", () => ({}), { user_id: "UANN", user: "ann", team_id: "T1", url: "https://acme-rockets.slack.com/" }],
  ["apps.connections.open", () => ({}), { url: expect.stringMatching(/^wss:\/\/wss-primary\.slack\.com\//) }],
  ["auth.teams.list", () => ({ include_icon: true }), { teams: [{ id: "T1", name: "Acme Rockets" }] }],
  ["team.info", () => ({ team: "T1" }), { team: { id: "T1", domain: "acme-rockets" } }],
  ["team.billableInfo", () => ({ user: "UGONE" }), { billable_info: { UGONE: { billing_active: false } } }],
  ["bots.info", () => ({ bot: "BBOT" }), { bot: { user_id: "UBOT", name: "Helper", app_id: "ABOT" } }],
  ["emoji.list", () => ({ include_categories: true }), { emoji: { shipit: "https://emoji.example/shipit.png" } }],

  [
    "chat.postMessage",
    () => ({ channel: "CENG", text: "one", blocks: [{ type: "divider" }] }),
    { message: { text: "one", user: "UANN" } },
  ],
  ["chat.update", (seen) => ({ ...posted(seen), text: "two" }), { text: "two", message: { edited: { user: "UANN" } } }],
  [
    "chat.getPermalink",
    () => ({ channel: "CENG", message_ts: TS.outage }),
    { permalink: "https://acme-rockets.slack.com/archives/CENG/p1740100000000100" },
  ],
  ["chat.delete", posted, { channel: "CENG" }],
  ["chat.meMessage", () => ({ channel: "CENG", text: "waves" }), { channel: "CENG" }],
  ["chat.postEphemeral", () => ({ channel: "CENG", user: "UBOB", text: "psst" }), { ok: true }],
  [
    "chat.scheduleMessage",
    () => ({ channel: "CENG", text: "later", post_at: NOW + 86_400 }),
    { post_at: NOW + 86_400 },
  ],
  ["chat.scheduledMessages.list", () => ({ channel: "CENG" }), { scheduled_messages: [{ text: "later" }] }],
  [
    "chat.deleteScheduledMessage",
    (seen) => ({ channel: "CENG", scheduled_message_id: seen["chat.scheduleMessage"].scheduled_message_id }),
    { ok: true },
  ],

  [
    "conversations.list",
    () => ({ types: "private_channel" }),
    { channels: [{ id: "CPAY", is_private: true, num_members: 1 }] },
  ],
  [
    "conversations.info",
    () => ({ channel: "CENG", include_num_members: true }),
    { channel: { name: "eng", num_members: 4, topic: { value: "Builds" } } },
  ],
  [
    "conversations.history",
    () => ({ channel: "CENG", limit: 1 }),
    { messages: [{ subtype: "me_message", text: "waves" }], has_more: true },
  ],
  [
    "conversations.replies",
    () => ({ channel: "CENG", ts: TS.outage }),
    { messages: [{ reply_count: 2 }, { user: "UANN" }, { user: "UBOT" }] },
  ],
  ["conversations.members", () => ({ channel: "DANNBOB" }), { members: ["UANN", "UBOB"] }],
  ["conversations.mark", () => ({ channel: "CENG", ts: TS.outage }), { ok: true }],
  [
    "conversations.create",
    () => ({ name: "launch" }),
    { channel: { name: "launch", creator: "UANN", is_member: true } },
  ],
  ["conversations.invite", (seen) => ({ ...made(seen), users: "UBOB,UCAT" }), { channel: { name: "launch" } }],
  ["conversations.kick", (seen) => ({ ...made(seen), user: "UCAT" }), { ok: true }],
  [
    "conversations.rename",
    (seen) => ({ ...made(seen), name: "liftoff" }),
    { channel: { name: "liftoff", previous_names: ["launch"] } },
  ],
  [
    "conversations.setTopic",
    (seen) => ({ ...made(seen), topic: "Go" }),
    { channel: { topic: { value: "Go", creator: "UANN" } } },
  ],
  [
    "conversations.setPurpose",
    (seen) => ({ ...made(seen), purpose: "Up" }),
    { channel: { purpose: { value: "Up", creator: "UANN" } } },
  ],
  ["conversations.leave", made, { ok: true }],
  ["conversations.join", made, { channel: { is_member: true } }],
  ["conversations.archive", made, { ok: true }],
  ["conversations.unarchive", made, { ok: true }],
  ["conversations.close", () => ({ channel: "DANNBOB" }), { ok: true }],
  [
    "conversations.open",
    () => ({ users: "UBOB", return_im: true }),
    { channel: { id: "DANNBOB", user: "UBOB", unread_count: 1 } },
  ],

  ["reactions.add", () => ({ ...outage, name: "shipit" }), { ok: true }],
  [
    "reactions.get",
    () => outage,
    { message: { reactions: [{ name: "+1" }, { name: "shipit", users: ["UANN"], count: 1 }] } },
  ],
  ["reactions.list", () => ({ user: "UANN" }), { items: [{ channel: "CENG", message: { ts: TS.outage } }] }],
  ["reactions.remove", () => ({ ...outage, name: "shipit" }), { ok: true }],
  ["pins.add", () => outage, { ok: true }],
  [
    "pins.list",
    () => ({ channel: "CENG" }),
    { items: [{ created_by: "UANN", message: { ts: TS.outage, pinned_to: ["CENG"] } }] },
  ],
  ["pins.remove", () => outage, { ok: true }],
  [
    "bookmarks.add",
    () => ({ channel_id: "CENG", type: "link", title: "CI", link: "https://ci.example" }),
    { bookmark: { title: "CI" } },
  ],
  [
    "bookmarks.edit",
    (seen) => ({ ...bookmark(seen), emoji: ":gear:" }),
    { bookmark: { title: "CI", emoji: ":gear:" } },
  ],
  ["bookmarks.list", () => ({ channel_id: "CENG" }), { bookmarks: [{ link: "https://ci.example" }] }],
  ["bookmarks.remove", bookmark, { ok: true }],

  [
    "reminders.add",
    () => ({ text: "Stretch", time: NOW + 86_400 * 2 }),
    { reminder: { time: NOW + 86_400 * 2, user: "UANN" } },
  ],
  ["reminders.info", reminder, { reminder: { text: "Stretch", complete_ts: 0 } }],
  ["reminders.complete", reminder, { ok: true }],
  ["reminders.list", () => ({}), { reminders: [{ text: "Stretch" }] }],
  ["reminders.delete", reminder, { ok: true }],

  [
    "usergroups.create",
    () => ({ name: "On call", handle: "oncall", channels: "CENG" }),
    { usergroup: { handle: "oncall", prefs: { channels: ["CENG"] } } },
  ],
  [
    "usergroups.update",
    (seen) => ({ ...group(seen), description: "Paged" }),
    { usergroup: { name: "On call", description: "Paged" } },
  ],
  [
    "usergroups.users.update",
    (seen) => ({ ...group(seen), users: "UBOB,UCAT", include_count: true }),
    { usergroup: { user_count: 2 } },
  ],
  ["usergroups.users.list", group, { users: ["UBOB", "UCAT"] }],
  ["usergroups.disable", group, { usergroup: { deleted_by: "UANN" } }],
  ["usergroups.enable", group, { usergroup: { date_delete: 0 } }],
  ["usergroups.list", () => ({ include_users: true }), { usergroups: [{ users: ["UBOB", "UCAT"] }] }],

  ["dnd.setSnooze", () => ({ num_minutes: 30 }), { snooze_enabled: true, snooze_remaining: 1800 }],
  ["dnd.info", () => ({ user: "UANN" }), { snooze_enabled: true }],
  ["dnd.endSnooze", () => ({}), { snooze_enabled: false }],
  ["dnd.endDnd", () => ({}), { ok: true }],
  [
    "dnd.teamInfo",
    () => ({ users: "UBOB,UCAT" }),
    { users: { UBOB: { dnd_enabled: true }, UCAT: { dnd_enabled: false } } },
  ],

  [
    "users.list",
    () => ({ limit: 1 }),
    { members: [{ id: "UANN", is_admin: true, tz_offset: -18_000, tz_label: "Eastern Standard Time" }] },
  ],
  [
    "users.info",
    () => ({ user: "UBOB", include_locale: true }),
    { user: { name: "bob", locale: "en-US", profile: { first_name: "Bob" } } },
  ],
  ["users.identity", () => ({}), { user: { id: "UANN", email: "ann@acme.example" } }],
  ["users.lookupByEmail", () => ({ email: "Bob@acme.example" }), { user: { id: "UBOB" } }],
  ["users.conversations", () => ({ user: "UCAT" }), { channels: [{ id: "CFOOD" }, { id: "CGEN" }] }],
  ["users.setPresence", () => ({ presence: "away" }), { ok: true }],
  ["users.getPresence", () => ({ user: "UANN" }), { presence: "away", manual_away: true }],
  [
    "users.profile.set",
    () => ({ profile: { status_text: "Out", status_emoji: ":palm_tree:" } }),
    { profile: { status_text: "Out" } },
  ],
  [
    "users.profile.get",
    () => ({ user: "UANN" }),
    { profile: { status_emoji: ":palm_tree:", real_name_normalized: "Ann Lee" } },
  ],

  [
    "search.messages",
    () => ({ query: "handbook" }),
    { messages: { total: 1, matches: [{ ts: TS.welcome, channel: { name: "general" } }] } },
  ],
  ["search.files", () => ({ query: "expired" }), { files: { total: 1, matches: [{ id: "FREPORT" }] } }],
  ["search.all", () => ({ query: "report" }), { messages: { total: 1 }, files: { total: 1 } }],

  ["files.getUploadURLExternal", () => ({ filename: "notes.txt", length: 5 }), { ok: true }],
  [
    "files.completeUploadExternal",
    (seen) => ({ files: [{ id: upload(seen), title: "Notes" }], channel_id: "CGEN" }),
    { files: [{ title: "Notes" }] },
  ],
  ["files.info", (seen) => ({ file: upload(seen) }), { file: { size: 5, channels: ["CGEN"] }, content: "hello" }],
  ["files.list", () => ({ channel: "CGEN" }), { files: [{ name: "notes.txt" }], paging: { total: 1 } }],
  ["files.delete", (seen) => ({ file: upload(seen) }), { ok: true }],

  ["views.open", (seen) => ({ trigger_id: seen.trigger_id, view: MODAL }), { view: { title: MODAL.title } }],
  ["views.update", (seen) => ({ view_id: seen["views.open"].view.id, view: MODAL }), { view: { type: "modal" } }],
  [
    "views.push",
    (seen) => ({ trigger_id: seen.trigger_id, view: MODAL }),
    { view: { previous_view_id: expect.any(String) } },
  ],
  ["views.publish", () => ({ user_id: "UBOB", view: { type: "home", blocks: [] } }), { view: { type: "home" } }],
  ["assistant.threads.setStatus", () => ({ ...thread, status: "is thinking" }), { ok: true }],
  ["assistant.threads.setTitle", () => ({ ...thread, title: "Login" }), { ok: true }],
  [
    "assistant.threads.setSuggestedPrompts",
    () => ({ ...thread, prompts: [{ title: "Why", message: "Why?" }] }),
    { ok: true },
  ],
  [
    "chat.startStream",
    () => ({ channel: "CENG", thread_ts: TS.outage, recipient_team_id: "T1", recipient_user_id: "UBOB" }),
    { channel: "CENG" },
  ],
  ["chat.appendStream", (seen) => ({ ...streamed(seen), markdown_text: "One" }), { ok: true }],
  ["chat.stopStream", (seen) => ({ ...streamed(seen), markdown_text: " two" }), { message: { text: "One two" } }],
  ["oauth.v2.access", (seen) => ({ ...CLIENT, code: seen.code }), { token_type: "bot", authed_user: { id: "UBOB" } }],
  ["oauth.v2.user.access", (seen) => ({ ...CLIENT, code: seen.code }), { token_type: "user" }],
  [
    "apps.event.authorizations.list",
    () => ({ event_context: eventContext("T1", "UANN", "CENG") }),
    { authorizations: [{ user_id: "UANN" }] },
  ],

  ["conversations.canvases.create", () => ({ channel_id: "CENG" }), { ok: true }],
  ["canvases.create", () => ({ title: "Plan", document_content: HEADING }), { ok: true }],
  [
    "canvases.edit",
    (seen) => ({ ...canvas(seen), changes: [{ operation: "insert_at_end", document_content: HEADING }] }),
    { ok: true },
  ],
  ["canvases.getContent", canvas, { content: "# Goals\n\n# Goals" }],
  [
    "canvases.sections.lookup",
    (seen) => ({ ...canvas(seen), criteria: { section_types: ["h1"] } }),
    { sections: [{}, {}] },
  ],
  ["canvases.access.set", (seen) => ({ ...canvas(seen), access_level: "write", channel_ids: ["CGEN"] }), { ok: true }],
  ["canvases.access.delete", (seen) => ({ ...canvas(seen), channel_ids: ["CGEN"] }), { ok: true }],
  ["canvases.delete", canvas, { ok: true }],

  ["auth.revoke", () => ({ test: true }), { revoked: false }],
];

/** Makes the tour's calls with the client's named methods, calling `before` ahead of each. */
export async function takeTour({ env, ann }, before = async (_name: string, _args: object) => {}) {
  const seen: any = {};
  for (const [name, argumentsFrom] of tour) {
    if (name in ACTIONS) {
      const { trigger_id, location } = (await env.act("UBOB", ...ACTIONS[name])).result;
      Object.assign(seen, { trigger_id, code: location && new URL(location).searchParams.get("code") });
    }
    const args = argumentsFrom(seen);
    await before(name, args);
    seen[name] = await name.split(".").reduce((part, key) => part[key], ann)(args);
    if (seen[name].upload_url) await env.fetch(seen[name].upload_url, { method: "POST", body: "hello" });
  }
  return seen;
}
