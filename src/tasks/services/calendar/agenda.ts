// A company's meetings, and the form of an event's row. Tasks read the same meetings to know who is busy.
import { BASE32_HEX, EVENT_ID_LENGTH } from "../../../services/calendar/ids.js";
import type { Row } from "../../../store/tables.js";
import { shopTalk } from "../../companies/chatter.js";
import { type Company, perCompany, type Person } from "../../companies/company.js";
import { pastTime } from "../../companies/work.js";
import { addDays, addWorkdays, type Day, daysBetween, iso, MINUTE, mondayOf, timeOn } from "../../days.js";
import type { Random } from "../../random.js";
import { capitalise, times } from "../../text.js";

export interface Span {
  readonly start: number;
  readonly end: number;
}

export type Response = "accepted" | "declined" | "tentative" | "needsAction";

/** Hours may have a fraction. */
export interface Timed {
  readonly day: Day;
  readonly hours: number;
  readonly minutes: number;
  readonly zone: string;
}

/** `last` is included. */
export interface AllDay {
  readonly day: Day;
  readonly last?: Day;
}

export interface NewEvent {
  readonly title: string;
  readonly when: Timed | AllDay;
  readonly description?: string;
  readonly location?: string;
  /** By address. */
  readonly guests?: Readonly<Record<string, Response>>;
  /** It repeats at this interval, without end. */
  readonly everyWeeks?: number;
  /** Shown as free. An all-day event is, unless this says otherwise. */
  readonly isFree?: boolean;
  readonly columns?: Row;
}

export const isTimed = (when: Timed | AllDay): when is Timed => "hours" in when;

export function spanOf({ day, hours, minutes, zone }: Timed): Span {
  const start = timeOn(zone, day, hours);
  return { start, end: start + minutes * MINUTE };
}

export const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export function timeColumns(when: Timed | AllDay): Row {
  if (!isTimed(when)) return { starts: when.day, ends: addDays(when.last ?? when.day, 1) };
  return { starts: iso(spanOf(when).start), minutes: when.minutes, time_zone: when.zone };
}

/** A row of `calendar_events`. The company's meetings and a task's are both written here, so neither stands out. */
export function eventRow(company: Company, random: Random, calendarId: string, event: NewEvent): Row & { id: string } {
  const { title, when, description, location, guests, everyWeeks, isFree = !isTimed(when), columns } = event;
  const age = Math.max(0, Math.round((company.now - Date.parse(when.day)) / 86_400_000));
  return {
    id: random.characters(EVENT_ID_LENGTH, BASE32_HEX),
    calendar_id: calendarId,
    summary: title,
    ...timeColumns(when),
    ...(description && { description }),
    ...(location && { location }),
    ...(guests && { responses: { ...guests } }),
    ...(everyWeeks && { recurrence: [`RRULE:FREQ=WEEKLY${everyWeeks > 1 ? `;INTERVAL=${everyWeeks}` : ""}`] }),
    ...(isFree && { transparency: "transparent" }),
    created_at: iso(pastTime(company, random, age + 1, age + 25)),
    ...columns,
  };
}

/** Model-written. Like all of a company's history, it states no rule, absence or decision. */
export function meetingTitle(company: Company, random: Random): string {
  const [part, subject] = [random.pick(company.trade.parts), random.pick(company.trade.subjects)];
  const [project, customer] = [random.pick(company.projects).name, random.pick(company.customers).short];
  return capitalise(
    random.say`{${part} {review|walkthrough|sketching|pairing|metrics|notes}|${project} {check-in|demo|retro|planning}|{Prepare for|Notes on|Debrief:} ${customer}|{Reading about|Workshop on|Chat about} ${subject}|{Focus|Writing|Admin|Catch-up} time}`,
  );
}

/** On the hour or the half hour, within the working day. */
export function workingTime(
  random: Random,
  day: Day,
  zone: string,
  minutes = random.pick([30, 30, 60, 60, 90]),
): Timed {
  return { day, zone, minutes, hours: random.integer(18, 34 - minutes / 30) / 2 };
}

interface Meeting extends NewEvent {
  readonly host: Person;
  readonly when: Timed;
}

const RESPONSES: readonly Response[] = ["accepted", "accepted", "accepted", "needsAction", "tentative", "declined"];

export const meetingsOf = perCompany((company): Meeting[] => {
  const random = company.random("calendar history");
  const invited = (host: Person, guests: readonly Person[]): Record<string, Response> =>
    Object.fromEntries([
      ...guests.map(({ email }) => [email, random.pick(RESPONSES)]),
      [host.email, "accepted"],
    ]) as Record<string, Response>;
  const longAgo = (): Day => addDays(mondayOf(company.today), random.integer(0, 4) - 7 * random.integer(6, 20));
  const weekly = company.teams.map(({ name, lead, members }) => ({
    host: lead,
    title: random.say`${name} {weekly|team meeting|sync|huddle}`,
    when: workingTime(random, longAgo(), lead.zone, 30),
    guests: invited(
      lead,
      members.filter(({ zone }) => zone === lead.zone),
    ),
    everyWeeks: 1,
  }));
  const own = company.people.flatMap((host) => {
    const near = company.people.filter((other) => other !== host && other.zone === host.zone);
    return times(random.integer(5, 9), (index): Meeting => {
      const guests = random.sample(near, Math.min(near.length, index === 0 ? 1 : random.pick([0, 0, 1, 2])));
      const isSeries = index === 0 && guests.length > 0;
      const day = isSeries ? longAgo() : addWorkdays(addDays(company.today, random.integer(-25, 25)), 1);
      return {
        host,
        title: isSeries ? `${host.first} / ${guests[0]!.first}` : meetingTitle(company, random),
        when: workingTime(random, day, host.zone, isSeries ? 30 : undefined),
        ...(guests.length > 0 && { guests: invited(host, guests) }),
        ...(isSeries && { everyWeeks: random.integer(1, 2) }),
        ...(random.chance(0.3) && { description: shopTalk(company, random) }),
      };
    });
  });
  return [...weekly, ...own];
});

const attending = perCompany((company) => {
  const byAddress = new Map(company.people.map(({ email }) => [email, [] as Meeting[]]));
  for (const meeting of meetingsOf(company)) {
    for (const [email, response] of Object.entries(meeting.guests ?? { [meeting.host.email]: "accepted" })) {
      if (response !== "declined") byAddress.get(email)!.push(meeting);
    }
  }
  return byAddress;
});

/** The days from `first` to `last` on which something that began on `day` falls. */
export function daysOf(day: Day, everyWeeks: number | undefined, first: Day, last: Day): Day[] {
  if (!everyWeeks) return day >= first && day <= last ? [day] : [];
  const step = 7 * everyWeeks;
  const days: Day[] = [];
  const skipped = Math.max(0, Math.ceil(daysBetween(day, first) / step));
  for (let at = addDays(day, skipped * step); at <= last; at = addDays(at, step)) days.push(at);
  return days;
}

/** What the company's own meetings take of a person's time, from about `first` to about `last`. */
export function busyTimes(company: Company, { email }: Person, first: Day, last: Day): Span[] {
  const [from, to] = [addDays(first, -1), addDays(last, 1)];
  return (attending(company).get(email) ?? []).flatMap(({ when, everyWeeks }) =>
    daysOf(when.day, everyWeeks, from, to).map((day) => spanOf({ ...when, day })),
  );
}
