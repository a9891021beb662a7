import fc from "fast-check";
import {
  getNamedType,
  getNullableType,
  type GraphQLInputType,
  isEnumType,
  isInputObjectType,
  isListType,
  isNonNullType,
} from "graphql/index.js";
import { beforeAll, expect, test } from "vitest";
import { schema } from "../../../src/services/linear/graphql/schema.js";
import { linear } from "../../../src/services/linear/manifest.js";
import { mutations } from "../../../src/services/linear/operations/index.js";
import { useWorkspace } from "./workspace.js";

const open = useWorkspace();
let workspace: Awaited<ReturnType<typeof open>>;
beforeAll(async () => void (workspace = await open()));

const oddText = fc.oneof(
  fc.string({ unit: "binary", maxLength: 6 }),
  fc.constantFrom(
    "",
    "\0",
    "\ud800",
    "%",
    "_",
    "\\",
    "'",
    '"',
    "$1",
    "{",
    "__proto__",
    "ß",
    "İ",
    "ENG-1",
    "UTC",
    "NULL",
  ),
);
const oddTime = fc.constantFrom(
  "2025-03-01",
  "0001",
  "0000",
  "9999-12-31T23:59:59-12:00",
  "2025-02-30",
  "-P1D",
  "P999999999999Y",
  "-P2025Y",
  "P0.5M",
  "PT",
  "2025-03-01T24:00",
);
const oddNumber = fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.constantFrom(0, 1, 1e308, 5e-324));

function anyInput(type: GraphQLInputType, depth: number): fc.Arbitrary<unknown> {
  const inner = getNullableType(type);
  if (isListType(inner)) return fc.array(anyInput(inner.ofType, depth), { maxLength: 2 });
  if (isEnumType(inner)) return fc.constantFrom(...inner.getValues().map(({ name }) => name));
  if (!isInputObjectType(inner)) {
    if (inner.name.includes("Duration")) return oddTime;
    return inner.name === "Boolean" ? fc.boolean() : inner.name === "Float" ? oddNumber : oddText;
  }
  const fields = Object.values(inner.getFields()).filter(({ name }) => !/^has[AESMD]|^customer/.test(name));
  const entry = fc
    .constantFrom(...fields)
    .chain((field) => fc.tuple(fc.constant(field.name), fc.option(anyInput(field.type, depth - 1), { freq: 12 })));
  return depth === 0 ? fc.constant({}) : fc.array(entry, { minLength: 1, maxLength: 2 }).map(Object.fromEntries);
}

test("no filter or search term is a fault of ours", async () => {
  let answered = 0;
  const query = `query ($filter: IssueFilter, $term: String!) {
    issues(filter: $filter) { nodes { id } } searchIssues(term: $term, includeComments: true) { totalCount nodes { id } } }`;
  await fc.assert(
    fc.asyncProperty(anyInput(schema.getType("IssueFilter") as GraphQLInputType, 5), oddText, async (filter, term) => {
      const { status, data } = await workspace.post(query, { filter, term });
      expect([200, 400]).toContain(status);
      if (data) answered++;
    }),
    { seed: 4, numRuns: 200 },
  );
  expect(answered).toBeGreaterThan(60);
});

test("a forged cursor is refused or is a place in the list", async () => {
  const forged = fc.tuple(
    fc.constantFrom("dci", "ci"),
    fc.oneof(oddTime, fc.constant(null), oddNumber),
    fc.oneof(oddTime, fc.constant("2025-03-01T12:00:00.000Z")),
    oddText,
  );
  const cursor = fc.oneof(
    oddText,
    fc.oneof(fc.jsonValue(), forged).map((value) => Buffer.from(JSON.stringify(value)).toString("base64url")),
  );
  const codes = new Set<string | undefined>();
  await fc.assert(
    fc.asyncProperty(cursor, async (after) => {
      const { status, errors } = await workspace.post(
        "query ($after: String) { issues(after: $after, sort: { dueDate: {} }) { nodes { id } } }",
        { after },
      );
      expect(status).toBe(200);
      codes.add(errors?.[0].extensions.code);
    }),
    { seed: 4, numRuns: 120 },
  );
  expect(codes).toEqual(new Set([undefined, "INVALID_INPUT"]));
});

/** What a text input of each name is likely to hold, so that most calls get past the first check. */
function likelyText(rows: any, mutation: string, name: string): string[] {
  const tableOf = (words: string) => {
    const snake = words.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    return Object.keys(rows)
      .filter((table) => snake.startsWith(table.replace(/e?s$/, "")))
      .sort((a, b) => b.length - a.length)[0];
  };
  const own = tableOf(mutation)!;
  const column = (linear.tables as any)[own]?.columns[name];
  const target = /^ids?$/.test(name)
    ? own
    : (column?.references ??
      { label: own === "issues" ? "issue_labels" : "project_labels", team: "teams" }[
        /label|team/i.exec(name)?.[0].toLowerCase() ?? ""
      ] ??
      (/Ids?$/.test(name) ? "users" : undefined));
  const stored = (
    target ? rows[target].map(({ id }: any) => id) : (rows[own] ?? []).map((row: any) => row[name])
  ).flat();
  const texts = stored.filter((value: unknown) => typeof value === "string");
  return /^(name|title)$/.test(name) || texts.length === 0 ? ["One", "Two", "Three", "https://a.example"] : texts;
}

test("no sequence of mutations is a fault of ours, or leaves rows that are not a sound seed", async () => {
  const { post, env } = await open();
  const rows = await env.rows("linear");
  function inputs(mutation: string, fields: readonly any[], prefix: string): fc.Arbitrary<unknown> {
    const wanted = fields.filter(
      ({ name, type }) => isNonNullType(type) || (name !== "id" && mutations[mutation]!.takes?.includes(prefix + name)),
    );
    const entries = wanted.map(({ name, type }) => {
      const value = valueOf(mutation, name, type, prefix);
      return [
        name,
        isNonNullType(type)
          ? value
          : fc.oneof(
              { arbitrary: fc.constant(undefined), weight: wanted.length },
              { arbitrary: fc.option(value), weight: 3 },
            ),
      ];
    });
    return fc.record(Object.fromEntries(entries));
  }
  function valueOf(mutation: string, name: string, type: GraphQLInputType, prefix: string): fc.Arbitrary<unknown> {
    const inner = getNullableType(type);
    if (isListType(inner))
      return fc.array(valueOf(mutation, name, inner.ofType, prefix), { minLength: 1, maxLength: 2 });
    if (isInputObjectType(inner)) return inputs(mutation, Object.values(inner.getFields()), `${prefix}${name}.`);
    if (isEnumType(inner) || inner.name === "Boolean") return anyInput(inner, 0);
    const [usual, odd] = /Date/.test(inner.name)
      ? [fc.constantFrom("P3D", "P20D", "-P1D"), oddTime]
      : /Int|Float/.test(inner.name)
        ? [fc.constantFrom(1, 2, 3), oddNumber]
        : [fc.constantFrom(...(inner.name === "JSONObject" ? ["{}"] : likelyText(rows, mutation, name))), oddText];
    return fc.oneof({ arbitrary: usual, weight: 9 }, { arbitrary: odd, weight: 1 });
  }

  // Those that take things away come last, so that the rest have something to work on.
  const removes = (name: string) => Number(/Delete|Archive|Suspend|Role/.test(name));
  const succeeded = new Set<string>();
  for (const name of Object.keys(mutations).sort((a, b) => removes(a) - removes(b))) {
    const { args, type } = schema.getMutationType()!.getFields()[name]!;
    const result = Object.values((getNamedType(type) as any).getFields()).map((field: any) =>
      "getFields" in getNamedType(field.type) ? `${field.name} { id }` : field.name,
    );
    const query = `mutation (${args.map((arg) => `$${arg.name}: ${arg.type}`)}) { ${name}(${args.map((arg) => `${arg.name}: $${arg.name}`)}) { ${result} } }`;
    for (const variables of fc.sample(inputs(name, args, ""), {
      seed: 4,
      numRuns: removes(name) ? 1 : 5,
    })) {
      const { status, data } = await post(query, variables);
      expect(status, `${name} ${JSON.stringify(variables)}`).toBeLessThan(500);
      if (data) succeeded.add(name);
    }
  }
  expect(succeeded.size).toBeGreaterThan(70);
  expect(linear.completeSeed((await env.rows("linear")) as any, {} as any)).toEqual([]);
});
