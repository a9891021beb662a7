const YEAR_FIRST =
  /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[Tt ]\s*(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*([AP]M)?\s*(Z|UTC|GMT|(?:UTC|GMT)?[+-]\d\d(?::?\d\d)?)?)?$/i;
/** `14 May 2024`, `May 14, 2024`, and JavaScript's `Tue May 14 2024 08:53:33 GMT+0000 (GMT)`. */
const MONTH_NAMED =
  /^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?:(\d\d?)[ -]([a-z]{3,9})|([a-z]{3,9})\.? (\d\d?)),?[ -](\d{4})(?:,? ([^()]+?))?(?: \([^()]*\))?$/i;
const MONTHS = "january february march april may june july august september october november december".split(" ");
const LONGEST_TIME = 120;
const YEAR_LAST = /^\d\d?[-/.]\d\d?[-/.]\d{2,4}\b/;

function offsetMinutes(zone: string | undefined): number {
  const parts = /([+-])(\d\d):?(\d\d)?$/.exec(zone ?? "");
  if (!parts) return 0;
  const [hours, minutes] = [Number(parts[2]), Number(parts[3] ?? 0)];
  return hours > 23 || minutes > 59 ? NaN : (parts[1] === "-" ? -1 : 1) * (hours * 60 + minutes);
}

function yearFirst(text: string): string {
  const [, dayFirst, nameSecond, nameFirst, daySecond, year, time] = MONTH_NAMED.exec(text) ?? [];
  if (year === undefined) return text;
  const month = MONTHS.findIndex((name) => name.startsWith((nameFirst ?? nameSecond)!.toLowerCase())) + 1;
  return `${year}-${month}-${dayFirst ?? daySecond}${time ? ` ${time}` : ""}`;
}

/** What the writer's clock showed, as if in UTC, and how far that clock is ahead. */
function readClock(text: string): { shown: Date; offset: number } | undefined {
  const parts = text.length > LONGEST_TIME ? null : YEAR_FIRST.exec(yearFirst(text.trim().replace(/\s+/g, " ")));
  if (!parts) return undefined;
  const half = parts[8]?.toUpperCase();
  if (half && Number(parts[4]) > 12) return undefined;
  if (half) parts[4] = String((Number(parts[4]) % 12) + (half === "PM" ? 12 : 0));
  const [month, day, hour, minute, second] = parts.slice(2, 7).map((part = "00") => part.padStart(2, "0"));
  const written = `${parts[1]}-${month}-${day}T${hour}:${minute}:${second}.${(parts[7] ?? "").padEnd(3, "0").slice(0, 3)}Z`;
  const shown = new Date(written);
  // JavaScript would take 30 February for 2 March.
  if (Number.isNaN(shown.getTime()) || shown.toISOString() !== written) return undefined;
  return { shown, offset: offsetMinutes(parts[9]) };
}

/** Reads a time or a bare date that has its year first or its month by name. No zone means UTC. */
export function parseTime(text: string): Date | undefined {
  const clock = readClock(text);
  if (!clock) return undefined;
  const time = new Date(clock.shown.getTime() - clock.offset * 60_000);
  return time.getUTCFullYear() >= 1 && time.getUTCFullYear() <= 9999 ? time : undefined;
}

/** The day that a time names in its own zone, as YYYY-MM-DD. */
export function parseDate(text: string): string | undefined {
  return parseTime(text) && readClock(text)!.shown.toISOString().slice(0, 10);
}

/** Why `parseTime` would not read `text`. */
export function timeProblem(text: string): string {
  const shown = JSON.stringify(text.slice(0, 60));
  return YEAR_LAST.test(text.trim())
    ? `${shown} is an ambiguous date, as day and month may come in either order; write it as YYYY-MM-DD`
    : `${shown} is not a time; write it as 2025-01-31T09:00:00Z or 2025-01-31`;
}
