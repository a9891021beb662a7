import { sql } from "kysely";
import { netChanges } from "../../../store/diff.js";
import type { Audience, VendorEvent, Write } from "../../events.js";
import { isAmong } from "../../kit/lists.js";
import { messagesById } from "../messages/select.js";
import type { Context } from "../session.js";
import { secondsOf, tsAt } from "../timestamps.js";
import { appIdOf, eventContext } from "./callback.js";
import { channelHappenings, memberHappenings } from "./channels.js";
import type { Happening, Scene } from "./happening.js";
import { fileHappenings, interactionHappenings, isQuestion, pinHappenings } from "./items.js";
import type { SlackRow } from "../tables.js";
import { messageHappenings, noticeHappenings, reactionHappenings } from "./messages.js";

const BY_TABLE = new Map<string, (change: never, scene: Scene) => Happening[]>([
  ["messages", messageHappenings],
  ["system_messages", noticeHappenings],
  ["message_reactions", reactionHappenings],
  ["channels", channelHappenings],
  ["channel_members", memberHappenings],
  ["pins", pinHappenings],
  ["files", fileHappenings],
  ["interactions", interactionHappenings],
]);

/** A token may be in a form's field, so the rows are asked first: a notice names who acted. */
async function actorOf({ changes, carriedToken }: Write, { db, actorId }: Context): Promise<string> {
  const notice = changes.find(({ table }) => table === "system_messages")?.after;
  if (notice && notice.subtype !== "channel_leave") {
    return (notice.details as { inviter?: string }).inviter ?? (notice.user_id as string);
  }
  if (!changes.some(({ table }) => table === "channel_members" || table === "pins")) return actorId;
  const tokens = await db.selectFrom("tokens").select(["token", "user_id"]).execute();
  return tokens.find(({ token }) => carriedToken(token))?.user_id ?? actorId;
}

async function channelsOfFiles({ db }: Context, ids: readonly string[]): Promise<Map<string, string[]>> {
  const shared = new Map<string, string[]>();
  for (const id of ids) {
    const rows = await db
      .selectFrom("messages")
      .select("channel_id")
      .distinct()
      .where(sql<boolean>`file_ids @> to_jsonb(${id}::text)`)
      .execute();
    shared.set(
      id,
      rows.map(({ channel_id }) => channel_id),
    );
  }
  return shared;
}

function questionOf({ type, payload, app_user_id, trigger_id }: SlackRow<"interactions">): VendorEvent {
  const name = type === "slash_command" ? "slash_commands" : type === "block_suggestion" ? type : "interactive";
  return { names: [name], payload, userIds: [app_user_id], question: trigger_id };
}

export async function derive(write: Write, { userIds }: Audience, context: Context): Promise<VendorEvent[]> {
  const { db, now } = context;
  const changes = netChanges(write.changes).filter(({ table }) => BY_TABLE.has(table));
  if (changes.length === 0) return [];
  const valuesOf = (column: string): string[] =>
    changes.map(({ before, after }) => (after ?? before)![column]).filter((value) => typeof value === "string");

  const messages = await messagesById(db, valuesOf("message_id"));
  const deletedFiles = changes.flatMap(({ table, before, after }) =>
    table === "files" && !after ? (before!.file_id as string) : [],
  );
  const sharedIn = await channelsOfFiles(context, deletedFiles);
  const channelIds = [
    ...valuesOf("channel_id"),
    ...[...messages.values()].map(({ channel_id }) => channel_id),
    ...[...sharedIn.values()].flat(),
  ];
  const [team, channels, members, users, actorId] = await Promise.all([
    db.selectFrom("teams").selectAll().executeTakeFirstOrThrow(),
    db.selectFrom("channels").selectAll().where(isAmong("channel_id", channelIds)).execute(),
    db
      .selectFrom("channel_members")
      .select(["channel_id", "user_id"])
      .where(isAmong("channel_id", channelIds))
      .where(isAmong("user_id", userIds))
      .execute(),
    db
      .selectFrom("users")
      .selectAll()
      .where(isAmong("user_id", [...userIds, ...valuesOf("user_id")]))
      .orderBy("user_id")
      .execute(),
    actorOf(write, context),
  ]);
  const bots = users.filter(({ is_bot }) => is_bot);
  const scene: Scene = {
    team,
    actorId,
    messages,
    sharedIn,
    isMember: (userId, channelId) =>
      members.some(({ channel_id, user_id }) => channel_id === channelId && user_id === userId),
    ts: tsAt(now),
    channels: new Map(channels.map((channel) => [channel.channel_id, channel])),
    bots: new Map(bots.map((u) => [u.user_id, { id: u.bot_id!, app: u.app_id, name: u.real_name ?? u.username }])),
  };
  const happenings = changes.flatMap((change) => BY_TABLE.get(change.table)!(change as never, scene));
  const listeners = users.filter(({ user_id, is_active }) => is_active && userIds.includes(user_id));

  const questions = changes
    .flatMap(({ table, before, after }) =>
      table === "interactions" && !before ? (after as SlackRow<"interactions">) : [],
    )
    .filter(isQuestion)
    .map(questionOf);

  const events = listeners.flatMap(({ user_id, is_bot, app_id }) => {
    const { team_id } = team;
    const hears = ({ channelId, heardBy }: Happening): boolean => {
      const isMember = scene.isMember(user_id, channelId);
      return heardBy?.(user_id, isMember) ?? isMember;
    };
    return happenings.filter(hears).map(({ event, alias, channelId }) => ({
      names: alias === undefined ? [event.type] : [event.type, alias],
      userIds: [user_id],
      payload: {
        team_id,
        context_team_id: team_id,
        context_enterprise_id: null,
        api_app_id: appIdOf({ app_id }),
        event: { ...event, event_ts: event.event_ts ?? scene.ts },
        type: "event_callback",
        event_time: secondsOf(now),
        authorizations: [{ enterprise_id: null, team_id, user_id, is_bot, is_enterprise_install: false }],
        is_ext_shared_channel: false,
        event_context: eventContext(team_id, user_id, channelId),
      },
    }));
  });
  return [...events, ...questions];
}
