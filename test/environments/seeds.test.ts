import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { stringify } from "yaml";
import { loadSeedFile } from "../../src/environments/seeds/files.js";
import { loadSeed } from "../../src/environments/seeds/load.js";
import { documentOf, DocumentProblems, parseDocument } from "../../src/files/document.js";
import { services } from "../../src/services/registry.js";

const folder = mkdtempSync(join(tmpdir(), "soundstage-seeds-"));
afterAll(() => rmSync(folder, { recursive: true }));

function load(name: string, content: string | Buffer) {
  writeFileSync(join(folder, name), content);
  return loadSeedFile(join(folder, name));
}

async function problemsOf(name: string, content: string | Buffer) {
  const error = await load(name, content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(DocumentProblems);
  return error.problems.map((problem: string) => problem.replace(`${folder}/`, ""));
}

const seed = {
  teams: [{ team_id: "T1", team_name: "Ærø 渡し船" }],
  users: [
    { user_id: "U1", username: "zoë", created_at: "2025-03-04T00:00:00Z" },
    { user_id: "U2", username: "007", is_bot: true },
  ],
  channels: [{ channel_id: "C1", channel_name: "general", team_id: "T1" }],
  messages: [
    { message_id: "1700000000.000100", channel_id: "C1", user_id: "U1", message_text: "Привет 👋" },
    { message_id: "1700000001.000000", channel_id: "C1", user_id: "U2", parent_id: "1700000000.000100" },
  ],
};
const json = JSON.stringify(seed, null, 2);
const unquoted = (text: string) => text.replace(/"(\d+\.\d+)"/g, "$1");
const withTime = (time: string) => json.replace("2025-03-04T00:00:00Z", time);
const reversed = Object.fromEntries(
  Object.entries(seed)
    .map(([name, rows]) => [name, rows.toReversed()])
    .reverse(),
);

test.each<[string, string, string | Buffer]>([
  ["comments and trailing commas", "slack_a.json", `// ours\n${json.replace(/(\n\s*[\]}])/g, ",$1")} /* end */`],
  ["YAML", "slack_a.yaml", stringify(seed)],
  ["YAML with nothing quoted", "slack_a.yml", stringify(seed).replaceAll('"', "")],
  ["an unquoted ts", "slack_a.json", unquoted(json)],
  ["a byte-order mark and CRLF", "slack_a.json", `\uFEFF${json.replaceAll("\n", "\r\n")}`],
  ["YAML with CR alone", "slack_a.yaml", stringify(seed).replaceAll("\n", "\r")],
  ["JavaScript's form of a time", "slack_a.json", withTime("Tue Mar 04 2025 01:00:00 GMT+0100 (CET)")],
  ["a month by name", "slack_a.json", withTime("March 4, 2025 12:00 AM")],
  ["UTF-16 LE", "slack_a.json", Buffer.from(`\uFEFF${unquoted(json)}`, "utf16le")],
  ["UTF-16 BE with no mark", "slack_a.yaml", Buffer.from(stringify(seed), "utf16le").swap16()],
  ["tables and rows in another order", "slack_a.json", JSON.stringify(reversed)],
  ["a time with no zone", "slack_a.json", withTime("2025-03-04T00:00:00")],
  ["a time with a space", "slack_a.json", withTime("2025-03-04 00:00")],
  ["a time with an offset", "slack_a.json", withTime("2025-03-04T05:30:00.000000+05:30")],
  ["a bare date", "slack_a.json", withTime("2025-03-04")],
  ["a boolean as text", "slack_a.json", json.replace("true", '"TRUE"')],
  ["a name that tells no service", "company.json", json],
])("%s gives the same rows", async (_, name, content) => {
  const clean = await load("slack_clean.json", json);
  const variant = await load(name, content);
  expect(variant.rows).toEqual(clean.rows);
  expect(variant.fingerprint).toBe(clean.fingerprint);
  expect(variant.rows.messages![0]).toMatchObject({ message_id: "1700000000.000100", message_text: "Привет 👋" });
});

test("a ts that comes through a YAML anchor or merge keeps its digits", async () => {
  const { messages: _, ...rest } = seed;
  const messages = `_reply: &reply { channel_id: C1, user_id: U1, parent_id: 1700000000.000100 }
messages:
  - { message_id: &first 1700000000.000100, channel_id: C1, user_id: U1 }
  - { message_id: 1700000001.000000, channel_id: C1, user_id: U1, parent_id: *first }
  - { <<: *reply, message_id: 1700000002.000000 }`;
  const { rows } = await load("slack_a.yaml", stringify(rest) + messages);
  expect(rows.messages!.map((row) => row.parent_id)).toEqual([null, "1700000000.000100", "1700000000.000100"]);
});

test("a folder named for a service gives the service", async () => {
  mkdirSync(join(folder, "linear"));
  expect(await problemsOf("linear/company.json", '{"channels": []}')).toEqual([
    expect.stringContaining("table of linear"),
  ]);
});

test("every problem is reported at once, with its file, line, place and cause", async () => {
  const text = `teams:
  - { team_id: T1, team_name: Ours }
users:
  - { user_id: U1, username: a, created_at: 03/04/2025 }
  - { user_id: U1, username: b, real_nam: B }
channels:
  - { channel_id: C1, channel_name: general, team_id: T9, is_private: maybe }
mesages: []
`;
  expect((await problemsOf("slack_bad.yaml", text)).sort()).toEqual([
    expect.stringMatching(/^slack_bad.yaml:4: users\[0\].created_at: "03\/04\/2025" is an ambiguous date/),
    'slack_bad.yaml:5: users[1].real_nam: unknown column; did you mean "real_name"?',
    'slack_bad.yaml:5: users[1]: duplicate key: user_id "U1", as in users[0]',
    'slack_bad.yaml:7: channels[0].is_private: expected true or false, found "maybe"',
    'slack_bad.yaml:7: channels[0].team_id: dangling reference: teams has no row "T9"',
    'slack_bad.yaml:8: mesages: unknown table of slack; did you mean "messages"?',
  ]);
});

test("wrong shapes, and a service's own findings, are reported at the file's row and line", async () => {
  const text = `teams: [{ team_id: T1, team_name: Ours, custom_emoji: { ship: [] } }]
users:
  - { user_id: U2, timezone: Mars/Olympus }
  - { user_id: U1, profile_fields: [] }
channels: [{ channel_id: C1, channel_name: general }]
messages:
  - { ts: 1700000000.000100, channel_id: C1, user_id: U1, file_ids: {}, blocks: [{}, null] }
files: [{ file_id: F1, user_id: U1, name: a.txt }]
`;
  expect(await problemsOf("slack_bad.yaml", text)).toEqual([
    "slack_bad.yaml:1: teams[0].custom_emoji.ship: expected text, found a list",
    "slack_bad.yaml:4: users[1].profile_fields: expected an object, found a list",
    "slack_bad.yaml:7: messages[0].file_ids: expected a list of text, found an object",
    "slack_bad.yaml:7: messages[0].blocks[1]: expected an object, found null",
    'slack_bad.yaml:3: users[0].timezone: "Mars/Olympus" is not an IANA time zone',
  ]);
});

test.each(["NFC", "NFD"])(
  "unquoted items of a list keep their digits, and accents in %s give one domain",
  async (form) => {
    const text =
      "teams: [{ team_id: T1, team_name: Café }]\nchannels: [{ channel_id: C1, channel_name: a, previous_names: [1.10] }]";
    const { rows } = await load("slack_a.yaml", text.normalize(form));
    expect(rows).toMatchObject({ teams: [{ domain: "cafe" }], channels: [{ previous_names: ["1.10"] }] });
  },
);

test.each<[string, string | Buffer, string]>([
  ["slack_a.json", '{\n"users": [],\n"users": []}', 'slack_a.json:3: duplicate key "users"'],
  ["slack_a.yaml", "users: []\nusers: []", 'slack_a.yaml:2: duplicate key "users"'],
  ["slack_a.json", '{\n"users": [}', "slack_a.json:2: invalid JSON"],
  ["slack_a.json", "", "is empty"],
  ["slack_a.json", "```json\n{}\n```", "Markdown fence"],
  ["slack_a.yaml", "users:\n  - user_id:\u00a0U1", "slack_a.yaml:2: invalid YAML: a no-break space"],
  ["slack_a.json", withTime("4 Marsh 2025"), "is not a time"],
  ["slack_a.json", "[]", "a seed is an object"],
  ["slack_a.json", "[".repeat(100_000), "nested too deeply"],
  ["slack_a.json", Buffer.from('{"users": "caf\xe9"}', "latin1"), "neither UTF-8 nor UTF-16"],
  ["slack_a.json", '{"__proto__": []}', "unknown table"],
  ["slack_a.json", withTime("2025-02-30"), "is not a time"],
  ["slack_a.json", JSON.stringify({ ...seed, _defaultUser: "U3" }), "_defaultUser: no user"],
  ["company.json", "{}", "cannot tell which service"],
])("bad file %# is refused", async (name, content, message) => {
  expect((await problemsOf(name, content)).join("\n")).toContain(message);
});

test.each(["slack_default", "linear_default"])("%s, once whole, loads to itself", async (name) => {
  const { service, rows, fingerprint } = await loadSeedFile(`seeds/${name}.json`);
  const again = loadSeed(
    documentOf(name, structuredClone(rows)),
    services.find((one) => one.name === service)!,
  );
  expect(again.fingerprint).toBe(fingerprint);
});

test("a Linear team with no states gets the usual ones, and a team with some keeps just those", async () => {
  const teams = [
    { id: "a", key: "A" },
    { id: "b", key: "B" },
  ];
  const { rows } = await load(
    "linear_a.json",
    JSON.stringify({ teams, workflow_states: [{ teamId: "a", name: "Todo" }] }),
  );
  expect(teams.map(({ id }) => rows.workflow_states!.filter(({ teamId }) => teamId === id).length)).toEqual([1, 6]);
});

function expectSeedOrProblems(attempt: () => unknown) {
  try {
    attempt();
  } catch (error) {
    if (!(error instanceof DocumentProblems)) throw error;
  }
}

test.each(services)("any rows of $name give a seed or a list of problems", (service) => {
  const value = fc.oneof(
    fc.constantFrom("1", "A", "2025-01-01", "1700000000.000100", null, 1, true),
    fc.jsonValue({ maxDepth: 1 }),
  );
  const tables = Object.entries(service.tables).map(([name, { columns }]) => [
    name,
    fc.array(fc.dictionary(fc.constantFrom(...Object.keys(columns)), value, { maxKeys: 8 }), { maxLength: 3 }),
  ]);
  const property = fc.property(fc.record(Object.fromEntries(tables), { requiredKeys: [] }), (rows) =>
    expectSeedOrProblems(() => loadSeed(documentOf("fuzz", rows), service)),
  );
  fc.assert(property, { seed: 11, numRuns: 400 });
});

test("any damage to a file gives a seed or a list of problems", async () => {
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(5),
    fc.string({ unit: fc.constantFrom(...'{}[]",:-&*!\n #\\0\0'), maxLength: 3 }),
  );
  const property = fc.asyncProperty(fc.boolean(), fc.array(edit, { maxLength: 3 }), async (yaml, edits) => {
    const text = edits.reduce(
      (whole, [place, cut, insert]) =>
        whole.slice(0, place % whole.length) + insert + whole.slice((place % whole.length) + cut),
      yaml ? stringify(seed) : json,
    );
    const document = await parseDocument(yaml ? "a.yaml" : "a.json", Buffer.from(text)).catch((error) => error);
    expectSeedOrProblems(() => {
      if (document instanceof Error) throw document;
      loadSeed(document, services[0]!);
    });
  });
  await fc.assert(property, { seed: 11, numRuns: 400 });
});
