import { fail, NotImplemented } from "../errors.js";
import { DAY, fromWallClock, wallMidnight, zoneOffset } from "../../kit/zones.js";
import { nextOccurrence, WEEKDAYS, type Recurrence } from "./recurrence.js";

const MAX_AHEAD = 5 * 366 * DAY;
const MAX_PHRASE = 200;
/** Slack's time of day when only a day is named. */
const MORNING = 9 * 3_600_000;
const FREQUENCIES = new Map(
  Object.entries({ day: "daily", week: "weekly", month: "monthly", year: "yearly" } as const),
);

async function readPhrase(phrase: string, zone: string | null, now: number): Promise<number> {
  const { casual } = await import("chrono-node/en");
  const offset = zoneOffset(zone, now);
  const [result] = casual.parse(phrase, { instant: new Date(now), timezone: offset / 60_000 }, { forwardDate: true });
  if (!result) fail("cannot_parse");
  const { start } = result;
  if (start.isCertain("timezoneOffset") && start.isCertain("hour")) return start.date().getTime();
  const field = (name: "year" | "month" | "day" | "hour" | "minute") => start.get(name) ?? 0;
  const namesTime = start.isCertain("hour") || /morning|noon|evening|night/.test(phrase);
  const timeOfDay = namesTime ? (field("hour") * 60 + field("minute")) * 60_000 : MORNING;
  return fromWallClock(zone, Date.UTC(field("year"), field("month") - 1, field("day")) + timeOfDay);
}

function readRecurrence(days: string): Recurrence {
  const frequency = FREQUENCIES.get(days);
  if (frequency) return { frequency };
  if (days === "weekday") return { frequency: "weekly", weekdays: WEEKDAYS.slice(1, 6) };
  const weekdays = days.split(/,? and |, ?/).map((name) => {
    const weekday = WEEKDAYS.find((day) => name.length >= 3 && `${day}s`.startsWith(name));
    if (!weekday) throw new NotImplemented(`reminders that recur "every ${days}"`);
    return weekday;
  });
  return { frequency: "weekly", weekdays };
}

/** Reads `time`: a Unix time, seconds from now, a phrase such as "in 15 minutes", or "every Thursday at 3pm". */
export async function readWhen(
  time: string,
  zone: string | null,
  now: number,
): Promise<{ at: number; recurrence?: Recurrence }> {
  if (time.length > MAX_PHRASE) fail("cannot_parse");
  const phrase = time.trim().toLowerCase();
  const [, before, days, after] = /^(?:(.*) )?every (.+?)(?: (at .*))?$/.exec(phrase) ?? [];
  if (days !== undefined) {
    const recurrence = readRecurrence(days);
    const clock = after ?? before;
    const first = clock ? await readPhrase(clock, zone, now) : fromWallClock(zone, wallMidnight(zone, now) + MORNING);
    return { at: nextOccurrence(recurrence, zone, withinReach(first, now - DAY), now), recurrence };
  }
  if (!/^\d+(\.\d+)?$/.test(phrase)) return { at: withinReach(await readPhrase(phrase, zone, now), now) };
  const milliseconds = Math.floor(Number(phrase)) * 1000;
  return { at: withinReach(milliseconds <= DAY ? now + milliseconds : milliseconds, now) };
}

function withinReach(time: number, now: number): number {
  return time >= now && time <= now + MAX_AHEAD ? time : fail("cannot_parse");
}
