import { sql } from "kysely";
import type { Change } from "../../../store/changes.js";
import type { Audience, VendorEvent, Write } from "../../events.js";
import { isAmong } from "../../kit/lists.js";
import { placesOf } from "../access.js";
import { resourceIdOf } from "../ids.js";
import type { Context } from "../session.js";
import type { Calendar, EventRow, User } from "../tables.js";
import { isAtLeast } from "../vocabulary.js";
import { aclOf, CALENDAR_LIST, eventsOf, expiryOf, settingsOf, urlOf } from "./resources.js";

export interface Notice {
  /** A subscription's notices go by the subscription's id. */
  readonly channelId?: string;
  readonly expiration?: string | undefined;
  readonly resourceId: string;
  readonly resourceUri: string;
  readonly state: "sync" | "exists";
  /** Rises, with gaps. */
  readonly number: number;
}

const listOf = (userId: unknown): string => `${CALENDAR_LIST} ${String(userId)}`;

/** The resources that a request changed. */
async function changedBy(changes: readonly Change[], { db }: Context): Promise<Set<string>> {
  const changed = new Set<string>();
  const eventIds = new Set<string>();
  for (const { table, before, after } of changes) {
    for (const row of [before, after].filter((one) => one !== null)) {
      if (table === "calendar_events") eventIds.add((row as EventRow).id);
      if (table === "calendar_events") changed.add(eventsOf(row.calendar_id as string));
      if (table === "calendar_event_attendees") changed.add(eventsOf(row.email as string));
      if (table === "calendar_acl_rules") changed.add(aclOf(row.calendar_id as string));
      if (table === "calendar_list_entries") changed.add(listOf(row.user_id));
    }
    const calendar = after as Calendar | null;
    if (
      table === "calendars" &&
      before &&
      calendar &&
      !calendar.data_owner &&
      before.time_zone !== calendar.time_zone
    ) {
      changed.add(settingsOf(calendar.owner_id));
    }
  }
  const guests = await db
    .selectFrom("calendar_event_attendees")
    .select("email")
    .distinct()
    .where(isAmong("event_id", [...eventIds]))
    .execute();
  for (const { email } of guests) changed.add(eventsOf(email));
  return changed;
}

/** A channel falls silent when its user loses the calendar. */
async function mayWatch({ db }: Context, user: User, resource: string): Promise<boolean> {
  const [, calendarId, part] = /^\/calendars\/(.*)\/(events|acl)$/s.exec(resource) ?? [];
  if (calendarId === undefined) return true;
  const [place] = await placesOf({ db, user }, [calendarId]);
  return isAtLeast(place?.role ?? "none", part === "acl" ? "writer" : "freeBusyReader");
}

export async function derive({ changes }: Write, audience: Audience, context: Context): Promise<VendorEvent[]> {
  const { db, now } = context;
  if (changes.length === 0) return [];
  const changed = await changedBy(changes, context);
  const opened = new Set(
    changes.flatMap(({ table, after }) => (table === "calendar_channels" && after ? [after.id] : [])),
  );
  const number = changes[0]!.request + 1;
  const events: VendorEvent[] = [];

  const channels = await db
    .selectFrom("calendar_channels as c")
    .selectAll()
    .select(sql<User>`(select to_json(u) from calendar_users u where u.id = c.user_id)`.as("user"))
    .where(isAmong("c.id", audience.webhookIds))
    .orderBy("id")
    .execute();
  for (const { user, ...channel } of channels) {
    const { id, resource_uri: resource } = channel;
    const [isNew, expiry] = [opened.has(id), expiryOf(channel)];
    if (!isNew && !changed.has(resource === CALENDAR_LIST ? listOf(user.id) : resource)) continue;
    if (expiry <= now.getTime() || !(await mayWatch(context, user, resource))) continue;
    const payload: Notice = {
      channelId: id,
      expiration: Number.isFinite(expiry) ? new Date(expiry).toUTCString() : undefined,
      resourceId: channel.resource_id,
      resourceUri: urlOf(resource),
      state: isNew ? "sync" : "exists",
      number: isNew ? 1 : number,
    };
    const names = [resource.slice(resource.lastIndexOf("/") + 1)];
    events.push({ names, payload, userIds: [], webhooks: [{ id, url: channel.address, secret: channel.token ?? "" }] });
  }

  const listeners = await db
    .selectFrom("calendar_users")
    .select(["id", "email"])
    .where(isAmong("id", audience.userIds))
    .orderBy("id")
    .execute();
  for (const { id, email } of listeners) {
    for (const [name, resource, key] of [
      ["events", eventsOf(email), eventsOf(email)],
      ["calendarList", CALENDAR_LIST, listOf(id)],
    ] as const) {
      const payload: Notice = {
        resourceId: resourceIdOf(resource, id),
        resourceUri: urlOf(resource),
        state: "exists",
        number,
      };
      if (changed.has(key)) events.push({ names: [name], payload, userIds: [id] });
    }
  }
  return events;
}
