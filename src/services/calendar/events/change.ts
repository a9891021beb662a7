// What a request does to an event that exists, by whose copy it is made on.
import { isDeepStrictEqual } from "node:util";
import { sql } from "kysely";
import { googleError } from "../../google/errors.js";
import type { JsonObject } from "../../kit/bodies.js";
import type { Place } from "../access.js";
import { fail, gone, invalid, refused } from "../errors.js";
import { Rewrite, tidy } from "../input.js";
import type { Session } from "../session.js";
import type { Attendee, EventRow } from "../tables.js";
import { differences, isEmpty } from "../versions.js";
import { autoDeclineOf, automaticAnswers, clashesWith, declineFor } from "./answers.js";
import type { EventBody } from "./body.js";
import { blocksTime } from "./busy.js";
import { type Abilities, checkType, plainColumns } from "./columns.js";
import { type Copy, copyOn, PERSONAL } from "./copy.js";
import { guestList, notOrganizer } from "./guests.js";
import { type Edit, saveEvent } from "./save.js";
import { scheduleColumns } from "./schedule.js";
import { selectEvents } from "./stored.js";

const ORGANIZERS_ALONE = [
  "guests_can_invite_others",
  "guests_can_modify",
  "guests_can_see_other_guests",
  "anyone_can_add_self",
  "visibility",
];
const LOCKED = ["summary", "description", "location", "start", "end", "recurrence"];
/** Changes after which a guest's earlier copy is out of date. */
const SIGNIFICANT = ["start", "end", "recurrence", "location", "status"];
const MOST_DECLINED = 250;

const touches = (columns: object, names: readonly string[]): boolean => names.some((name) => name in columns);

export async function savedCopy(session: Session, place: Place, rowId: string): Promise<Copy | undefined> {
  const [stored] = await selectEvents(session, sql`e.id = ${rowId}`);
  return stored && copyOn(place, stored, session.user);
}

/** The zones that a time without one may be meant in, the likeliest first. */
export async function likelyZones({ db, user }: Session, place: Place, body: EventBody): Promise<string[]> {
  const isPlain = [body.start, body.end].every((moment) => !moment?.dateTime || moment.timeZone);
  if (isPlain || place.id === user.email) return [place.time_zone];
  const own = await db.selectFrom("calendars").select("time_zone").where("id", "=", user.email).executeTakeFirst();
  return [place.time_zone, own?.time_zone ?? place.time_zone];
}

export function requireDetails({ detail }: Copy): void {
  if (detail !== "all") fail(googleError(403, "forbidden", "Forbidden"));
}

const withAnswer = (attendees: readonly Attendee[], email: string, answer: Partial<Attendee>): Attendee[] =>
  attendees.map((one) => (one.email === email ? { ...one, ...answer } : one));

/** Keeps for the guest what is the guest's, and refuses what is the organiser's. */
function asGuest({ stored, event, guest }: Copy, { columns, attendees }: Edit, status: string | undefined): Edit {
  const { extended_properties: properties, ...shared } = columns;
  const own: JsonObject = { ...guest!.own_copy };
  for (const column of PERSONAL) {
    if (column in shared) own[column] = shared[column]!;
    delete shared[column];
  }
  delete shared.status;
  const changes: Partial<EventRow> = shared;
  if (properties !== undefined) {
    own.private_properties = properties?.private ?? null;
    if (!isDeepStrictEqual(properties?.shared, event.extended_properties?.shared)) {
      changes.extended_properties = tidy({
        ...stored.extended_properties,
        shared: properties?.shared ?? null,
      }) as JsonObject;
    }
  }
  if ((!isEmpty(changes) && !stored.guests_can_modify) || touches(changes, ORGANIZERS_ALONE)) throw notOrganizer();
  const answer = {
    own_copy: tidy(own) as JsonObject | null,
    ...(status !== undefined && { removed: status === "cancelled" }),
    ...(status === "cancelled" && { response_status: "declined" }),
  };
  return { columns: changes, attendees: withAnswer(attendees, guest!.email, answer) };
}

/** An absence that declines every invitation in its way also declines those that came before it. */
export async function declineClashes(session: Session, place: Place, absence: EventRow): Promise<void> {
  if (absence.status === "cancelled" || autoDeclineOf(absence)?.autoDeclineMode !== "declineAllConflictingInvitations")
    return;
  const invitations = await clashesWith(
    session,
    place,
    absence,
    (copy) => copy.guest !== undefined && blocksTime(copy),
  );
  for (const { stored } of invitations.slice(0, MOST_DECLINED)) {
    await saveEvent(session, stored, {
      columns: {},
      attendees: withAnswer(stored.attendees, place.id, declineFor(absence)),
    });
  }
}

/** A PUT or a PATCH. */
export async function changeEvent(
  session: Session,
  copy: Copy,
  body: EventBody,
  { isPatch, abilities }: { isPatch: boolean; abilities: Abilities },
): Promise<Copy> {
  const { place, stored, event, guest } = copy;
  requireDetails(copy);
  if (stored.off_rule) fail(gone());
  if (body.eventType && body.eventType !== event.event_type) {
    fail(refused("eventTypeRestriction", "The event type cannot be changed."));
  }
  if ((body.sequence ?? Infinity) < event.sequence) {
    fail(
      invalid(
        "Invalid sequence value. The specified sequence number is below the current sequence number of the resource.",
      ),
    );
  }
  const rewrite = new Rewrite(isPatch);
  const zones = await likelyZones(session, place, body);
  const wanted = {
    ...plainColumns(session, body, { rewrite, present: event, place, abilities }),
    ...scheduleColumns(session, body, { rewrite, present: event, zones }),
  };
  const sent = rewrite.plain(body.attendees, []);
  const attendees = sent
    ? await guestList(session, sent, { copy, onlyOwnAnswer: body.attendeesOmitted === true })
    : stored.attendees;
  let edit: Edit = { columns: differences<EventRow>(event, wanted), attendees };
  if (guest) edit = asGuest(copy, edit, wanted.status);
  const { columns } = edit;
  if (stored.locked && touches(columns, LOCKED)) throw notOrganizer();
  const after = { ...stored, ...columns };
  if (!guest && touches(columns, [...SIGNIFICANT, "visibility", "transparency"])) checkType(after, place);
  const sequence = Math.max(guest ? 0 : (body.sequence ?? 0), stored.sequence + Number(touches(columns, SIGNIFICANT)));
  if (sequence !== stored.sequence) columns.sequence = Math.min(sequence, 2 ** 31 - 1);

  const isRetimed = touches(columns, ["start", "end", "recurrence", "status"]);
  const known = new Set(stored.attendees.map(({ email }) => email));
  const asked = edit.attendees.map(({ email }) => email).filter((email) => isRetimed || !known.has(email));
  const answers = await automaticAnswers(session, after, asked);
  const answered = (list: readonly Attendee[], isKnown: boolean): Attendee[] =>
    list.map((one) => (known.has(one.email) === isKnown ? { ...one, ...answers.get(one.email) } : one));
  await saveEvent(session, stored, { columns, attendees: answered(edit.attendees, false) });
  let saved = (await savedCopy(session, place, stored.id)) ?? copy;
  if ([...answers.keys()].some((email) => known.has(email))) {
    const again = { columns: {}, attendees: answered(saved.stored.attendees, true) };
    await saveEvent(session, saved.stored, again, session.context.bookkeeping);
    saved = (await savedCopy(session, place, stored.id))!;
  }
  if (!guest && !isEmpty(columns)) await declineClashes(session, place, after);
  return saved;
}

/** The organiser cancels it for everyone. A guest declines it, and sees it no more. */
export async function cancelEvent(session: Session, copy: Copy): Promise<void> {
  const { stored, guest } = copy;
  requireDetails(copy);
  if (copy.isCancelled) fail(gone());
  const edit = {
    columns: { status: "cancelled", sequence: Math.min(stored.sequence + 1, 2 ** 31 - 1) },
    attendees: stored.attendees,
  };
  await saveEvent(session, stored, guest ? asGuest(copy, { ...edit, columns: {} }, "cancelled") : edit);
}
