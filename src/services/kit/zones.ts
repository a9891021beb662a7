import { LRUCache } from "lru-cache";

export const DAY = 86_400_000;

// Building a formatter costs far more than a query.
const formatters = new LRUCache<string, Intl.DateTimeFormat>({ max: 1200 });
// Zones change their offsets on a quarter of an hour.
const names = new LRUCache<string, string>({ max: 5000 });
const QUARTER_HOUR = 900_000;

function zoneName(zone: string | null, time: number, style: "long" | "longOffset"): string {
  const kind = `${style} ${zone}`;
  const key = `${kind} ${Math.floor(time / QUARTER_HOUR)}`;
  let name = names.get(key);
  if (name === undefined) {
    const formatter =
      formatters.get(kind) ?? new Intl.DateTimeFormat("en-US", { timeZone: zone ?? "UTC", timeZoneName: style });
    name = formatter.formatToParts(time).find((part) => part.type === "timeZoneName")?.value ?? "";
    formatters.set(kind, formatter);
    names.set(key, name);
  }
  return name;
}

export function isTimeZone(name: string): boolean {
  try {
    zoneName(name, 0, "longOffset");
    return true;
  } catch {
    return false;
  }
}

export function zoneLabel(zone: string | null, time: number): string {
  return zoneName(zone, time, "long");
}

/** How far the zone's clocks are ahead of UTC, in milliseconds. */
export function zoneOffset(zone: string | null, time: number): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):(\d\d)/.exec(zoneName(zone, time, "longOffset")) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}

/** A date whose UTC fields are what the zone's clocks show at `time`. */
export function wallClock(zone: string | null, time: number): Date {
  return new Date(time + zoneOffset(zone, time));
}

/**
 * The time at which the zone's clocks show `wall`; the reverse of `wallClock`. A time that the clocks skip moves
 * on by as much as they did, and one that they show twice is the first.
 */
export function fromWallClock(zone: string | null, wall: number): number {
  const midnight = Math.floor(wall / DAY) * DAY;
  const [before, after] = [zoneOffset(zone, midnight - DAY), zoneOffset(zone, midnight + 2 * DAY)];
  const fits = (offset: number): boolean => zoneOffset(zone, wall - offset) === offset;
  return wall - (before === after || fits(before) || !fits(after) ? before : after);
}

/** The wall-clock midnight that began the zone's day. */
export function wallMidnight(zone: string | null, time: number): number {
  return Math.floor(wallClock(zone, time).getTime() / DAY) * DAY;
}
