import type { Samples } from "../samples.js";

const EVENTS = "/calendars/primary/events";
const at = (time: string): object => ({ dateTime: `2026-03-17T${time}:00`, timeZone: "Europe/London" });

export const samples: Samples = {
  reads: [
    {
      method: "GET",
      path: `${EVENTS}?singleEvents=true&orderBy=startTime&timeMin=2026-03-16T00:00:00Z&timeMax=2026-04-16T00:00:00Z`,
    },
    { method: "GET", path: `${EVENTS}?q=review&showDeleted=true&maxResults=5` },
    { method: "GET", path: "/users/me/calendarList?showHidden=true" },
    { method: "GET", path: "/calendars/primary/acl" },
    { method: "GET", path: "/users/me/settings" },
    {
      path: "/freeBusy",
      body: {
        timeMin: "2026-03-16T00:00:00Z",
        timeMax: "2026-03-21T00:00:00Z",
        items: [{ id: "priya.raghavan@puffinway.example" }],
      },
    },
  ],
  writes: [
    {
      id: "series",
      path: `${EVENTS}?conferenceDataVersion=1`,
      body: {
        summary: "Fare review",
        start: at("15:00"),
        end: at("15:30"),
        recurrence: ["RRULE:FREQ=WEEKLY;COUNT=4"],
        attendees: [{ email: "priya.raghavan@puffinway.example" }],
        reminders: { useDefault: false, overrides: [{ method: "popup", minutes: 5 }] },
        conferenceData: { createRequest: { requestId: "fare-review" } },
      },
    },
    { method: "PATCH", path: `${EVENTS}/{{series.id}}_20260324T150000Z`, body: { location: "Galley" } },
    { method: "DELETE", path: `${EVENTS}/{{series.id}}_20260331T140000Z` },
    {
      method: "PATCH",
      path: `${EVENTS}/{{series.id}}`,
      body: { attendees: [{ email: "noor.haddad@puffinway.example" }] },
    },
    { path: `${EVENTS}/quickAdd?text=Lunch%20tomorrow%201pm` },
    { id: "calendar", path: "/calendars", body: { summary: "Sea trials" } },
    {
      path: "/calendars/{{calendar.id}}/acl",
      body: { role: "reader", scope: { type: "domain", value: "puffinway.example" } },
    },
    { path: `${EVENTS}/{{series.id}}/move?destination={{calendar.id}}` },
    { method: "PATCH", path: "/users/me/calendarList/primary", body: { colorId: "3" } },
    { method: "DELETE", path: "/calendars/{{calendar.id}}" },
  ],
};
