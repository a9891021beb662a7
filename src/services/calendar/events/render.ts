import { etagFrom, shownId } from "../ids.js";
import type { Attendee, EventRow, User } from "../tables.js";
import { momentJson, storedMoment } from "../times.js";
import { type Copy, visibleAttendees } from "./copy.js";

export interface Viewing {
  readonly user: User;
  readonly timeZone?: string | undefined;
  readonly maxAttendees?: number | undefined;
}

/** Google leaves out what has its default. */
const unless = <Value>(value: Value, usual: Value): Value | undefined => (value === usual ? undefined : value);
const isTrue = (value: boolean): true | undefined => value || undefined;

export const etagOf = ({ event, isCancelled }: Copy): string =>
  isCancelled && event.status !== "cancelled" ? etagFrom(event.etag, "cancelled") : event.etag;

/** The organiser is the calendar that the event is on, unless it came from elsewhere. */
export function organizerOf(event: Copy["event"]): { email: string | undefined; displayName: string | undefined } {
  return event.organizer_id === null && event.organizer_email !== null
    ? { email: event.organizer_email, displayName: event.organizer_display_name ?? undefined }
    : { email: event.calendar_id, displayName: event.calendar_name ?? undefined };
}

function renderAttendee(attendee: Attendee, { event, place }: Copy): object {
  return {
    email: attendee.email,
    displayName: attendee.display_name ?? undefined,
    organizer: isTrue(attendee.email === organizerOf(event).email),
    self: isTrue(attendee.email === place.id),
    resource: isTrue(attendee.resource),
    optional: isTrue(attendee.optional),
    responseStatus: attendee.response_status,
    comment: attendee.comment ?? undefined,
    additionalGuests: unless(attendee.additional_guests, 0),
  };
}

function renderDetails(copy: Copy, { user, maxAttendees = Infinity }: Viewing): object {
  const { event, place } = copy;
  const organizer = organizerOf(event);
  const visible = visibleAttendees(copy);
  const isCut = visible.length > maxAttendees;
  const attendees = isCut ? visible.filter(({ email }) => email === place.id) : visible;
  return {
    created: event.created_at,
    summary: event.summary ?? undefined,
    description: event.description ?? undefined,
    location: event.location ?? undefined,
    colorId: event.color_id ?? undefined,
    eventLabelId: event.event_label_id ?? undefined,
    creator: event.creator_email
      ? { email: event.creator_email, self: isTrue(event.creator_email === place.id) }
      : undefined,
    organizer: { ...organizer, self: isTrue(organizer.email === place.id) },
    sequence: event.sequence,
    attendees: attendees.length > 0 ? attendees.map((attendee) => renderAttendee(attendee, copy)) : undefined,
    attendeesOmitted: isTrue(isCut),
    extendedProperties: event.extended_properties ?? undefined,
    hangoutLink: event.hangout_link ?? undefined,
    conferenceData: event.conference_data ?? undefined,
    anyoneCanAddSelf: isTrue(event.anyone_can_add_self),
    guestsCanInviteOthers: unless(event.guests_can_invite_others, true),
    guestsCanModify: isTrue(event.guests_can_modify),
    guestsCanSeeOtherGuests: unless(event.guests_can_see_other_guests, true),
    privateCopy: isTrue(event.private_copy),
    locked: isTrue(event.locked),
    reminders: event.reminders ?? { useDefault: true },
    source: (event.creator_id === user.id && event.source) || undefined,
    attachments: event.attachments ?? undefined,
    workingLocationProperties: event.working_location_properties ?? undefined,
    outOfOfficeProperties: event.out_of_office_properties ?? undefined,
    focusTimeProperties: event.focus_time_properties ?? undefined,
    birthdayProperties: event.birthday_properties ?? undefined,
    eventType: event.event_type,
  };
}

/** `isBrief` gives a cancelled event as a list does when deleted events were not asked for. */
export function renderEvent(copy: Copy, viewing: Viewing, isBrief = false): { etag: string } & Record<string, unknown> {
  const { event, place, detail, isCancelled } = copy;
  const shown = (moment: EventRow["start"]): object =>
    momentJson(storedMoment(moment), viewing.timeZone ?? place.time_zone);
  const id = shownId(event.id);
  const identity = { kind: "calendar#event", etag: etagOf(copy), id, status: isCancelled ? "cancelled" : event.status };
  const ofSeries = event.recurring_event_id !== null && {
    recurringEventId: shownId(event.recurring_event_id),
    originalStartTime: shown(event.original_start_time!),
  };
  if (detail === "id" || (isCancelled && isBrief)) return { ...identity, ...ofSeries };
  return {
    ...identity,
    htmlLink: `https://www.google.com/calendar/event?eid=${Buffer.from(`${id} ${place.id}`).toString("base64url")}`,
    updated: event.updated_at,
    start: shown(event.start),
    end: shown(event.end),
    endTimeUnspecified: isTrue(event.end_time_unspecified),
    recurrence: event.recurrence ?? undefined,
    ...ofSeries,
    transparency: unless(event.transparency, "opaque"),
    visibility: unless(event.visibility, "default"),
    iCalUID: event.ical_uid,
    ...(detail === "all" && renderDetails(copy, viewing)),
  };
}
