import { expect, test } from "vitest";
import { ids, useWorkspace } from "./workspace.js";

const open = useWorkspace();

const update = (id: string, input: string, fields = "id") =>
  `mutation { issueUpdate(id: "${id}", input: { ${input} }) { issue { ${fields} } } }`;
const create = (input: string, fields = "id") =>
  `mutation { issueCreate(input: { title: "New", ${input} }) { issue { ${fields} } } }`;
const call = (field: string) => `mutation { ${field} { success } }`;
const relate = (from: string, type: string, to: string) =>
  `mutation { issueRelationCreate(input: { issueId: "${from}", relatedIssueId: "${to}", type: ${type} }) { issueRelation { id } } }`;

test("state changes set and clear their times, which are bookkeeping", async () => {
  const { ask, stateId, asked } = await open();
  const setBy = async (state: string) => {
    const { issue } = await ask(
      update(
        "OPS-1",
        `stateId: "${await stateId("ops", state)}"`,
        "startedAt completedAt canceledAt startedTriageAt triagedAt",
      ),
    );
    return Object.keys(issue)
      .filter((name) => issue[name])
      .join(" ");
  };
  expect(await setBy("Triage")).toBe("startedTriageAt");
  expect(await setBy("In Progress")).toBe("startedAt startedTriageAt triagedAt");
  expect(await setBy("Done")).toBe("startedAt completedAt startedTriageAt triagedAt");
  expect(await setBy("Todo")).toBe("startedTriageAt triagedAt");
  expect(await setBy("Canceled")).toBe("canceledAt startedTriageAt triagedAt");
  expect(await asked()).toEqual(["issues:o1:stateId"]);
});

test.for<[string, string, string[]]>([
  [
    "a new issue",
    create('teamId: "eng", assigneeId: "bo", labelIds: ["bug"], description: "cc @gus"'),
    ["+issue_label_issue_association", "+issues"],
  ],
  [
    "chosen subscribers",
    create('teamId: "eng", subscriberIds: ["bo"]'),
    ["+issue_subscriber_user_association", "+issues"],
  ],
  [
    "a title and priority",
    update("e1", 'title: "Renamed", priority: 2, assigneeId: "bo"'),
    ["issues:e1:assigneeId,priority,title"],
  ],
  [
    "replaced labels",
    update("e2", 'labelIds: ["small"]'),
    ["+issue_label_issue_association", "-issue_label_issue_association"],
  ],
  ["a team move", update("e1", 'teamId: "ops"'), ["issues:e1:teamId"]],
  ["an SLA", update("e1", 'slaBreachesAt: "P2D"'), ["issues:e1:slaBreachesAt"]],
  ["leaving a project", update("e1", "projectId: null"), ["issues:e1:projectId"]],
  ["a comment", call('commentCreate(input: { issueId: "e1", body: "Hi" })'), ["+comments"]],
  ["an edit", call('commentUpdate(id: "root", input: { body: "Hi" })'), ["comments:root:body"]],
  ["a deleted thread", call('commentDelete(id: "root")'), ["comments:root:archivedAt"]],
  ["a duplicate", relate("e2", "duplicate", "e1"), ["+issue_relations"]],
  ["a trashed parent", call('issueDelete(id: "e1")'), ["issues:e1:archivedAt,trashed"]],
  ["an erased issue", call('issueDelete(id: "e1", permanentlyDelete: true)'), ["-issues"]],
  ["a deleted label", call('issueLabelDelete(id: "bug")'), ["issue_labels:bug:archivedAt"]],
  ["a new team", call('teamCreate(input: { name: "QA", cyclesEnabled: true, triageEnabled: true })'), ["+teams"]],
  ["a new key", call('teamUpdate(id: "eng", input: { key: "DEV" })'), ["teams:eng:key"]],
  [
    "a new lead",
    call('projectUpdate(id: "atlas", input: { leadId: "bo", name: "Atlas 2" })'),
    ["projects:atlas:leadId,name"],
  ],
  [
    "a status update",
    call('projectUpdateCreate(input: { projectId: "atlas", health: offTrack })'),
    ["+project_updates"],
  ],
  ["a started cycle", call('cycleStartUpcomingCycleToday(id: "c3")'), ["cycles:c3:startsAt"]],
])("of %s, only what was asked for is not bookkeeping", async ([, mutation, changes]) => {
  const { ask, asked } = await open();
  await ask(mutation);
  expect(await asked()).toEqual(changes);
});

test("a refused mutation, and one that changes nothing, leave no trace", async () => {
  const { ask, refusal, stateId, env } = await open();
  const cases: [string, RegExp][] = [
    [create('teamId: "ENG"'), /teamId must be a UUID/],
    [create('teamId: "0b0e7a3c-0000-4000-8000-000000000000"'), /Could not find referenced Team/],
    [create('teamId: "sec"'), /teamId/],
    [create('teamId: "eng", id: "7"'), /id must be a UUID/],
    [create('teamId: "eng", priority: 5'), /priority must not be greater than 4/],
    [create('teamId: "eng", createdAt: "P1D"'), /in the past/],
    [create('teamId: "eng", dueDate: "P9999Y"'), /between the years/],
    [create('teamId: "eng", sortOrder: 1e999'), /finite/],
    [create('teamId: "ops", estimate: 0'), /must not be 0/],
    [call('issueCreate(input: { teamId: "eng" })'), /title should not be empty/],
    [update("e1", 'title: " "'), /title should not be empty/],
    [update("e1", "title: null"), /title should not be null/],
    [update("e1", `stateId: "${await stateId("ops", "Done")}"`), /another team/],
    [update("e1", `teamId: "ops", stateId: "${await stateId("eng", "In Progress")}"`), /another team/],
    [update("e1", `stateId: "${await stateId("eng", "Duplicate")}"`), /duplicate relation/],
    [update("e1", 'parentId: "ENG-2"'), /own ancestor/],
    [update("e1", 'parentId: "e1"'), /own ancestor/],
    [update("e1", 'assigneeId: "cy"'), /suspended/],
    [update("e1", 'addedLabelIds: ["ops-infra"]'), /another team/],
    [update("e1", 'addedLabelIds: ["size"]'), /is a group/],
    [update("e1", 'labelIds: ["small", "large"]'), /one group/],
    [update("e1", 'labelIds: [], addedLabelIds: ["bug"]'), /cannot be combined/],
    [update("e1", 'slaBreachesAt: "-P1D"'), /after the SLA's start/],
    [call('issueLabelCreate(input: { name: "Small" })'), /already named/],
    [update("e1", "trashed: true"), /Use issueDelete/],
    [update("o1", 'cycleId: "c2"'), /another team/],
    [update("o1", 'projectId: "atlas"'), /does not include/],
    [update("e2", 'projectMilestoneId: "beta"'), /milestone/],
    [call('issueBatchUpdate(ids: ["e1", "o1"], input: { priority: 4, cycleId: "c3" })'), /another team/],
    [call('issueBatchUpdate(ids: ["ENG-1"], input: { priority: 4 })'), /UUID/],
    [call('issueBatchCreate(input: { issues: [{ teamId: "eng", title: "A" }, { teamId: "eng" }] })'), /title/],
    [relate("e1", "blocks", "ENG-1"), /itself/],
    [call('commentCreate(input: { parentId: "reply", body: "Deeper" })'), /first comment/],
    [call('commentCreate(input: { parentId: "root", issueId: "e2", body: "Elsewhere" })'), /same thing/],
    [call('commentCreate(input: { body: "Nowhere" })'), /exactly one/],
    [call('issueLabelCreate(input: { name: "bug", teamId: "eng" })'), /already named/],
    [call('issueLabelCreate(input: { name: "Red", color: "red" })'), /hexadecimal/],
    [call('teamCreate(input: { name: "Again", key: "eng" })'), /Duplicate team key/],
    [call('teamUpdate(id: "eng", input: { parentId: "eng" })'), /own ancestor/],
    [call('teamMembershipCreate(input: { teamId: "eng", userId: "bo" })'), /already a member/],
    [call(`workflowStateArchive(id: "${await stateId("eng", "Todo")}")`), /has issues/],
    [call(`workflowStateArchive(id: "${await stateId("eng", "Canceled")}")`), /last status/],
    [call('projectUpdate(id: "atlas", input: { teamIds: ["ops"] })'), /has issues in the project/],
    [call('cycleUpdate(id: "c2", input: { startsAt: "2025-03-13" })'), /active cycle/],
    [call('documentCreate(input: { title: "Adrift" })'), /exactly one/],
  ];
  for (const [mutation, message] of cases) expect(await refusal(mutation), mutation).toMatch(message);

  await ask(update("e1", 'priority: 1, description: null, labelIds: ["eng-api", "bug", "eng-infra"], parentId: null'));
  await ask(call('issueUnarchive(id: "e1")'));
  expect((await ask(relate("e1", "blocks", "e2"))).issueRelation.id).toBe("block");
  expect(await env.diff()).toEqual({ inserts: [], updates: [], deletes: [] });
});

test("a new issue's defaults follow its team, cycle and parent", async () => {
  const { ask } = await open();
  const fields = "identifier estimate dueDate state { name } creator { id } project { id }";
  expect((await ask(create('teamId: "ops", estimate: 7, dueDate: "P1W", parentId: "e1"', fields))).issue).toEqual({
    identifier: "OPS-2",
    estimate: 8,
    dueDate: "2025-03-19",
    state: { name: "Triage" },
    creator: { id: "ada" },
    project: null,
  });
  expect((await ask(create('teamId: "eng", cycleId: "c3", parentId: "e1"', fields))).issue).toMatchObject({
    state: { name: "Todo" },
    project: { id: "atlas" },
  });
});

test("a move gives a new identifier, keeps the old one working, and maps the rest to the new team", async () => {
  const { ask } = await open();
  await ask(update("ENG-1", 'teamId: "ops"'));
  const moved = await ask(
    '{ issue(id: "ENG-1") { identifier previousIdentifiers labelIds state { name team { id } } cycle { id } project { id } projectMilestone { id } } }',
  );
  expect(moved).toEqual({
    identifier: "OPS-2",
    previousIdentifiers: ["ENG-1"],
    labelIds: ["bug", "ops-infra"],
    state: { name: "In Progress", team: { id: "ops" } },
    cycle: null,
    project: null,
    projectMilestone: null,
  });
  await ask(call('teamUpdate(id: "ops", input: { key: "run" })'));
  expect(await ask('{ issue(id: "OPS-2") { identifier url branchName } }')).toEqual({
    identifier: "RUN-2",
    url: "https://linear.app/acme/issue/RUN-2/login-crashes-on-safari",
    branchName: "run-2-login-crashes-on-safari",
  });
});

test("a duplicate relation replaces another, closes its source, and reopens it when deleted", async () => {
  const { ask } = await open();
  const { id } = (await ask(relate("e2", "duplicate", "e1"))).issueRelation;
  const read = () => ask('{ issue(id: "e2") { state { name } inverseRelations { nodes { id } } } }');
  expect(await read()).toEqual({ state: { name: "Duplicate" }, inverseRelations: { nodes: [] } });
  await ask(call(`issueRelationDelete(id: "${id}")`));
  expect((await read()).state.name).toBe("Backlog");
});

test("sub-issues are archived and restored with their parent", async () => {
  const { ask } = await open();
  const listed = async () => ids(await ask("{ issues { nodes { id } } }"));
  await ask(call('issueArchive(id: "ENG-1")'));
  expect(await listed()).toEqual(["e3", "o1"]);
  await ask(call('issueUnarchive(id: "ENG-1")'));
  expect(await listed()).toEqual(["e1", "e2", "e3", "o1"]);
});

test("mentions and comments reach the inboxes of others", async () => {
  const { ask } = await open();
  await ask(call('commentCreate(input: { issueId: "e1", body: "Mail gus@acme.example" })'));
  await ask(call('commentCreate(input: { issueId: "e1", body: "Over to you, @bo." })'));
  const inbox = (field: string) => ask(`{ ${field} { nodes { type subtitle } } }`, {}, "lin_api_bo");
  expect((await inbox("notifications")).nodes.map(({ type }: any) => type)).toEqual([
    "issueCommentMention",
    "issueNewComment",
  ]);
  expect((await inbox("inboxNotifications")).nodes).toEqual([
    { type: "issueCommentMention", subtitle: "Ada Okafor mentioned you in a comment" },
  ]);
  expect(await ask("{ notificationsUnreadCount }", {}, "lin_api_bo")).toBe(1);
  expect(ids((await ask('{ issue(id: "e1") { subscribers { nodes { id } } } }')).subscribers)).toEqual(["ada", "bo"]);
});

test("progress follows estimates, and cycles follow the clock", async () => {
  const { ask, env } = await open();
  expect(await ask('{ project(id: "atlas") { progress scope state health } }')).toEqual({
    progress: 0.4375,
    scope: 4,
    state: "started",
    health: "atRisk",
  });
  const active = async () => (await ask('{ team(id: "eng") { activeCycle { number } } }')).activeCycle.number;
  expect(await active()).toBe(2);
  await ask(call('cycleShiftAll(input: { id: "c3", daysToShift: -2 })'));
  await env.advance(3 * 86_400);
  expect(await active()).toBe(3);
  expect(await ask('{ cycle(id: "ENG°2") { endsAt isPrevious } }')).toEqual({
    endsAt: "2025-03-15T00:00:00.000Z",
    isPrevious: true,
  });
});

test("a private team is out of sight of all but its members, and a guest sees only their own", async () => {
  const query = `{ teams { nodes { id } } issues { nodes { id } } projects { nodes { id } } comments { nodes { id } }
    issueRelations { nodes { id } } searchIssues(term: "login") { nodes { id } } }`;
  const counts = async (as: string) =>
    Object.values((await (await open({ as })).post(query)).data).map(({ nodes }: any) => nodes.length);
  expect(await counts("bo")).toEqual([3, 5, 3, 3, 2, 3]);
  expect(await counts("ada")).toEqual([2, 4, 2, 2, 1, 2]);
  expect(await counts("gus")).toEqual([1, 1, 1, 0, 0, 0]);
  expect(await (await open()).refusal(update("SEC-1", "priority: 1"))).toMatch(/Could not find referenced Issue/);
});

test("inputs keep to what the schema says of them", async () => {
  const { ask, refusal, asked } = await open();
  const mutation = (call: string) => `mutation { ${call} { success } }`;
  const link = 'issueId: "e1", url: "https://logs.example/1", title: "https://logs.example/1"';
  await ask(mutation('commentUpdate(id: "reply", input: { quotedText: "zebra" })'));
  await ask(mutation(`attachmentCreate(input: { ${link}, commentBody: "Again" })`));
  expect((await asked()).filter((change) => change.includes("comments"))).toEqual([]);
  await ask(mutation('workflowStateCreate(input: { teamId: "eng", name: "Todo", type: "backlog", color: "#000000" })'));
  expect(
    await ask('mutation { documentCreate(input: { title: "A", teamId: "eng" }) { document { owner { id } } } }'),
  ).toEqual({ document: { owner: { id: "ada" } } });
  for (const call of [
    `attachmentCreate(input: { ${link}, metadata: { messages: "one" } })`,
    'documentUpdate(id: "spec", input: { ownerId: "cy" })',
    'teamUpdate(id: "eng", input: { defaultIssueEstimate: 3 })',
    'initiativeUpdate(id: "growth", input: { ownerId: "gus" })',
  ]) {
    await refusal(mutation(call));
  }
});
