import type { Row } from "../../../store/tables.js";
import { clip, textOf } from "../../../inspector/model/format.js";
import type { World } from "../../../inspector/model/world.js";

export const POST_TABLES = ["messages", "system_messages", "ephemeral_messages", "scheduled_messages"];

export const isDirect = (channel: Row): boolean => channel.is_dm === true || channel.is_gc === true;

export function nameOf(table: string, row: Row, world: World): string | undefined {
  if (table === "users") return textOf(row.real_name || row.display_name || row.username);
  if (table === "teams") return textOf(row.team_name);
  if (table === "message_reactions") return `:${textOf(row.reaction_type)}: by ${world.name("users", row.user_id)}`;
  if (table === "views") return `${textOf(row.title) || "Home"}, for ${world.name("users", row.user_id)}`;
  if (table === "reminders") return textOf(row.text);
  if (table.endsWith("messages")) {
    const mention = (_: string, id: string): string => `@${world.name("users", id)}`;
    return clip(textOf(row.message_text).replace(/<@(\w+)>/g, mention), 60);
  }
  if (table !== "channels") return undefined;
  const members = isDirect(row) ? world.where("channel_members", "channel_id", row.channel_id) : [];
  return members.map(({ user_id }) => world.name("users", user_id)).join(", ") || `#${textOf(row.channel_name)}`;
}

/** The channel that a row belongs to, and the thread if it is a reply's. */
export function pathOf(table: string, row: Row, world: World): string[] | undefined {
  if (table === "views") return ["view", textOf(row.view_id)];
  const { channel_id: channel, parent_id: thread } = world.find("messages", row.message_id) ?? row;
  return typeof channel === "string" ? [channel, ...(typeof thread === "string" ? [thread] : [])] : undefined;
}

export function missingAt([first, second]: readonly string[], world: World): string | undefined {
  if (first === "view") return world.find("views", second) ? undefined : "modal or Home tab";
  if (first === "app") return world.find("users", second) ? undefined : "app";
  if (!world.find("channels", first)) return "conversation";
  const isThere = (table: string): boolean =>
    ["message_id", "parent_id"].some((column) =>
      world.where(table, column, second).some((row) => row.channel_id === first),
    );
  return second === undefined || POST_TABLES.some(isThere) ? undefined : "thread";
}
