import type { SeedContext, SeedSummary, TemplateRows, WholeRows } from "../../contract.js";
import { isTimeZone } from "../../kit/zones.js";
import { CALENDAR_COLORS, EVENT_COLORS } from "../colors.js";
import { numberFrom, resourceIdOf } from "../ids.js";
import type { CalendarTables } from "../tables.js";
import {
  EVENT_TYPES,
  isAddress,
  RESPONSES,
  ROLES,
  SCOPE_TYPES,
  STATUSES,
  TRANSPARENCIES,
  VISIBILITIES,
} from "../vocabulary.js";
import { completeCalendars } from "./calendars.js";
import { completeEvents } from "./events.js";
import type { Report, Rows } from "./shorthand.js";

type Check = readonly [wanted: string, isRight: (value: string) => boolean];

const oneOf = (values: Iterable<string>): Check => [
  `one of ${[...values].join(", ")}`,
  (value) => [...values].includes(value),
];
const ADDRESS: Check = ["an email address", isAddress];
const ZONE: Check = ["an IANA time zone", isTimeZone];

const CHECKS: { readonly [Name in keyof Rows]?: { readonly [Column in keyof Rows[Name][number]]?: Check } } = {
  calendar_users: { email: ADDRESS, time_zone: ZONE, shares: oneOf(ROLES) },
  calendar_tokens: { type: oneOf(["access", "refresh", "service_account"]) },
  calendars: { time_zone: ZONE },
  calendar_list_entries: { color_id: oneOf([...CALENDAR_COLORS.keys()]) },
  calendar_acl_rules: { role: oneOf(ROLES), scope_type: oneOf(SCOPE_TYPES) },
  calendar_events: {
    status: oneOf(STATUSES),
    visibility: oneOf(VISIBILITIES),
    transparency: oneOf(TRANSPARENCIES),
    event_type: oneOf(EVENT_TYPES),
    color_id: oneOf([...EVENT_COLORS.keys()]),
  },
  calendar_event_attendees: { email: ADDRESS, response_status: oneOf(RESPONSES) },
};

function checkValues(rows: Rows, report: Report): void {
  for (const [table, checks] of Object.entries(CHECKS) as [keyof Rows, Record<string, Check>][]) {
    for (const [column, [wanted, isRight]] of Object.entries(checks)) {
      (rows[table] as Record<string, unknown>[]).forEach(({ [column]: value }, index) => {
        if (typeof value === "string" && !isRight(value))
          report(table, index, column, `${JSON.stringify(value.slice(0, 80))} is not ${wanted}`);
      });
    }
  }
}

export function completeSeed(rows: Rows, { template }: SeedContext): string[] {
  const problems: string[] = [];
  const report: Report = (table, index, column, problem) => problems.push(`${table}[${index}].${column}: ${problem}`);
  completeCalendars(rows, report);
  completeEvents(rows, report, (row) => template?.has(row) ?? false);
  for (const setting of rows.calendar_settings) setting.id ??= numberFrom(setting.user_id, setting.setting_id);
  for (const channel of rows.calendar_channels)
    channel.resource_id ??= resourceIdOf(channel.resource_uri ?? "", channel.user_id ?? "");
  checkValues(rows, report);
  return problems;
}

/** Of the events, a setup needs only the series that it adds instances to; of the sharing, that of its own calendars. */
export function setupNeeds(added: Rows, template: TemplateRows<CalendarTables>): Partial<WholeRows<CalendarTables>> {
  const series = added.calendar_events.flatMap((event) => event.recurring_event_id ?? []);
  const calendars = added.calendars.flatMap(({ id }) => id ?? []);
  return {
    calendar_acl_rules: template.where("calendar_acl_rules", "calendar_id", calendars),
    calendar_list_entries: template.where("calendar_list_entries", "calendar_id", calendars),
    calendar_events: template.where("calendar_events", "id", series),
    calendar_event_attendees: template.where("calendar_event_attendees", "event_id", series),
  };
}

export function summarise(rows: WholeRows<CalendarTables>): SeedSummary {
  return {
    people: rows.calendar_users.map(({ id, email, display_name }) => ({ id, email, name: display_name ?? email })),
    tokens: rows.calendar_tokens.map(({ token }) => token),
    timers: [],
  };
}
