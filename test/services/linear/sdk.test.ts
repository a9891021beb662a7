import {
  AuthenticationLinearError,
  FeatureNotAccessibleLinearError,
  InitiativeStatus,
  InvalidInputLinearError,
  IssueRelationType,
  ProjectStatusType,
  ProjectUpdateHealthType,
} from "@linear/sdk";
import { expect, test } from "vitest";
import { ids, NOW, useWorkspace } from "./workspace.js";

const open = useWorkspace();

test("the workspace and its people", async () => {
  const linear = (await open()).sdk();
  const me = await linear.viewer;
  expect(me).toMatchObject({ id: "ada", isMe: true, displayName: "ada", initials: "AO" });
  expect(await me.organization).toMatchObject({ name: "Acme", urlKey: "acme", userCount: 3 });
  expect(ids(await me.assignedIssues())).toEqual(["e1"]);
  expect(ids(await me.teams())).toEqual(["eng"]);
  expect((await (await me.update({ title: "Captain" })).user)?.title).toBe("Captain");
  expect(await (await linear.updateOrganization({ name: "Acme Ltd" })).success).toBe(true);
  expect((await linear.organization).name).toBe("Acme Ltd");

  await linear.suspendUser("bo");
  expect(ids(await linear.users())).toEqual(["ada", "gus"]);
  await linear.unsuspendUser("cy");
  expect(ids(await linear.users({ includeDisabled: true, filter: { active: { eq: false } } }))).toEqual(["bo"]);
});

test("teams, memberships and states", async () => {
  const linear = (await open()).sdk();
  const team = (await (await linear.createTeam({ name: "Platform" })).team)!;
  expect(team.key).toBe("PLA");
  expect((await team.states()).nodes.map(({ name }) => name).sort()).toEqual([
    "Backlog",
    "Canceled",
    "Done",
    "Duplicate",
    "In Progress",
    "Todo",
  ]);
  expect((await team.defaultIssueState)?.name).toBe("Backlog");

  const membership = (await (await linear.createTeamMembership({ teamId: team.id, userId: "bo" })).teamMembership)!;
  expect((await membership.user)?.name).toBe("Bo Lindqvist");
  expect((await (await membership.update({ sortOrder: 5 })).teamMembership)?.sortOrder).toBe(5);
  expect(ids(await team.members())).toEqual(["ada", "bo"]);
  await membership.delete();
  expect(ids(await team.members())).toEqual(["ada"]);

  const state = (await (
    await linear.createWorkflowState({ teamId: team.id, name: "Review", type: "started", color: "#0f0" })
  ).workflowState)!;
  expect((await state.team)?.id).toBe(team.id);
  expect((await (await state.update({ name: "In Review" })).workflowState)?.name).toBe("In Review");
  expect((await (await state.archive()).entity)?.archivedAt).toBeInstanceOf(Date);
  expect((await team.states()).nodes).toHaveLength(6);

  expect((await (await team.update({ description: "Roads" })).team)?.description).toBe("Roads");
  await team.delete();
  expect(ids(await linear.teams())).toEqual(["eng", "ops"]);
  await team.unarchive();
  expect((await team.states()).nodes).toHaveLength(6);
});

test("issues, and all that hangs from one", async () => {
  const { sdk, stateId } = await open();
  const linear = sdk();
  const created = await linear.createIssue({
    teamId: "eng",
    title: "Fix the door",
    parentId: "ENG-1",
    assigneeId: "bo",
    labelIds: ["bug"],
  });
  const issue = (await created.issue)!;
  expect(issue).toMatchObject({
    identifier: "ENG-5",
    branchName: "eng-5-fix-the-door",
    url: "https://linear.app/acme/issue/ENG-5/fix-the-door",
  });
  const related = await Promise.all([issue.creator, issue.assignee, issue.team, issue.parent, issue.project]);
  expect(related.map((row) => row?.id)).toEqual(["ada", "bo", "eng", "e1", "atlas"]);
  expect((await issue.state)?.name).toBe("Backlog");
  expect(ids(await issue.subscribers())).toEqual(["ada", "bo"]);
  expect(ids(await (await linear.issue("ENG-1")).children())).toContain(issue.id);

  const started = await (await issue.update({ stateId: await stateId("eng", "In Progress") })).issue;
  expect(started?.startedAt).toBeInstanceOf(Date);
  const [change] = (await issue.history()).nodes;
  expect([(await change!.fromState)?.name, (await change!.toState)?.name, (await change!.actor)?.id]).toEqual([
    "Backlog",
    "In Progress",
    "ada",
  ]);

  const label = (await (await linear.createIssueLabel({ name: "Doors", teamId: "eng" })).issueLabel)!;
  await linear.issueAddLabel(issue.id, label.id);
  await linear.issueRemoveLabel(issue.id, "bug");
  await label.update({ name: "Hinges" });
  expect((await issue.labels()).nodes.map(({ name }) => name)).toEqual(["Hinges"]);
  expect(ids(await label.issues())).toEqual([issue.id]);
  await label.delete();
  expect((await linear.issue(issue.id)).labelIds).toEqual([]);

  const comment = (await (await linear.createComment({ issueId: issue.identifier, body: "First" })).comment)!;
  const reply = (await (
    await linear.createComment({ issueId: issue.id, parentId: comment.id, body: "Second" })
  ).comment)!;
  expect([(await reply.parent)?.id, (await reply.issue)?.id, (await reply.user)?.id]).toEqual([
    comment.id,
    issue.id,
    "ada",
  ]);
  expect(ids(await linear.comments({ filter: { parent: { id: { eq: comment.id } } } }))).toEqual([reply.id]);
  expect((await (await comment.update({ body: "First!" })).comment)?.editedAt).toBeInstanceOf(Date);
  expect(
    (await (await linear.commentResolve(comment.id, { resolvingCommentId: reply.id })).comment)?.resolvedAt,
  ).toBeInstanceOf(Date);
  const { reaction } = await linear.createReaction({ commentId: comment.id, emoji: "tada" });
  expect((await linear.comment({ id: comment.id })).reactions.map(({ emoji }) => emoji)).toEqual(["tada"]);
  await linear.deleteReaction(reaction.id);
  expect((await linear.comment({ id: comment.id })).reactions).toEqual([]);
  await comment.delete();
  expect((await issue.comments({ includeArchived: true })).nodes).toEqual([]);

  const link = { issueId: issue.id, relatedIssueId: "OPS-1", type: IssueRelationType.Blocks };
  const relation = (await (await linear.createIssueRelation(link)).issueRelation)!;
  expect(ids(await (await relation.relatedIssue)!.inverseRelations())).toEqual([relation.id]);
  expect((await (await relation.update({ type: "related" })).issueRelation)?.type).toBe("related");
  await relation.delete();
  expect((await issue.relations()).nodes).toEqual([]);

  const url = "https://files.example/door";
  const attachment = (await (
    await linear.createAttachment({ issueId: issue.id, url, title: "Photo", metadata: { size: 2 } })
  ).attachment)!;
  await attachment.update({ title: "Picture" });
  expect((await linear.attachmentsForURL(url)).nodes).toMatchObject([{ title: "Picture", metadata: { size: 2 } }]);
  await attachment.delete();
  expect((await issue.attachments()).nodes).toEqual([]);

  await issue.archive();
  expect(ids(await linear.issues())).not.toContain(issue.id);
  await issue.unarchive();
  expect(ids(await linear.issues())).toContain(issue.id);
  expect((await (await issue.delete()).entity)?.trashed).toBe(true);
});

test("batches, and paging both ways", async () => {
  const linear = (await open()).sdk();
  const { issues } = await linear.createIssueBatch({
    issues: Array.from({ length: 12 }, (_, n) => ({ teamId: "ops", title: `Chore ${n}` })),
  });
  const updated = await linear.updateIssueBatch(
    issues.map(({ id }) => id),
    { priority: 4 },
  );
  expect(new Set(updated.issues.map(({ priorityLabel }) => priorityLabel))).toEqual(new Set(["Low"]));

  const all = (await linear.issues()).nodes.map(({ id }) => id);
  expect(all).toHaveLength(16);
  const forward = await linear.issues({ first: 5 });
  while (forward.pageInfo.hasNextPage) await forward.fetchNext();
  expect(forward.nodes.map(({ id }) => id)).toEqual(all);
  const backward = await linear.issues({ last: 5 });
  while (backward.pageInfo.hasPreviousPage) await backward.fetchPrevious();
  expect(backward.nodes.map(({ id }) => id)).toEqual(all);
});

test("projects, with statuses, milestones, updates, labels and dependencies", async () => {
  const linear = (await open()).sdk();
  const project = (await (
    await linear.createProject({ name: "Comet", teamIds: ["eng"], leadId: "bo", content: "# Plan" })
  ).project)!;
  expect([(await project.status)?.name, (await project.lead)?.id, project.documentContent?.content]).toEqual([
    "Backlog",
    "bo",
    "# Plan",
  ]);
  expect([ids(await project.members()), ids(await project.teams())]).toEqual([["bo"], ["eng"]]);
  expect((await linear.project(`comet-${project.slugId}`)).id).toBe(project.id);

  const input = { name: "Building", type: ProjectStatusType.Started, color: "#123456", position: 9 };
  const status = (await (await linear.createProjectStatus(input)).status)!;
  expect((await (await status.update({ name: "Making" })).status)?.name).toBe("Making");
  expect((await (await linear.updateProject(project.id, { statusId: status.id })).project)?.startedAt).toBeInstanceOf(
    Date,
  );
  await expect(status.archive()).rejects.toThrow(/has projects/);

  const milestone = (await (
    await linear.createProjectMilestone({ projectId: project.id, name: "Alpha" })
  ).projectMilestone)!;
  await linear.updateIssue("ENG-3", { projectId: project.id, projectMilestoneId: milestone.id });
  expect(await (await milestone.update({ name: "Omega" })).projectMilestone).toMatchObject({
    name: "Omega",
    progress: 100,
    status: "done",
  });
  expect([ids(await milestone.issues()), ids(await project.issues())]).toEqual([["e3"], ["e3"]]);
  await milestone.delete();
  expect((await linear.issue("e3")).projectMilestoneId).toBeUndefined();

  const health = ProjectUpdateHealthType.OffTrack;
  const update = (await (
    await linear.createProjectUpdate({ projectId: project.id, body: "Late", health })
  ).projectUpdate)!;
  await update.update({ body: "Very late" });
  const reread = await linear.project(project.id);
  expect([reread.health, (await reread.lastUpdate)?.body]).toEqual(["offTrack", "Very late"]);
  await update.archive();
  expect((await linear.project(project.id)).health).toBeUndefined();
  await update.unarchive();
  expect(ids(await project.projectUpdates())).toEqual([update.id]);

  await linear.projectAddLabel(project.id, "bet");
  expect(ids(await project.labels())).toEqual(["bet"]);
  const anchors = { type: "dependency", anchorType: "end", relatedAnchorType: "start" };
  const dependency = await linear.createProjectRelation({
    projectId: project.id,
    relatedProjectId: "atlas",
    ...anchors,
  });
  expect(ids(await (await linear.project("atlas")).inverseRelations())).toEqual([dependency.projectRelationId]);

  await project.delete();
  expect(ids(await linear.projects())).toEqual(["atlas", "borealis"]);
  await status.archive();
  await status.unarchive();
  expect((await (await project.unarchive()).entity)?.trashed).toBeUndefined();
});

test("cycles come from a team's settings", async () => {
  const linear = (await open()).sdk();
  const manual = linear.createCycle({ teamId: "ops", startsAt: new Date(NOW), endsAt: new Date("2025-04-01") });
  await expect(manual).rejects.toBeInstanceOf(InvalidInputLinearError);

  const team = (await (await linear.updateTeam("ops", { cyclesEnabled: true })).team)!;
  const cycles = (await team.cycles()).nodes.sort((a, b) => a.number - b.number);
  expect(cycles.map(({ startsAt, isActive, isNext }) => [startsAt.toISOString(), isActive, isNext])).toEqual([
    ["2025-03-10T07:00:00.000Z", true, false],
    ["2025-03-24T07:00:00.000Z", false, true],
    ["2025-04-07T07:00:00.000Z", false, false],
  ]);
  const active = (await team.activeCycle)!;
  await linear.updateIssue("OPS-1", { cycleId: active.id });
  expect((await (await active.update({ name: "Spring" })).cycle)?.name).toBe("Spring");
  expect([ids(await active.issues()), (await active.team)?.id]).toEqual([["o1"], "ops"]);
  await active.archive();
  expect((await linear.issue("o1")).cycleId).toBeUndefined();
});

test("documents and initiatives", async () => {
  const linear = (await open()).sdk();
  const initiative = (await (await linear.createInitiative({ name: "Expand", ownerId: "bo" })).initiative)!;
  expect((await initiative.owner)?.id).toBe("bo");
  expect(
    (await (await linear.updateInitiative(initiative.id, { status: InitiativeStatus.Active })).initiative)?.startedAt,
  ).toBeInstanceOf(Date);
  const link = (await (
    await linear.createInitiativeToProject({ initiativeId: initiative.id, projectId: "borealis" })
  ).initiativeToProject)!;
  expect([ids(await initiative.projects()), ids(await (await link.project)!.initiatives())]).toEqual([
    ["borealis"],
    [initiative.id],
  ]);
  await link.delete();
  expect((await initiative.projects()).nodes).toEqual([]);
  await linear.createInitiativeUpdate({ initiativeId: initiative.id, body: "Begun" });
  expect((await (await linear.initiative(initiative.id)).lastUpdate)?.body).toBe("Begun");

  const document = (await (
    await linear.createDocument({ title: "Brief", content: "Words", initiativeId: initiative.id })
  ).document)!;
  expect(ids(await initiative.documents())).toEqual([document.id]);
  const moved = (await (await document.update({ projectId: "atlas" })).document)!;
  expect([moved.initiativeId, (await moved.project)?.name]).toEqual([undefined, "Atlas"]);
  await linear.createComment({ documentContentId: document.documentContentId, body: "Nice" });
  expect((await document.comments()).nodes).toMatchObject([{ body: "Nice" }]);
  await document.delete();
  expect(ids(await linear.documents())).toEqual(["spec"]);
  await document.unarchive();
  expect((await linear.document(document.slugId)).archivedAt).toBeUndefined();

  await initiative.archive();
  expect(ids(await linear.initiatives())).toEqual(["growth"]);
  await initiative.unarchive();
  await initiative.delete();
  expect((await linear.initiative(initiative.id)).trashed).toBe(true);
});

test("notifications", async () => {
  const { sdk } = await open();
  await sdk("lin_api_bo").updateIssue("ENG-3", { assigneeId: "ada" });
  const linear = sdk();
  const [latest] = (await linear.notifications()).nodes as any[];
  expect([latest.type, (await latest.issue).identifier, (await latest.actor).id]).toEqual([
    "issueAssignedToYou",
    "ENG-3",
    "bo",
  ]);
  await linear.updateNotification(latest.id, { readAt: new Date(NOW) });
  expect((await linear.notification(latest.id)).readAt).toEqual(new Date(NOW));
  await linear.archiveNotification(latest.id);
  expect(ids(await linear.notifications())).toEqual(["ping"]);
  await linear.unarchiveNotification(latest.id);
  expect((await linear.notificationMarkReadAll({ issueId: "e1" }, new Date(NOW))).notifications).toMatchObject([
    { id: "ping" },
  ]);
});

test("webhooks, searches and priorities", async () => {
  const linear = (await open()).sdk();
  const webhook = (await (
    await linear.createWebhook({ url: "https://bot.example/in", teamId: "eng", resourceTypes: ["Comment"] })
  ).webhook)!;
  expect([webhook.secret, webhook.enabled, (await webhook.team)?.key]).toEqual([
    expect.stringMatching(/^lin_wh_\w{44}$/),
    true,
    "ENG",
  ]);
  expect((await (await webhook.update({ enabled: false })).webhook)?.enabled).toBe(false);
  await webhook.delete();
  expect((await linear.webhooks()).nodes).toHaveLength(1);

  const found = await linear.searchIssues("login crashing");
  expect([found.nodes.map(({ id }) => id), found.totalCount]).toEqual([["e1", "e3"], 2]);
  expect(ids(await linear.searchIssues("zebra"))).toEqual([]);
  expect(ids(await linear.searchIssues("zebra", { includeComments: true }))).toEqual(["e1"]);
  expect(ids(await linear.searchIssues("ops-1"))).toEqual(["o1"]);
  expect(ids(await linear.searchIssues("épuisé"))).toEqual(["e2"]);
  expect(ids(await linear.issueSearch({ query: "login runbook" }))).toEqual(["e3"]);
  expect(ids(await linear.searchProjects("map"))).toEqual(["atlas"]);
  expect(ids(await linear.searchDocuments("tiles", { teamId: "eng" }))).toEqual(["spec"]);
  expect((await linear.issuePriorityValues).map(({ label }) => label)).toEqual([
    "No priority",
    "Urgent",
    "High",
    "Medium",
    "Low",
  ]);
  expect((await linear.issueVcsBranchSearch("ada/eng-2-menu"))?.id).toBe("e2");
});

test("errors have the right class", async () => {
  const { sdk } = await open();
  await expect(sdk().issue("ENG-99")).rejects.toBeInstanceOf(InvalidInputLinearError);
  await expect(sdk().createIssue({ teamId: "ENG", title: "By key" })).rejects.toThrow(/teamId must be a UUID/);
  await expect(sdk().customers()).rejects.toBeInstanceOf(FeatureNotAccessibleLinearError);
  await expect(sdk("lin_api_cy").viewer).rejects.toBeInstanceOf(AuthenticationLinearError);
});
