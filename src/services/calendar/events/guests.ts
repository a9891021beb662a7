// Who is invited, once a request has had its say.
import { sql } from "kysely";
import { indexBy } from "../../kit/lists.js";
import { fail, forbidden, invalid, overLimit, required } from "../errors.js";
import { numberFrom } from "../ids.js";
import type { Session } from "../session.js";
import { type Attendee, blankRow } from "../tables.js";
import { isAddress } from "../vocabulary.js";
import type { SentAttendee } from "./body.js";
import { type Copy, visibleAttendees } from "./copy.js";

const MOST_GUESTS = 1000;

export const notOrganizer = (): Error =>
  forbidden("forbiddenForNonOrganizer", "Shared properties can only be changed by the organizer of the event.");

export const attendeeOn = (eventId: string, attendee: Attendee): Attendee => ({
  ...attendee,
  event_id: eventId,
  id: numberFrom(eventId, attendee.email),
});

/** By group, the addresses of its members. */
export async function membersOf({ db }: Session, groups: readonly string[]): Promise<Map<string, string[]>> {
  const { rows } = await sql<{ name: string; members: string[] }>`
    select name, json_agg(email order by email) as members
    from calendar_users, jsonb_array_elements_text(groups) name
    where ${JSON.stringify(groups)}::text::jsonb @> to_jsonb(name) group by name`.execute(db);
  return new Map(rows.map(({ name, members }) => [name, members]));
}

function byAddress(sent: readonly SentAttendee[]): Map<string, SentAttendee> {
  return indexBy(sent, ({ email }) => {
    const address = email?.trim().toLowerCase() || fail(required("Missing attendee email."));
    return isAddress(address) ? address : fail(invalid("Invalid attendee email."));
  });
}

const answerOf = (present: Attendee, sent: SentAttendee): Attendee => ({
  ...present,
  response_status: sent.responseStatus ?? present.response_status,
  comment: sent.comment === undefined ? present.comment : sent.comment || null,
  additional_guests: sent.additionalGuests ?? present.additional_guests,
});

const termsOf = (present: Attendee, sent: SentAttendee): Attendee => ({
  ...present,
  display_name: sent.displayName || present.display_name,
  optional: sent.optional ?? false,
});

/** A group is invited along with each of its members. `copy` is undefined for a new event. */
export async function guestList(
  session: Session,
  list: readonly SentAttendee[],
  { copy, onlyOwnAnswer = false }: { copy?: Copy; onlyOwnAnswer?: boolean } = {},
): Promise<Attendee[]> {
  const sent = byAddress(list);
  const present = indexBy(copy?.stored.attendees ?? [], ({ email }) => email);
  const isOrganizer = !copy?.guest && !onlyOwnAnswer;
  const mayEdit = !onlyOwnAnswer && (isOrganizer || copy!.stored.guests_can_modify);
  const visible = new Set(copy ? visibleAttendees(copy) : []);
  const kept = [...present.values()].flatMap((attendee) => {
    const entry = sent.get(attendee.email);
    if (!entry) return mayEdit && visible.has(attendee) ? [] : [attendee];
    const edited = mayEdit ? termsOf(attendee, entry) : attendee;
    return [isOrganizer || attendee.email === copy!.place.id ? answerOf(edited, entry) : edited];
  });

  const added = new Map(onlyOwnAnswer ? [] : [...sent].filter(([email]) => !present.has(email)));
  if (added.size === 0) return kept;
  if (!mayEdit && !copy!.stored.guests_can_invite_others) throw notOrganizer();
  if (kept.length + added.size > MOST_GUESTS) fail(overLimit());
  for (const [group, members] of await membersOf(session, [...added.keys()])) {
    const { optional } = added.get(group)!;
    for (const email of members) if (!present.has(email) && !added.has(email)) added.set(email, { optional });
  }
  const newcomers = [...added].map(([email, entry]) => {
    const attendee = termsOf(
      { ...blankRow("calendar_event_attendees"), email, resource: entry.resource ?? false },
      entry,
    );
    return isOrganizer ? answerOf(attendee, entry) : attendee;
  });
  return [...kept, ...newcomers];
}
