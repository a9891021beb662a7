import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readDocument } from "../../src/files/document.js";
import { loadFileSuites } from "../../src/suites/file-suites.js";
import { filterTests } from "../../src/protocol/suite.js";
import { readSuite } from "../../src/suites/suite-file.js";
import { posted, say, suiteOf, useFolder } from "./fixtures.js";

const folder = useFolder();
const read = async (content, name = "suite.json") => readSuite(await readDocument(folder.write(name, content)));

test("a test overrides the suite's settings, and adds to its lists", async () => {
  const suiteLevel = {
    impersonate_user_id: "U1",
    clock: "2030-01-01",
    strictAuth: true,
    tags: ["a"],
    ignore_fields: ["x"],
    allow: [{ entity: "a" }],
  };
  const own = {
    closed_world: false,
    clock: "2031-01-01",
    tags: ["b"],
    ignore_fields: { global: ["y"] },
    allow: [{ entity: "b" }],
  };
  const several = { templates: ["slack_a", { name: "linear_b", impersonateUserId: "L1" }] };
  const { tests } = await read(suiteOf([say("one", own), say("two", several)], suiteLevel));
  expect(tests[0]).toMatchObject({
    tags: ["a", "b"],
    templates: [{ name: "slack_office", impersonateUserId: "U1" }],
    options: { clock: "2031-01-01", strictAuth: true },
    expected_output: {
      closed_world: false,
      ignore_fields: { global: ["y", "x"] },
      allow: [{ entity: "b" }, { entity: "a" }],
    },
  });
  expect(tests[1].templates).toEqual([{ name: "slack_a" }, { name: "linear_b", impersonateUserId: "L1" }]);
});

test("an unquoted ts keeps its digits", async () => {
  const yaml = `seed_template: s
tests:
  - prompt: p
    assertions: [{ diff_type: removed, entity: messages, where: { message_id: 1700000000.000100 } }]
    solution: { calls: [{ path: chat.delete, body: { ts: 1700000000.000100, limit: 1.50 } }] }`;
  const [one] = (await read(yaml, "suite.yaml")).tests;
  expect(one.expected_output.assertions[0].where.message_id).toBe("1700000000.000100");
  expect(one.solution.calls[0].body).toEqual({ ts: "1700000000.000100", limit: 1.5 });
});

test("all problems come at once, each with its line", async () => {
  const yaml = `tests:
  - prompt: p
    seed_template: s
    asertions: []
  - prompt: q
    assertions: []
    solution:
      calls:
        - { path: a, body: { channel: "{{made.channel.id}}" } }`;
  const { problems } = await read(yaml, "bad.yaml").catch((error) => error);
  expect(problems.map((problem) => problem.replace(`${folder.root}/`, ""))).toEqual([
    'bad.yaml:4: tests[0].asertions: unknown key "asertions"; did you mean "assertions"?',
    "bad.yaml:2: tests[0]: needs assertions",
    "bad.yaml:5: tests[1]: needs seed_template or templates",
    'bad.yaml:9: tests[1].solution.calls[0]: unknown earlier call "made"',
  ]);
});

test.each([
  [{ expected_output: { assertions: [] } }, "not both"],
  [{ templates: ["a", "b"], impersonate_user_id: "U1" }, "with several templates"],
  [{ aggregates: [] }, "aggregates are not supported"],
  [{ faults: [{ type: "meteor" }] }, "tests[0].faults[0]"],
])("refuses %j", async (fault, message) => {
  await expect(read(suiteOf([say("x", fault)]))).rejects.toThrow(message);
});

test("a test's id follows from the suite's and its own", async () => {
  const [a, b] = [
    await read(suiteOf([say("x"), say("y")])),
    await read(suiteOf([say("y", { assertions: [posted("z")] })])),
  ];
  expect(b.tests[0].id).toBe(a.tests[1].id);
  expect((await read(suiteOf([say("y")]), "other.json")).tests[0].id).not.toBe(b.tests[0].id);
});

test("filters take whole ids and tags, or wildcards", async () => {
  const { tests } = await read(suiteOf([say("t1"), say("t10"), say("other", { tags: ["hard"] })]));
  const keys = (...filters) => filterTests(tests, filters).map(({ key }) => key);
  expect([keys("t1"), keys("t1*"), keys("hard", "t10"), keys("t.")]).toEqual([
    ["t1"],
    ["t1", "t10"],
    ["t10", "other"],
    [],
  ]);
});

test("loading says what a file replaces, and keeps two files with one id apart", async () => {
  const said = [];
  const logger = { info: (line) => said.push(line), warn: (line) => said.push(line) } as any;
  const first = folder.write("first.json", suiteOf([say("a")], { id: "slack-bench" }));
  const { suites } = await loadFileSuites([first, folder.write("second.json", readFileSync(first, "utf8"))], logger);
  expect(said).toEqual([
    expect.stringContaining("replaces the built-in suite slack-bench"),
    expect.stringContaining("goes by second"),
  ]);
  expect([...suites.keys()]).toEqual(expect.arrayContaining(["slack-bench", "second", "linear-bench"]));
});
