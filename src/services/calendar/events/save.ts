// Writes an event's row and its attendees' rows, and carries a series' changes to its saved instances.
import { isDeepStrictEqual } from "node:util";
import { sql } from "kysely";
import { indexBy, isAmong } from "../../kit/lists.js";
import { hasStart } from "../recurrence/expand.js";
import type { Handle, Session } from "../session.js";
import type { Attendee, EventRow } from "../tables.js";
import { storedMoment, timeColumns } from "../times.js";
import { differences, isEmpty, nextVersion } from "../versions.js";
import { attendeeOn } from "./guests.js";
import { instanceOf, isSeries, lengthOf, recurrenceOf, rowOf, selectEvents, type StoredEvent } from "./stored.js";

const MOST_FORMER_CALENDARS = 2000;
const SCHEDULE = ["start", "end", "start_datetime", "end_datetime", "start_date", "end_date", "recurrence"];

export interface Edit {
  /** Only what differs. */
  readonly columns: Partial<EventRow>;
  /** The whole list. */
  readonly attendees: readonly Attendee[];
}

export async function insertEvent(
  handle: Handle,
  row: EventRow,
  attendees: readonly Attendee[],
  guestHandle = handle,
): Promise<void> {
  await handle.insertInto("calendar_events").values(row).execute();
  await insertAttendees(guestHandle, row.id, attendees);
}

async function insertAttendees(handle: Handle, eventId: string, attendees: readonly Attendee[]): Promise<void> {
  if (attendees.length === 0) return;
  const rows = JSON.stringify(attendees.map((attendee) => attendeeOn(eventId, attendee)));
  await sql`insert into calendar_event_attendees
    select * from json_populate_recordset(null::calendar_event_attendees, ${rows}::text::json)`.execute(handle);
}

/** How one list of attendees becomes another. */
export function attendeeChanges(
  before: readonly Attendee[],
  after: readonly Attendee[],
): { added: Attendee[]; removed: string[]; changed: Map<string, Partial<Attendee>> } {
  const [present, wanted] = [indexBy(before, ({ email }) => email), indexBy(after, ({ email }) => email)];
  const changes = before.map((one) => [one.email, differences(one, wanted.get(one.email) ?? {})] as const);
  return {
    added: after.filter(({ email }) => !present.has(email)),
    removed: [...present.keys()].filter((email) => !wanted.has(email)),
    changed: new Map(changes.filter(([, change]) => !isEmpty(change))),
  };
}

async function saveRows(
  session: Session,
  handle: Handle,
  event: StoredEvent,
  { columns, attendees }: Edit,
): Promise<void> {
  const { added, removed, changed } = attendeeChanges(event.attendees, attendees);
  const left = [...removed, ...(columns.calendar_id ? [event.calendar_id] : [])];
  const former_calendar_ids = [...new Set([...event.former_calendar_ids, ...left])].slice(-MOST_FORMER_CALENDARS);
  const version = await nextVersion(session, "calendar_events");
  // Google does not count a change of reminders as an update.
  const isQuiet = Object.keys(columns).join() === "reminders" && added.length + removed.length + changed.size === 0;
  await handle
    .updateTable("calendar_events")
    .set({ ...columns, ...version, former_calendar_ids, ...(isQuiet && { updated_at: event.updated_at }) })
    .where("id", "=", event.id)
    .execute();
  await insertAttendees(handle, event.id, added);
  if (removed.length > 0) {
    await handle
      .deleteFrom("calendar_event_attendees")
      .where("event_id", "=", event.id)
      .where(isAmong("email", removed))
      .execute();
  }
  for (const [email, change] of changed) {
    await handle
      .updateTable("calendar_event_attendees")
      .set(change)
      .where("event_id", "=", event.id)
      .where("email", "=", email)
      .execute();
  }
  session.budget.spend(20 * (1 + changed.size) + 3 * (added.length + event.attendees.length));
}

/** Of `changes` to a series' row, those that an instance's row takes: it keeps what was set for it alone. */
function inherited<Row extends object>(own: Row, ofSeries: Row, changes: Partial<Row>): Partial<Row> {
  const entries = Object.entries(changes).filter(([key]) =>
    isDeepStrictEqual(own[key as keyof Row], ofSeries[key as keyof Row]),
  );
  return Object.fromEntries(entries) as Partial<Row>;
}

function inheritedGuests(instance: StoredEvent, series: StoredEvent, edit: Edit): Attendee[] {
  const { added, removed, changed } = attendeeChanges(series.attendees, edit.attendees);
  const ofSeries = indexBy(series.attendees, ({ email }) => email);
  const kept = instance.attendees
    .filter(({ email }) => !removed.includes(email))
    .map((one) => ({ ...one, ...inherited(one, ofSeries.get(one.email) ?? one, changed.get(one.email) ?? {}) }));
  const present = new Set(kept.map(({ email }) => email));
  return [...kept, ...added.filter(({ email }) => !present.has(email))];
}

async function followSeries(session: Session, series: StoredEvent, edit: Edit): Promise<void> {
  const { bookkeeping } = session.context;
  const after = { ...series, ...edit.columns };
  const rule = isSeries(after) && recurrenceOf(after);
  const isRetimed = SCHEDULE.some((column) => column in edit.columns);
  // A deleted series voids its instances without a change to their rows, so that restoring it restores them.
  const passedOn = Object.entries(edit.columns).filter(
    ([column, value]) =>
      !SCHEDULE.includes(column) && !(column === "status" && [value, series.status].includes("cancelled")),
  );
  for (const instance of await selectEvents(session, sql`e.recurring_event_id = ${series.id}`)) {
    const original = storedMoment(instance.original_start_time!);
    const columns = inherited<EventRow>(instance, series, Object.fromEntries(passedOn));
    const isAlike = (original.zone === undefined) === (after.start_date !== null);
    const isOnRule = isRetimed ? rule && isAlike && hasStart(rule, original.time, session.budget) : !instance.off_rule;
    if (instance.off_rule && isOnRule) {
      await bookkeeping.deleteFrom("calendar_event_attendees").where("event_id", "=", instance.id).execute();
      await bookkeeping.deleteFrom("calendar_events").where("id", "=", instance.id).execute();
      continue;
    }
    if (!isOnRule) Object.assign(columns, { off_rule: true, status: "cancelled" });
    else if (
      isRetimed &&
      Date.parse(instance.start_datetime) === original.time &&
      lengthOf(instance) === lengthOf(series)
    ) {
      const { start, end } = instanceOf(after, original.time);
      Object.assign(columns, timeColumns(storedMoment(start), storedMoment(end)));
    }
    await saveRows(session, bookkeeping, instance, { columns, attendees: inheritedGuests(instance, series, edit) });
  }
}

/** An instance that had no row gets one. That row is mere bookkeeping if all that changes is a guest's own. */
export async function saveEvent(session: Session, event: StoredEvent, edit: Edit, handle = session.db): Promise<void> {
  const { added, removed, changed } = attendeeChanges(event.attendees, edit.attendees);
  if (isEmpty(edit.columns) && added.length + removed.length + changed.size === 0) return;
  if (event.is_unsaved) {
    const { bookkeeping } = session.context;
    const isAnswer = isEmpty(edit.columns) && removed.length === 0;
    await insertEvent(isAnswer ? bookkeeping : handle, rowOf(event), event.attendees, bookkeeping);
  }
  await saveRows(session, handle, event, edit);
  if (event.exception_ids.length > 0 || edit.columns.recurrence) await followSeries(session, event, edit);
}
