import { SEED_TIME, type SeedContext, type SeedRows } from "../../contract.js";
import { bytesOf, fileTypeOf } from "../file-types.js";
import { encodingOf, previewOf, SMALL_FILE_BYTES } from "../files/content.js";
import { directName } from "../names.js";
import type { SlackTables } from "../tables.js";
import { isTs, timeOfTs } from "../timestamps.js";
import { seedProblems } from "./problems.js";

type Rows = SeedRows<SlackTables>;

const TOKEN_TYPES: Readonly<Record<string, string>> = { "xoxb-": "bot", "xoxp-": "user", "xapp-": "app" };

export function completeSeed(rows: Rows, seed: SeedContext): string[] {
  completePeople(rows);
  completeMessages(rows);
  completeChannels(rows);
  for (const reminder of rows.reminders) reminder.user_id ??= reminder.creator_id;
  completeFiles(rows, seed);
  const problems = seedProblems(rows);
  // What could not be worked out stays absent, for the loader to default or report.
  for (const table of Object.values<Record<string, unknown>[]>(rows)) {
    for (const row of table) for (const column in row) if (row[column] === undefined) delete row[column];
  }
  return problems;
}

function completeFiles(rows: Rows, seed: SeedContext): void {
  for (const file of rows.files) {
    if (seed.template?.has(file)) continue;
    const stored = file.content_hash ? seed.getBytes(file.content_hash) : undefined;
    const encoding = stored ? encodingOf(stored) : (file.encoding ?? "utf8");
    const bytes = stored ?? bytesOf({ content: file.content ?? "", encoding });
    if (bytes.length > SMALL_FILE_BYTES) {
      Object.assign(file, {
        content: "",
        encoding,
        content_hash: seed.putBytes(bytes),
        preview: previewOf(bytes, encoding),
      });
    } else if (stored) {
      Object.assign(file, {
        content: stored.toString(encodingOf(stored)),
        encoding,
        content_hash: null,
        preview: null,
      });
    }
    const type = fileTypeOf(file.name ?? "", encoding);
    file.title ??= file.name;
    file.mimetype ??= type.mimetype;
    file.filetype ??= type.filetype;
    file.size ??= bytes.length;
    file.created_at ??= rows.messages.find((message) => message.file_ids?.includes(file.file_id ?? ""))?.created_at;
  }
}

function slug(name: string, separator: string): string {
  return (
    name
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? []
  ).join(separator);
}

function completePeople(rows: Rows): void {
  if (rows.teams.length === 0) {
    const named = [...rows.channels, ...rows.user_teams].find((row) => row.team_id)?.team_id;
    rows.teams.push({ team_id: named ?? "T01WORKSPACE", team_name: "Workspace" });
  }
  for (const team of rows.teams) team.domain ??= slug(team.team_name ?? "", "-").slice(0, 63) || "workspace";
  for (const row of [...rows.channels, ...rows.user_teams]) row.team_id ??= rows.teams[0]?.team_id;
  for (const user of rows.users) {
    user.username ??= user.email?.split("@")[0] || slug(user.real_name ?? "", ".") || user.user_id?.toLowerCase();
    if (!user.is_bot || user.user_id === undefined) continue;
    user.bot_id ??= `B${user.user_id.replace(/^U/, "")}`;
    user.app_id ??= `A${user.user_id.replace(/^U/, "")}`;
  }
  for (const token of rows.tokens) {
    const isBot = rows.users.some((user) => user.user_id === token.user_id && user.is_bot);
    token.type ??= TOKEN_TYPES[token.token?.slice(0, 5) ?? ""] ?? (isBot ? "bot" : "user");
  }
}

function completeMessages(rows: Rows): void {
  for (const message of rows.messages) {
    message.message_id ??= message.ts ?? undefined;
    // Slack marks a thread's first message with its own ts.
    if (message.parent_id !== undefined && message.parent_id === message.message_id) message.parent_id = null;
  }
  for (const row of [
    ...rows.messages,
    ...rows.system_messages,
    ...rows.ephemeral_messages,
    ...rows.message_reactions,
    ...rows.pins,
  ]) {
    if (row.message_id !== undefined && isTs(row.message_id)) row.created_at ??= timeOfTs(row.message_id);
  }
  const channelOf = new Map(rows.messages.map((message) => [message.message_id, message.channel_id]));
  for (const pin of rows.pins) pin.channel_id ??= channelOf.get(pin.message_id);
}

function completeChannels(rows: Rows): void {
  const earliest = new Map<string | undefined, string>();
  for (const { channel_id, created_at } of [...rows.messages, ...rows.system_messages]) {
    if (created_at && created_at < (earliest.get(channel_id) ?? SEED_TIME)) earliest.set(channel_id, created_at);
  }
  const hasGeneral = rows.channels.some((channel) => channel.is_general);
  for (const channel of rows.channels) {
    if (channel.is_dm || channel.is_gc) {
      channel.is_private = true;
      channel.channel_name ??= directName(
        rows.channel_members.flatMap((row) => (row.channel_id === channel.channel_id ? (row.user_id ?? []) : [])),
      );
    }
    channel.is_general ??= !hasGeneral && channel.channel_name === "general";
    // A channel is no younger than its first message.
    channel.created_at ??= earliest.get(channel.channel_id) ?? SEED_TIME;
  }
  const createdAt = new Map(rows.channels.map((channel) => [channel.channel_id, channel.created_at]));
  for (const member of rows.channel_members) member.joined_at ??= createdAt.get(member.channel_id);
}
