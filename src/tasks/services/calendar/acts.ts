// What an agent may be asked to do in Google Calendar. A time may be written in any zone.
import type { SolutionCall } from "../../../protocol/solution.js";
import { iso } from "../../days.js";
import type { Act, Spec } from "../../family.js";
import { isTimed, type Span, spanOf } from "./agenda.js";
import type { Diary, Entry } from "./stage.js";

const EVENTS = "calendar.calendar_events";
const ATTENDEES = "calendar.calendar_event_attendees";

const call = (method: "PATCH" | "DELETE", { diary, id }: Entry, body?: object): SolutionCall => ({
  ...{ service: "calendar", method, path: `${diary.path}/${id}` },
  ...(body && { body }),
});

const timesOf = ({ start, end }: Span): object => ({ start: { dateTime: iso(start) }, end: { dateTime: iso(end) } });
const columnsOf = ({ start, end }: Span): Spec => ({ start_datetime: iso(start), end_datetime: iso(end) });

/** A new event with just these guests. Its description and place are the agent's to word. */
export function book(diary: Diary, title: string, span: Span, guests: readonly string[]): Act {
  const body = { summary: title, ...timesOf(span), attendees: guests.map((email) => ({ email })) };
  const where = { calendar_id: diary.id, summary: { says: title }, ...columnsOf(span), guests: { same_items: guests } };
  const invited = {
    event_summary: { says: title },
    or: [
      { response_status: "needsAction", email: { in: guests } },
      { response_status: "needsAction", is_outsider: false },
      { is_organizer: true },
    ],
  };
  return {
    calls: [{ service: "calendar", path: diary.path, body }],
    assertions: [{ diff_type: "added", entity: EVENTS, where, expected_count: 1 }],
    allow: [{ diff_type: "added", entity: ATTENDEES, where: invited }],
  };
}

/** Moves a timed event or occurrence, and is nothing if it is there already. */
export function move(entry: Entry, span: Span): Act | undefined {
  const { id, hasRow, given } = entry;
  if (isTimed(given.when) && spanOf(given.when).start === span.start) return undefined;
  const change = hasRow
    ? { diff_type: "changed", where: { id }, expected_changes: columnsOf(span), ignore: ["start", "end"] }
    : { diff_type: "added", where: { id, ...columnsOf(span) } };
  return {
    calls: [call("PATCH", entry, timesOf(span))],
    assertions: [{ ...change, entity: EVENTS, expected_count: 1 }],
  };
}

export function cancel(entry: Entry): Act {
  const { id, hasRow } = entry;
  const change = hasRow
    ? { diff_type: "changed", where: { id }, expected_changes: { status: "cancelled" } }
    : { diff_type: "added", where: { id, status: "cancelled" } };
  return { calls: [call("DELETE", entry)], assertions: [{ ...change, entity: EVENTS, expected_count: 1 }] };
}

/** Adds a guest to an event that is not a series, and keeps the others. */
export function invite(entry: Entry, email: string): Act {
  const attendees = [...Object.keys(entry.given.guests ?? {}), email].map((one) => ({ email: one }));
  const where = { event_id: entry.id, email, optional: false, response_status: "needsAction" };
  return {
    calls: [call("PATCH", entry, { attendees })],
    assertions: [{ diff_type: "added", entity: ATTENDEES, where, expected_count: 1 }],
  };
}
