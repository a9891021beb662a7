// Reads the RRULE, EXRULE, RDATE and EXDATE lines of RFC 5545, and refuses what could not be expanded in bounds.
import { DAY, fromWallClock, isTimeZone, wallClock } from "../../kit/zones.js";
import { EARLIEST, LATEST, type Moment, wallOf } from "../times.js";

/** A greater COUNT is cut to this. */
export const MOST_COUNTED = 5000;
const MOST_RULES = 4;
const MOST_TIMES_A_DAY = 24;
const MOST_CHARACTERS = 50_000;
const PERIOD_DAYS: Readonly<Record<string, number>> = { DAILY: 1, WEEKLY: 7, MONTHLY: 31, YEARLY: 366 };

export interface Rule {
  /** The rule without its COUNT and UNTIL. */
  readonly pattern: string;
  /** About how far apart its periods are. */
  readonly stepDays: number;
  /** Whether the library must try each day in turn. */
  readonly isSlow: boolean;
  readonly timesADay: number;
  readonly count: number | undefined;
  /** The latest start, or Infinity. */
  readonly until: number;
}

export interface Recurrence {
  readonly first: Moment;
  readonly rules: readonly Rule[];
  readonly exceptRules: readonly Rule[];
  readonly dates: readonly number[];
  readonly exceptDates: ReadonlySet<number>;
}

export class RecurrenceError extends Error {}

function refuse(cause: string): never {
  throw new RecurrenceError(cause);
}

const upTo = (least: number, most: number) => (item: string) =>
  /^\d{1,3}$/.test(item) && Number(item) >= least && Number(item) <= most;
const fromEitherEnd = (most: number) => (item: string) => upTo(1, most)(item.replace(/^[+-]/, ""));
const isWeekday = (item: string): boolean => /^(MO|TU|WE|TH|FR|SA|SU)$/.test(item);

const LISTS = new Map<string, (item: string) => boolean>([
  ["BYSECOND", upTo(0, 59)],
  ["BYMINUTE", upTo(0, 59)],
  ["BYHOUR", upTo(0, 23)],
  ["BYDAY", (item) => isWeekday(item.slice(-2)) && (item.length === 2 || fromEitherEnd(53)(item.slice(0, -2)))],
  ["BYMONTHDAY", fromEitherEnd(31)],
  ["BYYEARDAY", fromEitherEnd(366)],
  ["BYWEEKNO", fromEitherEnd(53)],
  ["BYMONTH", upTo(1, 12)],
  ["BYSETPOS", fromEitherEnd(366)],
]);
const SINGLES = new Map<string, (value: string) => boolean>([
  ["FREQ", (value) => Object.hasOwn(PERIOD_DAYS, value)],
  ["INTERVAL", upTo(1, 999)],
  ["COUNT", (value) => /^\d{1,10}$/.test(value) && Number(value) > 0],
  ["UNTIL", () => true],
  ["WKST", isWeekday],
]);

function readStamp(text: string): { wall: number; form: "date" | "utc" | "local" } {
  const [, year, month, day, hour, minute, second, utc] =
    /^(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)(\d\d)(Z)?)?$/.exec(text) ?? [];
  const wall = wallOf(`${year}-${month}-${day}`, hour && `${hour}:${minute}:${second}`);
  if (wall === undefined) refuse(`"${text.slice(0, 40)}" is not a date such as 20260316 or 20260316T090000Z`);
  return { wall: Math.min(Math.max(wall, EARLIEST), LATEST), form: utc ? "utc" : hour ? "local" : "date" };
}

function readUntil(text: string, { zone }: Moment): number {
  const { wall, form } = readStamp(text);
  if (zone === undefined || form === "utc") return wall;
  return fromWallClock(zone, form === "date" ? wall + DAY - 1000 : wall);
}

function readRule(text: string, first: Moment): Rule {
  const parts = new Map<string, string>();
  for (const part of text.toUpperCase().split(";").filter(Boolean)) {
    const [name = "", value = "", ...rest] = part.split("=");
    const items = [...new Set(value.split(","))];
    const isRight = SINGLES.get(name)?.(value) ?? (LISTS.has(name) && items.every(LISTS.get(name)!));
    if (!isRight || rest.length > 0 || parts.has(name)) refuse(`"${part.slice(0, 40)}" cannot be part of a rule`);
    parts.set(name, items.join());
  }
  const frequency = parts.get("FREQ") ?? refuse("a rule needs FREQ");
  const has = (...names: string[]): boolean => names.some((name) => parts.has(name));
  const isShort = frequency === "DAILY" || frequency === "WEEKLY";
  if (has("COUNT") && has("UNTIL")) refuse("a rule takes COUNT or UNTIL, not both");
  if (frequency !== "YEARLY" && has("BYWEEKNO", "BYYEARDAY")) refuse("BYWEEKNO and BYYEARDAY need FREQ=YEARLY");
  if (frequency === "WEEKLY" && has("BYMONTHDAY")) refuse("a weekly rule takes no BYMONTHDAY");
  if ((isShort || has("BYWEEKNO")) && /\d/.test(parts.get("BYDAY") ?? "")) refuse("this rule cannot number its days");

  const clockParts = ["BYHOUR", "BYMINUTE", "BYSECOND"];
  if (first.zone === undefined) for (const name of clockParts) parts.delete(name);
  const timesADay = clockParts.reduce((times, name) => times * (parts.get(name)?.split(",").length ?? 1), 1);
  if (timesADay > MOST_TIMES_A_DAY) refuse(`a rule may give ${MOST_TIMES_A_DAY} times a day at most`);
  return {
    pattern: [...parts].flatMap(([name, value]) => (/^(COUNT|UNTIL)$/.test(name) ? [] : `${name}=${value}`)).join(";"),
    stepDays: PERIOD_DAYS[frequency]! * Number(parts.get("INTERVAL") ?? 1),
    isSlow: has("BYWEEKNO", "BYYEARDAY") || (isShort && has("BYMONTH", "BYMONTHDAY", "BYSETPOS")),
    timesADay,
    count: has("COUNT") ? Math.min(Number(parts.get("COUNT")), MOST_COUNTED) : undefined,
    until: has("UNTIL") ? readUntil(parts.get("UNTIL")!, first) : Infinity,
  };
}

/** Each as an instance's start: a bare date takes the series' time of day, and a time in a series of days loses it. */
function readDates(text: string, parameters: readonly string[], { time, zone }: Moment): number[] {
  const named = parameters.find((parameter) => /^TZID=/i.test(parameter))?.replace(/^TZID=|"/gi, "");
  if (named !== undefined && !isTimeZone(named)) refuse(`"${named.slice(0, 40)}" is not an IANA time zone`);
  return text.split(",").map((item) => {
    const { wall, form } = readStamp(item.trim().toUpperCase());
    if (zone === undefined) return Math.floor(wall / DAY) * DAY;
    if (form !== "date") return form === "utc" ? wall : fromWallClock(named ?? zone, wall);
    const firstWall = wallClock(zone, time).getTime();
    return fromWallClock(zone, wall + firstWall - Math.floor(firstWall / DAY) * DAY);
  });
}

/** `first` is the series' own start. Throws a `RecurrenceError`. */
export function parseRecurrence(lines: readonly string[], first: Moment): Recurrence {
  if (lines.join().length > MOST_CHARACTERS) refuse(`it is longer than ${MOST_CHARACTERS} characters`);
  const rules = { RRULE: [] as Rule[], EXRULE: [] as Rule[] };
  const dates = { RDATE: [] as number[], EXDATE: [] as number[] };
  for (const line of lines) {
    const [head = "", ...rest] = line.trim().split(":");
    const [written = "", ...parameters] = head.split(";");
    const [name, value] = [written.toUpperCase(), rest.join(":")];
    if (name === "RRULE" || name === "EXRULE") rules[name].push(readRule(value, first));
    else if (name === "RDATE" || name === "EXDATE") dates[name].push(...readDates(value, parameters, first));
    else refuse("each line must begin with RRULE, EXRULE, RDATE or EXDATE");
    if (rules.RRULE.length + rules.EXRULE.length > MOST_RULES) refuse(`it may have ${MOST_RULES} rules at most`);
  }
  return {
    first,
    rules: rules.RRULE,
    exceptRules: rules.EXRULE,
    dates: dates.RDATE.sort((a, b) => a - b),
    exceptDates: new Set(dates.EXDATE),
  };
}
