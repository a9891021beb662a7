// An event as a request gives it. What needs the present event to be judged is in `columns.ts`.
import { z } from "zod";
import { field, reminderList } from "../input.js";
import { EVENT_TYPES, RESPONSES, STATUSES, TRANSPARENCIES, VISIBILITIES } from "../vocabulary.js";

const { text, flag, object, oneOf } = field;

const moment = object({ date: text, dateTime: text, timeZone: text });
const solutionKey = object({ type: text });
const autoDecline = {
  autoDeclineMode: oneOf(["declineNone", "declineAllConflictingInvitations", "declineOnlyNewConflictingInvitations"]),
  declineMessage: text,
};

const attendee = z.object({
  email: text,
  displayName: field.cutText(1024),
  responseStatus: oneOf(RESPONSES),
  comment: field.cutText(1024),
  optional: flag,
  resource: flag,
  additionalGuests: field.whole(0, 1000),
});

const entryPoint = z.object({
  entryPointType: z.enum(["video", "phone", "sip", "more"]),
  uri: z.string().max(1300),
  entryPointFeatures: field.list(z.string().max(100), 10),
  ...{ label: text, pin: text, accessCode: text, meetingCode: text, passcode: text, password: text, regionCode: text },
});

export const eventBody = z.object({
  id: text,
  iCalUID: field.cutText(1024),
  status: oneOf(STATUSES),
  summary: field.cutText(1024),
  description: field.cutText(8192),
  location: field.cutText(1024),
  start: moment,
  end: moment,
  endTimeUnspecified: flag,
  recurrence: field.list(z.string(), 2000),
  recurringEventId: text,
  originalStartTime: moment,
  sequence: field.whole(0, 2 ** 31 - 1),
  eventType: oneOf(EVENT_TYPES),
  visibility: oneOf(VISIBILITIES),
  transparency: oneOf(TRANSPARENCIES),
  colorId: text,
  eventLabelId: text,
  organizer: object({ email: text, displayName: text }),
  attendees: field.list(attendee, 10_000),
  attendeesOmitted: flag,
  guestsCanInviteOthers: flag,
  guestsCanModify: flag,
  guestsCanSeeOtherGuests: flag,
  anyoneCanAddSelf: flag,
  privateCopy: flag,
  reminders: object({ useDefault: flag, overrides: reminderList }),
  extendedProperties: object({ private: field.textMap, shared: field.textMap }),
  source: object({ title: text, url: text }),
  attachments: field.list(z.object({ fileUrl: text, title: text, mimeType: text, iconLink: text, fileId: text }), 25),
  conferenceData: object({
    createRequest: object({
      requestId: text,
      conferenceSolutionKey: solutionKey,
      status: object({ statusCode: text }),
    }),
    conferenceSolution: object({ key: solutionKey, name: text, iconUri: text }),
    entryPoints: field.list(entryPoint, 100),
    parameters: object({ addOnParameters: object({ parameters: field.textMap }) }),
    ...{ conferenceId: text, notes: text, signature: text },
  }),
  outOfOfficeProperties: object(autoDecline),
  focusTimeProperties: object({ ...autoDecline, chatStatus: oneOf(["available", "doNotDisturb"]) }),
  birthdayProperties: object({ type: oneOf(["birthday"]) }),
  workingLocationProperties: object({
    type: oneOf(["homeOffice", "officeLocation", "customLocation"]),
    homeOffice: z.unknown().optional(),
    customLocation: object({ label: text }),
    officeLocation: object({ buildingId: text, deskId: text, floorId: text, floorSectionId: text, label: text }),
  }),
});

/** A client sends these back as it got them. */
export const READ_ONLY = [
  "kind",
  "etag",
  "htmlLink",
  "created",
  "updated",
  "creator",
  "hangoutLink",
  "locked",
  "gadget",
];

export type EventBody = z.output<typeof eventBody>;
export type SentAttendee = z.output<typeof attendee>;
