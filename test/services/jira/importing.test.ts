import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { importFile } from "../../../src/importing/import-file.js";
import { readExportTime } from "../../../src/services/jira/importing/dates.js";
import { noteLines, problemsOf, saved } from "../../importing/fixtures.js";
import { useStage } from "../../support/stage.js";
import { openSite } from "./site.js";

const stage = useStage();
const csv = readFileSync(new URL("export.csv", import.meta.url), "utf8");
const load = (content: string | Buffer, options = {}) => importFile(saved("Jira.csv", content), options);

test("an imported site is searched, read and written", async () => {
  const { written, notes } = await load(csv);
  const { fields, keys, ok } = await openSite(stage, { seed: written });
  expect(await fields("DECK-2", 2)).toMatchObject({
    description: '* Sand it\n* Say "ahoy"',
    labels: ["paint", "hull"],
    created: "2024-05-15T00:05:00.000+0000",
    duedate: "2024-05-31",
    priority: { name: "Urgent" },
    parent: { key: "DECK-1" },
    subtasks: [{ key: "DECK-3", fields: { status: { statusCategory: { key: "done" } } } }],
    issuelinks: [{ outwardIssue: { key: "DECK-4" } }],
    customfield_10016: 2.5,
    customfield_10020: [
      { name: "Sprint 1", state: "closed" },
      { name: "Sprint 2", state: "active" },
    ],
    comment: { comments: [{ body: "Blue; or *red*?", author: { displayName: "Ivo Tørn" } }, { body: "Red" }] },
    worklog: { worklogs: [{ comment: "Sanded; primed", timeSpent: "1h" }] },
  });
  expect(await keys("Deck = Lower")).toEqual(["DECK-4", "DECK-2"]);
  expect(
    (await ok("POST", "/issue", { fields: { project: { key: "DECK" }, issuetype: { name: "Task" }, summary: "Sail" } }))
      .key,
  ).toBe("DECK-5");
  expect(noteLines(notes)).toContain("left out: links to issues that are not in the file (1)");
});

test("a file saved again gives the same site", async () => {
  const { written } = await load(csv);
  const inDigits = csv.replace(/(\d\d)\/May\/24/g, "5/$1/2024");
  for (const content of [
    Buffer.from(`\ufeff${csv.replaceAll("\n", "\r\n")}`, "utf16le"),
    `Exported today\n\n${csv}`,
    inDigits,
    csv.replaceAll("Zoë", "Zoë".normalize("NFD")),
    csv.replaceAll("(", "（").replaceAll(")", "）"),
    csv.replace(",2.5,", ",2.50E+00,"),
  ]) {
    expect((await load(content)).written).toEqual(written);
  }
});

test.each([
  "03/Oct/24 3:07 PM",
  "3/Okt./24 15:07",
  "03/oct./2024 03:07 p. m.",
  "2024-10-03 15:07:00.0",
  "Oct 3, 2024 3:07 PM",
])("%s is read", (text) => {
  expect(readExportTime(text, undefined)).toBe("2024-10-03T15:07:00.000Z");
});

test("faults are given by line, and a date that reads two ways is not guessed", async () => {
  expect(await problemsOf(saved("Jira.csv", "Summary,Issue key,Created\nA,AB-1,03/04/2025\nB,AB-1,\nC,12,\n"))).toEqual(
    [
      "Jira.csv:3: Issue key: AB-1 is also on line 2",
      'Jira.csv:4: Issue key: "12" is not a key such as ABC-12',
      expect.stringContaining('Jira.csv:2: Created: "03/04/2025" is an ambiguous date'),
    ],
  );
});
