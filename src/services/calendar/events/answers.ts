// Answers that Google gives for a guest: a room's, and that of a person who is out of the office.
import { sql } from "kysely";
import type { JsonObject } from "../../kit/bodies.js";
import { isAmong } from "../../kit/lists.js";
import { DAY } from "../../kit/zones.js";
import { isOpen, type Place, placesOf } from "../access.js";
import { startsOf } from "../recurrence/expand.js";
import type { Session } from "../session.js";
import type { Attendee, EventRow } from "../tables.js";
import { LATEST, overlaps, type Span, spanOf } from "../times.js";
import { blocksTime, copiesDuring } from "./busy.js";
import type { Copy } from "./copy.js";
import { isSeries, lengthOf, recurrenceOf } from "./stored.js";

/** How far a series is checked for clashes. */
const LOOK_AHEAD = 366 * DAY;

export type Answer = Pick<Attendee, "response_status"> & Partial<Attendee>;

/** The times that an event takes up, from now on if it is a series. */
export function spansOf(session: Session, event: EventRow, zone: string): Span[] {
  const first = spanOf(event, zone);
  if (!isSeries(event)) return [first];
  const shift = first.start - Date.parse(event.start_datetime);
  const from = Math.max(first.start - shift, session.context.now.getTime());
  const starts = startsOf(recurrenceOf(event), { from, to: Math.min(from + LOOK_AHEAD, LATEST) }, session.budget);
  return [...starts].map((start) => ({ start: start + shift, end: start + shift + lengthOf(event) }));
}

/** The calendar's other events that overlap this one. */
export async function clashesWith(
  session: Session,
  place: Place,
  event: EventRow,
  isWanted: (copy: Copy) => boolean,
): Promise<Copy[]> {
  const spans = spansOf(session, event, place.time_zone);
  if (spans.length === 0) return [];
  const window = { start: spans[0]!.start, end: spans.at(-1)!.end };
  const others = (await copiesDuring(session, place, window, isWanted)).filter(
    ({ stored }) => stored.id !== event.id && stored.recurring_event_id !== event.id,
  );
  session.budget.spend((others.length * spans.length) / 200);
  return others.filter(({ stored }) => {
    const other = spanOf(stored, place.time_zone);
    return spans.some((span) => overlaps(span, other));
  });
}

/** What an absence or a focus time says of invitations that clash with it, unless that is nothing. */
export function autoDeclineOf(event: EventRow): JsonObject | undefined {
  const properties = event.out_of_office_properties ?? event.focus_time_properties;
  return properties?.autoDeclineMode && properties.autoDeclineMode !== "declineNone" ? properties : undefined;
}

export const declineFor = (absence: EventRow): Answer => ({
  response_status: "declined",
  comment: String(autoDeclineOf(absence)?.declineMessage ?? "") || null,
});

/** By address, the answers of those of `emails` that answer by themselves. */
export async function automaticAnswers(
  session: Session,
  event: EventRow,
  emails: readonly string[],
): Promise<Map<string, Answer>> {
  const answers = new Map<string, Answer>();
  if (emails.length === 0 || event.private_copy || event.status === "cancelled") return answers;
  const answering = await session.db
    .selectFrom("calendars as c")
    .select("id")
    .where(isAmong("c.id", emails))
    .where("id", "<>", event.calendar_id)
    .where(
      sql<boolean>`(auto_accept_invitations or exists (
        select from calendar_events where calendar_id = c.id and start_datetime < ${event.end_datetime}
          and (end_datetime > ${event.start_datetime} or recurrence is not null)
          and coalesce(out_of_office_properties, focus_time_properties) is not null))`,
    )
    .execute();
  for (const place of answering.length > 0
    ? await placesOf(
        session,
        answering.map(({ id }) => id),
      )
    : []) {
    const { id, summary } = place;
    if (place.auto_accept_invitations) {
      const isFree = isOpen(place) && (await clashesWith(session, place, event, blocksTime)).length === 0;
      answers.set(id, { response_status: isFree ? "accepted" : "declined", resource: true, display_name: summary });
    } else if (!isSeries(event)) {
      const isAbsence = (copy: Copy): boolean =>
        !copy.isCancelled && !copy.guest && autoDeclineOf(copy.stored) !== undefined;
      const [absence] = await clashesWith(session, place, event, isAbsence);
      if (absence) answers.set(id, declineFor(absence.stored));
    }
  }
  return answers;
}
