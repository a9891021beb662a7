import { z } from "zod";
import { requireMatch } from "../../google/resources.js";
import type { JsonObject } from "../../kit/bodies.js";
import { indexBy } from "../../kit/lists.js";
import { parameter } from "../../kit/rest/operation.js";
import { isOpen, openCalendar, type Place, placesOf } from "../access.js";
import { CALENDAR_COLORS, isHexColor, nearestCalendarColor } from "../colors.js";
import { fail, forbidden, invalid, notFound, required } from "../errors.js";
import { checkReminderCount } from "../events/columns.js";
import { etagFrom, numberFrom } from "../ids.js";
import { field, operation, reminderList, Rewrite, tidy } from "../input.js";
import { shortPage } from "../paging.js";
import type { Session } from "../session.js";
import { changeEntry, entryOf, subscribe } from "../sharing.js";
import type { ListEntry } from "../tables.js";
import { refuseWithSync, revisionOf } from "../versions.js";
import { domainOf, isAtLeast } from "../vocabulary.js";
import { describeCalendar } from "./calendars.js";

const LIST = "/calendar/v3/users/me/calendarList";
const NOTICES = ["eventCreation", "eventChange", "eventCancellation", "eventResponse", "agenda"] as const;
const PRIMARY_COLOR = "14";

const entryBody = z.object({
  id: field.text,
  summaryOverride: field.cutText(255),
  colorId: field.text,
  backgroundColor: field.text,
  foregroundColor: field.text,
  hidden: field.flag,
  selected: field.flag,
  defaultReminders: reminderList,
  notificationSettings: field.object({
    notifications: field.list(z.object({ type: z.enum(NOTICES), method: z.literal("email") }), NOTICES.length),
  }),
});
type EntryBody = z.output<typeof entryBody>;

const writing = {
  query: { colorRgbFormat: parameter.flag },
  body: entryBody,
  ignores: [
    ...["kind", "etag", "summary", "description", "location", "timeZone", "accessRole", "primary", "deleted"],
    ...["dataOwner", "conferenceProperties", "autoAcceptInvitations"],
  ],
};

function colorsOf(entry: ListEntry): { colorId: string; backgroundColor: string; foregroundColor: string } {
  const usual = entry.primary ? PRIMARY_COLOR : String(1 + (numberFrom(entry.calendar_id) % CALENDAR_COLORS.size));
  const colorId = entry.color_id ?? usual;
  const { background } = CALENDAR_COLORS.get(colorId)!;
  return {
    colorId,
    backgroundColor: entry.background_color ?? background,
    foregroundColor: entry.foreground_color ?? "#000000",
  };
}

const etagOf = (entry: ListEntry, place: Place): string => etagFrom(entry.etag, place.etag, place.role);

function render(entry: ListEntry, place: Place): { id: string } & Record<string, unknown> {
  const identity = { kind: "calendar#calendarListEntry", etag: etagOf(entry, place), id: entry.calendar_id };
  if (entry.deleted || !isOpen(place)) return { ...identity, deleted: true };
  return {
    ...identity,
    ...describeCalendar(place),
    summaryOverride: entry.summary_override ?? undefined,
    ...colorsOf(entry),
    hidden: entry.hidden || undefined,
    selected: entry.selected || undefined,
    accessRole: place.role,
    defaultReminders: entry.default_reminders ?? [],
    notificationSettings: entry.notification_settings ?? undefined,
    primary: entry.primary || undefined,
  };
}

/** A client that sends back the colour that it was shown changes nothing. */
function colorColumns(body: EntryBody, entry: ListEntry, rewrite: Rewrite, isRgb: boolean): Partial<ListEntry> {
  const shown = colorsOf(entry);
  const background = body.backgroundColor?.toLowerCase() || shown.backgroundColor;
  const foreground = body.foregroundColor?.toLowerCase() || shown.foregroundColor;
  if (isRgb && (background !== shown.backgroundColor || foreground !== shown.foregroundColor)) {
    if (!isHexColor(background) || !isHexColor(foreground)) fail(invalid("Invalid color value."));
    return { background_color: background, foreground_color: foreground, color_id: nearestCalendarColor(background) };
  }
  const color_id = rewrite.plain(body.colorId, null);
  if (color_id === undefined || (isRgb && body.backgroundColor && !color_id)) return {};
  if (color_id !== null && !CALENDAR_COLORS.has(color_id)) fail(invalid("Invalid color id value."));
  // Asked for by itself, a colour is kept even if it is the one that the calendar had by default.
  if (color_id === shown.colorId && body.backgroundColor) return {};
  return { color_id, background_color: null, foreground_color: null };
}

function columnsOf(body: EntryBody, entry: ListEntry, rewrite: Rewrite, isRgb = false): Partial<ListEntry> {
  const reminders = rewrite.plain(body.defaultReminders, []);
  checkReminderCount(reminders ?? []);
  return {
    summary_override: rewrite.text(body.summaryOverride, entry.summary_override),
    hidden: rewrite.plain(body.hidden, false),
    selected: rewrite.plain(body.selected, false),
    default_reminders: reminders && (tidy(reminders) as JsonObject[] | null),
    notification_settings: rewrite.object(body.notificationSettings, entry.notification_settings),
    ...colorColumns(body, entry, rewrite, isRgb),
  };
}

async function openEntry(session: Session, calendarId: string): Promise<{ place: Place; entry: ListEntry }> {
  const place = await openCalendar(session, calendarId);
  const entry = await entryOf(session, place.id);
  return entry && !entry.deleted ? { place, entry } : fail(notFound());
}

const rewriting = (isPatch: boolean): ReturnType<typeof operation> =>
  operation({
    name: isPatch ? "calendarList.patch" : "calendarList.update",
    route: `${isPatch ? "PATCH" : "PUT"} ${LIST}/{calendarId}`,
    ...writing,
    async run({ params, query, body, request }, session) {
      const { place, entry } = await openEntry(session, params.calendarId);
      requireMatch(request, etagOf(entry, place));
      return render(
        await changeEntry(session, entry, columnsOf(body, entry, new Rewrite(isPatch), query.colorRgbFormat)),
        place,
      );
    },
  });

export const listQuery = {
  maxResults: parameter.integer,
  pageToken: parameter.text,
  syncToken: parameter.text,
  minAccessRole: parameter.oneOf("freeBusyReader", "reader", "writerWithoutPrivateAccess", "writer", "owner"),
  showDeleted: parameter.flag,
  showHidden: parameter.flag,
  showOwnOrganizationOnly: parameter.flag,
};

async function ownersAtHome({ db, user }: Session): Promise<Set<string>> {
  const users = await db.selectFrom("calendar_users").select(["id", "email"]).execute();
  return new Set(users.filter(({ email }) => domainOf(email) === domainOf(user.email)).map(({ id }) => id));
}

export const calendarList = [
  operation({
    name: "calendarList.list",
    route: `GET ${LIST}`,
    query: listQuery,
    async run({ query }, session) {
      const {
        syncToken,
        minAccessRole = "none",
        showDeleted = Boolean(syncToken),
        showHidden = Boolean(syncToken),
      } = query;
      refuseWithSync(syncToken, {
        minAccessRole: minAccessRole !== "none",
        showDeleted: !showDeleted,
        showHidden: !showHidden,
      });
      const own = session.db.selectFrom("calendar_list_entries").selectAll().where("user_id", "=", session.user.id);
      let entries = await own.execute();
      if (!entries.some(({ primary }) => primary)) {
        await openCalendar(session, "primary");
        entries = await own.execute();
      }
      const places = indexBy(
        await placesOf(
          session,
          entries.map(({ calendar_id }) => calendar_id),
        ),
        ({ id }) => id,
      );
      const owners = query.showOwnOrganizationOnly ? await ownersAtHome(session) : undefined;
      const [list, revision] = [["calendarList"], entries.reduce((most, entry) => Math.max(most, entry.revision), 0)];
      const seen = syncToken ? revisionOf(session, list, syncToken, revision) : -1;
      const items = entries.flatMap((entry) => {
        const place = places.get(entry.calendar_id)!;
        const isShown = (showDeleted || (!entry.deleted && isOpen(place))) && (showHidden || !entry.hidden);
        const fits =
          entry.revision > seen && isAtLeast(place.role, minAccessRole) && (owners?.has(place.owner_id) ?? true);
        return isShown && fits ? [render(entry, place)] : [];
      });
      return shortPage(session, query, { kind: "calendar#calendarList", list, revision, items });
    },
  }),

  operation({
    name: "calendarList.get",
    route: `GET ${LIST}/{calendarId}`,
    async run({ params }, session) {
      const { place, entry } = await openEntry(session, params.calendarId);
      return render(entry, place);
    },
  }),

  operation({
    name: "calendarList.insert",
    route: `POST ${LIST}`,
    ...writing,
    async run({ query, body }, session) {
      const place = await openCalendar(session, body.id || fail(required("Missing id.")));
      const entry = await subscribe(session, place.id, place.role, session.db);
      return render(
        await changeEntry(session, entry, columnsOf(body, entry, new Rewrite(true), query.colorRgbFormat)),
        place,
      );
    },
  }),

  rewriting(false),
  rewriting(true),

  operation({
    name: "calendarList.delete",
    route: `DELETE ${LIST}/{calendarId}`,
    async run({ params, request }, session) {
      const { place, entry } = await openEntry(session, params.calendarId);
      requireMatch(request, etagOf(entry, place));
      if (entry.primary || place.data_owner === session.user.email) {
        fail(
          forbidden(
            "cannotUnsubscribeFromOwnedCalendar",
            "The data owner of a calendar cannot remove it from their calendar list.",
          ),
        );
      }
      await changeEntry(session, entry, { deleted: true });
    },
  }),
];
