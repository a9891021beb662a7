// What a VEVENT says, and whom it names.
import type { JsonObject } from "../../kit/bodies.js";
import type { Attendee, EventRow } from "../tables.js";
import { isAddress } from "../vocabulary.js";
import type { Component, Property } from "./components.js";
import { durationOf } from "./schedule.js";

const RESPONSES: Readonly<Record<string, string>> = {
  ACCEPTED: "accepted",
  DECLINED: "declined",
  TENTATIVE: "tentative",
};
const MOST_REMINDERS = 5;

export interface Person {
  readonly email: string;
  readonly name: string | null;
}

/** Undefined for one who has no address. */
export function personOf({ value, parameters }: Property): Person | undefined {
  const addresses = [value.replace(/^\s*mailto:/i, ""), String(parameters.email)].map((text) =>
    text.trim().toLowerCase(),
  );
  const email = addresses.find(isAddress);
  const name = String(parameters.cn ?? "")
    .trim()
    .normalize();
  return email === undefined ? undefined : { email, name: name && name.toLowerCase() !== email ? name : null };
}

export function attendeeOf(property: Property): (Partial<Attendee> & { email: string }) | undefined {
  const person = personOf(property);
  const word = (name: string): string => String(property.parameters[name]).toUpperCase();
  return (
    person && {
      email: person.email,
      display_name: person.name,
      response_status: RESPONSES[word("partstat")] ?? "needsAction",
      optional: word("role") === "OPT-PARTICIPANT",
      resource: ["ROOM", "RESOURCE"].includes(word("cutype")),
    }
  );
}

/** Google keeps only alarms that come before the start, by up to four weeks. */
function reminderOf(alarm: Component): JsonObject[] {
  const trigger = alarm.one("trigger");
  if (!trigger || !/^\s*[+-]?P/i.test(trigger.value) || /^END$/i.test(String(trigger.parameters.related))) return [];
  const minutes = Math.round(-durationOf(trigger).toSeconds() / 60) + 0;
  return minutes >= 0 && minutes <= 40_320
    ? [{ method: alarm.word("action") === "EMAIL" ? "email" : "popup", minutes }]
    : [];
}

/** Every column is given, so that an instance takes nothing from its series. */
export function contentOf(event: Component): { columns: Partial<EventRow>; lostAlarms: number } {
  const alarms = event.within("VALARM");
  const overrides = alarms.flatMap(reminderOf).slice(0, MOST_REMINDERS);
  const [status, secrecy] = [event.word("status"), event.word("class")];
  const isFree = event.word("transp") === "TRANSPARENT" || event.word("x-microsoft-cdo-busystatus") === "FREE";
  const columns = {
    summary: event.text("summary")?.trim() ?? null,
    description: event.text("description")?.trim() ?? null,
    location: event.text("location")?.trim() ?? null,
    status: status === "CANCELLED" || status === "TENTATIVE" ? status.toLowerCase() : "confirmed",
    visibility: secrecy === "PRIVATE" || secrecy === "CONFIDENTIAL" ? "private" : "default",
    transparency: isFree ? "transparent" : "opaque",
    sequence: sequenceOf(event),
    reminders: overrides.length > 0 ? { useDefault: false, overrides } : null,
    hangout_link: event.text("x-google-conference")?.trim() ?? null,
  };
  return { columns, lostAlarms: alarms.length - overrides.length };
}

export const sequenceOf = (event: Component): number =>
  Number(/^\d{1,9}$/.exec(event.word("sequence") ?? "")?.[0] ?? 0);
