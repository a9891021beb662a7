import { zoneOffset } from "../kit/zones.js";

const UNIT_SECONDS: Readonly<Record<string, number>> = { w: 144_000, d: 28_800, h: 3600, m: 60 };
const LONGEST_DURATION = 2 ** 31;
const DATE_TIME = /^(\d{4}-\d\d-\d\d)T([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,9})?)?(Z|[+-]([01]\d):?[0-5]\d)$/;

const twoDigits = (value: number): string => String(value).padStart(2, "0");

/** As the platform API writes a time: on the reader's clock, with no colon in the offset. */
export function jiraTime(time: string, zone: string): string {
  const instant = Date.parse(time);
  const minutes = zone === "UTC" ? 0 : zoneOffset(zone, instant) / 60_000;
  const offset = twoDigits(Math.trunc(Math.abs(minutes) / 60)) + twoDigits(Math.abs(minutes) % 60);
  return `${new Date(instant + minutes * 60_000).toISOString().slice(0, -1)}${minutes < 0 ? "-" : "+"}${offset}`;
}

/** Whether it is a day of the calendar, as `YYYY-MM-DD`, that stays in four-digit years in every zone. */
export function isDate(text: string): boolean {
  if (!/^\d{4}-\d\d-\d\d$/.test(text) || text < "1000" || text > "9999") return false;
  const time = Date.parse(text);
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text);
}

/** An ISO 8601 time with an offset, in the form that is stored. */
export function readDateTime(text: string): string | undefined {
  const day = DATE_TIME.exec(text)?.[1];
  return day && isDate(day) ? new Date(text.replace(/([+-]\d\d)(\d\d)$/, "$1:$2")).toISOString() : undefined;
}

/** Working time such as `1d 2.5h`, in seconds: a day has 8 hours and a week 5 days. A bare number is minutes. */
export function readDuration(text: string): number | undefined {
  const compact = text.trim().toLowerCase();
  if (compact.length > 60 || !/^(\d+(\.\d+)?|(\d+(\.\d+)? ?[wdhm],? *)+)$/.test(compact)) return undefined;
  const parts = [...compact.matchAll(/([\d.]+) ?([wdhm]?)/g)];
  const seconds = parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * UNIT_SECONDS[unit || "m"]!, 0);
  return seconds < LONGEST_DURATION ? Math.round(seconds) : undefined;
}

export function durationText(seconds: number): string {
  let left = seconds;
  const parts = Object.entries(UNIT_SECONDS).flatMap(([unit, size]) => {
    const amount = Math.floor(left / size);
    left -= amount * size;
    return amount > 0 ? `${amount}${unit}` : [];
  });
  return parts.join(" ") || "0m";
}
