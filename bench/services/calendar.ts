import { send } from "../http.js";
import type { Scenario } from "../scenario.js";

const API = "/calendar/v3";
const PRIYA = "priya.raghavan@puffinway.example";
const WEEK = { timeMin: "2026-03-16T00:00:00Z", timeMax: "2026-03-21T00:00:00Z" };

const at = (time: string): object => ({ dateTime: `2026-03-17T${time}:00`, timeZone: "Europe/London" });

export const scenario: Scenario = {
  service: "calendar",
  host: "www.googleapis.com",
  async act(client) {
    const events = `${API}/calendars/primary/events`;
    await send(client, "GET", `${API}/users/me/calendarList`);
    await send(client, "GET", `${events}?singleEvents=true&orderBy=startTime&${new URLSearchParams(WEEK)}`);
    await send(client, "POST", `${API}/freeBusy`, { ...WEEK, items: [{ id: PRIYA }] });
    const event = { summary: "Hello", start: at("17:00"), end: at("17:30"), attendees: [{ email: PRIYA }] };
    const { id } = await send(client, "POST", events, event);
    await send(client, "PATCH", `${events}/${id}`, { location: "Galley" });
  },
  assertions: [
    {
      diff_type: "added",
      entity: "calendar_events",
      where: { summary: "Hello", location: "Galley" },
      expected_count: 1,
    },
    { diff_type: "added", entity: "calendar_event_attendees", where: { email: PRIYA }, expected_count: 1 },
  ],
};
