import { WebClient } from "@slack/web-api";

/** A Monday, 10:00 in New York. */
export const CLOCK = "2025-03-03T15:00:00.000Z";
export const NOW = Date.parse(CLOCK) / 1000;

export const TS = {
  welcome: "1740000000.000100",
  outage: "1740100000.000100",
  firstReply: "1740100100.000100",
  secondReply: "1740100200.000100",
  report: "1740200000.000100",
  salary: "1740300000.000100",
  lunch: "1740400000.000100",
  direct: "1740500000.000100",
  old: "1700000000.000100",
};

const members = (channel_id, ...users) => users.map((user_id) => ({ channel_id, user_id }));
const message = (message_id, channel_id, user_id, message_text, more = {}) => ({
  message_id,
  channel_id,
  user_id,
  message_text,
  ...more,
});

export const seed = {
  _defaultUser: "UBOT",
  teams: [{ team_id: "T1", team_name: "Acme Rockets", custom_emoji: { shipit: "https://emoji.example/shipit.png" } }],
  users: [
    { user_id: "UBOT", username: "helper", real_name: "Helper", is_bot: true },
    { user_id: "UANN", username: "ann", real_name: "Ann Lée", email: "ann@acme.example", timezone: "America/New_York" },
    {
      user_id: "UBOB",
      username: "bob",
      real_name: "Bob Ito",
      email: "bob@acme.example",
      timezone: "Asia/Tokyo",
      dnd_start: "22:00",
      dnd_end: "08:00",
    },
    { user_id: "UCAT", username: "cat", real_name: "Cat Diaz" },
    { user_id: "UGONE", username: "gone", email: "gone@acme.example", is_active: false },
    { user_id: "UGUEST", username: "guest" },
  ],
  user_teams: [
    { user_id: "UANN", role: "admin" },
    { user_id: "UGUEST", role: "guest" },
  ],
  channels: [
    { channel_id: "CGEN", channel_name: "general" },
    { channel_id: "CENG", channel_name: "eng", creator_id: "UBOB", topic_text: "Builds" },
    { channel_id: "CFOOD", channel_name: "food" },
    { channel_id: "CPAY", channel_name: "payroll", is_private: true },
    { channel_id: "COLD", channel_name: "old", is_archived: true },
    { channel_id: "DANNBOB", is_dm: true },
  ],
  channel_members: [
    ...members("CGEN", "UBOT", "UANN", "UBOB", "UCAT"),
    ...members("CENG", "UBOT", "UANN", "UBOB", "UGUEST"),
    ...members("CFOOD", "UCAT"),
    ...members("CPAY", "UANN"),
    ...members("COLD", "UBOT"),
    ...members("DANNBOB", "UANN", "UBOB"),
  ],
  messages: [
    message(TS.old, "COLD", "UBOT", "Closing this channel"),
    message(TS.welcome, "CGEN", "UANN", "Welcome! The handbook is at https://acme.example/book"),
    message(TS.outage, "CENG", "UBOB", "The login service is down, login fails for 100% of users"),
    message(TS.firstReply, "CENG", "UANN", "Deploying a fix for invalid_grant", { parent_id: TS.outage }),
    message(TS.secondReply, "CENG", "UBOT", "Deployed. Login works", { parent_id: TS.outage }),
    message(TS.report, "CENG", "UBOB", "The report", { file_ids: ["FREPORT"] }),
    message(TS.salary, "CPAY", "UANN", "Secret login to payroll", { file_ids: ["FPAY"] }),
    message(TS.lunch, "CFOOD", "UCAT", "CAFÉ at noon? 寿司です 🎉"),
    message(TS.direct, "DANNBOB", "UBOB", "Thanks for the fix <@UANN>"),
  ],
  message_reactions: [{ message_id: TS.outage, user_id: "UANN", reaction_type: "thumbsup" }],
  pins: [{ message_id: TS.welcome, user_id: "UANN" }],
  files: [
    { file_id: "FREPORT", user_id: "UBOB", name: "report.md", content: "Root cause: an expired certificate" },
    { file_id: "FPAY", user_id: "UANN", name: "pay.csv", content: "name,certificate" },
  ],
  tokens: [
    { token: "xoxb-bot", user_id: "UBOT" },
    {
      token: "xoxb-narrow",
      user_id: "UBOT",
      scopes: ["channels:read", "users:read", "chat:write", "chat:write.public"],
    },
    { token: "xoxb-revoked", user_id: "UBOT", is_revoked: true },
    { token: "xoxb-expired", user_id: "UBOT", expires_at: "2025-01-01T00:00:00Z" },
    ...["ann", "bob", "cat", "gone", "guest"].map((name) => ({
      token: `xoxp-${name}`,
      user_id: `U${name.toUpperCase()}`,
    })),
  ],
  incoming_webhooks: [
    { path: "T1/B1/secret", channel_id: "CENG", user_id: "UBOT" },
    { path: "T1/B1/old", channel_id: "COLD", user_id: "UBOT" },
  ],
};

// The client logs the details of each refusal, and many are expected.
const silent: any = new Proxy({}, { get: () => () => {} });

/** A new copy of the workspace, with Slack's own client for the bot and for each person. */
export async function openWorkspace(stage, options = {}) {
  const env = await stage.environment({ service: "slack", seed, clock: CLOCK, ...options });
  const client = (token): any =>
    new WebClient(token, { fetch: env.fetch, retryConfig: { retries: 0 }, logger: silent });
  return {
    env,
    client,
    bot: client("xoxb-unlisted"),
    ann: client("xoxp-ann"),
    bob: client("xoxp-bob"),
    cat: client("xoxp-cat"),
    guest: client("xoxp-guest"),
  };
}

/** The reply to a call that fails. */
export const refusal = (call) =>
  call.then(
    () => ({ error: "(succeeded)" }),
    (error) => error.data ?? Promise.reject(error),
  );

export const errorOf = async (call) => (await refusal(call)).error;

/** What the agent did on purpose: `+table`, `-table` or `table: columns`, with bookkeeping left out. */
export async function deliberateChanges(env) {
  const { inserts, updates, deletes } = await env.diff();
  const rows = (sign, list) => list.filter((row) => !row.__bookkeeping__).map((row) => sign + row.__table__);
  const changed = updates.flatMap(({ __table__, before, after, __bookkeeping__ = [] }) => {
    const columns = Object.keys(after).filter(
      (name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]) && !__bookkeeping__.includes(name),
    );
    return columns.length > 0 ? `${__table__}: ${columns.sort().join(" ")}` : [];
  });
  return [...rows("+", inserts), ...rows("-", deletes), ...changed].sort();
}

export const texts = (messages) => messages.map(({ text }) => text);
