import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, describe, expect, it, vi } from "vitest";
import { useStage } from "../../support/stage.js";
import { ANA, at, BASE, BO, caller, changesIn, CY, DEE, EVENTS, GALLEY, office, oslo, SEED } from "./office.js";

const heard: any[] = [];
const receiver = createServer((request, response) => void (heard.push(request.headers), response.end()));
await once(receiver.listen(0, "127.0.0.1"), "listening");
const RECEIVER = `127.0.0.1:${(receiver.address() as any).port}`;
afterAll(() => void receiver.close());

const stage = useStage({ allowHosts: [RECEIVER] });
const withEvents = (events: object[]) => ({ seed: { ...SEED, calendar_events: events } });
const SINGLES = `${EVENTS}?singleEvents=true&orderBy=startTime`;
const starts = (items: any[]) => items.map(({ start }) => start.dateTime ?? start.date);
const answers = (event: any) => Object.fromEntries(event.attendees.map((one: any) => [one.email, one.responseStatus]));
const weekly = (more = {}) => ({
  summary: "Sync",
  ...at("03-17", "09:00", "09:30"),
  recurrence: ["RRULE:FREQ=WEEKLY;COUNT=4"],
  ...more,
});

describe("events", () => {
  it("stores wall time in the event's zone, and answers in the calendar's or the one asked for", async () => {
    const { ana, environment } = await office(stage);
    const start = { dateTime: "2026-03-17T10:00:00Z", timeZone: "Asia/Kolkata" };
    const event = await ana.post(EVENTS, { summary: "Call", start, end: { dateTime: "2026-03-17T12:00:00+01:00" } });
    expect(event).toMatchObject({
      start: { dateTime: "2026-03-17T11:00:00+01:00", timeZone: "Asia/Kolkata" },
      end: { dateTime: "2026-03-17T12:00:00+01:00", timeZone: "Europe/Oslo" },
      organizer: { email: ANA, self: true },
      iCalUID: `${event.id}@google.com`,
    });
    expect((await ana.get(`${EVENTS}/${event.id}?timeZone=Europe/Kyiv`)).start.dateTime).toBe(
      "2026-03-17T12:00:00+02:00",
    );
    expect((await environment.diff()).inserts).toMatchObject([
      { start: { dateTime: "2026-03-17T15:30:00+05:30" }, start_datetime: "2026-03-17T10:00:00.000Z" },
    ]);
  });

  it("refuses what Google refuses, and writes nothing", async () => {
    const { ana, environment } = await office(stage);
    const good = at("03-17", "09:00", "10:00");
    const cases: [object, string][] = [
      [{ start: good.start }, "required"],
      [{ ...good, start: { dateTime: "2026-03-17T09:00:00" } }, "required"],
      [{ ...good, start: { dateTime: "2026-03-17T08:00:00Z" }, recurrence: ["RRULE:FREQ=DAILY"] }, "required"],
      [{ ...good, start: { date: "2026-03-17" } }, "invalid"],
      [{ ...good, start: oslo("02-30T09:00") }, "badRequest"],
      [{ ...good, start: { ...good.start, timeZone: "Mars/Olympus" } }, "invalid"],
      [at("03-17", "10:00", "09:00"), "timeRangeEmpty"],
      [{ ...good, id: "UPPER" }, "invalid"],
      [{ ...good, colorId: "12" }, "invalid"],
      [{ ...good, attendees: [{ email: "Bo" }] }, "invalid"],
      [{ ...good, attendees: [BO] }, "invalid"],
      [
        { ...good, reminders: { useDefault: true, overrides: [{ method: "popup", minutes: 5 }] } },
        "cannotUseDefaultRemindersAndSpecifyOverride",
      ],
      [{ ...good, eventType: "workingLocation" }, "malformedWorkingLocationEvent"],
      ...[
        "FREQ=DAILY",
        "RRULE:FREQ=SECONDLY",
        "RRULE:FREQ=DAILY;INTERVAL=0",
        "RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30",
        "DTSTART:20260317",
      ].map((line): [object, string] => [{ ...good, recurrence: [line] }, "invalid"]),
    ];
    for (const [body, reason] of cases)
      expect((await ana.post(EVENTS, body)).$reason, JSON.stringify(body)).toBe(reason);
    for (const query of [
      "orderBy=startTime",
      "timeMin=2026-03-17",
      "timeMin=2026-03-17T00:00:00",
      "maxResults=0",
      "pageToken=x",
      "timeZone=x",
    ]) {
      expect((await ana.get(`${EVENTS}?${query}`)).$status, query).toBe(400);
    }
    expect(await changesIn(environment)).toEqual([]);
  });

  it("merges a PATCH, resets on a PUT, and changes nothing when a reply is sent back", async () => {
    const { ana } = await office(stage);
    const query = "?conferenceDataVersion=1&supportsAttachments=true";
    const event = await ana.post(EVENTS + query, {
      ...at("03-17", "09:00", "10:00"),
      summary: "Plan",
      location: "Quay",
      attendees: [{ email: BO, optional: true }],
      extendedProperties: { private: { a: "1", b: "2" } },
      attachments: [{ fileUrl: "https://files.example/plan" }],
      conferenceData: { createRequest: { requestId: "one" } },
    });
    const path = `${EVENTS}/${event.id}`;
    expect(event.hangoutLink).toMatch(/^https:\/\/meet\.google\.com\/\w{3}-\w{4}-\w{3}$/);
    expect(await ana.put(path + query, event)).toEqual(event);
    const patched = await ana.patch(path, {
      location: null,
      end: { dateTime: "2026-03-17T11:00:00" },
      extendedProperties: { private: { a: null } },
    });
    expect(patched).toMatchObject({ summary: "Plan", sequence: 1, end: { dateTime: "2026-03-17T11:00:00+01:00" } });
    expect([patched.location, patched.extendedProperties]).toEqual([undefined, { private: { b: "2" } }]);
    expect((await ana.patch(path, { summary: "Late" }, { "if-match": event.etag })).$status).toBe(412);
    expect((await ana.put(path, event)).error.message).toMatch(/Invalid sequence/);
    expect((await ana.get(path, undefined, { "if-none-match": patched.etag })).$status).toBe(304);
    const replaced = await ana.put(path, { start: { date: "2026-03-18" }, end: { date: "2026-03-19" } });
    expect([replaced.summary, replaced.attendees, replaced.hangoutLink]).toEqual([
      undefined,
      undefined,
      event.hangoutLink,
    ]);
  });

  it("keeps a deleted event, to be read and restored", async () => {
    const { ana } = await office(stage);
    const path = `${EVENTS}/${(await ana.post(EVENTS, at("03-17", "09:00", "10:00"))).id}`;
    expect([(await ana.remove(path)).$status, (await ana.remove(path)).$status, (await ana.get(path)).status]).toEqual([
      204,
      410,
      "cancelled",
    ]);
    expect([(await ana.get(EVENTS)).items.length, (await ana.get(`${EVENTS}?showDeleted=true`)).items.length]).toEqual([
      0, 1,
    ]);
    expect((await ana.patch(path, { status: "confirmed" })).status).toBe("confirmed");
  });

  it("lets two calendars each have an id, but not one calendar twice", async () => {
    const { ana } = await office(stage);
    const body = weekly({ id: "abcde" });
    await ana.post(EVENTS, body);
    expect((await ana.post(EVENTS, body)).$status).toBe(409);
    expect((await ana.post("/calendars/trials/events", body)).id).toBe("abcde");
    await ana.patch("/calendars/trials/events/abcde_20260324T080000Z", { summary: "Other" });
    expect((await ana.all("/calendars/trials/events/abcde/instances?")).map(({ summary }) => summary)).toEqual([
      "Sync",
      "Other",
      "Sync",
      "Sync",
    ]);
    expect((await ana.get(`${EVENTS}/abcde_20260324T080000Z`)).summary).toBe("Sync");
  });

  it("moves a series with its instances, imports by UID, and reads a line of text", async () => {
    const { ana } = await office(stage);
    const { id } = await ana.post(EVENTS, weekly());
    await ana.patch(`${EVENTS}/${id}_20260324T080000Z`, { summary: "Other" });
    expect((await ana.post(`${EVENTS}/${id}_20260324T080000Z/move?destination=trials`)).$reason).toBe(
      "cannotChangeOrganizerOfInstance",
    );
    expect((await ana.post(`${EVENTS}/${id}/move?destination=${BO}`)).$reason).toBe("requiredAccessLevel");
    expect((await ana.post(`${EVENTS}/${id}/move?destination=trials`)).organizer).toEqual({
      email: "trials",
      displayName: "Sea trials",
      self: true,
    });
    expect([(await ana.get(EVENTS)).items.length, (await ana.get("/calendars/trials/events")).items.length]).toEqual([
      0, 2,
    ]);

    const body = {
      iCalUID: "tide@ledger",
      ...at("03-18", "09:00", "10:00"),
      organizer: { email: "x@far.example" },
      attendees: [{ email: BO }],
    };
    const imported = await ana.post(`${EVENTS}/import`, body);
    expect(await ana.post(`${EVENTS}/import`, { ...body, summary: "Tide" })).toMatchObject({
      id: imported.id,
      organizer: body.organizer,
    });
    expect((await ana.get(`/calendars/${BO}/events?iCalUID=tide@ledger&showDeleted=true`)).items).toEqual([]);
    expect(await ana.post(`${EVENTS}/quickAdd?text=Lunch tomorrow 1pm`)).toMatchObject({
      summary: "Lunch",
      start: { dateTime: "2026-03-17T13:00:00+01:00" },
    });
  });
});

describe("lists", () => {
  it("pages timed, all-day and repeating events in one order, whatever the page's size", async () => {
    const { bo } = await office(stage);
    await bo.post(EVENTS, { start: { date: "2026-03-17" }, end: { date: "2026-03-18" } });
    await bo.post(EVENTS, {
      start: { date: "2026-03-16" },
      end: { date: "2026-03-17" },
      recurrence: ["RRULE:FREQ=DAILY;COUNT=3"],
    });
    await bo.post(EVENTS, at("03-17", "03:00", "04:00"));
    await bo.post(EVENTS, weekly());
    const whole = await bo.all(SINGLES);
    expect(starts(whole).slice(0, 5)).toEqual([
      "2026-03-16",
      "2026-03-16T22:00:00-04:00",
      "2026-03-17",
      "2026-03-17",
      "2026-03-17T04:00:00-04:00",
    ]);
    expect(whole).toHaveLength(11);
    for (const path of [
      SINGLES,
      `${EVENTS}?singleEvents=true&orderBy=updated`,
      `${EVENTS}?orderBy=updated`,
      `${EVENTS}?`,
    ]) {
      expect(await bo.all(`${path}&maxResults=1`)).toEqual(await bo.all(path));
    }
    const during = async (min: string, max: string) =>
      starts(await bo.all(`${SINGLES}&timeMin=2026-03-${min}:00-04:00&timeMax=2026-03-${max}:00-04:00`));
    expect(await during("16T23:00", "17T00:00")).toEqual(["2026-03-16"]);
    expect(await during("18T00:00", "18T00:01")).toEqual(["2026-03-18"]);
    expect(await bo.all(`${EVENTS}?timeMin=2026-03-25T00:00:00Z&timeMax=2026-03-26T00:00:00Z`)).toEqual([]);
    expect(await bo.all(`${EVENTS}?timeMin=2026-03-25T00:00:00Z&timeMax=9999-12-31T23:59:59Z`)).toHaveLength(1);
  });

  it("searches words, guests and properties, past any number of rows that do not match", async () => {
    const filler = Array.from({ length: 130 }, (_, minutes) => ({
      calendar_id: ANA,
      summary: "Preview",
      starts: "2026-03-01T09:00",
      minutes,
    }));
    const { ana } = await office(stage, withEvents(filler));
    await ana.post(EVENTS, {
      ...at("03-17", "09:00", "10:00"),
      summary: "[Été] Fare review 会議室",
      attendees: [{ email: BO }],
      extendedProperties: { shared: { k: "v" } },
    });
    const count = async (query: string) => (await ana.get(`${EVENTS}?maxResults=3&${query}`)).items.length;
    for (const query of [
      "q=REVIEW fare",
      "q=été",
      "q=会議",
      `q=${BO}`,
      'q="fare review"',
      "q=-preview",
      "sharedExtendedProperty=k=v",
    ])
      expect(await count(query), query).toBe(1);
    for (const query of ["q=view", 'q="review fare"', "privateExtendedProperty=k=v", "eventTypes=focusTime"])
      expect(await count(query), query).toBe(0);
  });

  it("syncs changes, deletions and departures, and tells a dead token", async () => {
    const { ana, bo, environment } = await office(stage);
    const { id } = await ana.post(EVENTS, {
      ...at("03-17", "09:00", "10:00"),
      summary: "Plan",
      attendees: [{ email: BO }],
    });
    const { nextSyncToken: token } = await bo.get(EVENTS);
    expect((await bo.get(`${EVENTS}?syncToken=${token}`)).items).toEqual([]);
    await ana.patch(`${EVENTS}/${id}`, { attendees: [], summary: "Without Bo" });
    await bo.remove(`${EVENTS}/open`);
    const { items } = await bo.get(`${EVENTS}?syncToken=${token}&showDeleted=true`);
    expect(items.map((one: any) => [one.id, one.status, one.summary])).toEqual([
      [id, "cancelled", undefined],
      ["open", "cancelled", "Engine check"],
    ]);
    expect((await bo.get(`${EVENTS}?syncToken=${token}&q=x`)).$status).toBe(400);
    expect((await ana.get(`${EVENTS}?syncToken=${token}`)).$reason).toBe("fullSyncRequired");
    await environment.advance(91 * 86_400);
    expect((await bo.get(`${EVENTS}?syncToken=${token}`)).$status).toBe(410);
  });
});

describe("series", () => {
  it("keeps its hour when the clocks change, with moved and cancelled instances", async () => {
    const { ana, bo, environment } = await office(stage);
    const { id } = await ana.post(EVENTS, weekly({ attendees: [{ email: BO }] }));
    const moved = await ana.patch(`${EVENTS}/${id}_20260324T080000Z`, at("04-08", "15:00", "15:30"));
    expect(moved).toMatchObject({
      recurringEventId: id,
      originalStartTime: { dateTime: "2026-03-24T09:00:00+01:00" },
      attendees: [{ email: BO }],
    });
    await ana.remove(`${EVENTS}/${id}_20260407T070000Z`);
    expect(starts(await bo.all(`${EVENTS}/${id}/instances?`))).toEqual([
      "2026-03-17T04:00:00-04:00",
      "2026-03-31T03:00:00-04:00",
      "2026-04-08T09:00:00-04:00",
    ]);
    expect((await ana.all(`${EVENTS}?`)).map(({ status }) => status).sort()).toEqual([
      "cancelled",
      "confirmed",
      "confirmed",
    ]);
    for (const original of ["24T08:00:00Z", "17T08:00:00Z"])
      expect(await ana.all(`${EVENTS}/${id}/instances?originalStart=2026-03-${original}`)).toHaveLength(1);
    for (const stamp of ["20260324T090000Z", "20260414T070000Z", "20260324", "99999999"])
      expect((await ana.get(`${EVENTS}/${id}_${stamp}`)).$status).toBe(404);
    expect(await changesIn(environment)).toEqual([
      "+calendar_event_attendees",
      "+calendar_events",
      "+calendar_events",
      "+calendar_events",
    ]);
  });

  it("carries a change to its instances, but for what they changed themselves", async () => {
    const { ana } = await office(stage);
    const path = `${EVENTS}/${(await ana.post(EVENTS, weekly())).id}`;
    await ana.patch(`${path}_20260324T080000Z`, { summary: "Own" });
    await ana.patch(`${path}_20260407T070000Z`, { location: "Quay" });
    await ana.patch(path, { summary: "New", attendees: [{ email: CY }], end: oslo("03-17T10:00") });
    const shown = async () =>
      (await ana.all(SINGLES)).map(
        ({ summary, end, attendees }) => `${summary} ${end.dateTime.slice(11, 16)} ${attendees.length}`,
      );
    expect(await shown()).toEqual(["New 10:00 1", "Own 10:00 1", "New 10:00 1", "New 10:00 1"]);
    await ana.remove(path);
    expect(await ana.all(`${EVENTS}?`)).toEqual([]);
    await ana.patch(path, { status: "confirmed", recurrence: ["RRULE:FREQ=WEEKLY;UNTIL=20260331"] });
    expect(await shown()).toEqual(["New 10:00 1", "Own 10:00 1", "New 10:00 1"]);
    await ana.patch(path, { recurrence: ["RRULE:FREQ=WEEKLY;COUNT=4"] });
    expect(await shown()).toHaveLength(4);
  });

  it("bounds an endless rule, reaches any window of it, and refuses a list that would take too long", async () => {
    const { ana } = await office(stage);
    await ana.post(EVENTS, weekly({ recurrence: ["RRULE:FREQ=DAILY"] }));
    expect(await ana.all(`${SINGLES}&maxResults=500&fields=nextPageToken,items/id`)).toHaveLength(730);
    expect(starts(await ana.all(`${SINGLES}&timeMin=8026-07-01T00:00:00Z&timeMax=8026-07-02T00:00:00Z`))).toEqual([
      "8026-07-01T09:00:00+02:00",
    ]);
    await ana.post("/calendars/trials/events", weekly({ recurrence: ["RRULE:FREQ=DAILY", "EXRULE:FREQ=DAILY"] }));
    expect((await ana.get("/calendars/trials/events?singleEvents=true&timeMax=9000-01-01T00:00:00Z")).$reason).toBe(
      "timeRangeTooLong",
    );
  });
});

describe("guests", () => {
  it("see the event, answer it, and keep their own colour", async () => {
    const { ana, bo, cy } = await office(stage);
    const { id } = await ana.post(EVENTS, {
      ...at("03-18", "15:00", "16:00"),
      colorId: "3",
      attendees: [{ email: "Crew@ferry.example" }],
    });
    const path = `${EVENTS}/${id}`;
    const copy = await bo.get(path);
    expect([copy.colorId, copy.organizer, copy.attendees.find((one: any) => one.self).email]).toEqual([
      undefined,
      { email: ANA },
      BO,
    ]);
    const attendees = copy.attendees.map((one: any) => ({ ...one, responseStatus: "accepted" }));
    expect((await bo.put(path, { ...copy, colorId: "5", attendees })).colorId).toBe("5");
    expect((await bo.patch(path, { summary: "Mine" })).$reason).toBe("forbiddenForNonOrganizer");
    expect((await bo.patch(path, { guestsCanModify: true })).$reason).toBe("forbiddenForNonOrganizer");
    await bo.patch(path, { attendees: [{ email: DEE, responseStatus: "accepted" }] });
    await cy.remove(path);
    expect(await cy.all(`${EVENTS}?timeMin=2026-03-18T00:00:00Z`)).toEqual([]);
    const after = await ana.get(path);
    expect([after.colorId, after.status]).toEqual(["3", "confirmed"]);
    expect(answers(after)).toEqual({
      [BO]: "accepted",
      "crew@ferry.example": "needsAction",
      [CY]: "declined",
      [DEE]: "needsAction",
    });

    await ana.patch(path, { guestsCanModify: true, guestsCanSeeOtherGuests: false });
    expect(await bo.patch(path, { summary: "Ours", attendees: [{ email: BO }] })).toMatchObject({
      summary: "Ours",
      attendees: [{ email: BO }],
    });
    expect((await bo.get(`${EVENTS}?q=${DEE}`)).items).toEqual([]);
    expect((await ana.get(path)).attendees).toHaveLength(4);
    expect(await ana.get(`${path}?maxAttendees=2`)).toMatchObject({ attendeesOmitted: true });
  });

  it("may decline one instance, which is a change to their answer alone", async () => {
    const series = {
      id: "sync",
      calendar_id: ANA,
      starts: "2026-03-17T15:00",
      recurrence: ["FREQ=WEEKLY;COUNT=3"],
      guests: [BO, CY],
    };
    const { ana, bo, cy, environment } = await office(stage, withEvents([series]));
    await bo.patch(`${EVENTS}/sync_20260324T140000Z`, { attendees: [{ email: BO, responseStatus: "declined" }] });
    expect(await changesIn(environment)).toEqual(["+calendar_event_attendees"]);
    await bo.patch(`${EVENTS}/sync`, { attendees: [{ email: BO, responseStatus: "accepted" }] });
    expect((await ana.all(SINGLES)).map((one) => answers(one)[BO])).toEqual(["accepted", "declined", "accepted"]);
    await ana.patch(`${EVENTS}/sync_20260331T130000Z`, { attendees: [{ email: BO }] });
    expect(await cy.all(`${EVENTS}/sync/instances?`)).toHaveLength(2);
    expect((await cy.all(`${EVENTS}?`)).filter(({ status }) => status === "cancelled")).toMatchObject([
      { id: "sync_20260331T130000Z" },
    ]);
  });

  it("include rooms and absent people, who answer by themselves", async () => {
    const { ana, bo } = await office(stage);
    const book = (times: object, email = GALLEY) => ana.post(EVENTS, { ...times, attendees: [{ email }] });
    expect((await book(at("03-24", "09:00", "10:00"))).attendees).toEqual([
      { email: GALLEY, displayName: "Galley", resource: true, responseStatus: "accepted" },
    ]);
    expect(answers(await book(weekly()))[GALLEY]).toBe("declined");
    const second = await book(at("03-24", "09:30", "10:30"));
    expect(answers(second)[GALLEY]).toBe("declined");
    expect(answers(await ana.patch(`${EVENTS}/${second.id}`, at("03-24", "10:00", "11:00")))[GALLEY]).toBe("accepted");

    const earlier = await book(at("03-26", "15:00", "16:00"), BO);
    const outOfOfficeProperties = { autoDeclineMode: "declineAllConflictingInvitations", declineMessage: "At sea" };
    await bo.post(EVENTS, { ...at("03-26", "00:00", "23:00"), eventType: "outOfOffice", outOfOfficeProperties });
    for (const event of [await ana.get(`${EVENTS}/${earlier.id}`), await book(at("03-26", "17:00", "18:00"), BO)]) {
      expect(event.attendees).toEqual([{ email: BO, responseStatus: "declined", comment: "At sea" }]);
    }
  });
});

describe("access", () => {
  it("shows each role what it may see, and searches no more than that", async () => {
    const { ana, cy, eve } = await office(stage);
    expect((await ana.all(`/calendars/${BO}/events?`)).map(({ summary }) => summary)).toEqual([
      undefined,
      "Engine check",
    ]);
    expect(await ana.get(`/calendars/${CY}/events/audit`)).not.toHaveProperty("summary");
    for (const path of [`${BO}/events?q=dentist`, `${BO}/events?q=-engine`, `${CY}/events?q=audit`])
      expect(await ana.all(`/calendars/${path}`)).toEqual([]);
    for (const path of [`/calendars/${DEE}/events`, `${EVENTS}/open`]) expect((await ana.get(path)).$status).toBe(404);
    expect((await ana.remove(`/calendars/${BO}/events/open`)).$reason).toBe("requiredAccessLevel");
    expect([
      (await cy.get("/calendars/trials/events")).accessRole,
      (await eve.get("/calendars/trials")).$status,
    ]).toEqual(["reader", 404]);
    expect((await eve.get("/users/me/calendarList")).items).toMatchObject([
      { id: "eve@elsewhere.example", primary: true },
    ]);
  });

  it("checks tokens and scopes under strictAuth", async () => {
    const { ana, environment } = await office(stage, { strictAuth: true });
    const reading = caller(environment, "ya29.reading");
    expect([
      (await ana.get(EVENTS)).$status,
      (await reading.get(EVENTS)).$status,
      (await reading.post(EVENTS, weekly())).$status,
    ]).toEqual([401, 200, 403]);
  });

  it("gives busy times merged and cut to the window, for calendars and groups", async () => {
    const { ana, bo } = await office(stage);
    await bo.post(EVENTS, { ...at("03-17", "20:00", "21:00"), transparency: "transparent" });
    await ana.post(EVENTS, {
      ...at("03-17", "18:00", "19:00"),
      attendees: [{ email: BO, responseStatus: "declined" }, { email: CY }],
    });
    const items = ["crew@ferry.example", DEE, "nobody"].map((id) => ({ id }));
    const { calendars, groups } = await ana.post("/freeBusy", {
      timeMin: "2026-03-17T09:30:00Z",
      timeMax: "2026-03-18T00:00:00Z",
      items,
    });
    const span = (start: string, end: string) => ({ start: `2026-03-17T${start}:00Z`, end: `2026-03-17T${end}:00Z` });
    const unknown = { busy: [], errors: [{ domain: "global", reason: "notFound" }] };
    expect(groups).toEqual({ "crew@ferry.example": { calendars: [BO, CY] } });
    expect(calendars).toEqual({
      [BO]: { busy: [span("13:00", "15:00")] },
      [CY]: { busy: [span("09:30", "10:00"), span("17:00", "18:00")] },
      [DEE]: unknown,
      nobody: unknown,
    });
  });
});

describe("calendars", () => {
  it("are made, shared, subscribed to, handed over and deleted", async () => {
    const { ana, bo, cy, environment } = await office(stage);
    const { id } = await ana.post("/calendars", { summary: "Refit", timeZone: "Europe/Kyiv" });
    expect(await changesIn(environment)).toEqual(["+calendars"]);
    const [path, entry] = [`/calendars/${id}`, `/users/me/calendarList/${id}`];
    expect((await bo.post("/users/me/calendarList", { id })).$status).toBe(404);
    const rule = await ana.post(`${path}/acl`, { role: "reader", scope: { type: "user", value: BO } });
    expect(rule.id).toBe(`user:${BO}`);
    await ana.post(`${path}/acl`, { ...rule, role: "writer" });
    expect(await bo.post("/users/me/calendarList", { id, hidden: true })).toMatchObject({
      accessRole: "writer",
      timeZone: "Europe/Kyiv",
      dataOwner: ANA,
    });
    expect([
      (await bo.get("/users/me/calendarList")).items.length,
      (await bo.get("/users/me/calendarList?showHidden=true")).items.length,
    ]).toEqual([2, 3]);
    expect([
      (await bo.get(`${path}/acl`)).items.length,
      (await bo.patch(`${path}/acl/user:${BO}`, { role: "owner" })).$status,
    ]).toEqual([2, 403]);
    expect((await ana.remove(`${path}/acl/user:${ANA}`)).$reason).toBe("cannotChangeOwnAcl");
    expect((await ana.remove(entry)).$reason).toBe("cannotUnsubscribeFromOwnedCalendar");

    const [ofList, ofRules] = [await bo.get("/users/me/calendarList"), await ana.get(`${path}/acl`)];
    await ana.remove(`${path}/acl/${rule.id}`);
    expect((await bo.get(`/users/me/calendarList?syncToken=${ofList.nextSyncToken}`)).items).toMatchObject([
      { id, deleted: true },
    ]);
    expect((await ana.get(`${path}/acl?syncToken=${ofRules.nextSyncToken}`)).items).toMatchObject([
      { id: rule.id, role: "none" },
    ]);

    const transfer = `${path}/transferOwnership?useAdminAccess=true&newDataOwner=${BO}`;
    expect([
      (await ana.post(transfer)).$status,
      (await cy.post(transfer)).$status,
      (await ana.remove(path)).$status,
    ]).toEqual([403, 204, 403]);
    await bo.post(`${path}/events`, { ...at("03-20", "09:00", "10:00"), attendees: [{ email: ANA }] });
    expect([(await bo.remove(path)).$status, (await ana.get(entry)).$status, await ana.all(`${EVENTS}?`)]).toEqual([
      204,
      404,
      [],
    ]);
  });

  it("change only the column that was asked for", async () => {
    const { bo, environment } = await office(stage);
    const entry = "/users/me/calendarList/trials";
    await bo.put(entry, { ...(await bo.get(entry)), hidden: true });
    await bo.put("/calendars/trials", { ...(await bo.get("/calendars/trials")), location: "Quay" });
    await bo.patch("/users/me/calendarList/primary", { colorId: "7" });
    expect(await changesIn(environment)).toEqual([
      "calendar_list_entries: color_id",
      "calendar_list_entries: hidden",
      "calendars: location",
    ]);
    expect(
      (await bo.patch(`${entry}?colorRgbFormat=true`, { backgroundColor: "#f83b23", foregroundColor: "#ffffff" }))
        .colorId,
    ).toBe("3");
    expect([
      (await bo.post("/calendars/trials/clear")).$status,
      (await bo.remove("/calendars/primary")).$status,
    ]).toEqual([400, 400]);
    await bo.post("/calendars/primary/clear");
    expect(await bo.all(`${EVENTS}?`)).toEqual([]);
    expect((await bo.get("/users/me/settings/timezone")).value).toBe("America/New_York");
    expect([
      (await bo.all("/users/me/settings?maxResults=5")).length,
      Object.keys((await bo.get("/colors")).event).length,
    ]).toEqual([12, 11]);
  });

  it("take a batch, in which each call stands alone", async () => {
    const { environment } = await office(stage);
    const part = (line: string, body = "") => `--b\nContent-Type: application/http\n\n${line} HTTP/1.1\n\n${body}\n`;
    const insert = part(`POST /calendar/v3${EVENTS}`, JSON.stringify(weekly()));
    const body = `${insert}${part(`DELETE /calendar/v3${EVENTS}/none`)}${insert}--b--`;
    const headers = { "content-type": "multipart/mixed; boundary=b" };
    const reply = await environment.fetch(BASE.replace("/calendar", "/batch/calendar"), {
      method: "POST",
      headers,
      body,
    });
    expect((await reply.text()).match(/(?<=HTTP\/1.1 )\d+/g)).toEqual(["200", "404", "200"]);
    expect(await changesIn(environment)).toEqual(["+calendar_events", "+calendar_events"]);
  });
});

describe("watches", () => {
  it("tell their address of each change, until they are stopped", async () => {
    const { ana, bo } = await office(stage);
    const channel = { id: "one", type: "web_hook", token: "t", address: `http://${RECEIVER}/` };
    const { resourceId } = await bo.post(`${EVENTS}/watch`, channel);
    expect((await bo.post("/users/me/settings/watch", channel)).$reason).toBe("channelIdNotUnique");
    await ana.post(EVENTS, at("03-17", "09:00", "10:00"));
    await ana.post(EVENTS, { ...at("03-17", "09:00", "10:00"), attendees: [{ email: BO }] });
    expect([
      (await ana.post("/channels/stop", { id: "one", resourceId })).$status,
      (await bo.post("/channels/stop", { id: "one", resourceId })).$status,
    ]).toEqual([404, 204]);
    await bo.post("/users/me/calendarList/watch", { ...channel, id: "two" });
    await bo.remove(`${EVENTS}/open`);
    await bo.patch("/users/me/calendarList/trials", { hidden: true });
    const told = () =>
      heard.map((headers) => `${headers["x-goog-channel-id"]} ${headers["x-goog-resource-state"]}`).sort();
    await vi.waitFor(() => expect(told()).toEqual(["one exists", "one sync", "two exists", "two sync"]), 60_000);
    expect(heard[0]).toMatchObject({
      "x-goog-channel-token": "t",
      "x-goog-resource-id": resourceId,
      "x-goog-message-number": "1",
    });
  });
});
