import { beforeAll, expect, test } from "vitest";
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
  [{ assignee: { null: true, name: { eq: "Nobody" } } }, "e3 o1"],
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

test("case is ignored in every script, and a search finds a word's other forms", async () => {
  const own = await open();
  await own.ask(
    'mutation { issueUpdate(id: "e3", input: { title: "ΟΔΟΣ İzmir STRAẞE Привет retries policy" }) { success } }',
  );
  const search = async (term: string) => ids(await own.ask(`{ searchIssues(term: "${term}") { nodes { id } } }`));
  for (const word of ["οδος", "İzmir", "izmir", "straße", "ПРИВЕТ"]) {
    expect(ids(await own.ask(ISSUES, { filter: { title: { containsIgnoreCase: word } } })), word).toEqual(["e3"]);
    expect(await search(word), word).toEqual(["e3"]);
  }
  for (const word of ["retry", "retried", "policies"]) expect(await search(word), word).toEqual(["e3"]);
});

test("a subscriber is found by an email address in any case", async () => {
  const own = await open({
    seed: {
      _defaultUser: "ada",
      users: [
        { id: "ada", name: "Ada" },
        { id: "emile", name: "Émile", email: "Émile@acme.example" },
      ],
      teams: [{ name: "Design" }],
      issues: [{ id: "d1", title: "Draw" }],
    },
  });
  const { issue } = await own.ask(
    'mutation { issueSubscribe(id: "d1", userEmail: "émile@ACME.example") { issue { subscribers { nodes { id } } } } }',
  );
  expect(ids(issue.subscribers)).toContain("emile");
});
