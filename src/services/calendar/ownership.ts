// The rows that come with a new calendar, for requests and seeds alike.
import { entryRowId, ruleRowId } from "./ids.js";
import { blankRow, type ListEntry, type Rule } from "./tables.js";

export type Stamp = Pick<Rule, "etag" | "revision" | "created_at" | "updated_at">;
export type Scope = Pick<Rule, "scope_type" | "scope_value">;

export function ruleRow(calendarId: string, scope: Scope, role: string, stamp: Stamp): Rule {
  return { id: ruleRowId(calendarId, scope), calendar_id: calendarId, role, ...scope, deleted: false, ...stamp };
}

export function entryRow(
  user: { id: string; email: string },
  calendarId: string,
  role: string,
  stamp: Stamp,
): ListEntry {
  const primary = calendarId === user.email;
  return {
    ...blankRow("calendar_list_entries"),
    ...stamp,
    id: entryRowId(user.id, calendarId),
    user_id: user.id,
    calendar_id: calendarId,
    access_role: role,
    primary,
    default_reminders: primary ? [{ method: "popup", minutes: 10 }] : null,
  };
}
