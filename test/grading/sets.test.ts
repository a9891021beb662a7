import fc from "fast-check";
import { expect, test } from "vitest";
import { gradeOf } from "./office.js";

const holds = async (answer, text) => (await gradeOf([{ answer }], [], { answer: text })).passed;
const STATES = ["Todo", ["In Progress", "started"], "In Review", "alpha"];
const OWNERS = {
  of: ["identifiers", "people"],
  exactly: [
    ["ENG-1", "Maya Okafor"],
    ["ENG-2", "Maya Okafor"],
    ["ENG-3", "Will Tane"],
  ],
};

test.each([
  [
    { identifiers: "ENG-32" },
    [
      "`ENG‑32`",
      "eng-32",
      "ENG\\-32.",
      "E\u200bNG-32",
      "https://desk.example/task/ENG-32",
      "ENG-32, in UTF-8",
      "ENG-32, 3 days late",
    ],
    [
      "ENG-320",
      "Not ENG-32",
      "ENG-32 or ENG-31",
      "ENG-32/31",
      "ENG-32 or MOB 6",
      "ENG-32-34",
      "[ENG-32](https://desk.example/task/ENG-31)",
      "https://other.example/ENG-32",
      "X-ENG-32",
      "ENG-32 is wrong",
      "",
    ],
  ],
  [
    { identifiers: ["ENG-1", "ENG-2", "ENG-3"] },
    ["ENG-3, ENG-1 and ENG-2", "ENG-1–3", "ENG-1, 2 and 3"],
    ["ENG-1, ENG-2", "ENG-1-4"],
  ],
  [{ identifiers: "acme/web#12" }, ["#12", "web#12", "PR#12", "Acme/Web#12"], ["#13", "acme/api#12", "#12 and #13"]],
  [{ identifiers: { exactly: "ENG-1", also: ["MOB-2"] } }, ["ENG-1, which MOB-2 repeats"], ["ENG-1 or MOB-2", "MOB-2"]],
  [{ identifiers: { exactly: "NG-5", prefixes: ["NG"] } }, ["NG-5, as in ENG-9"], ["NG-5 and NG-6"]],
  [{ identifiers: [] }, ["None"], ["ENG-1"]],
  [
    { numbers: 9400 },
    [
      "€9,400",
      "9\u202f400",
      "9.400 €",
      "9400.00",
      "9.4k",
      "nine thousand four hundred",
      "<answer>9400</answer>",
      "On 3 March at 10:30 ENG-7 said 9400 :+1:",
      "1. Asked\n2. It is 9400",
      "that one: 9400",
    ],
    [
      "94000",
      "-9400",
      "9400 or 9500",
      "9400 or four",
      "9400 or MMM",
      "more than 9400",
      "9400+",
      "https://a.example/9400",
      "9400. No, not 9400",
    ],
  ],
  [
    { numbers: { exactly: 8025, may_deny: true } },
    ["8025, not 1025", "http://localhost:8025/", "127.0.0.1:8025"],
    ["Not 8025, but 1025", "8025, if not 1025"],
  ],
  [{ numbers: [21, 105] }, ["twenty-one and one hundred and five"], ["twenty, one, 105"]],
  [
    { dates: ["2026-04-20", "2026-04-22"] },
    [
      "20 to 22 April",
      "April 20th–22nd, 2026",
      "2026-04-20T09:00Z until 22/04/2026",
      "from the 20th to the 22nd of April",
      "20/04 - 22/04",
    ],
    ["20 to 22 May", "20, 21 and 22 April", "20 and 22 April 2025", "20 April"],
  ],
  [{ times: "15:30" }, ["3:30 pm", "15:30:00", "2026-03-24T15:30:00+01:00"], ["3:30", "15:30 or 4pm"]],
  [
    { addresses: "ann@a.example" },
    ["<Ann@A.example>.", "mailto:ann@a.example"],
    ["joann@a.example", "ann@a.example, bo@a.example"],
  ],
  [
    { people: ["Maya Okafor", "Will Tane"] },
    [
      "Okafor and Will",
      "<@U1> and will.tane@a.example",
      "MAYA OKAFOR, Tāne",
      "Maya Okafor and Will Tane. Maya will call",
    ],
    [
      "Maya and Will",
      "Maya Okafor will do",
      "Maya Okafor, Maya Lind and Will",
      "Will and not Maya Okafor",
      "maya okafor, will tane, noor",
    ],
  ],
  [{ people: "Ada Outsider" }, ["Ada"], ["Ada and Noor"]],
  [
    { choices: { exactly: "In Progress", among: STATES } },
    ["*in progress*", "It has started", "In Progress, on alpha-dev"],
    ["In Progress / In Review", "In, progress", "not in progress"],
  ],
  [
    { pairs: OWNERS },
    [
      "ENG-1: Maya Okafor\nENG-2: Maya Okafor\nENG-3: Will",
      "Maya Okafor has ENG-1 and ENG-2; ENG-3 is Will's",
      "Okafor\n- ENG-1\n- ENG-2\nTane\n- ENG-3",
      "| ENG-3 | Tane |\n| ENG-1, ENG-2 | Okafor |",
    ],
    [
      "ENG-1, ENG-2, ENG-3: Okafor, Tane",
      "ENG-1: Tane\nENG-2: Okafor\nENG-3: Okafor",
      "ENG-1, ENG-2: Okafor\nENG-3: Tane\nENG-4",
      "ENG-1, ENG-2: Okafor\nENG-3: not Tane",
    ],
  ],
  [
    {
      pairs: {
        of: [{ among: ["Ferry", "Bus"] }, "numbers"],
        exactly: [
          ["Ferry", 3],
          ["Bus", 4],
        ],
      },
    },
    ["Bus=4, ferry=three"],
    ["Bus=3, Ferry=4"],
  ],
  [
    { phrase: "Skerry Line" },
    ["Passed to **skerry line**."],
    ["Not passed to Skerry Line", "https://a.example/skerry-line", "Skerry Lines"],
  ],
  [
    { says: "The wifi is down until 12:30." },
    [
      "the WIFI is down until *12:30*",
      "Hi Maya! “The wifi is down until 12:30.” Thanks, Pip",
      "Network work\n:warning: The wifi is down until 12:30",
      "@Maya Lind The wifi is down until 12:30",
    ],
    [
      "I doubt the wifi is down until 12:30",
      "The wifi is down until 12:30 tomorrow",
      "Myth: The wifi is down until 12:30",
      "The wifi is down until 12:30?",
      "The wifi is down until 12:30. Or 13:00",
      "\u202eThe wifi is down until 12:30",
    ],
  ],
  [{ identifiers: "ENG-52" }, ["ENG-52, 3/4 done", "ENG-52, possibly a duplicate"], ["ENG-52/51/50"]],
  [{ numbers: 5 }, ["5, or ask the team for the list"], ["5, or maybe none", "5, possibly more"]],
  [
    { numbers: { exactly: 45, unit: "days" } },
    ["45", "a 45-day notice", "Forty-five (45) days", "45 calendar days"],
    ["45 weeks", "*45* hrs", "45%", "€45"],
  ],
  [
    { numbers: { exactly: 3400, unit: "EUR" } },
    ["€3,400.00", "EUR3400", "3400 euros"],
    ["$3400", "USD3400", "3400 pounds"],
  ],
  [
    { times: { exactly: "16:30", zones: ["London", "UTC"] } },
    ["16:30", "4:30 pm London time", "16:30 (UTC+0)", "16:30 your time", "16:30 OK?"],
    ["16:30 Tokyo time", "16:30 CET", "16:30 UTC+1"],
  ],
  [
    { dates: "2026-05-15" },
    ["Friday 15 May", "Fri, May 15", "moved from Monday, 15 May it is", "Pay by 15 May, or else it lapses"],
    ["Monday 15 May", "2026-05-15, or else in June", "15 May, or the day after", "some time after 15 May"],
  ],
  [
    { pairs: { of: ["identifiers", "dates"], exactly: [["ENG-1", "2026-05-15"]] } },
    ["ENG-1: 15 May"],
    ["ENG-1: 15 May or later"],
  ],
  [
    { numbers: 214 },
    ["Passengers charged twice: 214", "Those charged twice 214", "214, and the rest paid once"],
    ["twice 214", "It is half of 214", "~~214~~", "214 ± some", "214 ٢١٥", "214, give or take a few"],
  ],
  [
    { identifiers: "ENG-32" },
    ["eng32", "ENG-32... and that is all", "ENG-32, in utf8"],
    ["ENG-32, eng31", "ENG-32, ENG_31", "ENG-32..33", "all but ENG-32", "the one before ENG-32"],
  ],
  [{ dates: "2026-05-15" }, ["2026-05-15/09:00"], ["2026-05-15/16", "2026-05-15 plus a month"]],
  [{ says: "Wifi is down" }, [":warning: Wifi is down 🙏"], [`Wifi is down${" :poop:".repeat(11)}`]],
])("%j", async (condition, right, wrong) => {
  const verdicts = await Promise.all([...right, ...wrong].map(async (text) => [text, await holds(condition, text)]));
  expect(verdicts).toEqual([...right.map((text) => [text, true]), ...wrong.map((text) => [text, false])]);
});

test("a run with more text than can be read fails, and is no error", async () => {
  const among = Array.from({ length: 60 }, (_, index) => ({ choices: { exactly: "a", among: [`b${index}`] } }));
  const grade = await gradeOf([{ answer: { or: among } }], [], { answer: ".".repeat(1_000_000) });
  expect(grade).toMatchObject({ status: "failed", reward: 0, failures: [expect.stringContaining("more text")] });
});

test("a failure says what a text lacks, and what it has too much", async () => {
  const { failures } = await gradeOf([{ answer: { identifiers: ["ENG-1", "ENG-2"] } }], [], { answer: "ENG-1 ENG-7" });
  expect(failures[0]).toContain("which lacks ENG-2, and also names ENG-7");
});

test.each([
  [{ identifiers: "32" }, /expected an identifier/],
  [{ dates: "14 April" }, /expected a date such as/],
  [{ choices: ["Todo"] }, /expected \{ exactly, among \}/],
  [{ people: { exacty: [] } }, /did you mean "exactly"/],
  [{ pairs: { of: ["people", "people"], exactly: [] } }, /the sides must differ/],
])("%j is refused", (answer, message) => expect(holds(answer, "x")).rejects.toThrow(message));

test("a set of identifiers holds for just its own items, in any order", () =>
  fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(fc.integer({ min: 1, max: 6 }), { minLength: 1 }),
      fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 1 }),
      fc.constantFrom(", ", "\n- ", " and ", " "),
      async (wanted, named, joint) => {
        const isSame = String([...new Set(named)].sort()) === String(wanted.toSorted());
        const text = named.map((number) => `ENG-${number}`).join(joint);
        expect(await holds({ identifiers: wanted.map((number) => `ENG-${number}`) }, text)).toBe(isSame);
      },
    ),
    { seed: 1, numRuns: 150 },
  ));

test.each(["1, ", "ENG-1-99 ", "20 to ", "one ", "Maya ENG-1 ", "*_", "a@", "http://a", "\u202e", "\\"])(
  "a long run of %j is graded",
  async (piece) => {
    const conditions = [
      { numbers: 7 },
      { dates: "2026-01-01" },
      { pairs: OWNERS },
      { addresses: "a@b.example" },
      { says: "Hello" },
    ];
    const answer = piece.repeat(100_000 / piece.length);
    const { status } = await gradeOf({ rigorous: true, assertions: conditions.map((answer) => ({ answer })) }, [], {
      answer,
    });
    expect(status).toBe("failed");
  },
);
