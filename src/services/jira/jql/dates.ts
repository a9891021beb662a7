// The times that JQL can name. Days begin and end on the caller's clock.
import { DAY, fromWallClock, wallClock } from "../../kit/zones.js";
import { failJql } from "../errors.js";
import { isDate } from "../times.js";
import type { Call, Value } from "./syntax.js";

export interface Clock {
  readonly now: number;
  readonly zone: string;
}

const MILLISECONDS: Readonly<Record<string, number>> = { w: 7 * DAY, d: DAY, h: 3_600_000, m: 60_000 };
const NATURAL_UNITS: Readonly<Record<string, string>> = { day: "d", week: "w", month: "M", year: "y" };
const [EARLIEST, LATEST] = [Date.parse("1000-01-02"), Date.parse("9998-12-31")];

const inRange = (time: number): boolean => time >= EARLIEST && time <= LATEST;

export const DATE_FUNCTION = /^(now|(start|end)of(day|week|month|year))$/i;

function literalTime({ text, isQuoted }: Value, { now, zone }: Clock): number {
  const [, year, month = "", day = "", hours = 0, minutes = 0] =
    /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?: ([01]?\d|2[0-3]):([0-5]\d))?$/.exec(text.trim()) ?? [];
  const date = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  if (isDate(date)) return fromWallClock(zone, Date.parse(date) + (Number(hours) * 60 + Number(minutes)) * 60_000);
  if (!isQuoted && /^\d+$/.test(text)) return Number(text);
  if (text.length > 60 || !/^[-+]?(\d+|(\d+[wdhm] *)+)$/i.test(text)) return NaN;
  const parts = [...text.toLowerCase().matchAll(/(\d+)([wdhm]?)/g)];
  const span = parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * MILLISECONDS[unit || "m"]!, 0);
  return text.startsWith("-") ? now - span : now + span;
}

function addMonths(wall: Date, months: number): void {
  const day = wall.getUTCDate();
  wall.setUTCMonth(wall.getUTCMonth() + months + 1, 0);
  wall.setUTCDate(Math.min(day, wall.getUTCDate()));
}

/** A week begins on Sunday, as in Jira's default locale. */
function boundary(wall: Date, period: string, isEnd: boolean): number {
  const [year, month, day, next] = [wall.getUTCFullYear(), wall.getUTCMonth(), wall.getUTCDate(), Number(isEnd)];
  if (period === "year") return Date.UTC(year + next, 0, 1) - next;
  if (period === "month") return Date.UTC(year, month + next, 1) - next;
  return Date.UTC(year, month, period === "week" ? day - wall.getUTCDay() + 7 * next : day + next) - next;
}

function functionTime({ name, arguments: given }: Call, { now, zone }: Clock): number {
  const [, , edge, period] = DATE_FUNCTION.exec(name.toLowerCase())!;
  const most = period ? 1 : 0;
  if (given.length > most) failJql(`Function '${name}' expected '${most}' arguments but received '${given.length}'.`);
  if (!period) return now;
  const refuse = (): never =>
    failJql(`Duration for function '${name}' should have the format (+/-)n(yMwdm), e.g -1M for 1 month earlier.`);
  const [, amount, written] = /^([-+]?\d{1,7})([yMwdhm]?)$/.exec(given[0]?.trim() ?? "0") ?? refuse();
  const unit = written || NATURAL_UNITS[period]!;
  const wall = wallClock(zone, now);
  // A shift by whole periods picks the period; a smaller one moves its boundary.
  const picksPeriod = "yMwdhm".indexOf(unit) <= "yMwdhm".indexOf(NATURAL_UNITS[period]!);
  const shift = (date: Date): Date => {
    if (unit === "y" || unit === "M") addMonths(date, Number(amount) * (unit === "y" ? 12 : 1));
    else date.setTime(date.getTime() + Number(amount) * MILLISECONDS[unit]!);
    return inRange(date.getTime()) ? date : refuse();
  };
  const isEnd = edge === "end";
  const time = picksPeriod
    ? boundary(shift(wall), period, isEnd)
    : shift(new Date(boundary(wall, period, isEnd))).getTime();
  return fromWallClock(zone, time);
}

export function timeNamed(field: string, item: Value | Call, clock: Clock): number {
  const time = item.kind === "call" ? functionTime(item, clock) : literalTime(item, clock);
  if (inRange(time)) return time;
  const formats =
    "'yyyy/MM/dd HH:mm', 'yyyy-MM-dd HH:mm', 'yyyy/MM/dd', 'yyyy-MM-dd', or a period format e.g. '-5d', '4w 2d'";
  const given = item.kind === "call" ? item.name : item.text;
  return failJql(`Date value '${given}' for field '${field}' is invalid. Valid formats include: ${formats}.`);
}
