import { boolean, date, integer, json, text, time, type RowOf, type Table, type Tables } from "../../store/tables.js";
import { tokensTable } from "../google/tables.js";

const optional = { nullable: true } as const;
const derived = { nullable: true, bookkeeping: true } as const;

/** What every write to a row renews. */
const versionColumns = {
  etag: text({ bookkeeping: true }),
  /** Rises with each write to the table. A sync token holds one. */
  revision: integer({ default: 0, bookkeeping: true }),
  created_at: time({ bookkeeping: true }),
  updated_at: time({ bookkeeping: true }),
};

/** Tables and columns keep Agent Diff's names, so that its seed and suite work unchanged. JSON has the API's keys. */
export const tables = {
  calendar_users: {
    key: ["id"],
    unique: [["email"]],
    columns: {
      id: text(),
      /** Also the id of the user's primary calendar. */
      email: text(),
      display_name: text(optional),
      /** The addresses of the groups that the user is in. */
      groups: json("textList")({ default: [] }),
      is_admin: boolean({ default: false }),
      /** Unused. A seed's row that gives it is taken as whole, and gets no calendar made for it. */
      self: boolean({ default: false }),
      created_at: time(),
      updated_at: time(),
    },
  },

  calendar_tokens: tokensTable("calendar_users"),

  calendars: {
    key: ["id"],
    columns: {
      id: text(),
      summary: text(),
      description: text(optional),
      location: text(optional),
      time_zone: text({ default: "UTC" }),
      deleted: boolean({ default: false }),
      owner_id: text({ references: "calendar_users" }),
      /** The address of a secondary calendar's owner, who cannot unsubscribe from it. */
      data_owner: text(optional),
      /** True of a room, which accepts an invitation if it is free and declines it if not. */
      auto_accept_invitations: boolean({ default: false }),
      conference_properties: json()(optional),
      label_properties: json()(optional),
      working_hours: json()(optional),
      ...versionColumns,
    },
  },

  /** One user's view of one calendar. */
  calendar_list_entries: {
    key: ["id"],
    unique: [["user_id", "calendar_id"]],
    columns: {
      id: text(),
      user_id: text({ references: "calendar_users" }),
      calendar_id: text({ references: "calendars" }),
      /** As it was on subscribing. The rules decide what the user may do. */
      access_role: text({ default: "reader", bookkeeping: true }),
      summary_override: text(optional),
      description_override: text(optional),
      color_id: text(optional),
      background_color: text(optional),
      foreground_color: text(optional),
      hidden: boolean({ default: false }),
      selected: boolean({ default: true }),
      primary: boolean({ default: false }),
      deleted: boolean({ default: false }),
      default_reminders: json("objectList")(optional),
      notification_settings: json()(optional),
      ...versionColumns,
    },
  },

  calendar_acl_rules: {
    key: ["id"],
    indexes: [["calendar_id"]],
    columns: {
      id: text(),
      calendar_id: text({ references: "calendars" }),
      role: text(),
      /** `user`, `group`, `domain`, or `default` for everyone. */
      scope_type: text({ default: "user" }),
      scope_value: text(optional),
      deleted: boolean({ default: false }),
      ...versionColumns,
    },
  },

  /** An event, a series, or an instance that differs from its series. Guests see this same row. */
  calendar_events: {
    key: ["id"],
    indexes: [["calendar_id", "start_datetime"], ["recurring_event_id"], ["revision"]],
    columns: {
      /** An instance's is `<series>_<original start in UTC>`. */
      id: text(),
      /** The organiser's calendar. */
      calendar_id: text({ references: "calendars" }),
      ical_uid: text(),
      /** `confirmed`, `tentative`, or `cancelled` once deleted. */
      status: text({ default: "confirmed" }),
      summary: text(optional),
      description: text(optional),
      location: text(optional),
      /** `{date}`, or `{dateTime, timeZone}` with the time as that zone's clocks show it. */
      start: json()(),
      end: json()(),
      /** The same times in UTC. A date counts as its midnight in UTC. */
      start_datetime: time({ bookkeeping: true }),
      end_datetime: time({ bookkeeping: true }),
      start_date: date(derived),
      end_date: date(derived),
      end_time_unspecified: boolean({ default: false }),
      recurrence: json("textList")(optional),
      recurring_event_id: text({ nullable: true, references: "calendar_events" }),
      original_start_time: json()(optional),
      /** Of an instance that its series' rule no longer has. */
      off_rule: boolean({ default: false, bookkeeping: true }),
      /** Calendars that once showed the event, and must be told that it is gone. */
      former_calendar_ids: json("textList")({ default: [], bookkeeping: true }),
      visibility: text({ default: "default" }),
      transparency: text({ default: "opaque" }),
      event_type: text({ default: "default" }),
      color_id: text(optional),
      event_label_id: text(optional),
      /** Null stands for the calendar's default reminders. */
      reminders: json()(optional),
      creator_id: text({ nullable: true, references: "calendar_users" }),
      creator_email: text(optional),
      creator_display_name: text(optional),
      /** Null if the event came from an organiser elsewhere. */
      organizer_id: text({ nullable: true, references: "calendar_users" }),
      organizer_email: text(optional),
      organizer_display_name: text(optional),
      guests_can_invite_others: boolean({ default: true }),
      guests_can_modify: boolean({ default: false }),
      guests_can_see_other_guests: boolean({ default: true }),
      anyone_can_add_self: boolean({ default: false }),
      /** Its attendees do not see it. */
      private_copy: boolean({ default: false }),
      locked: boolean({ default: false }),
      conference_data: json()(optional),
      hangout_link: text(derived),
      attachments: json("objectList")(optional),
      extended_properties: json()(optional),
      source: json()(optional),
      working_location_properties: json()(optional),
      out_of_office_properties: json()(optional),
      focus_time_properties: json()(optional),
      birthday_properties: json()(optional),
      sequence: integer({ default: 0, bookkeeping: true }),
      // Agent Diff stores these. Here they depend on the reader, and are worked out for each reply.
      html_link: text(derived),
      creator_self: boolean({ default: true, bookkeeping: true }),
      organizer_self: boolean({ default: true, bookkeeping: true }),
      attendees_omitted: boolean({ default: false, bookkeeping: true }),
      ...versionColumns,
    },
  },

  calendar_event_attendees: {
    key: ["event_id", "email"],
    indexes: [["email"]],
    columns: {
      id: integer({ bookkeeping: true }),
      event_id: text({ references: "calendar_events" }),
      email: text(),
      display_name: text(optional),
      /** `needsAction`, `accepted`, `tentative` or `declined`. */
      response_status: text({ default: "needsAction" }),
      comment: text(optional),
      optional: boolean({ default: false }),
      resource: boolean({ default: false }),
      additional_guests: integer({ default: 0 }),
      /** The guest deleted the event from their own calendar, which also declines it. */
      removed: boolean({ default: false, bookkeeping: true }),
      /** What the guest set on their own copy, by the event's column names: colour, reminders and the like. */
      own_copy: json()(optional),
      // As with events, these are worked out for each reply.
      profile_id: text(derived),
      organizer: boolean({ default: false, bookkeeping: true }),
      self: boolean({ default: false, bookkeeping: true }),
    },
  },

  /** A setting with no row has Google's default. */
  calendar_settings: {
    key: ["user_id", "setting_id"],
    columns: {
      id: integer({ bookkeeping: true }),
      user_id: text({ references: "calendar_users" }),
      setting_id: text(),
      value: text(),
      etag: text(derived),
    },
  },

  calendar_channels: {
    key: ["id"],
    columns: {
      id: text(),
      user_id: text({ references: "calendar_users" }),
      resource_id: text(),
      /** `/calendars/<id>/events`, `/calendars/<id>/acl`, `/users/me/calendarList` or `/users/<user id>/settings`. */
      resource_uri: text(),
      type: text({ default: "web_hook" }),
      address: text(),
      token: text(optional),
      /** In milliseconds since 1970. A seed may give seconds. */
      expiration: integer(optional),
      params: json("textMap")(optional),
      payload: boolean({ default: false }),
      created_at: time(),
    },
  },
} as const satisfies Tables;

export type CalendarTables = typeof tables;
export type CalendarRow<Name extends keyof CalendarTables> = RowOf<CalendarTables[Name]>;
export type User = CalendarRow<"calendar_users">;
export type Calendar = CalendarRow<"calendars">;
export type ListEntry = CalendarRow<"calendar_list_entries">;
export type Rule = CalendarRow<"calendar_acl_rules">;
export type EventRow = CalendarRow<"calendar_events">;
export type Attendee = CalendarRow<"calendar_event_attendees">;
export type Channel = CalendarRow<"calendar_channels">;

/** A row with each column's default, or null. */
export function blankRow<Name extends keyof CalendarTables>(name: Name): CalendarRow<Name> {
  const columns: Table["columns"] = tables[name].columns;
  const entries = Object.entries(columns).map(([column, definition]) => [column, definition.default ?? null]);
  return Object.fromEntries(entries) as CalendarRow<Name>;
}
