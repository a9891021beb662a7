import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { loadSeed } from "../../../src/environments/seeds/load.js";
import { documentOf, DocumentProblems } from "../../../src/files/document.js";
import { importFile } from "../../../src/importing/import-file.js";
import { builtIn } from "../../../src/services/registry.js";
import { temporaryFolder } from "../../support/process.js";
import { ANA, BO, SEED } from "./office.js";

const read = (path: string) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
const load = (seed: object) => loadSeed(documentOf("seed", seed), builtIn.require("calendar"));
const withEvent = (event: object) => ({
  ...SEED,
  calendar_events: [{ id: "one", calendar_id: ANA, starts: "2026-03-17T09:00", ...event }],
});

describe("a seed", () => {
  it("in the manual is completed as the manual says", () => {
    const { rows } = load(parse(/```yaml\n(.*?)```/s.exec(read("docs/services/calendar.md"))![1]!));
    const events = rows.calendar_events!.filter(({ summary }) => summary === "Stand-up") as any[];
    expect(events.map(({ id, status, end }) => [id, status, end.dateTime])).toEqual([
      ["standup", "confirmed", "2026-03-02T09:45:00+01:00"],
      ["standup_20260323T083000Z", "confirmed", "2026-03-23T11:15:00+01:00"],
      ["standup_20260406T073000Z", "cancelled", "2026-04-06T09:45:00+02:00"],
    ]);
    expect(rows.calendar_event_attendees!.map(({ response_status }) => response_status)).toEqual(
      Array(6).fill("accepted"),
    );
    expect(rows.calendar_list_entries!.map(({ id }) => id)).toEqual([
      `ana:${ANA}`,
      "ana:trials",
      `bo:${BO}`,
      "bo:trials",
    ]);
  });

  it("stays as it is once it is whole", () => {
    const { rows } = load(JSON.parse(read("seeds/calendar_default.json")));
    expect(load(rows).rows).toEqual(rows);
  });

  it("has the people of the Slack workspace", () => {
    const inSlack = JSON.parse(read("seeds/slack_default.json")).users.filter(
      (user: any) => user.email && user.is_active !== false,
    );
    expect(JSON.parse(read("seeds/calendar_default.json")).calendar_users).toMatchObject(
      inSlack.map(({ email, real_name, timezone }: any) => ({ email, display_name: real_name, time_zone: timezone })),
    );
  });

  it("takes its times from start, where start_datetime says otherwise", () => {
    const start = { dateTime: "2018-06-23T09:00:00+03:00", timeZone: "Europe/Kyiv" };
    const [event] = load(withEvent({ starts: undefined, start, start_datetime: "2018-06-23T09:00:00" })).rows
      .calendar_events!;
    expect(event).toMatchObject({ start, start_datetime: "2018-06-23T06:00:00.000Z" });
  });

  it.each([
    [{ starts: "17/03/2026" }, /\[0\]\.starts: "17\/03\/2026" is not a date/],
    [{ ends: "2026-03-16T09:00" }, /\[0\]\.ends: gives an end before/],
    [{ time_zone: "Oslo" }, /"Oslo" is not an IANA time zone/],
    [{ recurrence: ["RRULE:FREQ=HOURLY"] }, /\[0\]\.recurrence: "FREQ=HOURLY"/],
    [{ responses: { [BO]: "yes" } }, /"yes" is not one of needsAction/],
    [{ recurring_event_id: "none" }, /recurring_event_id: names no series/],
  ])("with %j gets one message, which names the cause", (event, message) => {
    expect(() => load(withEvent(event))).toThrow(
      expect.objectContaining({ problems: [expect.stringMatching(message)] }),
    );
  });
});

const ICS = `BEGIN:VCALENDAR
VERSION:2.0
X-WR-CALNAME:ana@ferry.example
X-WR-TIMEZONE:Europe/Oslo
BEGIN:VTIMEZONE
TZID:Custom
BEGIN:STANDARD
DTSTART:16010101T000000
TZOFFSETTO:+0900
END:STANDARD
END:VTIMEZONE
BEGIN:VEVENT
UID:sync
RECURRENCE-ID:20260331T070000Z
DTSTART;TZID=Custom:20260331T180000
DURATION:PT45M
SUMMARY:Sync\\, later
END:VEVENT
BEGIN:VEVENT
UID:sync
DTSTART;TZID="W. Europe Standard Time":20260317T090000
DTEND;TZID="W. Europe Standard Time":20260317T093000
RRULE:FREQ=WEEKLY;COUNT=4
EXDATE;TZID=/mozilla.org/20050126_1/Europe/Oslo:20260324T090000
SUMMARY:Sync
DESCRIPTION:Første linje\\nand a fol
 ded one
ORGANIZER;CN="Ito, Bo":mailto:Bo@ferry.example
ATTENDEE;CN=Ana Lund;PARTSTAT=ACCEPTED:MAILTO:ana@ferry.example
ATTENDEE;ROLE=OPT-PARTICIPANT:mailto:x@far.example
BEGIN:VALARM
TRIGGER:-PT15M
END:VALARM
END:VEVENT
BEGIN:VEVENT
UID:dock
DTSTART;VALUE=DATE:20260401
CLASS:PRIVATE
RRULE:FREQ=SECONDLY
END:VEVENT
BEGIN:VTODO
END:VTODO
END:VCALENDAR
`;

async function imported(content: string | Uint8Array, name = "ana.ics") {
  const file = join(temporaryFolder(), name);
  writeFileSync(file, content);
  return importFile(file);
}

describe("an .ics file", () => {
  it("keeps series, exceptions, zones and guests, and says what it lost", async () => {
    const { seed, notes } = await imported(ICS);
    const event = (summary: string | null) => seed.rows.calendar_events!.find((row) => row.summary === summary)!;
    expect(seed.defaultUser).toBe(ANA);
    expect(seed.summary.people.map(({ name }) => name)).toEqual(["Ana Lund", "Ito, Bo"]);
    expect(event("Sync")).toMatchObject({
      calendar_id: BO,
      description: "Første linje\nand a folded one",
      start: { dateTime: "2026-03-17T09:00:00+01:00", timeZone: "Europe/Berlin" },
      recurrence: ["RRULE:FREQ=WEEKLY;COUNT=4", "EXDATE;TZID=Europe/Oslo:20260324T090000"],
      reminders: { overrides: [{ method: "popup", minutes: 15 }] },
    });
    expect(event("Sync, later")).toMatchObject({
      id: `${event("Sync").id}_20260331T070000Z`,
      description: null,
      end_datetime: "2026-03-31T09:45:00.000Z",
    });
    expect(event(null)).toMatchObject({
      calendar_id: ANA,
      end: { date: "2026-04-02" },
      visibility: "private",
      recurrence: null,
    });
    expect(
      seed.rows.calendar_event_attendees!.map(({ email, response_status, optional }) => [
        email,
        response_status,
        optional,
      ]),
    ).toEqual([
      [ANA, "accepted", false],
      ["x@far.example", "needsAction", true],
      [ANA, "accepted", false],
      ["x@far.example", "needsAction", true],
    ]);
    expect(notes.map(({ what }) => what).join()).toMatch(/by its offsets.*SECONDLY.*to-dos/);
  });

  it("is the same however it was saved", async () => {
    const bytes = Buffer.from(ICS);
    const within = bytes.indexOf("ø") + 1;
    const forms = [
      await imported(`\uFEFF${ICS.replaceAll("\n", "\r\n")}`, "export.txt"),
      await imported(Buffer.from(`\uFEFF${ICS}`, "utf16le")),
      await imported(Buffer.concat([bytes.subarray(0, within), Buffer.from("\r\n "), bytes.subarray(within)])),
      await imported(ICS + ICS),
      await imported(zipSync({ "ana.ics": bytes }), "export.zip"),
    ];
    const { seed } = await imported(ICS);
    for (const form of forms) expect(form.seed.rows).toEqual(seed.rows);
  });

  it.each([
    [ICS.slice(0, ICS.indexOf("UID:dock")), /ics:35: BEGIN:VEVENT has no END/],
    [ICS.replace("20260401", "1 April"), /ics:37: DTSTART "1 April" is not a time/],
    [ICS.replace("TZID=Custom", "TZID=Nowhere"), /ics:15: .* the zone "Nowhere"/],
    ["Subject,Start", /has no BEGIN:VCALENDAR/],
  ])("that is faulty is refused with its line (%#)", async (content, message) => {
    await expect(imported(content)).rejects.toThrow(message);
  });

  it("is imported or refused, however it is damaged", async () => {
    const damage = fc.tuple(
      fc.nat(ICS.length),
      fc.nat(12),
      fc.constantFrom("", ":", ";", "\n", '"', "=", "9999", "-", "\0"),
    );
    await fc.assert(
      fc.asyncProperty(damage, async ([at, length, text]) => {
        await imported(ICS.slice(0, at) + text + ICS.slice(at + length)).catch((error) =>
          expect(error).toBeInstanceOf(DocumentProblems),
        );
      }),
      { seed: 16, numRuns: 200 },
    );
  });
});
