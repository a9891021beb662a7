import type { Row } from "../../../store/tables.js";
import { isObject, textOf } from "../../../inspector/model/format.js";
import type { World } from "../../../inspector/model/world.js";

export const personNamed = (world: World, email: Row[string] | undefined): string =>
  textOf(world.where("calendar_users", "email", email)[0]?.display_name) || textOf(email);

export function nameOf(table: string, row: Row, world: World): string | undefined {
  if (table === "calendar_users") return textOf(row.display_name ?? row.email);
  if (table === "calendars") return row.summary === row.id ? personNamed(world, row.id) : textOf(row.summary);
  if (table === "calendar_events") return textOf(row.summary) || "(No title)";
  if (table === "calendar_event_attendees")
    return `${personNamed(world, row.email)} at ${world.name("calendar_events", row.event_id)}`;
  if (table === "calendar_acl_rules")
    return `${textOf(row.scope_value) || "Everyone"} on ${world.name("calendars", row.calendar_id)}`;
  return table === "calendar_list_entries" ? world.name("calendars", row.calendar_id) : undefined;
}

export const firstDayOf = ({ start }: Row): string =>
  isObject(start) ? textOf(start.date ?? start.dateTime).slice(0, 10) : "";

/** A calendar, then a day of the week to show, then an event. */
export function pathOf(table: string, row: Row, world: World): string[] | undefined {
  const event = table === "calendar_events" ? row : world.find("calendar_events", row.event_id);
  if (event) return [textOf(event.calendar_id), firstDayOf(event), textOf(event.id)];
  const calendar = table === "calendars" ? row.id : row.calendar_id;
  return typeof calendar === "string" ? [calendar] : undefined;
}

export function missingAt([calendar, , event]: readonly string[], world: World): string | undefined {
  if (!world.find("calendars", calendar)) return "calendar";
  return event !== undefined && !world.find("calendar_events", event) ? "event" : undefined;
}
