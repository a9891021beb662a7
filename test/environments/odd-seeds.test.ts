// Whatever the loader takes, a service must be able to serve. Each round fills a seed with all the odd values it takes.
import { getNamedType, type GraphQLObjectType, isLeafType, isNonNullType, isObjectType } from "graphql/index.js";
import { expect, test } from "vitest";
import { loadSeed } from "../../src/environments/seeds/load.js";
import { documentOf, DocumentProblems } from "../../src/files/document.js";
import { schema } from "../../src/services/linear/graphql/schema.js";
import { queries } from "../../src/services/linear/operations/index.js";
import { seed as linearSeed } from "../services/linear/workspace.js";
import { seed as slackSeed, TS } from "../services/slack/workspace.js";
import { type TestEnvironment, useStage } from "../support/stage.js";
import { builtIn } from "../../src/services/registry.js";

const stage = useStage();

const ODD: Record<string, unknown[]> = {
  text: ["Moon/Tycho", "", "__proto__", "%_\\'\"\0\ud800 <@ ((", "constructor", null],
  boolean: [true, false, false, false, true, null],
  integer: [-1, 0, Number.MAX_SAFE_INTEGER, 2 ** 31, -Number.MAX_SAFE_INTEGER, null],
  number: [-1, 0, 1e308, 0.5, -1e308, null],
  time: ["0001-01-01", "9999-12-31T23:59:59.999Z", "1969-12-31T23:59:59Z", "1800-01-01", "2025-03-09T07:30Z", null],
  date: ["0001-01-01", "9999-12-31", "1969-12-31", "1800-01-01", "2024-02-29", null],
};
const ODD_JSON = [
  {},
  [],
  [null],
  [[]],
  [{}],
  [-1.5],
  ["__proto__"],
  [{ type: 1, text: [], elements: 3, fields: [null] }],
  { type: null, ts: 1, text: {}, frequency: "x" },
  JSON.parse('{"__proto__": "alias:x"}'),
];
const ROUNDS = [...ODD.text!.keys()];

/** With an odd value in every column that can take one, but for those that `kept` matches. */
function oddSeed(name: string, written: object, round: number, kept: RegExp) {
  const service = builtIn.require(name);
  const load = (rows: object) => {
    try {
      return loadSeed(documentOf(name, rows), service).rows;
    } catch (error) {
      if (!(error instanceof DocumentProblems)) throw error;
    }
  };
  let rows = load(written)!;
  let taken = 0;
  function apply(edits: [string, string, unknown][]) {
    const edited: any = { ...rows };
    for (const [table, column, value] of edits)
      edited[table] = edited[table].map((row) => ({ ...row, [column]: value }));
    if (load(edited)) [rows, taken] = [edited, taken + edits.length];
    else if (edits.length > 1)
      for (const half of [edits.slice(0, edits.length >> 1), edits.slice(edits.length >> 1)]) apply(half);
  }
  const edits = Object.entries(service.tables).flatMap(([table, { columns, key }]) =>
    Object.entries(columns).flatMap(([column, { kind, shape, references }]): [string, string, unknown][] => {
      if (key.includes(column) || kept.test(column) || (references && ODD.text![round] !== null)) return [];
      if (kind !== "json") return [[table, column, ODD[kind]![round]]];
      // Wrong shapes have a test of their own, and would only slow the search.
      const fitting = ODD_JSON.filter((value) => Array.isArray(value) === shape!.endsWith("List"));
      return [round, round + ROUNDS.length].map((index) => [table, column, fitting[index % fitting.length]]);
    }),
  );
  apply(edits);
  expect(taken).toBeGreaterThan(edits.length / 2);
  return rows;
}

const faultsOf = async (env: TestEnvironment) => [
  ...new Set((await env.requests()).flatMap(({ error }) => error ?? [])),
];

const wholeSlackSeed = {
  ...slackSeed,
  system_messages: [{ message_id: "1740000001.000100", channel_id: "CENG", user_id: "UANN", subtype: "channel_join" }],
  scheduled_messages: [{ scheduled_message_id: "Q1", channel_id: "CENG", user_id: "UANN", post_at: "2025-03-04" }],
  bookmarks: [{ bookmark_id: "Bk1", channel_id: "CENG", title: "Book", link: "https://acme.example" }],
  reminders: [{ reminder_id: "Rm1", creator_id: "UANN", text: "Stretch", remind_at: "2025-03-04" }],
  usergroups: [{ usergroup_id: "S1", name: "Crew" }],
  usergroup_members: [{ usergroup_id: "S1", user_id: "UANN" }],
};
const SLACK_READS =
  `auth.test team.info emoji.list users.list users.info users.profile.get users.getPresence users.conversations
  dnd.info conversations.list conversations.info conversations.members conversations.history conversations.replies pins.list
  reactions.list bookmarks.list reminders.list usergroups.list files.list files.info chat.scheduledMessages.list search.all`.split(
    /\s+/,
  );

test.each(ROUNDS)("Slack serves odd seed %i", async (round) => {
  const seed = oddSeed("slack", wholeSlackSeed, round, /^(is_active|is_bot)$/);
  const env = await stage.environment({ service: "slack", seed, as: "UANN", clock: "2025-03-03" });
  const fields = {
    channel: "CENG",
    channel_id: "CENG",
    user: "UANN",
    ts: TS.outage,
    file: "FREPORT",
    query: "from:@me",
    types: "",
  };
  const refused = [];
  for (const method of SLACK_READS) {
    const types = /conversations/.test(method) ? "public_channel,private_channel,im,mpim" : "all";
    const { ok, error } = await env.slack(method, {
      ...fields,
      types,
      include_disabled: "true",
      include_locale: "true",
    });
    if (!ok) refused.push(`${method}: ${error}`);
  }
  await env.advance(3 * 86_400);
  await env.slack("conversations.history", fields);
  expect(await faultsOf(env)).toEqual([]);
  expect(refused.length, refused.join()).toBeLessThan(4);
});

const fieldsOf = (type: unknown) => Object.values((type as GraphQLObjectType).getFields());
const needsNothing = ({ args }: ReturnType<typeof fieldsOf>[0]) => !args.some(({ type }) => isNonNullType(type));

/** For each list, the queries that between them ask for every plain field of its nodes. */
function linearReads() {
  return Object.keys(queries).flatMap((name) => {
    const list = schema.getQueryType()!.getFields()[name]!;
    const result = getNamedType(list.type);
    if (!isObjectType(result) || !needsNothing(list)) return [];
    const nodes = result.getFields().nodes;
    const leaves = fieldsOf(getNamedType((nodes ?? list).type)).filter(
      (field) => isLeafType(getNamedType(field.type)) && needsNothing(field),
    );
    const archived = list.args.some((argument) => argument.name === "includeArchived") ? "(includeArchived: true)" : "";
    const queryOf = (fields: string[]) => `{ ${name}${archived} { ${nodes ? `nodes { ${fields} }` : fields} } }`;
    return leaves.length > 0 ? [{ fields: leaves.map((field) => field.name), queryOf }] : [];
  });
}

let servable: Promise<string[]> | undefined;

/** Less the fields that the replica lacks, any of which would blank a whole reply. */
async function servableQueries() {
  const env = await stage.environment({ service: "linear", seed: linearSeed });
  const served = [];
  for (const { fields, queryOf } of linearReads()) {
    let left = fields;
    for (;;) {
      const { errors = [] } = await env.linear(queryOf(left));
      const fewer = left.filter((field) => !errors.some(({ path }) => path?.at(-1) === field));
      if (errors.length === 0) served.push(queryOf(left));
      if (fewer.length === left.length || fewer.length === 0) break;
      left = fewer;
    }
  }
  return [
    ...served,
    "{ issues(includeArchived: true) { nodes { history { nodes { id fromPriority addedLabelIds } } state { name } cycle { progress } project { progress } } } }",
  ];
}

test.each(ROUNDS)("Linear serves odd seed %i", async (round) => {
  const reads = await (servable ??= servableQueries());
  expect(reads.length).toBeGreaterThan(20);
  const seed = oddSeed(
    "linear",
    linearSeed,
    round,
    round === 0
      ? /^(active|admin|guest|archivedAt)$/
      : round === 1
        ? /^(active|admin)$/
        : /^(active|admin|archivedAt)$/,
  );
  const env = await stage.environment({ service: "linear", seed, as: "ada", clock: "2025-03-12" });
  const errors = [];
  for (const query of reads)
    errors.push(...((await env.linear(query)).errors ?? []).map(({ message, path }) => `${path?.at(-1)}: ${message}`));
  expect({ faults: await faultsOf(env), errors: [...new Set(errors)] }).toEqual({ faults: [], errors: [] });
});
