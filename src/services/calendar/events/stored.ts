// Events as they are read: a row with its attendees, or an instance that has no row of its own.
import { sql, type RawBuilder } from "kysely";
import type { Place } from "../access.js";
import { instanceId } from "../ids.js";
import { parseRecurrence, type Recurrence } from "../recurrence/parse.js";
import type { Session } from "../session.js";
import type { Attendee, EventRow } from "../tables.js";
import { momentJson, storedMoment, timeColumns } from "../times.js";

export interface StoredEvent extends EventRow {
  readonly attendees: readonly Attendee[];
  /** Of a series: the ids of its instances that have rows. */
  readonly exception_ids: readonly string[];
  /** Its series or its calendar was deleted, which leaves its own row as it was. */
  readonly is_void: boolean;
  /** The name of the organiser's calendar, unless that is a primary one. */
  readonly calendar_name: string | null;
  readonly is_unsaved?: boolean;
}

export type Condition = RawBuilder<boolean>;

/** `from` gives rows of `calendar_events`. */
export async function readEvents({ db }: Pick<Session, "db">, from: RawBuilder<unknown>): Promise<StoredEvent[]> {
  const { rows } = await sql<StoredEvent>`
    select e.*,
      (select coalesce(json_agg(a order by a.email), '[]') from calendar_event_attendees a where a.event_id = e.id) as attendees,
      case when e.recurrence is null then '[]'
        else (select coalesce(json_agg(x.id), '[]') from calendar_events x where x.recurring_event_id = e.id) end as exception_ids,
      c.deleted or (e.recurring_event_id is not null
        and (select s.status = 'cancelled' from calendar_events s where s.id = e.recurring_event_id)) as is_void,
      (select c.summary from calendar_users u where u.id = c.owner_id and u.email <> c.id) as calendar_name
    from (${from}) e, lateral (select * from calendars where id = e.calendar_id limit 1) c
    order by e.id
  `.execute(db);
  return rows;
}

export const selectEvents = (session: Pick<Session, "db">, where: Condition): Promise<StoredEvent[]> =>
  readEvents(session, sql`select * from calendar_events e where ${where}`);

const invitations = (id: string): RawBuilder<unknown> =>
  sql`array(select event_id from calendar_event_attendees where email = ${id})`;

/** What a calendar may show. The instances of a series that it is invited to count, since it may be left out of one. */
export function onCalendar({ id }: Pick<Place, "id">, withDeparted = false): Condition {
  const departed = withDeparted ? sql`or e.former_calendar_ids @> to_jsonb(${id}::text)` : sql``;
  return sql`(e.calendar_id = ${id} or e.id = any (${invitations(id)})
    or e.recurring_event_id = any (${invitations(id)}) ${departed})`;
}

export const isSeries = (event: Pick<EventRow, "recurrence">): boolean => event.recurrence !== null;

export const recurrenceOf = (series: EventRow): Recurrence =>
  parseRecurrence(series.recurrence ?? [], storedMoment(series.start));

export const lengthOf = (event: EventRow): number => Date.parse(event.end_datetime) - Date.parse(event.start_datetime);

export function instanceOf(series: StoredEvent, time: number): StoredEvent {
  const start = { time, zone: series.start.timeZone as string | undefined };
  const end = { time: time + lengthOf(series), zone: series.end.timeZone as string | undefined };
  return {
    ...series,
    ...timeColumns(start, end),
    id: instanceId(series.id, time, start.zone === undefined),
    recurrence: null,
    recurring_event_id: series.id,
    original_start_time: momentJson(start),
    exception_ids: [],
    is_unsaved: true,
  };
}

export function rowOf(event: StoredEvent): EventRow {
  const row: EventRow & Partial<Record<keyof StoredEvent, unknown>> = { ...event };
  for (const extra of ["attendees", "exception_ids", "is_void", "calendar_name", "is_unsaved"] as const)
    delete row[extra];
  return row;
}
