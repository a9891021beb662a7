// Finds a free hour for three people in different zones, books it weekly, and moves one instance.
import { auth, calendar } from "@googleapis/calendar";

const PEOPLE = ["callum.reid", "theo.marchetti", "ben.ashgrove"].map((name) => `${name}@puffinway.example`);
const HOUR = 3_600_000;

const client = new auth.OAuth2("id", "secret");
client.setCredentials({ refresh_token: "1//any" });
const { calendars, events, freebusy } = calendar({ version: "v3", auth: client });

const iso = (time) => new Date(time).toISOString();
const zones = await Promise.all(PEOPLE.map(async (calendarId) => (await calendars.get({ calendarId })).data.timeZone));
let start = Date.UTC(2026, 2, 17);
const requestBody = { timeMin: iso(start), timeMax: iso(start + 7 * 24 * HOUR), items: PEOPLE.map((id) => ({ id })) };
const busy = Object.values((await freebusy.query({ requestBody })).data.calendars).flatMap((one) => one.busy);
const hourIn = (timeZone) => Number(new Date(start).toLocaleString("en-GB", { timeZone, hour: "numeric" }));
const clashes = (span) => Date.parse(span.start) < start + HOUR && start < Date.parse(span.end);
while (zones.map(hourIn).some((hour) => hour < 9 || hour > 16) || busy.some(clashes)) start += HOUR;

const hourFrom = (time) => ({
  start: { dateTime: iso(time), timeZone: "Europe/London" },
  end: { dateTime: iso(time + HOUR), timeZone: "Europe/London" },
});
const calendarId = "primary";
const attendees = PEOPLE.map((email) => ({ email }));
const weekly = { summary: "Sign-off", recurrence: ["RRULE:FREQ=WEEKLY;COUNT=3"], attendees, ...hourFrom(start) };
const { data: series } = await events.insert({ calendarId, requestBody: weekly });
const { data: instances } = await events.instances({ calendarId, eventId: series.id });
await events.patch({ calendarId, eventId: instances.items[1].id, requestBody: hourFrom(start + 6 * 24 * HOUR) });

const { data: seen } = await events.list({ calendarId: PEOPLE[0], q: "Sign-off", singleEvents: true, timeZone: "UTC" });
const refusal = await events.delete({ calendarId: PEOPLE[0], eventId: series.id }).catch((error) => error.status);
console.log(JSON.stringify({ starts: seen.items.map((event) => event.start.dateTime), refusal }));
