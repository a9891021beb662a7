import { renderItem } from "../messages/render.js";
import { secondsOf } from "../timestamps.js";
import type { Happening, RowChange, Scene } from "./happening.js";

export function pinHappenings({ before, after }: RowChange<"pins">, scene: Scene): Happening[] {
  const { message_id, channel_id, user_id, created_at } = (after ?? before)!;
  const message = scene.messages.get(message_id);
  // A pin that goes with its message makes no event of its own.
  if ((before && after) || !message || message.subtype === "tombstone") return [];
  const item = { ...renderItem(message, scene), created: secondsOf(created_at), created_by: user_id };
  const event = { type: after ? "pin_added" : "pin_removed", user: after ? user_id : scene.actorId, channel_id, item };
  return [{ channelId: channel_id, event }];
}

export function fileEvent(type: string, file_id: string, user_id: string): Happening["event"] {
  return { type, file_id, user_id, file: { id: file_id } };
}

/** Until it is shared, a file is known to its owner alone. */
export function fileHappenings({ before, after }: RowChange<"files">, scene: Scene): Happening[] {
  if (before && after) return [];
  const { file_id, user_id } = (after ?? before)!;
  if (after)
    return [
      { channelId: "", event: fileEvent("file_created", file_id, user_id), heardBy: (userId) => userId === user_id },
    ];
  const channel_ids = scene.sharedIn.get(file_id) ?? [];
  const heardBy = (userId: string): boolean =>
    userId === user_id || channel_ids.some((id) => scene.isMember(userId, id));
  return [{ channelId: "", event: { type: "file_deleted", file_id }, heardBy }];
}

/** Those that Slack sends as events. The others are questions. */
const EVENT_TYPES = ["app_home_opened", "assistant_thread_started", "assistant_thread_context_changed"];

export function interactionHappenings({ before, after }: RowChange<"interactions">): Happening[] {
  if (before || !after || !EVENT_TYPES.includes(after.type)) return [];
  return [
    {
      channelId: after.channel_id!,
      event: { ...after.payload, type: after.type },
      heardBy: (userId) => userId === after.app_user_id,
    },
  ];
}

export const isQuestion = ({ type }: { type: string }): boolean => type !== "input" && !EVENT_TYPES.includes(type);
