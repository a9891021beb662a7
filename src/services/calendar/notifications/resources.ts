// What a channel can watch, by the names that `resource_uri` holds.
import type { Channel } from "../tables.js";

export const eventsOf = (calendarId: string): string => `/calendars/${calendarId}/events`;
export const aclOf = (calendarId: string): string => `/calendars/${calendarId}/acl`;
export const settingsOf = (userId: string): string => `/users/${userId}/settings`;
export const CALENDAR_LIST = "/users/me/calendarList";

export function urlOf(resource: string): string {
  const path = resource.replace(/^\/users\/.*\/settings$/s, "/users/me/settings");
  return `https://www.googleapis.com/calendar/v3${encodeURI(path).replaceAll("#", "%23")}?alt=json`;
}

/** In milliseconds, whichever unit the row has. */
export function expiryOf({ expiration }: Pick<Channel, "expiration">): number {
  return expiration === null ? Infinity : expiration < 1e11 ? expiration * 1000 : expiration;
}
