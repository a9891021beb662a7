// Dates and times, written without Intl's wording so that they are the same on every Node.
import { DAY, fromWallClock, wallClock } from "../services/kit/zones.js";

/** `YYYY-MM-DD`, which sorts as text. */
export type Day = string;

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export { DAY };

export const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"] as const;
export const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);

export const iso = (time: number): string => new Date(time).toISOString();

// Writing a date is slow, and tasks keep to a few hundred.
const written = new Map<number, Day>();

export function addDays(day: Day, days: number): Day {
  const time = Date.parse(day) + days * DAY;
  if (!written.has(time)) written.set(time, iso(time).slice(0, 10));
  return written.get(time)!;
}

export const daysBetween = (from: Day, to: Day): number => Math.round((Date.parse(to) - Date.parse(from)) / DAY);
export const weekdayOf = (day: Day): string => WEEKDAYS[new Date(day).getUTCDay()]!;
export const isWeekend = (day: Day): boolean => weekdayOf(day).startsWith("S");
export const mondayOf = (day: Day): Day => addDays(day, -((new Date(day).getUTCDay() + 6) % 7));
export const dayAt = (zone: string, time: number): Day => wallClock(zone, time).toISOString().slice(0, 10);

/** The instant at which the zone's clocks show `hours`, which may have a fraction, on `day`. */
export const timeOn = (zone: string, day: Day, hours: number): number =>
  fromWallClock(zone, Date.parse(day) + Math.round(hours * HOUR));

/** Goes back for a negative count. */
export function addWorkdays(day: Day, count: number, isOff: (day: Day) => boolean = () => false): Day {
  let found = day;
  for (let left = Math.abs(count); left > 0;) {
    found = addDays(found, Math.sign(count));
    if (!isWeekend(found) && !isOff(found)) left -= 1;
  }
  return found;
}

/** "9:30" for 9.5. */
export const clockText = (hours: number): string =>
  `${Math.floor(hours)}:${String(Math.round((hours % 1) * 60)).padStart(2, "0")}`;

export function dayText(day: Day, order: "day first" | "month first"): string {
  const [month, date] = [MONTHS[Number(day.slice(5, 7)) - 1], Number(day.slice(8))];
  return order === "day first" ? `${date} ${month}` : `${month} ${date}`;
}
