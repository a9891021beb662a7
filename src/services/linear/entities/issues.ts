import {
  countOf,
  expression,
  listedIn,
  listing,
  lookUp,
  referring,
  sortBy,
  through,
  type Entities,
  type Entity,
  type Expression,
  type OtherKey,
} from "../model/entity.js";
import { parseIdentifier } from "../rules/naming.js";
import { STATE_TYPES } from "../rules/workflow.js";
import {
  byCapitals,
  byPriority,
  byTimes,
  byUserName,
  documentContent,
  inVisibleTeam,
  joinedText,
  metadata,
  rankOf,
  reactionData,
  reactionsTo,
  trashed,
  visibleIfAll,
  withIssue,
} from "./shared.js";

const isOpen = (id: string): string => `EXISTS (SELECT FROM issues i JOIN workflow_states s ON s.id = i."stateId"
  WHERE i.id = ${id} AND s.type NOT IN ('completed', 'canceled', 'duplicate'))`;

/** A block counts as one only while both issues are open; after that they are merely related. */
const BLOCKS = `r.type = 'blocks' AND ${isOpen('r."issueId"')} AND ${isOpen('r."relatedIssueId"')}`;

function hasRelation(ends: string[], condition: string): Expression {
  const ids = ends.map(
    (end) => `SELECT r."${end}" FROM issue_relations r WHERE r."archivedAt" IS NULL AND (${condition})`,
  );
  return expression("boolean", (row) => `(${row}.id IN (${ids.join(" UNION ")}))`);
}

const milliseconds = (interval: string): string => `(extract(epoch FROM ${interval}) * 1000)::float8`;
const elapsed = (from: string, to: string): Expression =>
  expression("number", (row) => milliseconds(`${row}."${to}" - ${row}."${from}"`));

const byIdentifier = byCapitals((row) => `${row}.identifier`);
const byFormerIdentifier: OtherKey = (row, statement, key) =>
  parseIdentifier(key) && `${row}."previousIdentifiers" ? ${statement.value(key.toUpperCase())}`;
const byUrl: OtherKey = (row, statement, key) => `${row}.url = ${statement.value(key)}`;

export const issues: Entities["issues"] = {
  type: "Issue",
  otherTypes: ["IssueSearchResult"],
  visible: inVisibleTeam(),
  otherKeys: [byIdentifier, byFormerIdentifier],
  relations: {
    agentSessions: referring("agent_sessions", "issueId"),
    attachments: referring("attachments", "issueId"),
    children: referring("issues", "parentId"),
    comments: referring("comments", "issueId"),
    documents: referring("documents", "issueId"),
    history: referring("issue_histories", "issueId"),
    relations: referring("issue_relations", "issueId"),
    inverseRelations: referring("issue_relations", "relatedIssueId"),
    labels: { ...listedIn("issue_labels", "labelIds"), exclusionsMatchNone: true },
    reactions: reactionsTo("issueId"),
    subscribers: through("users", "issue_subscriber_user_association", "issue_id", "user_id"),
  },
  expressions: {
    hasBlockingRelations: hasRelation(["issueId"], BLOCKS),
    hasBlockedByRelations: hasRelation(["relatedIssueId"], BLOCKS),
    hasDuplicateRelations: hasRelation(["relatedIssueId"], "r.type = 'duplicate'"),
    hasRelatedRelations: hasRelation(
      ["issueId", "relatedIssueId"],
      `r.type IN ('related', 'blocks') AND NOT (${BLOCKS})`,
    ),
    ageTime: expression(
      "number",
      (row, { now }) =>
        `CASE WHEN coalesce(${row}."completedAt", ${row}."canceledAt") IS NULL THEN ${milliseconds(`${now} - ${row}."createdAt"`)} END`,
    ),
    cycleTime: elapsed("startedAt", "completedAt"),
    leadTime: elapsed("createdAt", "completedAt"),
    triageTime: elapsed("startedTriageAt", "triagedAt"),
    searchableContent: joinedText("identifier", "title", "description"),
  },
  computed: {
    trashed,
    metadata,
    reactionData: reactionData("issues"),
    lastAppliedTemplate: ({ lastAppliedTemplateId: id }, { read }) => id && read.load("templates", id),
    documentContent: (row, session) => documentContent("issues", row, row.description, session),
  },
  computedFrom: ["trashed", "lastAppliedTemplateId", "description", "createdAt", "updatedAt"],
  constants: {
    inheritsSharedAccess: false,
    integrationSourceType: null,
    sharedAccess: {
      isShared: false,
      sharedWithCount: 0,
      sharedWithUsers: [],
      disallowedIssueFields: [],
      viewerHasOnlySharedAccess: false,
    },
  },
  lacks: ["stateHistory"],
  sorts: {
    ...byTimes,
    completedAt: "completedAt",
    dueDate: "dueDate",
    estimate: "estimate",
    manual: "sortOrder",
    title: "title",
    priority: byPriority,
    assignee: byUserName("assigneeId"),
    delegate: byUserName("delegateId"),
    team: sortBy(lookUp("teamId", "teams", "name")),
    project: sortBy(lookUp("projectId", "projects", "name")),
    milestone: sortBy(lookUp("projectMilestoneId", "project_milestones", "targetDate", "date")),
    cycle: sortBy(lookUp("cycleId", "cycles", "startsAt", "time")),
    linkCount: sortBy(countOf("attachments", "issueId")),
    workflowState: {
      options: ["typeOnly"],
      by: ({ typeOnly }) => [
        rankOf(lookUp("stateId", "workflow_states", "type"), STATE_TYPES),
        ...(typeOnly ? [] : [lookUp("stateId", "workflow_states", "position", "number")]),
      ],
    },
  },
};

const label = {
  archivedMeansDeleted: true,
  visible: inVisibleTeam(),
  computed: { groupType: ({ isGroup, groupType }) => (isGroup ? (groupType ?? "singleSelect") : null) },
} satisfies Partial<Entity<{ isGroup: boolean; groupType: string | null }>>;

export const issue_labels: Entities["issue_labels"] = {
  ...label,
  type: "IssueLabel",
  relations: { children: referring("issue_labels", "parentId"), issues: listing("issues", "labelIds") },
};

export const project_labels: Entities["project_labels"] = {
  ...label,
  type: "ProjectLabel",
  relations: { children: referring("project_labels", "parentId"), projects: listing("projects", "labelIds") },
};

export const issue_relations: Entities["issue_relations"] = {
  type: "IssueRelation",
  archivedMeansDeleted: true,
  visible: visibleIfAll(withIssue(), withIssue("relatedIssueId")),
};

export const attachments: Entities["attachments"] = {
  type: "Attachment",
  archivedMeansDeleted: true,
  visible: withIssue(),
  otherKeys: [byUrl],
  computed: {
    source: ({ sourceType, iconUrl }) => sourceType && { type: sourceType, ...(iconUrl && { imageUrl: iconUrl }) },
  },
};
