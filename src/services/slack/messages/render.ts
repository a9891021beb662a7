import { attachmentBlocks, withIds } from "../blocks/ids.js";
import { isObject } from "../../kit/bodies.js";
import type { JsonObject } from "../tables.js";
import { richTextOf } from "./rich-text.js";
import { shownEmoji } from "../emoji.js";
import { renderFile } from "../files/render.js";
import { messageUrl } from "../names.js";
import type { View } from "../session.js";
import { secondsOf } from "../timestamps.js";
import { botIcons } from "../users/render.js";
import type { Message } from "./select.js";
import { shownText } from "./text.js";

const MAX_REPLY_USERS = 5;

type Fields = Record<string, unknown>;

export function permalink({ team }: View, message: Pick<Message, "channel_id" | "message_id" | "parent_id">): string {
  const link = messageUrl(team, message);
  return message.parent_id === null ? link : `${link}?thread_ts=${message.parent_id}&cid=${message.channel_id}`;
}

function authorFields(message: Message, { team }: View): Fields {
  const { bot, username, icon_emoji, icon_url } = message;
  const icons = icon_emoji ? { emoji: icon_emoji } : icon_url ? { image_48: icon_url } : undefined;
  if (message.subtype === "bot_message" || (bot && (username || icons))) {
    return {
      subtype: "bot_message",
      bot_id: bot?.id,
      app_id: bot?.app ?? undefined,
      username: username ?? undefined,
      icons,
    };
  }
  if (message.details) return { user: message.user_id };
  const author = { user: message.user_id, team: team.team_id };
  if (!bot) return author;
  const profile = {
    id: bot.id,
    app_id: bot.app,
    name: bot.name,
    icons: botIcons(),
    deleted: false,
    team_id: team.team_id,
  };
  return Object.assign(author, { bot_id: bot.id, app_id: bot.app, bot_profile: profile });
}

function threadFields(message: Message, view: View): Fields | undefined {
  if (message.parent_id !== null) {
    const reply = { thread_ts: message.parent_id, parent_user_id: message.parent_user_id ?? undefined };
    if (!message.is_broadcast) return reply;
    return { ...reply, subtype: "thread_broadcast", root: message.root && renderMessage(message.root, view) };
  }
  if (!message.repliers) return message.lost_replies ? { thread_ts: message.message_id } : undefined;
  return {
    thread_ts: message.message_id,
    reply_count: message.repliers.reduce((sum, [, count]) => sum + count, 0),
    reply_users_count: message.repliers.length,
    latest_reply: message.repliers
      .map(([, , latest]) => latest)
      .sort()
      .at(-1),
    reply_users: message.repliers.slice(0, MAX_REPLY_USERS).map(([user]) => user),
    is_locked: false,
  };
}

function renderReactions(reactions: NonNullable<Message["reactions"]>): Fields[] {
  const usersByName = new Map<string, Set<string>>();
  for (const [sentName, user] of reactions) {
    const name = shownEmoji(sentName);
    usersByName.set(name, (usersByName.get(name) ?? new Set<string>()).add(user));
  }
  return [...usersByName].map(([name, users]) => ({ name, users: [...users], count: users.size }));
}

function fileFields({ file_ids, files }: Message, view: View): Fields | undefined {
  if (!file_ids?.length) return undefined;
  const shown = file_ids.map((id) => {
    const file = files?.find(({ file_id }) => file_id === id);
    return file ? renderFile(file, view) : { id, mode: "tombstone" };
  });
  return { files: shown, upload: false, display_as_bot: false };
}

/** A message's attachments, with the ids that Slack adds. */
export function shownAttachments({
  message_id,
  attachments,
}: Pick<Message, "message_id" | "attachments">): JsonObject[] | undefined {
  return attachments?.map((attachment, index) => ({
    id: index + 1,
    ...attachment,
    ...(Array.isArray(attachment.blocks) && {
      blocks: attachmentBlocks(attachment.blocks.filter(isObject), message_id, index),
    }),
  }));
}

function shownBlocks({ message_id, blocks, details, subtype }: Message, text: string): JsonObject[] | undefined {
  if (blocks) return withIds(blocks, message_id);
  return details || subtype || !text ? undefined : [richTextOf(text, message_id)];
}

/** A message as the Web API returns it. A field that is undefined is left out of the JSON. */
export function renderMessage(message: Message, view: View, { withMetadata = true } = {}): Fields {
  const { metadata, pin } = message;
  const text = message.shown_text ?? shownText(message.message_text);
  return {
    type: "message",
    subtype: message.subtype ?? undefined,
    ts: message.message_id,
    text,
    ...authorFields(message, view),
    ...message.details,
    blocks: shownBlocks(message, text),
    attachments: shownAttachments(message),
    metadata: metadata ? (withMetadata ? metadata : { event_type: metadata.event_type }) : undefined,
    edited: message.edited_at ? { user: message.user_id, ts: `${secondsOf(message.edited_at)}.000000` } : undefined,
    ...fileFields(message, view),
    ...threadFields(message, view),
    reactions: message.reactions ? renderReactions(message.reactions) : undefined,
    ...(pin && {
      pinned_to: [message.channel_id],
      pinned_info: { channel: message.channel_id, pinned_by: pin.user, pinned_ts: secondsOf(pin.time) },
    }),
  };
}

/** A message as pins and reactions list it. */
export function renderItem(message: Message, view: View): Fields {
  return {
    type: "message",
    channel: message.channel_id,
    message: { ...renderMessage(message, view), permalink: permalink(view, message) },
  };
}
