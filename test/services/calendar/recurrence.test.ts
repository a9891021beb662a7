import fc from "fast-check";
import ICAL from "ical.js";
import { describe, expect, it } from "vitest";
import { readQuickText } from "../../../src/services/calendar/events/quick-add.js";
import { parseSearch } from "../../../src/services/calendar/events/search.js";
import { Budget, requireRepeating, startsOf, TooMuchWork } from "../../../src/services/calendar/recurrence/expand.js";
import { parseRecurrence, RecurrenceError } from "../../../src/services/calendar/recurrence/parse.js";
import { dateOf, formatDateTime, LATEST } from "../../../src/services/calendar/times.js";
import { ApiError } from "../../../src/services/kit/errors.js";
import { DAY, fromWallClock } from "../../../src/services/kit/zones.js";

const YEAR = 365 * DAY;

function expand(start: string, zone: string | undefined, lines: string[], range = { from: -Infinity, to: LATEST }) {
  const wall = Date.parse(zone ? `${start}:00Z` : start);
  const recurrence = parseRecurrence(lines, { time: zone ? fromWallClock(zone, wall) : wall, zone });
  return [...startsOf(recurrence, range, new Budget())].map((time) =>
    zone ? formatDateTime(time, zone) : dateOf(time),
  );
}

describe("a rule", () => {
  it.each([
    [
      "keeps its hour over the spring change",
      "2026-03-07T09:00",
      "America/New_York",
      "DAILY;COUNT=2",
      "03-07T09:00:00-05:00 03-08T09:00:00-04:00",
    ],
    [
      "moves on from a skipped hour",
      "2026-03-07T02:30",
      "America/New_York",
      "DAILY;COUNT=3",
      "03-07T02:30:00-05:00 03-08T03:30:00-04:00 03-09T02:30:00-04:00",
    ],
    [
      "takes the first of a repeated hour",
      "2026-10-24T02:30",
      "Europe/Oslo",
      "DAILY;COUNT=3",
      "10-24T02:30:00+02:00 10-25T02:30:00+02:00 10-26T02:30:00+01:00",
    ],
    [
      "follows a change of half an hour",
      "2026-04-01T09:00",
      "Australia/Lord_Howe",
      "WEEKLY;COUNT=2",
      "04-01T09:00:00+11:00 04-08T09:00:00+10:30",
    ],
    [
      "counts weekdays in its own zone",
      "2026-03-16T07:00",
      "Pacific/Auckland",
      "WEEKLY;BYDAY=MO;UNTIL=20260322T180000Z",
      "03-16T07:00:00+13:00 03-23T07:00:00+13:00",
    ],
    [
      "includes the whole of a last day",
      "2026-03-16T23:00",
      "America/Vancouver",
      "DAILY;UNTIL=20260317",
      "03-16T23:00:00-07:00 03-17T23:00:00-07:00",
    ],
    ["counts a start that is off the rule", "2026-03-16", undefined, "WEEKLY;BYDAY=FR;COUNT=2", "03-16 03-20"],
    ["skips months that lack the day", "2026-01-31", undefined, "MONTHLY;COUNT=3", "01-31 03-31 05-31"],
    [
      "finds the last working day",
      "2026-01-30",
      undefined,
      "MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1;COUNT=3",
      "01-30 02-27 03-31",
    ],
  ])("%s", (_, start, zone, rule, wanted) => {
    expect(expand(start, zone, [`RRULE:FREQ=${rule}`])).toEqual(wanted.split(" ").map((time) => `2026-${time}`));
  });

  it("takes dates and exceptions in each form", () => {
    const lines = [
      "rrule:freq=daily;count=8",
      "EXDATE:20260317T080000Z,20260318T090000",
      "EXDATE;TZID=Asia/Tokyo:20260319T170000",
      "EXDATE;VALUE=DATE:20260320",
      "EXRULE:FREQ=WEEKLY;BYDAY=SA,SU",
      "RDATE:20260310T120000Z,20260316T080000Z",
    ];
    expect(expand("2026-03-16T09:00", "Europe/Oslo", lines).map((time) => time.slice(8, 16))).toEqual([
      "10T13:00",
      "16T09:00",
      "23T09:00",
    ]);
  });

  it("gives the dates that another library does, in any window", () => {
    const days = fc.subarray(["MO", "TU", "WE", "TH", "FR", "SA", "SU"], { minLength: 1 }).map(String);
    const rule = fc.oneof(
      fc.constantFrom("DAILY", "WEEKLY", "MONTHLY", "YEARLY"),
      days.map((list) => `WEEKLY;BYDAY=${list}`),
      fc.constantFrom("1MO", "-1FR", "3WE").map((day) => `MONTHLY;BYDAY=${day}`),
      fc.constantFrom(1, 15, 28).map((day) => `MONTHLY;BYMONTHDAY=${day}`),
    );
    const cases = [rule, fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 28 }), fc.nat(700)] as const;
    fc.assert(
      fc.property(...cases, (pattern, interval, day, skipped) => {
        const [text, first] = [`FREQ=${pattern};INTERVAL=${interval}`, Date.UTC(2026, 0, day)];
        const range = { from: first + (32 + skipped) * DAY, to: first + 3 * YEAR };
        const other = ICAL.Recur.fromString(text).iterator(ICAL.Time.fromDateString(dateOf(first)));
        const wanted = [];
        for (let next = String(other.next()); next < dateOf(range.to); next = String(other.next())) {
          if (next >= dateOf(range.from)) wanted.push(next);
        }
        expect(expand(dateOf(first), undefined, [`RRULE:${text}`], range)).toEqual(wanted);
      }),
      { seed: 16, numRuns: 150 },
    );
  });

  it("is refused, or gives rising times within its budget, whatever it says", () => {
    const values = fc.array(
      fc.constantFrom("1", "2", "-1", "0", "29", "31", "53", "366", "MO", "5SU", "-53FR", "", "99999999999"),
      { minLength: 1, maxLength: 2 },
    );
    const name = fc.constantFrom(
      ..."INTERVAL COUNT UNTIL WKST BYDAY BYMONTH BYMONTHDAY BYYEARDAY BYWEEKNO BYSETPOS BYHOUR".split(" "),
    );
    const parts = fc.array(
      fc.tuple(name, values).map((pair) => `;${pair.join("=")}`),
      { maxLength: 3 },
    );
    let expanded = 0;
    fc.assert(
      fc.property(fc.constantFrom("DAILY", "WEEKLY", "MONTHLY", "YEARLY", "SECONDLY"), parts, (frequency, rest) => {
        try {
          const recurrence = parseRecurrence([`RRULE:FREQ=${frequency}${rest.join("")}`], {
            time: Date.UTC(2026, 2, 16),
            zone: "Europe/Oslo",
          });
          requireRepeating(recurrence, new Budget());
          let last = -Infinity;
          for (const start of startsOf(recurrence, { from: 0, to: LATEST }, new Budget(300))) {
            if (start <= last) throw new Error("out of order");
            last = start;
          }
          expanded++;
        } catch (error) {
          if (error instanceof TooMuchWork) expanded++;
          else if (!(error instanceof RecurrenceError)) throw error;
        }
      }),
      { seed: 16, numRuns: 600 },
    );
    expect(expanded).toBeGreaterThan(100);
  });
});

describe("a line of text", () => {
  // Monday evening in Los Angeles, and already Tuesday in UTC.
  const read = (text: string) => readQuickText(text, Date.parse("2026-03-17T03:00:00Z"), "America/Los_Angeles");

  it.each([
    ["Tea with Akira tomorrow 3pm", "Tea with Akira", "03-17T15:00", "03-17T16:00"],
    ["Lantern check on June 26, 2026 at 8:00pm for 45 minutes.", "Lantern check", "06-26T20:00", "06-26T20:45"],
    ["Review at Cobble Quay on June 3rd 10am-10:25am", "Review at Cobble Quay", "06-03T10:00", "06-03T10:25"],
    ["Friday at 3 shop for the crew for 1.5 hours", "shop for the crew", "03-20T15:00", "03-20T16:30"],
    ["Call 20 March 17:00 UTC", "Call", "03-20T10:00", "03-20T11:00"],
    ["Stretch in 2 hours", "Stretch", "03-16T22:00", "03-16T23:00"],
    ["Dry dock April 1 to April 3", "Dry dock", "04-01", "04-04"],
    ["Think", "Think", "03-16T20:00", "03-16T21:00"],
  ])("%s", (text, summary, start, end) => {
    const event = read(text);
    const shown = [event.start, event.end].map((moment) => (moment!.date ?? moment!.dateTime)!.slice(5, 16));
    expect([event.summary, ...shown]).toEqual([summary, start, end]);
  });

  it("may give a place and a rule", () => {
    expect(read("Swim at the lido every Thursday 7am")).toMatchObject({
      location: "the lido",
      recurrence: ["RRULE:FREQ=WEEKLY;BYDAY=TH"],
      start: { dateTime: "2026-03-19T07:00:00-07:00" },
    });
  });

  it("is read or refused, as is a search, whatever it says", () => {
    const word = fc.constantFrom(
      ...'for at in on every to - " 3pm 25:00 999999 years ago hours Friday day now 0000 31/31 noon UTC+99 ٣ 会'.split(
        " ",
      ),
    );
    fc.assert(
      fc.property(fc.array(word, { maxLength: 8 }), (words) => {
        try {
          parseSearch(words.join(" "));
          read(words.join(" "));
        } catch (error) {
          if (!(error instanceof ApiError)) throw error;
        }
      }),
      { seed: 16, numRuns: 500 },
    );
  });
});
