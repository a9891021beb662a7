import { basename } from "node:path";
import { chooseUser, type Converted, Draft, type ImportOptions } from "../../kit/importing/draft.js";
import { groupBy, indexBy } from "../../kit/lists.js";
import { CALENDAR_DOMAIN, digestOf, eventIdFrom, instanceId } from "../ids.js";
import { parseRecurrence } from "../recurrence/parse.js";
import type { CalendarTables, EventRow } from "../tables.js";
import { isoOf, type Moment, momentJson, storedMoment } from "../times.js";
import { domainOf, isAddress } from "../vocabulary.js";
import { calendarName, type Component, readCalendars } from "./components.js";
import { attendeeOf, contentOf, type Person, personOf, sequenceOf } from "./events.js";
import { BadValue, Schedules } from "./schedule.js";

const LEFT_OUT: Readonly<Record<string, string>> = {
  VTODO: "to-dos",
  VJOURNAL: "journal entries",
  VFREEBUSY: "free/busy lists",
};
/** Those who share one of these are no colleagues. */
const PUBLIC_DOMAINS =
  /^(gmail|googlemail|outlook|hotmail|live|yahoo|icloud|me|proton|protonmail)\.|calendar\.google\.com$/;

const peopleIn = (event: Component): Person[] =>
  [...event.all("organizer"), ...event.all("attendee")].flatMap((one) => personOf(one) ?? []);

/** Whoever `--as` names; or else the address that a calendar is named for, or that the most events name. */
function ownerOf(
  draft: Draft<CalendarTables>,
  calendars: readonly Component[],
  people: Map<string, Person[]>,
  wanted: string | undefined,
): string {
  if (wanted !== undefined && isAddress(wanted)) return wanted.toLowerCase();
  const candidates = [...people].map(([id, mentions]) => ({
    id,
    names: [...new Set(mentions.map(({ name }) => name))],
  }));
  if (wanted !== undefined) return chooseUser(draft.file, candidates, wanted);
  const named = calendars
    .map(calendarName)
    .map((name) => name.toLowerCase())
    .find((name) => isAddress(name) && !name.endsWith("calendar.google.com"));
  if (named) return named;
  const [commonest = "agent@example.com"] =
    [...people].filter(([id]) => !id.endsWith("calendar.google.com")).sort(([, a], [, b]) => b.length - a.length)[0] ??
    [];
  draft.note("invented", `the owner, ${commonest}; choose another with --as`);
  return commonest;
}

interface Series {
  readonly row: Partial<EventRow>;
  readonly event: Component;
}

class CalendarConverter {
  readonly schedules: Schedules;

  constructor(
    private readonly draft: Draft<CalendarTables>,
    private readonly calendar: Component,
    private readonly users: ReadonlySet<string>,
    /** By id, the events that are already in the draft. */
    private readonly added: Map<string, Partial<EventRow>>,
  ) {
    this.schedules = new Schedules(calendar, draft);
  }

  convert(calendarId: string): void {
    for (const { name } of this.calendar.children) if (LEFT_OUT[name]) this.draft.note("left out", LEFT_OUT[name]);
    // Of two versions of an event, the later one comes first and is kept.
    const events = this.calendar
      .within("VEVENT")
      .reverse()
      .sort((a, b) => sequenceOf(b) - sequenceOf(a));
    const uidOf = (event: Component): string =>
      event.text("uid")?.trim() ??
      `${eventIdFrom(event.properties.map(({ name, value }) => [name, value.trim()]))}@google.com`;
    for (const [uid, versions] of groupBy(events, uidOf)) {
      let series: Series | undefined;
      for (const event of versions.sort((a, b) => a.all("recurrence-id").length - b.all("recurrence-id").length)) {
        try {
          const row = this.add(event, uid, calendarId, series);
          if (row?.recurrence) series ??= { row, event };
        } catch (error) {
          if (!(error instanceof BadValue)) throw error;
          this.draft.problems.push(`${event.file}:${error.message}`);
        }
      }
    }
  }

  private timeOf(event: Component, name: string): string | undefined {
    const property = event.one(name);
    try {
      return property && isoOf(this.schedules.moment(property).time);
    } catch {
      // Some programs write the year 0 for a time that they do not know.
      return undefined;
    }
  }

  private add(
    event: Component,
    uid: string,
    calendarId: string,
    ofUid: Series | undefined,
  ): Partial<EventRow> | undefined {
    const { draft, schedules } = this;
    const replaces = event.one("recurrence-id");
    const begins = event.one("dtstart") ?? replaces;
    if (!begins) return void draft.note("left out", "events with no start");
    const series = replaces && ofUid?.row;
    const written = schedules.moment(begins);
    const recurrence = replaces ? null : schedules.recurrence(event, written);
    // A series in UTC must stay there, or its instances would move when the clocks change.
    const start: Moment = written.zone === "UTC" && !recurrence ? { ...written, zone: schedules.zone } : written;

    // Some programs list no attendees on a changed instance; it still has those of its series.
    const listing = series && event.all("attendee").length === 0 ? ofUid!.event : event;
    const guests = listing.all("attendee").map(attendeeOf);
    const attendees = indexBy(
      guests.filter((one) => one !== undefined),
      ({ email }) => email,
    );
    const organizer = event.all("organizer").map(personOf)[0];
    const isInvitation = organizer !== undefined && this.users.has(organizer.email) && attendees.has(calendarId);
    const home = series?.calendar_id ?? (isInvitation ? organizer.email : calendarId);
    const original = series && schedules.momentLike(replaces, storedMoment(series.start!));
    if (original && parseRecurrence(series.recurrence!, storedMoment(series.start!)).exceptDates.has(original.time)) {
      return void draft.note("left out", "changes to instances that were later deleted");
    }
    const id = original
      ? instanceId(series.id!, original.time, !original.zone)
      : eventIdFrom(home, uid, replaces?.value.trim());
    if (this.added.has(id)) {
      draft.note("left out", "repeats and earlier versions of events");
      return this.added.get(id);
    }

    const { columns, lostAlarms } = contentOf(event);
    draft.note("left out", "alarms that Google cannot hold", lostAlarms);
    draft.note("left out", "attachments", event.all("attach").length);
    draft.note("left out", "attendees with no address", guests.filter((one) => !one).length);
    if (replaces?.parameters.range)
      draft.note("changed", 'changes to "this and following" instances, to change the one alone');
    if (replaces && !series) draft.note("changed", "instances whose series is missing, to single events");
    const isForeign = organizer && organizer.email !== home && !organizer.email.endsWith(CALENDAR_DOMAIN);
    for (const attendee of attendees.values())
      draft.add("calendar_event_attendees", { event_id: id, ...attendee }, event.line);
    const row = {
      id,
      calendar_id: home,
      ical_uid: uid,
      ...columns,
      start: momentJson(start),
      end: momentJson(schedules.end(event, start)),
      recurrence,
      ...(original && { recurring_event_id: series.id, original_start_time: momentJson(original), guests: [] }),
      ...(isForeign && {
        organizer_id: null,
        organizer_email: organizer.email,
        organizer_display_name: organizer.name,
      }),
      created_at: this.timeOf(event, "created"),
      updated_at: this.timeOf(event, "last-modified") ?? this.timeOf(event, "dtstamp"),
    };
    this.added.set(id, row);
    return draft.add("calendar_events", row, event.line);
  }
}

export async function convertCalendars(path: string, options: ImportOptions): Promise<Converted> {
  const draft = new Draft<CalendarTables>(path, options);
  const calendars = await readCalendars(path, draft.limits);
  const people = groupBy(
    calendars.flatMap((calendar) => calendar.within("VEVENT").flatMap(peopleIn)),
    ({ email }) => email,
  );
  const owner = ownerOf(draft, calendars, people, options.as);
  const isColleague = (email: string): boolean =>
    domainOf(email) === domainOf(owner) && !PUBLIC_DOMAINS.test(domainOf(owner));
  const users = new Set([owner, ...[...people.keys()].filter(isColleague).sort()]);
  const added = new Map<string, Partial<EventRow>>();
  const byName = groupBy(calendars, calendarName);
  const primaryName = [...byName.keys()].find((name) => byName.size === 1 || name.toLowerCase() === owner);

  const zones = new Map<string, string>();
  for (const [summary, parts] of byName) {
    const id = summary === primaryName ? owner : `c_${digestOf(summary).toString("hex")}@${CALENDAR_DOMAIN}`;
    const converters = parts.map((part) => new CalendarConverter(draft, part, users, added));
    zones.set(id, converters[0]!.schedules.zone);
    draft.add("calendars", {
      id,
      summary,
      description: parts[0]!.text("x-wr-caldesc"),
      owner_id: owner,
      time_zone: zones.get(id),
    });
    for (const converter of converters) converter.convert(id);
  }
  const time_zone = zones.get(owner) ?? [...zones.values()][0];
  for (const email of users) {
    const user = { id: email, email, display_name: people.get(email)?.find(({ name }) => name)?.name, time_zone };
    draft.add("calendar_users", user);
  }
  draft.note(
    "invented",
    "colleagues' calendars, which hold only the events that name them, in the owner's zone",
    users.size - 1,
  );
  return draft.finish(`Imported from ${basename(path)}.`, owner);
}
