import type { JsonObject } from "../../kit/bodies.js";
import { groupBy, indexBy } from "../../kit/lists.js";
import { DAY, fromWallClock, isTimeZone, wallClock } from "../../kit/zones.js";
import { meeting } from "../events/meeting.js";
import { digestOf, eventIdFrom, instanceId, numberFrom, shownId } from "../ids.js";
import { parseRecurrence, RecurrenceError } from "../recurrence/parse.js";
import {
  EARLIEST,
  instantOf,
  LATEST,
  type Moment,
  momentJson,
  readDateTime,
  storedMoment,
  timeColumns,
  wallOf,
} from "../times.js";
import { foldedId, stampOf } from "./calendars.js";
import type { Report, Rows, SeedEvent } from "./shorthand.js";

/** What an instance does not take from its series. */
const OWN = new Set([
  ...[
    "id",
    "recurrence",
    "start",
    "end",
    "start_datetime",
    "end_datetime",
    "start_date",
    "end_date",
    "etag",
    "revision",
  ],
  ...["starts", "ends", "minutes", "guests", "optional_guests", "responses", "meet", "cancelled_on"],
]);

class Fault extends Error {
  constructor(
    readonly column: string,
    message: string,
  ) {
    super(message);
  }
}

/** A date, or a time that is in `zone` unless it has an offset. Seconds may be left out. */
function momentOf(column: string, text: unknown, zone: unknown): Moment {
  if (typeof zone !== "string" || !isTimeZone(zone))
    throw new Fault(column, `${JSON.stringify(zone)} is not an IANA time zone`);
  const day = wallOf(String(text));
  const written = readDateTime(
    String(text).replace(
      /^(.{10})[T ](\d\d:\d\d)(:\d\d)?/,
      (_, date, clock, seconds = ":00") => `${date}T${clock}${seconds}`,
    ),
  );
  const moment =
    day === undefined ? { time: written ? instantOf(written, zone) : NaN, zone } : { time: day, zone: undefined };
  if (moment.time >= EARLIEST && moment.time <= LATEST) return moment;
  throw new Fault(column, `${JSON.stringify(text)} is not a date or a time such as 2026-03-16 or 2026-03-16T09:30`);
}

const momentIn = (column: string, { date, dateTime, timeZone }: JsonObject, zone: string): Moment =>
  momentOf(column, dateTime ?? date ?? "", timeZone ?? zone);

/** The instance of `series` that `text` names, by its day or by its start. */
function originalStart(column: string, text: string, series: SeedEvent): Moment {
  const first = storedMoment(series.start!);
  const named = momentOf(column, text, first.zone ?? "UTC");
  if (first.zone === undefined || named.zone !== undefined) return named;
  const clock = ((wallClock(first.zone, first.time).getTime() % DAY) + DAY) % DAY;
  return { time: fromWallClock(first.zone, named.time + clock), zone: first.zone };
}

function completeTimes(event: SeedEvent, zone: string, usual?: { start: Moment; length: number }): void {
  const given = event.starts ?? event.start_datetime;
  const start = event.start
    ? momentIn("start", event.start, zone)
    : given
      ? momentOf("starts", given, zone)
      : usual?.start;
  if (!start) throw new Fault("starts", "is required, or else start");
  const ends = event.ends ?? (event.starts === undefined && !event.start ? event.end_datetime : undefined);
  const length =
    event.minutes === undefined ? (usual?.length ?? (start.zone ? DAY / 24 : DAY)) : event.minutes * 60_000;
  const end = event.end
    ? momentIn("end", event.end, start.zone ?? zone)
    : ends
      ? momentOf("ends", ends, start.zone ?? zone)
      : { ...start, time: start.time + length };
  const column = event.end ? "end" : ends ? "ends" : "minutes";
  if (end.time < start.time || end.time > LATEST)
    throw new Fault(column, "gives an end before the start, or out of range");
  if (!start.zone !== !end.zone || (!end.zone && end.time % DAY !== 0))
    throw new Fault(column, "must give a date if the start is one, and a time if not");
  const columns = timeColumns(start, end);
  for (const [side, moment] of [
    ["start", start],
    ["end", end],
  ] as const) {
    const { dateTime, timeZone } = event[side] ?? {};
    // A time that is whole stays as it was written.
    if (timeZone && /(Z|[+-]\d\d:\d\d)$/.test(String(dateTime)) && Date.parse(String(dateTime)) === moment.time)
      columns[side] = { dateTime: dateTime!, timeZone };
  }
  Object.assign(event, columns);
  event.recurrence = event.recurrence?.length
    ? event.recurrence.map((line) => line.replace(/^(?=FREQ=)/i, "RRULE:"))
    : null;
  try {
    if (event.recurrence) parseRecurrence(event.recurrence, start);
  } catch (error) {
    throw error instanceof RecurrenceError ? new Fault("recurrence", error.message) : error;
  }
}

class EventCompleter {
  private readonly users;
  private readonly calendars;
  private readonly attendees;
  private readonly ids;

  constructor(private readonly rows: Rows) {
    this.users = new Map(
      rows.calendar_users.flatMap((user) => [[user.email, user] as const, [user.id, user] as const]),
    );
    this.calendars = indexBy(rows.calendars, ({ id }) => id);
    this.attendees = groupBy(rows.calendar_event_attendees, ({ event_id }) => event_id);
    this.ids = new Set(rows.calendar_events.map(({ id }) => id));
  }

  completeEvent(event: SeedEvent): void {
    event.calendar_id &&= foldedId(event.calendar_id);
    const calendar = this.calendars.get(event.calendar_id);
    completeTimes(event, event.time_zone ?? calendar?.time_zone ?? "UTC");
    for (let twin = 0; event.id === undefined; twin++) {
      const id = eventIdFrom(event.calendar_id, event.summary, event.start_datetime, twin);
      if (!this.ids.has(id)) this.ids.add((event.id = id));
    }
    event.ical_uid ??= `${shownId(event.id)}@google.com`;
    const named = (name: string | null | undefined): Rows["calendar_users"][number] | undefined =>
      name ? (this.users.get(name) ?? this.users.get(name.toLowerCase())) : undefined;
    for (const part of ["organizer", "creator"] as const) {
      const given = event[`${part}_id`] ?? event[`${part}_email`];
      const usual =
        part === "creator" ? event.organizer_email : (event.creator_id ?? event.creator_email ?? calendar?.owner_id);
      const user = named(given ?? usual);
      if (event[`${part}_id`] !== null) event[`${part}_id`] = user?.id ?? event[`${part}_id`];
      event[`${part}_email`] = (event[`${part}_email`] ?? user?.email ?? usual)?.toLowerCase();
    }
    this.finish(event);
  }

  completeInstance(event: SeedEvent, series: SeedEvent | undefined): void {
    if (!series?.start_datetime) throw new Fault("recurring_event_id", "names no series");
    const zone = (series.start!.timeZone as string | undefined) ?? "UTC";
    if (!event.original_start_time && !event.replaces)
      throw new Fault("replaces", "is required, or else original_start_time");
    const original = event.original_start_time
      ? momentIn("original_start_time", event.original_start_time, zone)
      : originalStart("replaces", event.replaces!, series);
    const id = instanceId(series.id!, original.time, original.zone === undefined);
    if ((event.id ??= id) !== id) throw new Fault("id", `must be ${id}, or be left out`);
    event.original_start_time = momentJson(original);
    const length = Date.parse(series.end_datetime!) - Date.parse(series.start_datetime);
    completeTimes(event, event.time_zone ?? zone, { start: original, length });
    if (event.recurrence) throw new Fault("recurrence", "cannot be given for an instance");
    if (event.etag === undefined) {
      const own = event as Record<string, unknown>;
      for (const [column, value] of Object.entries(series))
        if (!OWN.has(column) && own[column] === undefined) own[column] = value;
      const guests = event.guests || this.attendees.has(id) ? [] : (this.attendees.get(series.id) ?? []);
      for (const guest of guests) this.invite(id, { ...guest, id: undefined });
    }
    this.finish(event);
  }

  cancelInstances(series: SeedEvent): void {
    for (const replaces of series.cancelled_on ?? []) {
      const instance = { recurring_event_id: series.id, replaces, status: "cancelled" };
      try {
        this.completeInstance(instance, series);
      } catch (error) {
        throw error instanceof Fault ? new Fault("cancelled_on", error.message) : error;
      }
      this.rows.calendar_events.push(instance);
    }
  }

  private invite(eventId: string, attendee: Rows["calendar_event_attendees"][number]): void {
    const row = { ...attendee, event_id: eventId };
    this.rows.calendar_event_attendees.push(row);
    if (!this.attendees.has(eventId)) this.attendees.set(eventId, []);
    this.attendees.get(eventId)!.push(row);
  }

  private finish(event: SeedEvent): void {
    const { id = "", guests = [], optional_guests = [], responses = {} } = event;
    Object.assign(event, stampOf(event, id));
    if (event.meet) {
      const letters = Array.from(digestOf(id).subarray(0, 10), (byte) => String.fromCharCode(97 + (byte % 26))).join(
        "",
      );
      Object.assign(event, meeting(letters, id));
    }
    const answers = new Map(Object.entries(responses).map(([email, answer]) => [email.toLowerCase(), answer]));
    const optional = new Set(optional_guests.map((email) => email.toLowerCase()));
    const present = new Set(this.attendees.get(id)?.map(({ email }) => email));
    for (const email of new Set([...guests.map((guest) => guest.toLowerCase()), ...optional, ...answers.keys()])) {
      if (present.has(email)) continue;
      const room = this.calendars.get(email)?.auto_accept_invitations ? this.calendars.get(email) : undefined;
      const response_status = room || email === event.calendar_id ? "accepted" : "needsAction";
      this.invite(id, {
        email,
        response_status,
        optional: optional.has(email),
        resource: Boolean(room),
        display_name: room?.summary ?? null,
      });
    }
    for (const attendee of this.attendees.get(id) ?? []) {
      attendee.response_status = answers.get(attendee.email ?? "") ?? attendee.response_status;
    }
  }
}

/** `isWhole` tells the rows that need no second look. */
export function completeEvents(rows: Rows, report: Report, isWhole: (row: object) => boolean): void {
  for (const attendee of rows.calendar_event_attendees) attendee.email &&= attendee.email.toLowerCase();
  const completer = new EventCompleter(rows);
  const given = [...rows.calendar_events.entries()].filter(([, event]) => !isWhole(event));
  function each(isInstance: boolean, complete: (event: SeedEvent) => void): void {
    for (const [index, event] of given.filter(([, one]) => Boolean(one.recurring_event_id) === isInstance)) {
      try {
        complete(event);
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        report("calendar_events", index, error.column, error.message);
        // The loader would otherwise report each of these as missing too.
        Object.assign(event, {
          id: event.id ?? `faulty${index}`,
          ical_uid: "",
          etag: "",
          start: {},
          end: {},
          start_datetime: undefined,
        });
      }
    }
  }
  each(false, (event) => {
    completer.completeEvent(event);
    completer.cancelInstances(event);
  });
  const series = indexBy(
    rows.calendar_events.filter((event) => !event.recurring_event_id),
    ({ id }) => id,
  );
  each(true, (event) => completer.completeInstance(event, series.get(event.recurring_event_id!)));
  for (const attendee of rows.calendar_event_attendees) attendee.id ??= numberFrom(attendee.event_id, attendee.email);
}
