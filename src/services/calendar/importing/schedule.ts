// When a VEVENT is.
import ICAL from "ical.js";
import type { Draft } from "../../kit/importing/draft.js";
import { DAY, fromWallClock, wallClock } from "../../kit/zones.js";
import { Budget, requireRepeating, TooMuchWork } from "../recurrence/expand.js";
import { parseRecurrence, RecurrenceError } from "../recurrence/parse.js";
import type { CalendarTables } from "../tables.js";
import { EARLIEST, LATEST, type Moment, wallOf } from "../times.js";
import type { Component, Property } from "./components.js";
import { zoneFinder } from "./zones.js";

const STAMP = /^(\d{4})-?(\d\d)-?(\d\d)(?:T(\d\d):?(\d\d):?(\d\d)?(Z)?)?$/;

export class BadValue extends Error {
  constructor({ name, value, line }: Property, cause: string) {
    super(`${line}: ${name.toUpperCase()} ${JSON.stringify(value.slice(0, 60))} ${cause}`);
  }
}

export class Schedules {
  /** The calendar's own, in which times with no zone are taken. */
  readonly zone: string;
  private readonly findZone;

  constructor(
    calendar: Component,
    private readonly draft: Draft<CalendarTables>,
  ) {
    this.findZone = zoneFinder(calendar, (name, zone) =>
      draft.note("invented", `the zone ${zone} for "${name}", by its offsets`),
    );
    const starts = calendar.within("VEVENT").flatMap((event) => event.one("dtstart") ?? []);
    const zoned = starts.find(({ parameters }) => parameters.tzid);
    const year = Number(zoned?.value.slice(0, 4)) || 2020;
    const names = [calendar.text("x-wr-timezone"), zoned?.parameters.tzid].filter((name) => typeof name === "string");
    this.zone = names.map((name) => this.findZone(name, year)).find(Boolean) ?? "UTC";
  }

  private zoneOf(property: Property): string | undefined {
    const { tzid } = property.parameters;
    if (!tzid) return undefined;
    const zone = this.findZone(String(tzid), Number(property.value.slice(0, 4)) || 2020);
    if (zone) return zone;
    throw new BadValue(
      property,
      `is in the zone ${JSON.stringify(tzid)}, which is neither a known one nor defined in the file with the offsets of one`,
    );
  }

  moment(property: Property): Moment {
    const [, year, month, day, hour, minute, second = "00", utc] =
      STAMP.exec(property.value.trim().toUpperCase()) ?? [];
    const wall = wallOf(`${year}-${month}-${day}`, hour && `${hour}:${minute}:${second}`) ?? NaN;
    if (!(wall > EARLIEST && wall < LATEST - DAY))
      throw new BadValue(property, "is not a time such as 20260316T093000Z, or a date");
    if (hour === undefined) return { time: wall, zone: undefined };
    if (utc) return { time: wall, zone: "UTC" };
    const zone = this.zoneOf(property) ?? this.zone;
    return { time: fromWallClock(zone, wall), zone };
  }

  /** As `moment`, made a date or a time to agree with `like`. */
  momentLike(property: Property, like: Moment): Moment {
    const { time, zone } = this.moment(property);
    if (!like.zone) return { time: Math.floor(wallClock(zone ?? "UTC", time).getTime() / DAY) * DAY, zone: undefined };
    if (zone) return { time, zone: zone === "UTC" ? like.zone : zone };
    const clock = ((wallClock(like.zone, like.time).getTime() % DAY) + DAY) % DAY;
    return { time: fromWallClock(like.zone, time + clock), zone: like.zone };
  }

  end(event: Component, start: Moment): Moment {
    const [given, duration] = [event.one("dtend"), event.one("duration")];
    const end = given ? this.momentLike(given, start) : duration ? after(start, duration) : start;
    const least = start.time + (start.zone ? 0 : DAY);
    if (end.time < start.time) this.draft.note("changed", "events that ended before they began, to end as they begin");
    return { ...end, time: Math.max(end.time, least) };
  }

  recurrence(event: Component, start: Moment): string[] | null {
    const lines = ["rrule", "exrule", "rdate", "exdate"].flatMap((name) =>
      event.all(name).map((property) => {
        const value = property.value.replace(/\s/g, "").toUpperCase();
        if (name.endsWith("rule")) return `${name.toUpperCase()}:${value.replace(/;X-[^;]*|;$/g, "")}`;
        const zone = this.zoneOf(property);
        const parameter = zone ? `;TZID=${zone}` : value.includes("T") ? "" : ";VALUE=DATE";
        // A period keeps its start.
        return `${name.toUpperCase()}${parameter}:${value.replace(/\/[^,]*|,$/g, "")}`;
      }),
    );
    if (!lines.some((line) => line.startsWith("R"))) return null;
    try {
      requireRepeating(parseRecurrence(lines, start), new Budget());
      return lines;
    } catch (error) {
      if (!(error instanceof RecurrenceError || error instanceof TooMuchWork)) throw error;
      this.draft.note(
        "left out",
        `the repeats of events whose rule Google would refuse (${error.message || "it is too sparse"})`,
      );
      return null;
    }
  }
}

export function durationOf(property: Property): ICAL.Duration {
  try {
    return ICAL.Duration.fromString(property.value.trim().toUpperCase());
  } catch {
    throw new BadValue(property, "is not a duration such as PT1H30M");
  }
}

/** Days go by the calendar, and hours by the clock. */
function after({ time, zone }: Moment, property: Property): Moment {
  const duration = durationOf(property);
  const length = duration.toSeconds() * 1000;
  if (!(time + length > EARLIEST && time + length < LATEST - DAY)) throw new BadValue(property, "is too long");
  if (!zone) return { time: time + Math.ceil(length / DAY) * DAY, zone };
  const days = Math.sign(length) * (duration.weeks * 7 + duration.days) * DAY;
  return { time: (days ? fromWallClock(zone, wallClock(zone, time).getTime() + days) : time) + length - days, zone };
}
