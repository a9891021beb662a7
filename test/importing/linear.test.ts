import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { importFile } from "../../src/importing/import-file.js";
import { IMPORT_LIMITS } from "../../src/services/kit/importing/limits.js";
import { useStage } from "../support/stage.js";
import { linearCsv, noteLines, problemsOf, saved } from "./fixtures.js";

const stage = useStage();
const load = (content: string | Buffer = linearCsv, options = {}) => importFile(saved("issues.csv", content), options);
const cells: string[][] = parse(linearCsv);
const written = (rows: string[][], delimiter = ",") =>
  rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter)).join("\n");

test("an imported workspace is read and written through the proxy", async () => {
  const env = await stage.environment({ service: "linear", seed: (await load()).written });
  const { data, errors } = await env.linear(`{
    issue(id: "DECK-1") {
      description priority estimate dueDate createdAt startedAt state { name type } creator { name email } assignee { name }
      labels { nodes { name } } cycle { number name completedAt } projectMilestone { name }
      project { name status { type } initiatives { nodes { name } } }
      children { nodes { identifier estimate state { type } } }
      relations { nodes { type relatedIssue { identifier } } } inverseRelations { nodes { type issue { identifier } } }
      team { id name }
    }
    issues { nodes { identifier } }
  }`);
  expect(errors).toBeUndefined();
  expect(data.issue).toMatchObject({
    description: '- Sand it\n- Say "ahoy", twice',
    priority: 2,
    estimate: 3,
    dueDate: "2024-05-31",
    createdAt: "2024-05-14T06:53:33.000Z",
    startedAt: "2024-05-15T09:00:00.000Z",
    state: { name: "On the slip", type: "started" },
    creator: { name: "Zoe Quill", email: "zoe.quill@moonbeam.example" },
    assignee: { name: "Ivo Tørn" },
    cycle: { number: 4, name: null, completedAt: "2024-05-20T00:00:00.000Z" },
    projectMilestone: { name: "Launch" },
    project: { name: "Refit", status: { type: "started" }, initiatives: { nodes: [{ name: "Summer" }] } },
    children: { nodes: [{ identifier: "DECK-7", estimate: 0.5, state: { type: "completed" } }] },
    relations: { nodes: [{ type: "related", relatedIssue: { identifier: "DECK-7" } }] },
    inverseRelations: { nodes: [{ type: "blocks", issue: { identifier: "GAL-2" } }] },
    team: { name: "Deck" },
  });
  expect(data.issue.labels.nodes.map(({ name }) => name).sort()).toEqual(["Bug", "Paint"]);
  expect(data.issues.nodes.map(({ identifier }) => identifier).sort()).toEqual(["DECK-1", "DECK-7", "GAL-2"]);

  const made = await env.linear(`mutation { issueCreate(input: { teamId: "${data.issue.team.id}", title: "Varnish" }) {
    issue { identifier state { name } creator { name } } } }`);
  expect(made.data.issueCreate.issue).toEqual({
    identifier: "DECK-8",
    state: { name: "Backlog" },
    creator: { name: "Agent" },
  });
});

test("it says what it left out and invented, and --as adds nobody", async () => {
  const { notes, seed } = await load(linearCsv, { as: "ivo tørn" });
  expect(noteLines(notes)).toEqual(
    expect.arrayContaining([
      'invented: the type "completed" for the state "Afloat" (1)',
      'left out: values in the column "SLA Status" (1)',
      "left out: links to parents that are not in the file (1)",
      "left out: relations to issues that are not in the file (1)",
    ]),
  );
  expect(seed.rows.users).toHaveLength(2);
  expect(seed.rows.users!.find(({ id }) => id === seed.defaultUser)!.name).toBe("Ivo Tørn");
});

test.each<[string, string | Buffer]>([
  ["a byte-order mark and CRLF", `\uFEFF${linearCsv.replaceAll("\n", "\r\n")}`],
  ["semicolons and a decimal comma", `sep=;\n${written(cells, ";").replace('"0.5"', '"0,5"')}`],
  ["tabs in UTF-16", Buffer.from(`\uFEFF${written(cells, "\t")}`, "utf16le")],
  ["a title and empty rows", `Our "issues\n\n${linearCsv},,,\n\n`],
  [
    "rows and columns in another order",
    written([cells[0]!, ...cells.slice(1).reverse()].map((row) => row.toReversed())),
  ],
  ["headings in another case", linearCsv.replace(/.*/, (header) => header.toUpperCase().replaceAll(" ", "_"))],
  ["rows that end early", linearCsv.replace(/,+$/gm, "")],
  [
    "a month by name",
    linearCsv.replace("2024-05-17", "17 May 2024").replace("2024-05-23T16:06:19.000Z", '"May 23, 2024 4:06:19 PM"'),
  ],
])("%s gives the same rows", async (_, content) => {
  expect((await load(content)).seed.rows).toEqual((await load()).seed.rows);
});

test("every problem is reported at once, with its line and column", async () => {
  const text = 'ID,Title,Priority,Created\nA-1,"Two\nlines",Hihg,\nA-1,Twin,,03/04/2025\n7,,,\nA-2,One,Low,,more\n';
  expect(await problemsOf(saved("bad.csv", text))).toEqual([
    "bad.csv:6: has 5 cells, and the header has 4",
    'bad.csv:2: Priority: "Hihg" is not a priority; did you mean "High"?',
    expect.stringContaining('bad.csv:4: Created: "03/04/2025" is an ambiguous date'),
    "bad.csv:4: ID: A-1 is also on line 2",
    'bad.csv:5: ID: "7" is not an identifier such as ENG-12',
    "bad.csv:5: Title: is required",
  ]);
});

test.each([
  ["Name,Size\nx,1", "has no header with the columns ID, Title"],
  ["ID,Title\n", "has no issues"],
  ['ID,Title\nA-1,One\nA-2,"Cut', "bad.csv:3: invalid CSV: quote not closed"],
  [`ID,Title\n${",".repeat(600)}`, "more than 500 cells"],
  ["ID,Title,Parent issue\nA-1,One,A-1", "bad.csv:2: issues[0].parentId"],
])("bad file %# is refused", async (text, message) => {
  expect(await problemsOf(saved("bad.csv", text))).toEqual([expect.stringContaining(message)]);
});

test.each([
  ["fileBytes", "is larger than 3 bytes"],
  ["values", "has more than 3 values"],
  ["rows", "has more than 3 rows"],
])("a file past the limit %s is refused", async (limit, message) => {
  const limits = { ...IMPORT_LIMITS, [limit]: 3 };
  expect(await problemsOf(saved("big.csv", linearCsv), { limits })).toEqual([expect.stringContaining(message)]);
});
