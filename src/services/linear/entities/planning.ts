import {
  countOf,
  expression,
  LINK_STANDS,
  listedIn,
  lookUp,
  referring,
  sortBy,
  through,
  type Entities,
  type Expression,
  type Relation,
} from "../model/entity.js";
import { priorityLabel } from "../rules/naming.js";
import { DEFAULT_PROJECT_STATUSES } from "../rules/workflow.js";
import type { Viewing } from "../model/viewing.js";
import type { Stored } from "../tables/index.js";
import { NO_PROGRESS_HISTORY } from "./cycles.js";
import {
  always,
  byPriority,
  bySlug,
  byTimes,
  byUserName,
  column,
  documentContent,
  documentIsVisible,
  inVisibleTeam,
  joinedText,
  metadata,
  progressOf,
  progressSql,
  projectIsVisible,
  rankOf,
  reactionData,
  reactionsTo,
  scopeOf,
  trashed,
  visibleIfAll,
  withInitiative,
  withProject,
} from "./shared.js";

function latest(table: "project_updates" | "initiative_updates", reference: string): Relation {
  return {
    table,
    on: (parent, update) => `${update}.id = (SELECT id FROM ${table} other
      WHERE other."${reference}" = ${parent}.id AND other."archivedAt" IS NULL ORDER BY other."createdAt" DESC, other.id DESC LIMIT 1)`,
  };
}

const isDone = (milestone: string): string => `${progressSql("projectMilestoneId", milestone)} = 1`;

const nextMilestoneOf = (projectId: string): string => `(SELECT other.id FROM project_milestones other
  WHERE other."projectId" = ${projectId} AND other."archivedAt" IS NULL AND NOT ${isDone("other")}
  ORDER BY other."sortOrder", other.id LIMIT 1)`;

function hasDependency(end: string): Expression {
  return expression(
    "boolean",
    (row) => `(${row}.id IN (SELECT "${end}" FROM project_relations WHERE "archivedAt" IS NULL))`,
  );
}

const statusType = lookUp("statusId", "project_statuses", "type");
const projectTeams = listedIn("teams", "teamIds");

const effortSorts = {
  ...byTimes,
  name: "name",
  manual: "sortOrder",
  targetDate: "targetDate",
  priority: byPriority,
  health: sortBy(rankOf(column("health"), ["offTrack", "atRisk", "onTrack"])),
};

export const projects: Entities["projects"] = {
  type: "Project",
  otherTypes: ["ProjectSearchResult"],
  visible: projectIsVisible,
  otherKeys: [bySlug],
  relations: {
    teams: projectTeams,
    accessibleTeams: projectTeams,
    members: listedIn("users", "memberIds"),
    labels: { ...listedIn("project_labels", "labelIds"), exclusionsMatchNone: true },
    issues: referring("issues", "projectId"),
    comments: referring("comments", "projectId"),
    documents: referring("documents", "projectId"),
    projectMilestones: referring("project_milestones", "projectId"),
    nextProjectMilestone: {
      table: "project_milestones",
      on: (project, milestone) => `${milestone}.id = ${nextMilestoneOf(`${project}.id`)}`,
    },
    completedProjectMilestones: {
      table: "project_milestones",
      on: (project, milestone) => `${milestone}."projectId" = ${project}.id AND ${isDone(milestone)}`,
    },
    projectUpdates: referring("project_updates", "projectId"),
    lastUpdate: latest("project_updates", "projectId"),
    relations: referring("project_relations", "projectId"),
    inverseRelations: referring("project_relations", "relatedProjectId"),
    initiativeToProjects: referring("initiative_to_projects", "projectId"),
    initiatives: through("initiatives", "initiative_to_projects", "projectId", "initiativeId", LINK_STANDS),
  },
  expressions: {
    state: statusType,
    progress: progressOf("projectId"),
    scope: scopeOf("projectId"),
    resourceCount: countOf("documents", "projectId"),
    hasBlockingRelations: hasDependency("projectId"),
    hasBlockedByRelations: hasDependency("relatedProjectId"),
    searchableContent: joinedText("name", "description", "content"),
  },
  computed: {
    trashed,
    metadata,
    priorityLabel: ({ priority }) => priorityLabel(priority),
    documentContent: (row, session) => documentContent("projects", row, row.content, session),
  },
  constants: {
    ...NO_PROGRESS_HISTORY,
    frequencyResolution: "weekly",
    slackIssueComments: true,
    slackIssueStatuses: true,
    slackNewIssue: true,
  },
  lacks: ["history"],
  sorts: {
    ...effortSorts,
    startDate: "startDate",
    lead: byUserName("leadId"),
    status: sortBy(
      rankOf(
        statusType,
        DEFAULT_PROJECT_STATUSES.map(({ type }) => type),
      ),
      lookUp("statusId", "project_statuses", "position", "number"),
    ),
  },
};

export const project_statuses: Entities["project_statuses"] = {
  type: "ProjectStatus",
  relations: { projects: referring("projects", "statusId") },
};

export const project_milestones: Entities["project_milestones"] = {
  type: "ProjectMilestone",
  archivedMeansDeleted: true,
  visible: withProject(),
  relations: { issues: referring("issues", "projectMilestoneId") },
  expressions: {
    progress: expression("number", (row) => `round(100 * ${progressSql("projectMilestoneId", row)}, 2)`),
    status: expression(
      "text",
      (row, { now }) => `CASE WHEN ${isDone(row)} THEN 'done' WHEN ${row}."targetDate" < ${now}::date THEN 'overdue'
        WHEN ${row}.id = ${nextMilestoneOf(`${row}."projectId"`)} THEN 'next' ELSE 'unstarted' END`,
    ),
  },
  computed: { documentContent: (row, session) => documentContent("project_milestones", row, row.description, session) },
};

/** What the status updates of projects and initiatives share. */
const statusUpdate = (table: "project_updates" | "initiative_updates", reference: string) => ({
  otherKeys: [bySlug],
  relations: { comments: referring("comments", reference), reactions: reactionsTo(reference) },
  expressions: { commentCount: countOf("comments", reference) },
  computed: { reactionData: reactionData(table) },
  constants: { isStale: false },
});

export const project_updates: Entities["project_updates"] = {
  ...statusUpdate("project_updates", "projectUpdateId"),
  type: "ProjectUpdate",
  visible: withProject(),
};

export const project_relations: Entities["project_relations"] = {
  type: "ProjectRelation",
  archivedMeansDeleted: true,
  visible: visibleIfAll(withProject(), withProject("relatedProjectId")),
};

export const documents: Entities["documents"] = {
  type: "Document",
  otherTypes: ["DocumentSearchResult"],
  visible: documentIsVisible,
  otherKeys: [bySlug],
  relations: { comments: referring("comments", "documentId") },
  expressions: { searchableContent: joinedText("title", "content"), isWorkspaceLevel: always(false) },
  computed: { trashed, metadata, documentContentId: ({ id }) => id, isWorkspaceLevel: () => false },
  lacks: ["subscribers"],
  sorts: {
    ...byTimes,
    title: "title",
    creator: byUserName("creatorId"),
    project: sortBy(lookUp("projectId", "projects", "name")),
  },
};

async function visibility({ leadTeamId }: Stored<"initiatives">, { read }: Viewing): Promise<string> {
  return leadTeamId && (await read.load("teams", leadTeamId))?.private ? "private" : "public";
}

export const initiatives: Entities["initiatives"] = {
  type: "Initiative",
  visible: inVisibleTeam("leadTeamId"),
  otherKeys: [bySlug],
  relations: {
    projects: through("projects", "initiative_to_projects", "initiativeId", "projectId", LINK_STANDS),
    documents: referring("documents", "initiativeId"),
    initiativeUpdates: referring("initiative_updates", "initiativeId"),
    lastUpdate: latest("initiative_updates", "initiativeId"),
  },
  expressions: { searchableContent: joinedText("name", "description", "content") },
  computed: {
    trashed,
    visibility,
    documentContent: (row, session) => documentContent("initiatives", row, row.content, session),
  },
  constants: { frequencyResolution: "weekly" },
  lacks: ["history"],
  sorts: { ...effortSorts, healthUpdatedAt: "healthUpdatedAt", owner: byUserName("ownerId") },
};

export const initiative_to_projects: Entities["initiative_to_projects"] = {
  type: "InitiativeToProject",
  archivedMeansDeleted: true,
  visible: visibleIfAll(withProject(), withInitiative),
};

export const initiative_updates: Entities["initiative_updates"] = {
  ...statusUpdate("initiative_updates", "initiativeUpdateId"),
  type: "InitiativeUpdate",
  visible: withInitiative,
};
