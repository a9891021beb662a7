import {
  countOf,
  everyRow,
  expression,
  LINK_STANDS,
  listing,
  referring,
  through,
  type Entities,
  type Expression,
  type OtherKey,
  type Relation,
} from "../model/entity.js";
import { subtree } from "../model/statement.js";
import { defaultState, firstOfType } from "../rules/workflow.js";
import type { Stored } from "../tables/index.js";
import { cycleIsActive } from "./cycles.js";
import { always, byCapitals, inVisibleTeam } from "./shared.js";

const total = (from: string): Expression => expression("integer", () => `(SELECT count(*) FROM ${from})`);
const ofWorkspace = (table: Relation["table"]): Relation => ({
  table,
  on: (_parent, child) => `${child}."teamId" IS NULL`,
});
const RELEASE_CHANNELS = ["beta", "development", "internal", "preRelease", "privateBeta", "public"];

const asMe: OtherKey = (row, { viewer }, key) => (key === "me" ? `${row}.id = ${viewer}` : undefined);
const byKey = byCapitals((row) => `${row}.key`);

export const organizations: Entities["organizations"] = {
  type: "Organization",
  relations: {
    users: everyRow("users"),
    teams: everyRow("teams"),
    labels: ofWorkspace("issue_labels"),
    projectLabels: ofWorkspace("project_labels"),
    templates: ofWorkspace("templates"),
    projectStatuses: { ...everyRow("project_statuses"), listOrder: "position" },
  },
  expressions: { createdIssueCount: total("issues"), userCount: total("users WHERE active") },
  // Agent Diff's seeds have a channel that Linear does not.
  computed: {
    releaseChannel: ({ releaseChannel }) => (RELEASE_CHANNELS.includes(releaseChannel) ? releaseChannel : "public"),
  },
  constants: {
    aiDiscussionSummariesEnabled: false,
    aiThreadSummariesEnabled: false,
    authSettings: {},
    customerCount: 0,
    gitLinkbackDescriptionsEnabled: false,
    hideNonPrimaryOrganizations: false,
    pullRequestIssueMode: "off",
    pullRequestTourEnabled: false,
    releasesEnabled: false,
    securitySettings: {},
    slackProjectChannelPrefix: "proj-",
    suggestedBranchNameEnabled: true,
  },
};

export const users: Entities["users"] = {
  type: "User",
  otherKeys: [asMe],
  relations: {
    assignedIssues: referring("issues", "assigneeId"),
    createdIssues: referring("issues", "creatorId"),
    delegatedIssues: referring("issues", "delegateId"),
    teamMemberships: referring("team_memberships", "userId"),
    teams: through("teams", "team_memberships", "userId", "teamId", LINK_STANDS),
  },
  expressions: {
    createdIssueCount: countOf("issues", "creatorId"),
    isMe: expression("boolean", (row, statement) => `(${row}.id = ${statement.viewer})`),
    invited: always(false),
    isInvited: always(false),
  },
  computed: {
    isMe: ({ id }, { viewer }) => id === viewer.id,
    canAccessAnyPublicTeam: ({ guest }) => !guest,
    supportsAgentSessions: ({ app }) => app,
  },
  computedFrom: ["guest", "app"],
  sorts: { name: "name", displayName: "displayName" },
};

const members = through("users", "team_memberships", "teamId", "userId", LINK_STANDS);
const memberships = referring("team_memberships", "teamId");

const viewerIsMember = expression(
  "boolean",
  (row, statement) =>
    `${statement.viewer} IN (SELECT "userId" FROM team_memberships link WHERE link."teamId" = ${row}.id AND ${LINK_STANDS})`,
);

export const teams: Entities["teams"] = {
  type: "Team",
  visible: inVisibleTeam("id"),
  otherKeys: [byKey],
  relations: {
    members,
    users: members,
    owners: through("users", "team_memberships", "teamId", "userId", `${LINK_STANDS} AND link.owner`),
    memberships,
    membership: {
      ...memberships,
      on: (team, link, statement, { userId }) =>
        `${link}."teamId" = ${team}.id AND ${link}."userId" = ${statement.value(userId)}`,
    },
    viewerMembership: {
      ...memberships,
      on: (team, link, statement) => `${link}."teamId" = ${team}.id AND ${link}."userId" = ${statement.viewer}`,
    },
    children: referring("teams", "parentId"),
    ancestors: { table: "teams", on: (team, above) => `${team}."parentId" IN ${subtree("teams", `${above}.id`)}` },
    states: referring("workflow_states", "teamId"),
    labels: referring("issue_labels", "teamId"),
    cycles: referring("cycles", "teamId"),
    webhooks: referring("webhooks", "teamId"),
    templates: referring("templates", "teamId"),
    activeCycle: {
      table: "cycles",
      on: (team, cycle, statement) => `${cycle}."teamId" = ${team}.id AND ${cycleIsActive(cycle, statement)}`,
    },
    issues: {
      table: "issues",
      on: (team, issue, _statement, { includeSubTeams }) =>
        `${issue}."teamId" ${includeSubTeams ? `IN ${subtree("teams", `${team}.id`)}` : `= ${team}.id`}`,
    },
    projects: {
      table: "projects",
      on: (team, project, statement, args) =>
        args.includeSubTeams
          ? `${project}."teamIds" ?| ARRAY${subtree("teams", `${team}.id`)}`
          : listing("projects", "teamIds").on(team, project, statement, args),
    },
  },
  expressions: {
    activeIssueCount: countOf("issues", "teamId"),
    totalIssueCount: expression("integer", (row) => `(SELECT count(*) FROM issues WHERE "teamId" = ${row}.id)`),
    ledInitiativeCount: countOf("initiatives", "leadTeamId"),
    visibility: expression("text", (row) => `CASE WHEN ${row}.private THEN 'private' ELSE 'public' END`),
    viewerCanLeave: viewerIsMember,
    viewerCanJoin: expression("boolean", (row, statement) => `NOT ${viewerIsMember.sql(row, statement)}`),
  },
  computed: {
    issueCount: ({ id }, { read }, args) =>
      read.evaluate("teams", id, args.includeArchived ? "totalIssueCount" : "activeIssueCount"),
    defaultIssueState: async ({ id, defaultIssueStateId }, { read }) =>
      defaultState(await read.list<Stored<"workflow_states">>("teams", id, "states"), defaultIssueStateId),
    triageIssueState: async ({ id }, { read }) =>
      firstOfType(await read.list<Stored<"workflow_states">>("teams", id, "states"), "triage"),
    defaultTemplateForMembers: ({ defaultTemplateForMembersId: id }, { read }) => id && read.load("templates", id),
    defaultTemplateForNonMembers: ({ defaultTemplateForNonMembersId: id }, { read }) =>
      id && read.load("templates", id),
  },
  computedFrom: ["defaultIssueStateId", "defaultTemplateForMembersId", "defaultTemplateForNonMembersId"],
  constants: { aiDiscussionSummariesEnabled: false, initiativesEnabled: false, securitySettings: {} },
  lacks: ["ancestors"],
};

export const team_memberships: Entities["team_memberships"] = {
  type: "TeamMembership",
  archivedMeansDeleted: true,
  visible: inVisibleTeam(),
};

export const workflow_states: Entities["workflow_states"] = {
  type: "WorkflowState",
  visible: inVisibleTeam(),
  relations: { issues: referring("issues", "stateId") },
};

export const webhooks: Entities["webhooks"] = { type: "Webhook", archivedMeansDeleted: true, visible: inVisibleTeam() };
