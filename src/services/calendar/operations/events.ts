import { requireMatch } from "../../google/resources.js";
import { parameter } from "../../kit/rest/operation.js";
import { openCalendar, openForWriting } from "../access.js";
import { fail, forbidden, gone, refused, required } from "../errors.js";
import { eventBody, READ_ONLY } from "../events/body.js";
import { cancelEvent, changeEvent, requireDetails, savedCopy } from "../events/change.js";
import { findCopy, lookUpCopy } from "../events/copy.js";
import { createEvent, duplicate, importEvent } from "../events/create.js";
import { etagOf, renderEvent } from "../events/render.js";
import { saveEvent } from "../events/save.js";
import { checkedZone, operation } from "../input.js";
import { sizeOf } from "../paging.js";

const EVENTS = "/calendar/v3/calendars/{calendarId}/events";

const notifying = { sendUpdates: parameter.oneOf("all", "externalOnly", "none"), sendNotifications: parameter.flag };
const abilities = {
  conferenceDataVersion: parameter.integer.refine((version = 0) => version === 0 || version === 1, "must be 0 or 1"),
  eventLabelVersion: parameter.integer,
  supportsAttachments: parameter.flag,
};
const writing = { ...notifying, ...abilities, maxAttendees: parameter.integer };
const NO_MAIL = "`sendUpdates` sends no mail";

export const mostAttendees = (given: number | undefined): number => sizeOf(given, Infinity, Infinity);

const rewriting = (isPatch: boolean): ReturnType<typeof operation> =>
  operation({
    name: isPatch ? "events.patch" : "events.update",
    route: `${isPatch ? "PATCH" : "PUT"} ${EVENTS}/{eventId}`,
    query: writing,
    body: eventBody,
    ignores: [...READ_ONLY, "alwaysIncludeEmail"],
    differences: "A new time keeps the guests' answers",
    async run({ params, query, body, request }, session) {
      const copy = await findCopy(session, await openForWriting(session, params.calendarId), params.eventId);
      requireMatch(request, etagOf(copy));
      const changed = await changeEvent(session, copy, body, { isPatch, abilities: query });
      return renderEvent(changed, { user: session.user, maxAttendees: mostAttendees(query.maxAttendees) });
    },
  });

export const events = [
  operation({
    name: "events.get",
    route: `GET ${EVENTS}/{eventId}`,
    query: { maxAttendees: parameter.integer, timeZone: parameter.text },
    ignores: ["alwaysIncludeEmail"],
    async run({ params, query }, session) {
      const viewing = {
        maxAttendees: mostAttendees(query.maxAttendees),
        timeZone: checkedZone(query.timeZone || undefined),
      };
      const copy = await findCopy(session, await openCalendar(session, params.calendarId), params.eventId);
      return renderEvent(copy, { ...viewing, user: session.user });
    },
  }),

  operation({
    name: "events.insert",
    route: `POST ${EVENTS}`,
    query: writing,
    body: eventBody,
    ignores: READ_ONLY,
    differences: NO_MAIL,
    async run({ params, query, body }, session) {
      const copy = await createEvent(session, await openForWriting(session, params.calendarId), body, query);
      return renderEvent(copy, { user: session.user, maxAttendees: mostAttendees(query.maxAttendees) });
    },
  }),

  operation({
    name: "events.import",
    route: `POST ${EVENTS}/import`,
    query: abilities,
    body: eventBody,
    ignores: READ_ONLY,
    async run({ params, query, body }, session) {
      return renderEvent(
        await importEvent(session, await openForWriting(session, params.calendarId), body, query),
        session,
      );
    },
  }),

  operation({
    name: "events.quickAdd",
    route: `POST ${EVENTS}/quickAdd`,
    query: { ...notifying, text: parameter.text },
    differences: "Reads English only",
    async run({ params, query }, session) {
      const text = query.text?.trim() || fail(required("Required parameter: text"));
      const place = await openForWriting(session, params.calendarId);
      const { readQuickText } = await import("../events/quick-add.js");
      const body = readQuickText(text, session.context.now.getTime(), place.time_zone);
      return renderEvent(await createEvent(session, place, body, {}), session);
    },
  }),

  rewriting(false),
  rewriting(true),

  operation({
    name: "events.delete",
    route: `DELETE ${EVENTS}/{eventId}`,
    query: notifying,
    async run({ params, request }, session) {
      const copy = await findCopy(session, await openForWriting(session, params.calendarId), params.eventId);
      requireMatch(request, etagOf(copy));
      await cancelEvent(session, copy);
    },
  }),

  operation({
    name: "events.move",
    route: `POST ${EVENTS}/{eventId}/move`,
    query: { ...notifying, destination: parameter.text },
    async run({ params, query, request }, session) {
      const copy = await findCopy(session, await openForWriting(session, params.calendarId), params.eventId);
      const destination = await openForWriting(
        session,
        query.destination || fail(required("Required parameter: destination")),
      );
      const { stored } = copy;
      requireMatch(request, etagOf(copy));
      requireDetails(copy);
      if (copy.isCancelled) fail(gone());
      if (copy.guest)
        fail(
          forbidden("forbiddenForNonOrganizer", "The operation can only be performed by the organizer of the event."),
        );
      if (stored.recurring_event_id)
        fail(refused("cannotChangeOrganizerOfInstance", "Cannot change the organizer of an instance."));
      if (stored.event_type !== "default") fail(refused("eventTypeRestriction", "Only default events can be moved."));
      if (destination.id === stored.calendar_id) return renderEvent(copy, session);
      if ((await lookUpCopy(session, destination, params.eventId))?.stored.calendar_id === destination.id)
        throw duplicate();
      await saveEvent(session, stored, { columns: { calendar_id: destination.id }, attendees: stored.attendees });
      return renderEvent((await savedCopy(session, destination, stored.id))!, session);
    },
  }),
];
