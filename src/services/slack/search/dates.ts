import { DAY, fromWallClock, wallMidnight } from "../../kit/zones.js";
import type { Filter } from "./query.js";

const MONTHS = [
  "january",
  "february",
  "march",
  "april",
  "may",
  "june",
  "july",
  "august",
  "september",
  "october",
  "november",
  "december",
];

type Span = readonly [start: number, end: number];

function daySpan(year: number, month: number, day: number): Span | undefined {
  const start = new Date(Date.UTC(year, month - 1, day));
  return start.getUTCMonth() === month - 1 ? [start.getTime(), start.getTime() + DAY] : undefined;
}

/** The wall-clock span that a date, a month, a year or a word such as `yesterday` names. */
function wallSpan(value: string, today: Date): Span | undefined {
  const [midnight, thisYear, thisMonth] = [today.getTime(), today.getUTCFullYear(), today.getUTCMonth()];
  const month = (year: number, index: number): Span => [Date.UTC(year, index), Date.UTC(year, index + 1)];
  if (value === "today") return [midnight, midnight + DAY];
  if (value === "yesterday") return [midnight - DAY, midnight];
  if (value === "week") return [midnight - today.getUTCDay() * DAY, midnight + (7 - today.getUTCDay()) * DAY];
  if (value === "month") return month(thisYear, thisMonth);
  const named = MONTHS.findIndex((name) => value.length >= 3 && name.startsWith(value));
  if (named >= 0) return month(named > thisMonth ? thisYear - 1 : thisYear, named);

  const american = /^(\d\d?)\/(\d\d?)\/(\d{4})$/.exec(value);
  if (american) return daySpan(Number(american[3]), Number(american[1]), Number(american[2]));
  const [, year, monthNumber, day] =
    /^(\d{4})(?:[-/](0?[1-9]|1[0-2])(?:[-/](\d\d?))?)?$/.exec(value === "year" ? String(thisYear) : value) ?? [];
  if (day) return daySpan(Number(year), Number(monthNumber), Number(day));
  if (monthNumber) return month(Number(year), Number(monthNumber) - 1);
  return year ? [Date.UTC(Number(year), 0), Date.UTC(Number(year) + 1, 0)] : undefined;
}

/** The times that a date modifier lets through, in the searcher's zone. `before:` and `after:` leave out the day named. */
export function spanOf({ name, value }: Filter, zone: string | null, now: Date): Span {
  const wall = wallSpan(value.toLowerCase(), new Date(wallMidnight(zone, now.getTime())));
  if (!wall) return [0, 0];
  const [start, end] = [fromWallClock(zone, wall[0]), fromWallClock(zone, wall[1])];
  return name === "before" ? [0, start] : name === "after" ? [end, Date.UTC(9999, 0)] : [start, end];
}
