import { sql } from "kysely";
import { googleError } from "../../google/errors.js";
import type { JsonObject } from "../../kit/bodies.js";
import type { Place } from "../access.js";
import { fail, invalid, notFound, refused, required } from "../errors.js";
import { BASE32_HEX, EVENT_ID_LENGTH, instanceId, shownId } from "../ids.js";
import { Rewrite } from "../input.js";
import type { Session } from "../session.js";
import { blankRow, type EventRow } from "../tables.js";
import { differences, freeId, nextVersion } from "../versions.js";
import { isAddress } from "../vocabulary.js";
import { automaticAnswers } from "./answers.js";
import type { EventBody } from "./body.js";
import { changeEvent, declineClashes, likelyZones, savedCopy } from "./change.js";
import { type Abilities, checkType, plainColumns } from "./columns.js";
import { type Copy, copyOn, findCopy, lookUpCopy } from "./copy.js";
import { guestList } from "./guests.js";
import { insertEvent } from "./save.js";
import { readMoment, scheduleColumns } from "./schedule.js";
import { onCalendar, selectEvents } from "./stored.js";

export const duplicate = (): Error => googleError(409, "duplicate", "The requested identifier already exists.");

async function withUid(session: Session, place: Place, uid: string): Promise<Copy | undefined> {
  const rows = await selectEvents(
    session,
    sql`${onCalendar(place)} and e.ical_uid = ${uid} and e.recurring_event_id is null`,
  );
  const copies = rows.sort((a, b) => (a.id < b.id ? -1 : 1)).map((row) => copyOn(place, row, session.user));
  return copies.find(({ detail }) => detail !== "id");
}

/** A body that names an instance of a series rewrites that instance. */
async function rewriteInstance(
  session: Session,
  place: Place,
  seriesId: string,
  body: EventBody,
  abilities: Abilities,
): Promise<Copy> {
  const { time, zone } = readMoment("start", body.originalStartTime as JsonObject, [place.time_zone]);
  const instance = await findCopy(session, place, instanceId(seriesId, time, zone === undefined));
  return changeEvent(session, instance, body, { isPatch: false, abilities });
}

async function newId(session: Session, place: Place, given: string | null | undefined): Promise<string> {
  if (!given) return freeId(session, "calendar_events", session.context.ids.characters(BASE32_HEX, EVENT_ID_LENGTH));
  if (!/^[a-v\d]{5,1024}$/.test(given)) fail(invalid("Invalid resource id value."));
  if (await lookUpCopy(session, place, given)) throw duplicate();
  return freeId(session, "calendar_events", given);
}

async function addEvent(
  session: Session,
  place: Place,
  body: EventBody,
  abilities: Abilities,
  own: Partial<EventRow>,
): Promise<Copy> {
  const { user, now } = session;
  const rewrite = new Rewrite(false);
  const blank: EventRow = {
    ...blankRow("calendar_events"),
    calendar_id: place.id,
    creator_id: user.id,
    creator_email: user.email,
    creator_display_name: user.display_name,
    organizer_id: user.id,
    organizer_email: user.email,
    organizer_display_name: user.display_name,
    sequence: body.sequence ?? 0,
    created_at: now,
    ...own,
  };
  const wanted = {
    ...scheduleColumns(session, body, { rewrite, present: undefined, zones: await likelyZones(session, place, body) }),
    ...plainColumns(session, body, { rewrite, present: blank, place, abilities }),
  };
  const id = await newId(session, place, body.id);
  const row: EventRow = {
    ...blank,
    ...differences(blank, wanted),
    ...(await nextVersion(session, "calendar_events")),
    id,
    ical_uid: body.iCalUID || `${shownId(id)}@google.com`,
  };
  checkType(row, place);
  const guests = await guestList(session, body.attendees ?? []);
  const answers = await automaticAnswers(
    session,
    row,
    guests.map(({ email }) => email),
  );
  await insertEvent(
    session.db,
    row,
    guests.map((guest) => ({ ...guest, ...answers.get(guest.email) })),
  );
  await declineClashes(session, place, row);
  return (await savedCopy(session, place, id))!;
}

export async function createEvent(
  session: Session,
  place: Place,
  body: EventBody,
  abilities: Abilities,
): Promise<Copy> {
  if (body.recurringEventId && body.originalStartTime && !body.id) {
    return rewriteInstance(session, place, body.recurringEventId, body, abilities);
  }
  if (body.eventType === "fromGmail")
    fail(refused("eventTypeRestriction", "An event of the type fromGmail cannot be created."));
  if (body.iCalUID && (await withUid(session, place, body.iCalUID))) throw duplicate();
  return addEvent(session, place, body, abilities, {
    event_type: body.eventType ?? "default",
    private_copy: body.privateCopy ?? false,
    birthday_properties: body.eventType === "birthday" ? { type: "birthday" } : null,
  });
}

/** Adds a private copy of an event from elsewhere, or rewrites the one that has its UID. */
export async function importEvent(
  session: Session,
  place: Place,
  sent: EventBody,
  abilities: Abilities,
): Promise<Copy> {
  const body = { ...sent, id: null, eventType: null };
  const present = await withUid(session, place, body.iCalUID || fail(required("Missing iCalUID.")));
  if (body.originalStartTime)
    return rewriteInstance(session, place, shownId((present ?? fail(notFound())).stored.id), body, abilities);
  if (present) return changeEvent(session, present, body, { isPatch: false, abilities });
  const email = body.organizer?.email?.toLowerCase();
  if (email && !isAddress(email)) fail(invalid("Invalid organizer email."));
  const isForeign = email && email !== place.id;
  return addEvent(session, place, body, abilities, {
    private_copy: Boolean(body.attendees?.length),
    ...(isForeign && {
      organizer_id: null,
      organizer_email: email,
      organizer_display_name: body.organizer!.displayName ?? null,
    }),
  });
}
