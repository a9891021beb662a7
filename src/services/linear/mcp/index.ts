// mcp.linear.app. Names and arguments follow third parties' accounts of it.
import { z } from "zod";
import type { Row } from "../../../store/tables.js";
import { HostedMcp } from "../../kit/mcp.js";
import type { LinearTables } from "../tables/index.js";
import {
  Api,
  clearable,
  getOf,
  hasId,
  holds,
  isSince,
  type Kind,
  listOf,
  paging,
  saveOf,
  since,
  text,
  tool,
} from "./api.js";
import { issueTools } from "./issues.js";

const TIMES = "createdAt updatedAt";
const TEAM: Kind = {
  one: "team",
  many: "teams",
  type: "Team",
  table: "teams",
  fields: `id name key description ${TIMES}`,
};
const USER: Kind = {
  one: "user",
  many: "users",
  type: "User",
  table: "users",
  fields: "id name displayName email isAdmin: admin isGuest: guest isActive: active",
};
const CYCLE: Kind = {
  one: "cycle",
  many: "cycles",
  type: "Cycle",
  table: "cycles",
  fields: "id name number startsAt endsAt isCurrent: isActive",
};
const PROJECT: Kind = {
  ...{ one: "project", many: "projects", type: "Project", table: "projects" },
  fields: `id name summary: description description: content url priority startDate targetDate ${TIMES} status { id name } lead { id name }
    teams(first: 20) { nodes { name } }`,
};
const DOCUMENT: Kind = {
  one: "document",
  many: "documents",
  type: "Document",
  table: "documents",
  fields: `id title content url slugId ${TIMES} project { id name }`,
};
const MILESTONE: Kind = {
  ...{ one: "projectMilestone", many: "projectMilestones", type: "ProjectMilestone", table: "project_milestones" },
  fields: "id name description targetDate progress",
};
const CYCLE_FILTERS = { current: "isActive", previous: "isPrevious", next: "isNext" };

const inProject =
  (id: string) =>
  (row: Row): boolean =>
    row.projectId === id;

const getter = (kind: Kind, description: string) =>
  tool({
    description,
    operation: kind.one,
    input: { query: z.string() },
    run: ({ query }, api) => getOf(api, kind, query),
  });

const workspaceTools = {
  list_teams: tool({
    description: "Lists teams.",
    operation: "teams",
    input: { query: text, ...since, ...paging },
    run: (given, api) => listOf(api, TEAM, given, { name: holds(given.query), ...isSince(given) }),
  }),
  get_team: getter(TEAM, "Reads a team, by its id, key or name."),

  list_users: tool({
    description: "Lists people.",
    operation: "users",
    input: { query: text.describe("In the name or email"), ...paging },
    run: ({ query, ...page }, api) =>
      listOf(api, USER, page, { or: query ? [{ name: holds(query) }, { email: holds(query) }] : undefined }),
  }),
  get_user: getter(USER, 'Reads a person, by their id, name or email, or "me".'),

  list_cycles: tool({
    description: "Lists a team's cycles.",
    operation: "cycles",
    input: { teamId: z.string(), type: z.enum(["current", "previous", "next"]).optional() },
    async run({ teamId, type }, api) {
      const filter = {
        team: hasId(await api.idOf("teams", teamId)),
        ...(type && { [CYCLE_FILTERS[type]]: { eq: true } }),
      };
      return (await listOf(api, CYCLE, { limit: 250, orderBy: "createdAt" }, filter)).cycles;
    },
  }),

  list_projects: tool({
    description: "Lists projects.",
    operation: "projects",
    input: { query: text, team: text, state: text, member: text, ...since, ...paging },
    async run({ query, state, ...given }, api) {
      const [team, member] = [hasId(await api.idOf("teams", given.team)), hasId(await api.idOf("users", given.member))];
      return listOf(api, PROJECT, given, {
        ...isSince(given),
        name: holds(query),
        accessibleTeams: team && { some: team },
        members: member && { some: member },
        status: hasId(await api.idOf("project_statuses", state)),
      });
    },
  }),
  get_project: getter(PROJECT, "Reads a project, by its id, slug or name."),
  save_project: tool({
    description: "Updates the project that id names, or else creates one, which needs name and team.",
    operation: "projectCreate",
    input: {
      ...{ id: text, name: text, summary: text, description: text, team: text, state: text, lead: clearable },
      ...{ startDate: clearable, targetDate: clearable, priority: z.int().min(0).max(4).optional() },
    },
    async run({ id, summary, description, team, state, lead, ...values }, api) {
      const present = id === undefined ? undefined : await api.find("projects", id);
      const teamId = await api.idOf("teams", team);
      return saveOf(api, PROJECT, present?.id as string | undefined, {
        ...values,
        description: summary,
        content: description,
        teamIds: teamId && [...((present?.teamIds ?? []) as string[]), teamId],
        statusId: await api.idOf("project_statuses", state),
        leadId: await api.idOf("users", lead),
      });
    },
  }),

  list_documents: tool({
    description: "Lists documents.",
    operation: "documents",
    input: { query: text, projectId: text, ...since, ...paging },
    run: async ({ query, projectId, ...given }, api) =>
      listOf(api, DOCUMENT, given, {
        title: holds(query),
        project: hasId(await api.idOf("projects", projectId)),
        ...isSince(given),
      }),
  }),
  get_document: tool({
    description: "Reads a document, by its id, slug or title.",
    operation: "document",
    input: { id: z.string() },
    run: ({ id }, api) => getOf(api, DOCUMENT, id),
  }),
  save_document: tool({
    description:
      "Updates the document that id names, or else creates one, which needs a title and a project, issue or team.",
    operation: "documentCreate",
    input: { id: text, title: text, content: text, project: text, issue: text, team: text },
    run: async ({ id, project, issue, team, ...values }, api) =>
      saveOf(api, DOCUMENT, await api.idOf("documents", id), {
        ...values,
        issueId: issue,
        projectId: await api.idOf("projects", project),
        teamId: await api.idOf("teams", team),
      }),
  }),

  list_milestones: tool({
    description: "Lists a project's milestones.",
    operation: "projectMilestones",
    input: { project: z.string() },
    run: async ({ project }, api) => ({
      milestones: (
        await listOf(api, MILESTONE, { limit: 250 }, { project: hasId(await api.idOf("projects", project)) })
      ).projectMilestones,
    }),
  }),
  get_milestone: tool({
    description: "Reads a project's milestone, by its id or name.",
    operation: "projectMilestone",
    input: { project: z.string(), query: z.string() },
    run: async ({ project, query }, api) =>
      getOf(api, MILESTONE, query, "", inProject(await api.idOf("projects", project))),
  }),
  save_milestone: tool({
    description: "Updates the milestone that id names, or else creates one, which needs a name.",
    operation: "projectMilestoneCreate",
    input: { project: z.string(), id: text, name: text, description: text, targetDate: clearable },
    async run({ project, id, ...values }, api) {
      const projectId = await api.idOf("projects", project);
      const present = await api.idOf("project_milestones", id, inProject(projectId));
      return saveOf(api, MILESTONE, present, present === undefined ? { ...values, projectId } : values);
    },
  }),
};

const ORIGIN = "https://mcp.linear.app";

export const server = new HostedMcp<LinearTables, Api>({
  name: "Linear MCP",
  tools: { ...issueTools, ...workspaceTools },
  endpoints: {
    authorization_endpoint: `${ORIGIN}/authorize`,
    token_endpoint: `${ORIGIN}/token`,
    registration_endpoint: `${ORIGIN}/register`,
  },
  open: Api.open,
});
