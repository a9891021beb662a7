// Times as Linear takes them: ISO 8601, exact or relative to now.
import { fromWallClock, isTimeZone, wallClock } from "../../kit/zones.js";
import { invalidArgument } from "../errors.js";

export const DAY_MS = 86_400_000;

const AMOUNT = String.raw`(-?\d{1,12}(?:\.\d{1,9})?)`;
const units = (letters: string): string => [...letters].map((letter) => `(?:${AMOUNT}${letter})?`).join("");
const DURATION = new RegExp(`^([+-])?P(?=.*\\d)${units("YMWD")}(?:T${units("HMS")})?$`);
const TIME = /^(\d{4})(?:-(\d\d)(?:-(\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?)(Z|[+-]\d\d(?::?\d\d)?)?)?)?)?$/;

/** Months have no fixed length, so they are kept apart. */
export function parseDuration(text: string): { months: number; milliseconds: number } | undefined {
  const parts = DURATION.exec(text);
  if (!parts) return undefined;
  const amount = (group: number): number => Number(parts[group] ?? 0) * (parts[1] === "-" ? -1 : 1);
  const seconds = (amount(4) * 7 + amount(5)) * 86_400 + amount(6) * 3600 + amount(7) * 60 + amount(8);
  return { months: amount(2) * 12 + amount(3), milliseconds: Math.round(seconds * 1000) };
}

/** Undefined outside the years 1 to 9999. */
function isoTime(milliseconds: number): string | undefined {
  const time = new Date(milliseconds);
  return time.getUTCFullYear() >= 1 && time.getUTCFullYear() <= 9999 ? time.toISOString() : undefined;
}

/** Without a zone, a time is in UTC. */
export function parseTime(text: string): string | undefined {
  const [, year, month = "01", day = "01", clock = "00:00", zone = "Z"] = TIME.exec(text) ?? [];
  const date = `${year}-${month}-${day}`;
  if (!isoTime(Date.parse(date))?.startsWith(date)) return undefined;
  const offset = zone === "Z" ? zone : `${zone.slice(0, 3)}:${zone.slice(3).replace(":", "") || "00"}`;
  return isoTime(Date.parse(`${date}T${clock}${offset}`));
}

function addMonths(time: Date, months: number): number {
  const moved = new Date(time);
  moved.setUTCMonth(moved.getUTCMonth() + Math.trunc(months));
  // The 31st of a shorter month is its last day.
  if (moved.getUTCDate() !== time.getUTCDate()) moved.setUTCDate(0);
  return moved.getTime() + (months % 1) * 30 * DAY_MS;
}

/** The time that the value of a date or time input stands for. */
export function resolveTime(property: string, value: string, now: string): string {
  const duration = parseDuration(value);
  const time = duration ? isoTime(addMonths(new Date(now), duration.months) + duration.milliseconds) : parseTime(value);
  if (time === undefined) throw invalidArgument(property, "must be a date between the years 1 and 9999");
  return time;
}

export function addDays(date: string, days: number): string {
  return resolveTime("date", `P${days}D`, date).slice(0, 10);
}

/** A seed may name a zone that does not exist, which counts as UTC. */
const known = (timeZone: string): string | null => (isTimeZone(timeZone) ? timeZone : null);

/** What the clocks of a zone show at `time`, written as if it were UTC. */
export function wallTime(time: string, timeZone: string): string {
  return isoTime(wallClock(known(timeZone), Date.parse(time)).getTime()) ?? time;
}

/** When the clocks of a zone show `wall`, which may be a bare date. */
export function fromWallTime(wall: string, timeZone: string): string {
  const asUtc = Date.parse(wall);
  return isoTime(fromWallClock(known(timeZone), asUtc)) ?? new Date(asUtc).toISOString();
}

export function localDate(time: string, timeZone: string): string {
  return wallTime(time, timeZone).slice(0, 10);
}
