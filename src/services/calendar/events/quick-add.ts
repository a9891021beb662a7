// Reads a line such as "Lunch with Ana at Cobble Quay tomorrow 1pm for 45 minutes".
import { casual, type ParsedComponents } from "chrono-node";
import { DAY, fromWallClock, wallClock } from "../../kit/zones.js";
import { fail, invalid } from "../errors.js";
import { EARLIEST, LATEST, momentJson } from "../times.js";
import type { EventBody } from "./body.js";

const LONGEST_TEXT = 1024;
const HOUR = 3_600_000;
const DURATION =
  /\bfor (?:(half an hour)|(?:(an?|\d{1,3}(?:\.\d+)?) ?(?:hours?|hrs?|h)\b)? ?(?:and )?(?:(\d{1,4}) ?(?:minutes?|mins?|m)\b)?)/gi;
const REPEAT = /\b(?:every (day|weekday|week|month|year|(?:mon|tues|wednes|thurs|fri|satur|sun)day))\b/i;
const RULES: Readonly<Record<string, string>> = {
  day: "DAILY",
  weekday: "WEEKLY;BYDAY=MO,TU,WE,TH,FR",
  week: "WEEKLY",
  month: "MONTHLY",
  year: "YEARLY",
};

function takeDuration(text: string): { text: string; length?: number } {
  const found = [...text.matchAll(DURATION)].find(([, ...parts]) => parts.some(Boolean));
  if (!found) return { text };
  const [phrase, half, hours = "0", minutes = "0"] = found;
  const length = half ? HOUR / 2 : (/^a/i.test(hours) ? 1 : Number(hours)) * HOUR + Number(minutes) * 60_000;
  return { text: text.replace(phrase, " "), length: Math.round(length / 1000) * 1000 };
}

function takeRule(text: string): { text: string; recurrence?: string[] } {
  const [phrase, word = ""] = REPEAT.exec(text) ?? [];
  if (!phrase) return { text };
  const rule = RULES[word.toLowerCase()];
  // A weekday's name stays, to give the first date.
  return {
    text: text.replace(phrase, rule ? " " : word),
    recurrence: [`RRULE:FREQ=${rule ?? `WEEKLY;BYDAY=${word.slice(0, 2).toUpperCase()}`}`],
  };
}

function wallOf(parts: ParsedComponents): number {
  const [year, month, day, hour, minute] = (["year", "month", "day", "hour", "minute"] as const).map(
    (name) => parts.get(name) ?? 0,
  );
  // Nobody means three in the morning by "at 3".
  const isAfternoon = parts.isCertain("hour") && !parts.isCertain("meridiem") && hour! >= 1 && hour! < 7;
  return Date.UTC(year!, month! - 1, day, hour! + (isAfternoon ? 12 : 0), minute);
}

/** With no time of day it is an all-day event, and with no date either it starts now. */
export function readQuickText(line: string, now: number, zone: string): EventBody {
  if (line.length > LONGEST_TEXT) fail(invalid(`The text is longer than ${LONGEST_TEXT} characters.`));
  const timed = takeDuration(line.replace(/\s+/g, " "));
  const { text, recurrence } = takeRule(timed.text);
  const found = casual.parse(text, { instant: wallClock(zone, now), timezone: 0 }, { forwardDate: true });
  const withTime = found.find(({ start }) => start.isCertain("hour"));
  const withDate = found.find(({ start }) => start.isCertain("day") || start.isCertain("weekday"));
  const used = [...new Set([withTime, withDate])].filter((one) => one !== undefined).sort((a, b) => b.index - a.index);
  const rest = used.reduce(
    (left, one) =>
      `${left.slice(0, one.index).replace(/\b(on|at|from) $/i, "")} ${left.slice(one.index + one.text.length)}`,
    text,
  );
  const summary = rest.replace(/\s+/g, " ").replace(/^[ ,.]+|[ ,.]+$/g, "");
  const location = / at (?!\d)(.+)$/i.exec(summary)?.[1];

  const dayOf = (parts: ParsedComponents): number => Math.floor(wallOf(parts) / DAY) * DAY;
  let [start, end] = [Math.floor(now / 60_000) * 60_000, undefined as number | undefined];
  if (withTime) {
    const shift = withDate && !withTime.start.isCertain("day") ? dayOf(withDate.start) - dayOf(withTime.start) : 0;
    const isRelative = withTime.tags().has("result/relativeDateAndTime") || /^now$/i.test(withTime.text);
    const offset =
      withTime.start.isCertain("timezoneOffset") && !isRelative ? withTime.start.get("timezoneOffset")! : undefined;
    const instant = (parts: ParsedComponents): number => {
      const wall = inRange((isRelative ? parts.date().getTime() : wallOf(parts)) + shift);
      return offset === undefined ? fromWallClock(zone, Math.floor(wall / 60_000) * 60_000) : wall - offset * 60_000;
    };
    [start, end] = [instant(withTime.start), withTime.end && instant(withTime.end)];
  } else if (withDate) {
    [start, end] = [inRange(dayOf(withDate.start)), inRange(dayOf(withDate.end ?? withDate.start)) + DAY];
  }
  const shownIn = withDate && !withTime ? undefined : zone;
  return {
    summary,
    location,
    recurrence,
    start: momentJson({ time: start, zone: shownIn }),
    end: momentJson({ time: end ?? start + (timed.length ?? HOUR), zone: shownIn }),
  };
}

const inRange = (time: number): number =>
  time >= EARLIEST && time <= LATEST ? time : fail(invalid("Invalid start time."));
