import fc from "fast-check";
import { getNullableType, type GraphQLInputType, isEnumType, isInputObjectType, isListType } from "graphql/index.js";
import { beforeAll, expect, test } from "vitest";
import { schema } from "../../../src/services/linear/graphql/schema.js";
import { ids, useWorkspace } from "./workspace.js";

const open = useWorkspace();
let workspace: Awaited<ReturnType<typeof open>>;
beforeAll(async () => void (workspace = await open()));

const ISSUES = "query ($filter: IssueFilter) { issues(filter: $filter) { nodes { id } } }";

test.for<[object, string]>([
  [{}, "e1 e2 e3 o1"],
  [{ id: { in: ["eng-1", "o1"] } }, "e1 o1"],
  [{ id: { neq: "ENG-1" } }, "e2 e3 o1"],
  [{ id: { in: [] } }, ""],
  [{ id: { nin: [] }, or: [] }, "e1 e2 e3 o1"],
  [{ priority: { gt: 0, lte: 2 } }, "e1 o1"],
  [{ priority: { neq: 0 }, or: [{ number: { eq: 2 } }, { number: { eq: 3 } }] }, "e2"],
  [{ estimate: { nin: [3] } }, "e2 e3 o1"],
  [{ estimate: { or: [{ null: true }, { gte: 3 }] } }, "e1 e2 o1"],
  [{ estimate: { eq: null } }, ""],
  [{ title: { contains: "login" } }, ""],
  [{ title: { containsIgnoreCase: "LOGIN" } }, "e1"],
  [{ title: { containsIgnoreCase: "épuisé" } }, "e2"],
  [{ title: { containsIgnoreCase: "cafe" } }, ""],
  [{ title: { containsIgnoreCaseAndAccent: "cafe menu is epuise" } }, "e2"],
  [{ title: { eqIgnoreCase: "rotate THE keys" } }, "o1"],
  [{ title: { startsWith: "Write", endsWith: "book" } }, "e3"],
  [{ title: { notStartsWith: "Write", notEndsWith: "keys", notContainsIgnoreCase: "SAFARI" } }, "e2"],
  [{ description: { contains: "%" } }, "e1"],
  [{ description: { contains: "_" } }, "e1"],
  [{ title: { in: ['a"b', "c\\", "\0", "\ud800", "Rotate the keys"] } }, "o1"],
  [{ description: { null: true } }, "e2 o1"],
  [{ searchableContent: { contains: "LOGIN" } }, "e1 e3"],
  [{ createdAt: { gt: "-P2W" } }, "e2 e3 o1"],
  [{ createdAt: { lt: "-P2M" } }, "e1"],
  [{ createdAt: { gte: "2025-03-10", lt: "2025-03-11" } }, "e3"],
  [{ createdAt: { eq: "2025-03-10T14:00:00+02:00" } }, "e3"],
  [{ createdAt: { today: true } }, "o1"],
  [{ createdAt: { today: true, timezone: "Asia/Tokyo" } }, ""],
  [{ dueDate: { today: true } }, "e1"],
  [{ dueDate: { gt: "P1W" } }, "e3"],
  [{ ageTime: { gt: "P30D" } }, "e1"],
  [{ assignee: { isMe: { eq: true } } }, "e1"],
  [{ assignee: { null: true } }, "e3 o1"],
  [{ assignee: { or: [{ null: true }, { email: { eq: "bo@acme.example" } }] } }, "e2 e3 o1"],
  [{ assignee: { id: { neq: "ada" } } }, "e2"],
  [{ team: { key: { eq: "ENG" } }, state: { type: { nin: ["completed", "canceled"] } } }, "e1 e2"],
  [{ parent: { id: { eq: "ENG-1" } } }, "e2"],
  [{ cycle: { isActive: { eq: true } } }, "e1"],
  [{ project: { lead: { name: { startsWith: "Ada" } }, initiatives: { name: { eq: "Growth" } } } }, "e1 e3"],
  [{ labels: { name: { eq: "Bug" } } }, "e1 e2"],
  [{ labels: { every: { name: { eq: "Bug" } } } }, "e2"],
  [{ labels: { every: { name: { neq: "Bug" } } } }, "e3 o1"],
  [{ labels: { some: { id: { nin: ["bug"] } } } }, "e1 e3 o1"],
  [{ labels: { and: [{ some: { name: { eq: "Bug" } } }, { some: { name: { eq: "Infra" } } }] } }, "e1"],
  [{ labels: { length: { eq: 0 } } }, "e3"],
  [{ children: { every: { priority: { eq: 3 } } } }, "e1"],
  [{ parent: { comments: { some: { user: { displayName: { eq: "bo" } } } } } }, "e2"],
  [{ subscribers: { id: { eq: "bo" } } }, "e1"],
  [{ hasBlockedByRelations: { eq: true } }, "e2"],
  [{ hasBlockingRelations: { neq: true } }, "e2 e3 o1"],
])("%j finds %j", async ([filter, found]) => {
  expect(ids(await workspace.ask(ISSUES, { filter })).join(" ")).toBe(found);
});

test("archived rows are listed only on request, and always found by id", async () => {
  expect(ids(await workspace.ask("{ issues(includeArchived: true) { nodes { id } } }"))).toContain("e4");
  expect(await workspace.ask('{ issue(id: "ENG-4") { archivedAt trashed } }')).toEqual({
    archivedAt: "2025-02-01T00:00:00.000Z",
    trashed: null,
  });
});

test("lists are newest first unless sorted, and nested ones are paged for each parent", async () => {
  const order = async (args: string) =>
    (await workspace.ask(`{ issues${args} { nodes { id } } }`)).nodes.map(({ id }: any) => id).join(" ");
  expect(await order("")).toBe("o1 e3 e2 e1");
  expect(await order("(sort: [{ priority: { order: Descending } }])")).toBe("e1 o1 e2 e3");
  expect(await order("(sort: [{ dueDate: { order: Ascending } }, { title: {} }])")).toBe("e1 e3 e2 o1");
  const { nodes } = await workspace.ask(`{ teams { nodes { key
    issues(first: 2) { nodes { id } pageInfo { hasNextPage } } members(first: 1) { nodes { id } pageInfo { hasNextPage } } } } }`);
  const summary = nodes.map(({ key, issues, members }: any) => [
    key,
    ids(issues),
    issues.pageInfo.hasNextPage,
    ids(members),
    members.pageInfo.hasNextPage,
  ]);
  expect(summary).toEqual([
    ["OPS", ["o1"], false, ["gus"], false],
    ["ENG", ["e2", "e3"], true, ["bo"], true],
  ]);
});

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
