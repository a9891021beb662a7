import { secondsOf } from "../timestamps.js";
import { type Channel, type Happening, isDirect, type RowChange, type Scene } from "./happening.js";

/** Events about private channels keep their old name. */
const kindOf = ({ is_private }: Channel): string => (is_private ? "group" : "channel");

export function channelHappenings({ before, after }: RowChange<"channels">, scene: Scene): Happening[] {
  if (!after || isDirect(after)) return [];
  const { channel_id: channelId, channel_name: name } = after;
  const channel = {
    id: channelId,
    name,
    name_normalized: name,
    is_channel: true,
    created: secondsOf(after.created_at),
  };
  if (!before) {
    const event = { type: "channel_created", channel: { ...channel, creator: after.creator_id } };
    return after.is_private ? [] : [{ channelId, event, heardBy: () => true }];
  }
  const happenings: Happening[] = [];
  if (before.channel_name !== name) happenings.push({ channelId, event: { type: `${kindOf(after)}_rename`, channel } });
  if (before.is_archived !== after.is_archived) {
    const type = `${kindOf(after)}_${after.is_archived ? "archive" : "unarchive"}`;
    happenings.push({ channelId, event: { type, channel: channelId, user: scene.actorId } });
  }
  return happenings;
}

export function memberHappenings({ before, after }: RowChange<"channel_members">, scene: Scene): Happening[] {
  const { channel_id: channelId, user_id: user } = (after ?? before)!;
  const channel = scene.channels.get(channelId)!;
  if ((before && after) || isDirect(channel)) return [];
  const member = { user, channel: channelId, channel_type: channel.is_private ? "G" : "C", team: scene.team.team_id };
  if (after) {
    const inviter = scene.actorId === user ? undefined : scene.actorId;
    return [{ channelId, event: { type: "member_joined_channel", ...member, inviter } }];
  }
  const left = { type: `${kindOf(channel)}_left`, channel: channelId, actor_id: scene.actorId };
  return [
    { channelId, event: { type: "member_left_channel", ...member } },
    { channelId, event: left, heardBy: (userId) => userId === user },
  ];
}
