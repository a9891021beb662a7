import { expect, test } from "vitest";
import { linear } from "../../../src/services/linear/manifest.js";
import { useWorkspace } from "./workspace.js";

const open = useWorkspace();

const withEveryTable = (rows: object): any => ({
  ...Object.fromEntries(Object.keys(linear.tables).map((name) => [name, []])),
  ...rows,
});

test("a seed of names and titles is a working workspace", async () => {
  const seed = {
    users: [{ id: "u", name: "Zoë Quill" }],
    teams: [{ name: "Design" }],
    issues: [
      { title: "Draw the logo", stateId: "Done", priority: 2 },
      { title: "Pick colours", number: 7 },
    ],
  };
  const { ask } = await open({ seed, as: "u" });
  const { nodes } = await ask(
    "{ issues(sort: { title: {} }) { nodes { identifier priorityLabel completedAt state { name } } } }",
  );
  expect(nodes).toEqual([
    { identifier: "DES-8", priorityLabel: "High", completedAt: "2025-01-01T00:00:00.000Z", state: { name: "Done" } },
    { identifier: "DES-7", priorityLabel: "No priority", completedAt: null, state: { name: "Backlog" } },
  ]);
  expect(await ask("{ viewer { displayName email } }")).toEqual({
    displayName: "zoe.quill",
    email: "zoe.quill@workspace.example",
  });
});

test("numbering passes over numbers that a seed used beyond its counter", async () => {
  const seed = {
    users: [{ id: "u", name: "U" }],
    teams: [{ id: "t", key: "T", issueCount: 1 }],
    issues: [2, 3].map((number) => ({ title: "Old", number })),
  };
  const { ask } = await open({ seed, as: "u" });
  expect(
    (await ask('mutation { issueCreate(input: { teamId: "t", title: "New" }) { issue { identifier } } }')).issue
      .identifier,
  ).toBe("T-4");
});

test("linear_base has the agent, who can start a team", async () => {
  const { ask } = await open({ seed: undefined, service: undefined, template: "linear_base" });
  const { team } = await ask('mutation { teamCreate(input: { name: "First" }) { team { members { nodes { id } } } } }');
  expect(team.members.nodes).toEqual([{ id: "a9e70000-0000-4000-8000-000000000001" }]);
});

test("an environment's rows, after changes, are a whole seed that completion leaves alone", async () => {
  const { ask, env } = await open();
  await ask(`mutation {
    issueUpdate(id: "e1", input: { teamId: "ops", title: "Moved", dueDate: null }) { success }
    issueRelationDelete(id: "block") { success }
    issueLabelDelete(id: "size") { success }
    teamUpdate(id: "eng", input: { key: "DEV" }) { success }
    issueDelete(id: "e3", permanentlyDelete: true) { success }
  }`);
  const rows = withEveryTable(await env.rows("linear"));
  const completed = structuredClone(rows);
  expect(linear.completeSeed(completed, {} as any)).toEqual([]);
  expect(completed).toEqual(rows);
});

test("mistakes that the API could not serve are reported with their place", () => {
  const rows = withEveryTable({
    teams: [
      { id: "a", key: "A" },
      { id: "b", key: "A" },
      { id: "c", key: "c d" },
    ],
    workflow_states: [{ id: "s", teamId: "b", name: "Odd", type: "doing" }],
    issues: [{ id: "i", teamId: "a", identifier: "B-1", stateId: "s", priority: 9, parentId: "i" }, {}],
    issue_histories: [{ changes: { toPriority: "high" } }],
    projects: [{ teamIds: ["gone"] }],
  });
  expect(
    linear
      .completeSeed(rows, {} as any)
      .map((problem) => problem.split(":")[0])
      .sort(),
  ).toEqual([
    "issue_histories[0].changes",
    "issues[0].identifier",
    "issues[0].parentId",
    "issues[0].priority",
    "issues[0].stateId",
    "projects[0].teamIds",
    "teams[1].key",
    "teams[2].key",
    "workflow_states[0].type",
  ]);
});
