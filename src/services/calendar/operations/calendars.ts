import { sql } from "kysely";
import { z } from "zod";
import { googleError } from "../../google/errors.js";
import { requireMatch } from "../../google/resources.js";
import type { JsonObject } from "../../kit/bodies.js";
import { parameter } from "../../kit/rest/operation.js";
import { calendarIdOf, openCalendar, type Place, placesOf } from "../access.js";
import { isHexColor } from "../colors.js";
import { fail, invalid, notFound, overLimit, refused, required } from "../errors.js";
import { CALENDAR_DOMAIN } from "../ids.js";
import { checkedZone, field, operation, Rewrite, tidy } from "../input.js";
import type { Session } from "../session.js";
import { grant, subscribe } from "../sharing.js";
import { blankRow, type Calendar } from "../tables.js";
import { differences, isEmpty, nextVersion } from "../versions.js";
import { domainOf } from "../vocabulary.js";

const CALENDAR = "/calendar/v3/calendars/{calendarId}";
const MOST_OWNED = 750;
const DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"] as const;
const minuteOfDay = z.int().min(0).max(1440);

const calendarBody = z.object({
  summary: field.cutText(255),
  description: field.cutText(8192),
  location: field.cutText(1024),
  timeZone: field.text,
  labelProperties: field.object({
    eventLabels: field.list(
      z.object({ id: field.text, name: field.cutText(50), backgroundColor: z.string().refine(isHexColor) }),
      200,
    ),
  }),
  workingHours: field.object({
    workingHoursEnabled: field.flag,
    availableTimes: field.list(
      z.object({ dayOfWeek: z.enum(DAYS), periodStart: minuteOfDay, periodEnd: minuteOfDay }),
      70,
    ),
  }),
});
const READ_ONLY = ["kind", "etag", "id", "dataOwner", "conferenceProperties", "autoAcceptInvitations"];

/** What a calendar and its entry in a list both say. */
export function describeCalendar(calendar: Calendar): object {
  return {
    id: calendar.id,
    summary: calendar.summary,
    description: calendar.description ?? undefined,
    location: calendar.location ?? undefined,
    timeZone: calendar.time_zone,
    dataOwner: calendar.data_owner ?? undefined,
    autoAcceptInvitations: calendar.auto_accept_invitations || undefined,
    conferenceProperties: calendar.conference_properties ?? { allowedConferenceSolutionTypes: ["hangoutsMeet"] },
  };
}

const render = (calendar: Calendar): object => ({
  kind: "calendar#calendar",
  etag: calendar.etag,
  ...describeCalendar(calendar),
  labelProperties: calendar.label_properties ?? undefined,
  workingHours: calendar.working_hours ?? undefined,
});

function columnsOf(
  { context }: Session,
  body: z.output<typeof calendarBody>,
  present: Calendar,
  rewrite: Rewrite,
): Partial<Calendar> {
  const summary = rewrite.plain(body.summary, "");
  if (summary?.trim() === "") fail(required("Missing summary."));
  const eventLabels = body.labelProperties?.eventLabels?.map((label) => ({
    ...label,
    id: label.id || context.ids.uuid(),
  }));
  const hours = body.workingHours && rewrite.object(body.workingHours, present.working_hours);
  if (hours?.workingHoursEnabled && !hours.availableTimes) fail(invalid("Working hours need available times."));
  return differences(present, {
    summary,
    description: rewrite.text(body.description, present.description),
    location: rewrite.text(body.location, present.location),
    time_zone: checkedZone(body.timeZone) || undefined,
    label_properties: body.labelProperties ? (tidy({ eventLabels } as JsonObject) as JsonObject | null) : undefined,
    working_hours: hours,
  });
}

async function update(session: Session, place: Place, changes: Partial<Calendar>): Promise<Calendar> {
  if (isEmpty(changes)) return place;
  const values = { ...changes, ...(await nextVersion(session, "calendars")) };
  await session.db.updateTable("calendars").set(values).where("id", "=", place.id).execute();
  return { ...place, ...values };
}

const rewriting = (isPatch: boolean): ReturnType<typeof operation> =>
  operation({
    name: isPatch ? "calendars.patch" : "calendars.update",
    route: `${isPatch ? "PATCH" : "PUT"} ${CALENDAR}`,
    body: calendarBody,
    ignores: READ_ONLY,
    async run({ params, body, request }, session) {
      const place = await openCalendar(session, params.calendarId, "owner");
      requireMatch(request, place.etag);
      return render(await update(session, place, columnsOf(session, body, place, new Rewrite(isPatch))));
    },
  });

export const calendars = [
  operation({
    name: "calendars.get",
    route: `GET ${CALENDAR}`,
    run: async ({ params }, session) => render(await openCalendar(session, params.calendarId)),
  }),

  operation({
    name: "calendars.insert",
    route: "POST /calendar/v3/calendars",
    body: calendarBody,
    ignores: READ_ONLY,
    async run({ body }, session) {
      const { db, user, context, now } = session;
      const owned = await db
        .selectFrom("calendars")
        .select("id")
        .where("owner_id", "=", user.id)
        .where("deleted", "=", false)
        .execute();
      if (owned.length >= MOST_OWNED) fail(overLimit());
      const blank = blankRow("calendars");
      const id = `c_${context.ids.characters("0123456789abcdef", 64)}@${CALENDAR_DOMAIN}`;
      if ((await placesOf(session, [id])).length > 0)
        fail(googleError(409, "duplicate", "The requested identifier already exists."));
      const calendar = {
        ...blank,
        ...columnsOf(session, body, blank, new Rewrite(false)),
        ...(await nextVersion(session, "calendars")),
        id,
        owner_id: user.id,
        data_owner: user.email,
        created_at: now,
      };
      await db.insertInto("calendars").values(calendar).execute();
      await grant(session, id, { scope_type: "user", scope_value: user.email }, "owner", context.bookkeeping);
      await subscribe(session, id, "owner", context.bookkeeping);
      return render(calendar);
    },
  }),

  rewriting(false),
  rewriting(true),

  operation({
    name: "calendars.delete",
    route: `DELETE ${CALENDAR}`,
    async run({ params, request }, session) {
      const place = await openCalendar(session, params.calendarId, "owner");
      requireMatch(request, place.etag);
      if (place.isPrimary) fail(refused("cannotDeletePrimaryCalendar", "Cannot delete a primary calendar."));
      if (place.data_owner && place.data_owner !== session.user.email) {
        fail(googleError(403, "forbidden", "Only the data owner can delete this calendar."));
      }
      await update(session, place, { deleted: true });
      // So that the next sync tells its subscribers, and its events' guests.
      const { bookkeeping } = session.context;
      const [ofEntries, ofEvents] = [
        await nextVersion(session, "calendar_list_entries"),
        await nextVersion(session, "calendar_events"),
      ];
      await bookkeeping
        .updateTable("calendar_list_entries")
        .set(ofEntries)
        .where("calendar_id", "=", place.id)
        .execute();
      await bookkeeping
        .updateTable("calendar_events")
        .set(ofEvents)
        .where("calendar_id", "=", place.id)
        .where(sql<boolean>`exists (select from calendar_event_attendees where event_id = calendar_events.id)`)
        .execute();
    },
  }),

  operation({
    name: "calendars.clear",
    route: `POST ${CALENDAR}/clear`,
    async run({ params }, session) {
      const { id, isPrimary } = await openCalendar(session, params.calendarId, "owner");
      if (!isPrimary) fail(invalid("Only a primary calendar can be cleared."));
      const { db } = session;
      const version = await nextVersion(session, "calendar_events");
      const invited = sql`array(select event_id from calendar_event_attendees where email = ${id} and not removed)`;
      await db
        .updateTable("calendar_events")
        .set(version)
        .where(sql<boolean>`id = any (${invited})`)
        .execute();
      await db
        .updateTable("calendar_event_attendees")
        .set({ removed: true, response_status: "declined" })
        .where("email", "=", id)
        .where("removed", "=", false)
        .where(
          sql<boolean>`(select calendar_id <> ${id} and not private_copy from calendar_events where id = event_id)`,
        )
        .execute();
      await db
        .updateTable("calendar_events")
        .set({ status: "cancelled", ...version })
        .where("calendar_id", "=", id)
        .where("status", "<>", "cancelled")
        .execute();
    },
  }),

  operation({
    name: "calendars.transferOwnership",
    route: `POST ${CALENDAR}/transferOwnership`,
    query: { newDataOwner: parameter.text, useAdminAccess: parameter.flag },
    async run({ params, query }, session) {
      const { db, user } = session;
      if (!query.useAdminAccess) fail(invalid("The parameter useAdminAccess must be true."));
      const email = query.newDataOwner?.toLowerCase() || fail(required("Required parameter: newDataOwner"));
      if (!user.is_admin) fail(googleError(403, "forbidden", "Forbidden"));
      const [place] = await placesOf(session, [calendarIdOf(session, params.calendarId)]);
      if (!place || place.deleted) fail(notFound());
      if (place.isPrimary) fail(invalid("A primary calendar cannot be transferred."));
      const heir = await db.selectFrom("calendar_users").select("id").where("email", "=", email).executeTakeFirst();
      if (!heir || domainOf(email) !== domainOf(user.email))
        fail(invalid("The new data owner must be a user of the organization."));
      await update(session, place, differences<Calendar>(place, { owner_id: heir.id, data_owner: email }));
      await grant(session, place.id, { scope_type: "user", scope_value: email }, "owner", session.context.bookkeeping);
    },
  }),
];
