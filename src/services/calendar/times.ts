// Times as Google writes them. A "wall" time is what a zone's clocks show, counted as if it were UTC.
import type { JsonObject } from "../kit/bodies.js";
import { fromWallClock, zoneOffset } from "../kit/zones.js";
import type { EventRow } from "./tables.js";

/** Events lie between these, which leaves room for any offset within four-digit years. */
export const EARLIEST = Date.parse("1000-01-01T00:00:00Z");
export const LATEST = Date.parse("9999-01-01T00:00:00Z");

const DATE_TIME = /^(\d{4}-\d\d-\d\d)[Tt](\d\d:\d\d:\d\d)(\.\d{1,12})?(?:([Zz])|([+-])([01]\d|2[0-3]):?([0-5]\d))?$/;

export const isoOf = (time: number): string => new Date(time).toISOString();
export const dateOf = (time: number): string => isoOf(time).slice(0, 10);

/** Undefined for 30 February too, which JavaScript would take for 2 March. */
export function wallOf(date: string, clock = "00:00:00"): number | undefined {
  const written = `${date}T${clock}.000Z`;
  const wall = Date.parse(written);
  return !Number.isNaN(wall) && isoOf(wall) === written ? wall : undefined;
}

export interface WrittenTime {
  readonly wall: number;
  readonly milliseconds: number;
  /** Undefined if the text gave none. */
  readonly offset: number | undefined;
}

/** Reads RFC 3339, with or without the offset. */
export function readDateTime(text: string): WrittenTime | undefined {
  const [, date = "", clock, fraction = 0, utc, sign, hours, minutes] = DATE_TIME.exec(text) ?? [];
  const wall = wallOf(date, clock);
  if (wall === undefined) return undefined;
  const offset = sign
    ? (sign === "-" ? -60_000 : 60_000) * (Number(hours) * 60 + Number(minutes))
    : utc
      ? 0
      : undefined;
  return { wall, offset, milliseconds: Math.floor(Number(fraction) * 1000) };
}

export const instantOf = ({ wall, offset }: Omit<WrittenTime, "milliseconds">, zone: string): number =>
  offset === undefined ? fromWallClock(zone, wall) : wall - offset;

export function formatDateTime(time: number, zone: string): string {
  const offset = zoneOffset(zone, time);
  const shown = isoOf(time + offset).slice(0, 19);
  return offset === 0 ? `${shown}Z` : `${shown}${offset < 0 ? "-" : "+"}${isoOf(Math.abs(offset)).slice(11, 16)}`;
}

/** A start or an end. With no zone it is a date, and `time` is its midnight in UTC. */
export interface Moment {
  readonly time: number;
  readonly zone: string | undefined;
}

/** `shownIn` is the zone whose offset is written, if not the moment's own. */
export function momentJson({ time, zone }: Moment, shownIn = zone): JsonObject {
  return zone === undefined ? { date: dateOf(time) } : { dateTime: formatDateTime(time, shownIn!), timeZone: zone };
}

/** Reads what `momentJson` wrote. */
export function storedMoment({ date, dateTime, timeZone }: JsonObject): Moment {
  return { time: Date.parse((dateTime ?? date) as string), zone: timeZone as string | undefined };
}

type TimeColumns = Pick<EventRow, "start" | "end" | "start_datetime" | "end_datetime" | "start_date" | "end_date">;

export function timeColumns(start: Moment, end: Moment): TimeColumns {
  return {
    start: momentJson(start),
    end: momentJson(end),
    start_datetime: isoOf(start.time),
    end_datetime: isoOf(end.time),
    start_date: start.zone === undefined ? dateOf(start.time) : null,
    end_date: end.zone === undefined ? dateOf(end.time) : null,
  };
}

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** When an event takes place. An all-day event keeps the days of the calendar that shows it. */
export function spanOf(event: Pick<EventRow, "start_datetime" | "end_datetime" | "start_date">, zone: string): Span {
  const [start, end] = [Date.parse(event.start_datetime), Date.parse(event.end_datetime)];
  return event.start_date === null
    ? { start, end }
    : { start: fromWallClock(zone, start), end: fromWallClock(zone, end) };
}

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
