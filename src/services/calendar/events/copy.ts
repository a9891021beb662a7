// Google gives each guest a copy of an event. Here there is one row, and a copy is that row as one calendar shows it.
import { sql } from "kysely";
import type { Place } from "../access.js";
import { fail, notFound } from "../errors.js";
import { shownId, splitInstanceId } from "../ids.js";
import { hasStart } from "../recurrence/expand.js";
import type { Session } from "../session.js";
import type { Attendee, User } from "../tables.js";
import { isAtLeast } from "../vocabulary.js";
import { instanceOf, isSeries, recurrenceOf, selectEvents, type StoredEvent } from "./stored.js";

/** The columns that belong to a copy. So does the private half of `extended_properties`. */
export const PERSONAL = ["color_id", "event_label_id", "transparency", "reminders"] as const;

export interface Copy {
  readonly place: Place;
  readonly stored: StoredEvent;
  /** With the guest's own values in place of the organiser's. */
  readonly event: StoredEvent;
  /** Set if the calendar has the event by invitation. */
  readonly guest: Attendee | undefined;
  readonly isCancelled: boolean;
  /** How much of it the reader may see. */
  readonly detail: "all" | "times" | "id";
}

function asGuestSees(event: StoredEvent, guest: Attendee): StoredEvent {
  const own = guest.own_copy?.private_properties;
  const personal = Object.fromEntries(PERSONAL.map((column) => [column, guest.own_copy?.[column] ?? null]));
  const shared = event.extended_properties?.shared;
  const extended_properties = own || shared ? { ...(own && { private: own }), ...(shared && { shared }) } : null;
  return {
    ...event,
    ...personal,
    transparency: String(personal.transparency ?? event.transparency),
    extended_properties,
  };
}

function maySeeDetails({ role }: Place, event: StoredEvent, user: User): boolean {
  if (isAtLeast(role, "writer") || event.visibility === "public") return true;
  if (!isAtLeast(role, "reader")) return false;
  return event.visibility === "default" || event.attendees.some(({ email }) => email === user.email);
}

export function copyOn(place: Place, stored: StoredEvent, user: User): Copy {
  const isOwn = stored.calendar_id === place.id;
  const guest = isOwn || stored.private_copy ? undefined : stored.attendees.find(({ email }) => email === place.id);
  const isCancelled = stored.status === "cancelled" || stored.is_void || (!isOwn && (!guest || guest.removed));
  const detail = !isOwn && !guest ? "id" : maySeeDetails(place, stored, user) ? "all" : "times";
  return { place, stored, event: guest ? asGuestSees(stored, guest) : stored, guest, isCancelled, detail };
}

/** The attendees that the calendar is shown. */
export function visibleAttendees({ event, guest }: Copy): readonly Attendee[] {
  if (!guest || event.guests_can_see_other_guests) return event.attendees;
  return event.attendees.filter(({ email }) => email === guest.email || email === event.calendar_id);
}

/** The event, series or instance that the calendar knows by this id. */
export async function lookUpCopy(session: Session, place: Place, id: string): Promise<Copy | undefined> {
  const instance = splitInstanceId(id);
  const stem = instance?.seriesId ?? id;
  const rows = await selectEvents(
    session,
    sql`(e.id = ${id} or e.id = ${stem} or (e.id > ${`${stem}~`} and e.id < ${`${stem}~:`}))`,
  );
  const copies = rows
    .map((row) => copyOn(place, row, session.user))
    .sort((a, b) => Number(b.stored.calendar_id === place.id) - Number(a.stored.calendar_id === place.id));
  const named = (name: string): Copy | undefined =>
    copies.find(({ stored, detail }) => detail !== "id" && shownId(stored.id) === name);
  const [exact, series] = [named(id), named(stem)];
  if (exact || !instance || !series || !isSeries(series.stored)) return exact;
  if (instance.isAllDay !== (series.stored.start_date !== null)) return undefined;
  if (!hasStart(recurrenceOf(series.stored), instance.start, session.budget)) return undefined;
  const unsaved = instanceOf(series.stored, instance.start);
  // It may have a row that leaves this guest out.
  return copies.find(({ stored }) => stored.id === unsaved.id) ?? copyOn(place, unsaved, session.user);
}

export async function findCopy(session: Session, place: Place, id: string): Promise<Copy> {
  return (await lookUpCopy(session, place, id)) ?? fail(notFound());
}
