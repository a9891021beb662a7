// When an event is: its start, its end and its rule, from a request.
import type { JsonObject } from "../../kit/bodies.js";
import { isTimeZone, zoneOffset } from "../../kit/zones.js";
import { badRequest, emptyRange, fail, invalid, required } from "../errors.js";
import type { Rewrite } from "../input.js";
import { requireRepeating } from "../recurrence/expand.js";
import { parseRecurrence, RecurrenceError } from "../recurrence/parse.js";
import type { Session } from "../session.js";
import type { EventRow } from "../tables.js";
import { EARLIEST, instantOf, LATEST, type Moment, readDateTime, storedMoment, timeColumns, wallOf } from "../times.js";
import type { EventBody } from "./body.js";

type Side = "start" | "end";

/** A time that names no zone takes the first of `zones` that has its offset, or else the first. */
export function readMoment(side: Side, sent: JsonObject | null, zones: readonly string[], needsZone = false): Moment {
  const { date, dateTime, timeZone } = (sent ?? {}) as Partial<Record<string, string>>;
  if (!date && !dateTime) fail(required(`Missing ${side} time.`));
  if (date && dateTime) fail(invalid(`Invalid ${side} time.`));
  if (timeZone && !isTimeZone(timeZone)) fail(invalid(`Invalid time zone definition for ${side} time.`));
  let moment: Moment;
  if (date) {
    moment = { time: wallOf(date) ?? fail(badRequest()), zone: undefined };
  } else {
    const written = readDateTime(dateTime!) ?? fail(badRequest());
    const { wall, offset } = written;
    if (!timeZone && (offset === undefined || needsZone))
      fail(required(`Missing time zone definition for ${side} time.`));
    const zone = timeZone || (zones.find((one) => zoneOffset(one, wall - offset!) === offset) ?? zones[0]!);
    moment = { time: instantOf(written, zone), zone };
  }
  return moment.time >= EARLIEST && moment.time <= LATEST ? moment : fail(invalid(`Invalid ${side} time.`));
}

function checkRule(session: Session, lines: readonly string[], start: Moment): void {
  try {
    requireRepeating(parseRecurrence(lines, start), session.budget);
  } catch (error) {
    throw error instanceof RecurrenceError ? invalid(`Invalid recurrence rule: ${error.message}.`) : error;
  }
}

const isSame = (a: Moment, b: Moment): boolean => a.time === b.time && a.zone === b.zone;

/** `present` is undefined for a new event. */
export function scheduleColumns(
  session: Session,
  body: EventBody,
  { rewrite, present, zones }: { rewrite: Rewrite; present: EventRow | undefined; zones: readonly string[] },
): Partial<EventRow> {
  const lines = rewrite.plain(body.recurrence, []) ?? present?.recurrence ?? [];
  const recurrence = lines.length > 0 ? lines : null;
  if (recurrence && present?.recurring_event_id) fail(invalid("An instance of a recurring event cannot itself recur."));
  const momentAt = (side: Side): Moment => {
    const sent = rewrite.object(body[side], present?.[side] ?? null);
    if (sent === undefined) return storedMoment(present![side]);
    const own = present?.[side].timeZone as string | undefined;
    return readMoment(side, sent, own ? [own, ...zones] : zones, recurrence !== null);
  };
  // Google looks for the end first.
  const [end, start] = [momentAt("end"), momentAt("start")];
  if ((start.zone === undefined) !== (end.zone === undefined)) {
    fail(invalid("Start and end times must either both be date or both be dateTime."));
  }
  if (end.time < start.time) fail(emptyRange());
  const columns: Partial<EventRow> = { ...timeColumns(start, end), recurrence };
  for (const [side, moment] of [
    ["start", start],
    ["end", end],
  ] as const) {
    // A seed may have written the same moment another way.
    if (present && isSame(moment, storedMoment(present[side]))) delete columns[side];
  }
  if (recurrence && (columns.start || recurrence.join() !== present?.recurrence?.join()))
    checkRule(session, recurrence, start);
  return columns;
}
