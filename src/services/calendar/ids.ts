import { createHash } from "node:crypto";
import type { Rule } from "./tables.js";

export const BASE32_HEX = "0123456789abcdefghijklmnopqrstuv";
export const EVENT_ID_LENGTH = 26;
export const CALENDAR_DOMAIN = "group.calendar.google.com";

export const digestOf = (...parts: unknown[]): Buffer => createHash("sha256").update(JSON.stringify(parts)).digest();

/** A positive number that follows from `parts`. */
export const numberFrom = (...parts: unknown[]): number => digestOf(...parts).readUIntBE(0, 6);

export const eventIdFrom = (...parts: unknown[]): string =>
  Array.from(digestOf(...parts).subarray(0, EVENT_ID_LENGTH), (byte) => BASE32_HEX[byte % 32]).join("");

/** Google's etags are quoted numbers that rise with time. */
export const etagAt = (time: string, revision: number): string => `"${Date.parse(time) * 2000 + revision}"`;

export const etagFrom = (...parts: unknown[]): string => `"${numberFrom(...parts)}"`;

/**
 * Google lets two calendars each have an event of the same id. Rows cannot, so the later one's id is marked
 * with `~` and a number, which no reply shows.
 */
export const shownId = (rowId: string): string => rowId.replace(/~\d+/, "");

/** `start` is the instance's original start; a date counts as its midnight in UTC. */
export function instanceId(seriesId: string, start: number, isAllDay: boolean): string {
  const stamp = new Date(start).toISOString().replace(/[-:]|\.\d+/g, "");
  return `${seriesId}_${isAllDay ? stamp.slice(0, 8) : stamp}`;
}

/** The reverse of `instanceId`, if `id` has that form. */
export function splitInstanceId(id: string): { seriesId: string; start: number; isAllDay: boolean } | undefined {
  const parts = /_(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)(\d\d)Z)?$/.exec(id);
  if (!parts) return undefined;
  const [, year, month, day, hour = "00", minute = "00", second = "00"] = parts;
  const start = Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second}Z`);
  const [seriesId, isAllDay] = [id.slice(0, parts.index), parts[4] === undefined];
  return !Number.isNaN(start) && instanceId(seriesId, start, isAllDay) === id
    ? { seriesId, start, isAllDay }
    : undefined;
}

type Scope = Pick<Rule, "scope_type" | "scope_value">;

/** What the API calls a rule. */
export const ruleName = ({ scope_type, scope_value }: Scope): string =>
  scope_type === "default" ? "default" : `${scope_type}:${scope_value}`;

export const ruleRowId = (calendarId: string, scope: Scope): string => `${calendarId}:${ruleName(scope)}`;

export const entryRowId = (userId: string, calendarId: string): string => `${userId}:${calendarId}`;

export const resourceIdOf = (resourceUri: string, userId: string): string =>
  digestOf(resourceUri, resourceUri.startsWith("/users/") && userId)
    .toString("base64url")
    .slice(0, 27);
