// From a request's body to the columns that it asks for.
import type { JsonObject } from "../../kit/bodies.js";
import type { Place } from "../access.js";
import { EVENT_COLORS } from "../colors.js";
import { fail, invalid, refused, required } from "../errors.js";
import { type Rewrite, tidy } from "../input.js";
import type { Session } from "../session.js";
import type { EventRow } from "../tables.js";
import type { EventBody } from "./body.js";
import { conferenceColumns } from "./conference.js";

const MOST_REMINDERS = 5;
const PROPERTY_LIMITS = { key: 44, value: 1024, count: 300, size: 32_768 };

/** Without these, Google leaves the fields that they stand for alone. */
export interface Abilities {
  readonly conferenceDataVersion?: number | undefined;
  readonly eventLabelVersion?: number | undefined;
  readonly supportsAttachments?: boolean | undefined;
}

export function checkReminderCount(reminders: readonly unknown[]): void {
  if (reminders.length <= MOST_REMINDERS) return;
  fail(refused("eventRemindersCountExceedsLimit", "The event exceeds the allowed maximum number of reminders."));
}

function remindersOf(
  rewrite: Rewrite,
  sent: EventBody["reminders"],
  present: JsonObject | null,
): JsonObject | null | undefined {
  const wanted = rewrite.object(sent, present ?? { useDefault: true });
  if (wanted === undefined) return undefined;
  const overrides = (wanted?.overrides ?? []) as JsonObject[];
  if (wanted?.useDefault && overrides.length > 0) {
    const message = "Cannot specify both default reminders and overrides at the same time.";
    fail(refused("cannotUseDefaultRemindersAndSpecifyOverride", message));
  }
  checkReminderCount(overrides);
  if (wanted && !wanted.useDefault) return { ...wanted, useDefault: false };
  return present?.useDefault ? undefined : null;
}

/** Google drops a key that is too long, and cuts a value short. */
function propertiesOf(wanted: JsonObject | null | undefined): JsonObject | null | undefined {
  if (!wanted) return wanted;
  const { key, value, count, size } = PROPERTY_LIMITS;
  const halves = Object.entries(wanted as Record<string, Record<string, string>>).map(([half, properties]) => {
    const kept = Object.entries(properties).filter(([name]) => name.length <= key);
    return [half, kept.map(([name, text]) => [name, String(text).slice(0, value).toWellFormed()] as const)] as const;
  });
  const all = halves.flatMap(([, properties]) => properties);
  if (all.length > count || all.flat().join("").length > size) fail(invalid("The extended properties are too large."));
  return tidy(Object.fromEntries(halves.map(([half, kept]) => [half, Object.fromEntries(kept)]))) as JsonObject | null;
}

function colorColumns(
  rewrite: Rewrite,
  body: EventBody,
  present: EventRow,
  place: Place,
  byLabel: boolean,
): Partial<EventRow> {
  if (!byLabel) {
    const color_id = rewrite.text(body.colorId === "0" ? null : body.colorId, present.color_id);
    return color_id && !EVENT_COLORS.has(color_id) ? fail(invalid("Invalid color id value.")) : { color_id };
  }
  const event_label_id = rewrite.text(body.eventLabelId, present.event_label_id);
  const labels = place.label_properties?.eventLabels;
  const isKnown = Array.isArray(labels) && labels.some((label) => (label as JsonObject | null)?.id === event_label_id);
  return event_label_id && !isKnown ? fail(invalid("Invalid event label id value.")) : { event_label_id };
}

function attachmentsOf(rewrite: Rewrite, sent: EventBody["attachments"]): JsonObject[] | null | undefined {
  const wanted = rewrite.plain(sent, []);
  if (wanted?.some(({ fileUrl }) => !fileUrl)) fail(required("Missing attachment file url."));
  return wanted && (tidy(wanted as JsonObject[]) as JsonObject[] | null);
}

const PROPERTIES_OF_TYPE = {
  outOfOffice: ["outOfOfficeProperties", "out_of_office_properties"],
  focusTime: ["focusTimeProperties", "focus_time_properties"],
  workingLocation: ["workingLocationProperties", "working_location_properties"],
} as const;

/** All but the times and the attendees. Undefined means no change. `present` may be a blank row. */
export function plainColumns(
  session: Session,
  body: EventBody,
  { rewrite, present, place, abilities }: { rewrite: Rewrite; present: EventRow; place: Place; abilities: Abilities },
): Partial<EventRow> {
  const source = present.creator_id === session.user.id ? rewrite.object(body.source, present.source) : undefined;
  if (source && !/^https?:\/\//i.test(String(source.url))) fail(invalid("Invalid source url."));
  const conference = abilities.conferenceDataVersion
    ? rewrite.object(body.conferenceData, present.conference_data)
    : undefined;
  const [name, column] = PROPERTIES_OF_TYPE[present.event_type as keyof typeof PROPERTIES_OF_TYPE] ?? [];
  return {
    status: rewrite.plain(body.status, "confirmed"),
    summary: rewrite.text(body.summary, present.summary),
    description: rewrite.text(body.description, present.description),
    location: rewrite.text(body.location, present.location),
    end_time_unspecified: rewrite.plain(body.endTimeUnspecified, false),
    visibility: rewrite.plain(body.visibility, "default"),
    transparency: rewrite.plain(body.transparency, "opaque"),
    guests_can_invite_others: rewrite.plain(body.guestsCanInviteOthers, true),
    guests_can_modify: rewrite.plain(body.guestsCanModify, false),
    guests_can_see_other_guests: rewrite.plain(body.guestsCanSeeOtherGuests, true),
    anyone_can_add_self: rewrite.plain(body.anyoneCanAddSelf, false),
    reminders: remindersOf(rewrite, body.reminders, present.reminders),
    extended_properties: propertiesOf(rewrite.object(body.extendedProperties, present.extended_properties)),
    attachments: abilities.supportsAttachments ? attachmentsOf(rewrite, body.attachments) : undefined,
    source,
    ...colorColumns(rewrite, body, present, place, Boolean(abilities.eventLabelVersion)),
    ...(conference !== undefined && conferenceColumns(session, conference, present)),
    ...(column && { [column]: rewrite.object(body[name!], present[column]) }),
  };
}

/** What Google asks of each special type of event. */
export function checkType(event: EventRow, place: Place): void {
  const { event_type: type, visibility, transparency } = event;
  const need = (holds: boolean, what: string): void => {
    if (holds) return;
    fail(
      refused(`malformed${type[0]!.toUpperCase()}${type.slice(1)}Event`, `An event of the type ${type} must ${what}.`),
    );
  };
  if (type === "default" || type === "fromGmail") return;
  need(place.isPrimary, "be on a primary calendar");
  const isAllDay = event.start_date !== null;
  if (type === "outOfOffice" || type === "focusTime") {
    need(!isAllDay, "not be an all-day event");
    return need(transparency === "opaque", "be opaque");
  }
  const days = (Date.parse(event.end_datetime) - Date.parse(event.start_datetime)) / 86_400_000;
  need(transparency === "transparent", "be transparent");
  need(!isAllDay || days === 1, "span exactly one day");
  if (type === "workingLocation") {
    need(visibility === "public", "be public");
    return need(event.working_location_properties !== null, "have workingLocationProperties");
  }
  need(isAllDay && visibility === "private", "be a private all-day event");
  need(/FREQ=YEARLY/i.test(event.recurrence?.join() ?? ""), "recur each year");
}
