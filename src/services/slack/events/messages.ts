import { shownEmoji } from "../emoji.js";
import { renderMessage } from "../messages/render.js";
import type { Message } from "../messages/select.js";
import type { SlackRow } from "../tables.js";
import { tsAfter } from "../timestamps.js";
import type { Channel, Happening, RowChange, Scene } from "./happening.js";
import { fileEvent } from "./items.js";

const ALIASES = { im: "message.im", mpim: "message.mpim", group: "message.groups", channel: "message.channels" };

const ALONE = { details: null, parent_user_id: null, repliers: null, lost_replies: false } as const;

function typeOf({ is_dm, is_gc, is_private }: Channel): keyof typeof ALIASES {
  if (is_dm || is_gc) return is_dm ? "im" : "mpim";
  return is_private ? "group" : "channel";
}

function messageEvent({ channels }: Scene, channelId: string, ts: string, fields: object): Happening {
  const channel_type = typeOf(channels.get(channelId)!);
  const event = { ...fields, type: "message", channel: channelId, ts, event_ts: ts, channel_type };
  return { channelId, event, alias: ALIASES[channel_type] };
}

function mentions({ text, blocks }: Record<string, unknown>, userId: string): boolean {
  const said = JSON.stringify([text, blocks]);
  return [`<@${userId}>`, `<@${userId}|`, `"user_id":${JSON.stringify(userId)}`].some((form) => said.includes(form));
}

function posted(message: Message, scene: Scene): Happening[] {
  const { channel_id: channelId, message_id: ts } = message;
  const shown = renderMessage(message, scene);
  const subtype = shown.subtype ?? (message.file_ids?.length ? "file_share" : undefined);
  const happening = messageEvent(scene, channelId, ts, { ...shown, subtype });
  const shares = (message.file_ids ?? []).map((id) => ({
    channelId,
    event: { ...fileEvent("file_shared", id, message.user_id), channel_id: channelId },
  }));
  // Slack sends no app_mention for a direct message, or for its own notices.
  if (message.details || happening.event.channel_type === "im") return [happening, ...shares];
  const event = { ...shown, type: "app_mention", channel: channelId, event_ts: ts };
  return [
    happening,
    { channelId, event, heardBy: (userId, isMember) => isMember && mentions(shown, userId) },
    ...shares,
  ];
}

function deletedMessage(row: SlackRow<"messages">, { bots }: Scene): Message {
  return { ...row, ...ALONE, reactions: null, pin: null, files: null, bot: bots.get(row.user_id) ?? null };
}

export function messageHappenings({ before, after }: RowChange<"messages">, scene: Scene): Happening[] {
  const { message_id, channel_id } = (after ?? before)!;
  // Where a deleted message has replies, this is its tombstone.
  const present = scene.messages.get(message_id);
  if (!before) return posted(present!, scene);
  const previous_message = renderMessage(after ? { ...present!, ...before } : deletedMessage(before, scene), scene);
  const fields = present
    ? { subtype: "message_changed", message: renderMessage(present, scene) }
    : { subtype: "message_deleted", deleted_ts: message_id };
  const ts = scene.ts > message_id ? scene.ts : tsAfter(message_id);
  return [messageEvent(scene, channel_id, ts, { ...fields, previous_message, hidden: true })];
}

export function noticeHappenings({ before, after }: RowChange<"system_messages">, scene: Scene): Happening[] {
  if (before || !after || after.subtype === "tombstone") return [];
  return posted(scene.messages.get(after.message_id)!, scene);
}

export function reactionHappenings({ before, after }: RowChange<"message_reactions">, scene: Scene): Happening[] {
  const { message_id, user_id, reaction_type } = (after ?? before)!;
  const message = scene.messages.get(message_id);
  // Reactions that go with their message make no event of their own.
  if ((before && after) || !message || message.subtype === "tombstone") return [];
  const event = {
    type: after ? "reaction_added" : "reaction_removed",
    user: user_id,
    reaction: shownEmoji(reaction_type),
    item: { type: "message", channel: message.channel_id, ts: message_id },
    item_user: message.user_id,
  };
  return [{ channelId: message.channel_id, event }];
}
