import { boolean, date, integer, json, text, type Table } from "../../../store/tables.js";
import {
  derivedText,
  entityColumns,
  eventTime,
  labelColumns,
  off,
  optionalNumber,
  optionalReference,
  optionalText,
  optionalTime,
  position,
  reference,
  trashed,
} from "./columns.js";

/** A seed need give only `title` and, if there are several teams, `teamId` or `identifier`. */
export const issues = {
  key: ["id"],
  columns: {
    ...entityColumns,
    teamId: reference("teams"),
    title: text(),
    description: optionalText,
    /** A seed may give the name of one of the team's states in place of its id. */
    stateId: reference("workflow_states"),
    /** 0 none, 1 urgent, 2 high, 3 medium, 4 low. */
    priority: integer({ default: 0 }),
    estimate: optionalNumber,
    dueDate: date({ nullable: true }),
    creatorId: optionalReference("users"),
    assigneeId: optionalReference("users"),
    delegateId: optionalReference("users"),
    parentId: optionalReference("issues"),
    projectId: optionalReference("projects"),
    projectMilestoneId: optionalReference("project_milestones"),
    cycleId: optionalReference("cycles"),
    sourceCommentId: optionalReference("comments"),
    /** `issueDelete` sets this and `archivedAt`. */
    trashed,
    snoozedById: optionalReference("users"),
    snoozedUntilAt: optionalTime,
    sortOrder: position,
    prioritySortOrder: position,
    subIssueSortOrder: optionalNumber,

    number: integer({ bookkeeping: true }),
    /** The team's key and the number, as in `ENG-12`. */
    identifier: derivedText,
    previousIdentifiers: json("textList")({ default: [], bookkeeping: true }),
    url: derivedText,
    branchName: derivedText,
    priorityLabel: derivedText,
    /** Mirrors `issue_label_issue_association`. A seed may give either. */
    labelIds: json("textList")({ default: [], bookkeeping: true }),
    startedTriageAt: eventTime,
    triagedAt: eventTime,
    startedAt: eventTime,
    completedAt: eventTime,
    canceledAt: eventTime,
    addedToTeamAt: eventTime,
    addedToProjectAt: eventTime,
    addedToCycleAt: eventTime,
    autoArchivedAt: eventTime,
    autoClosedAt: eventTime,

    // Served as the seed gives them.
    boardOrder: position,
    customerTicketCount: integer({ default: 0 }),
    slaStartedAt: optionalTime,
    slaMediumRiskAt: optionalTime,
    slaHighRiskAt: optionalTime,
    slaBreachesAt: optionalTime,
    slaType: optionalText,
    uncompletedInCycleUponCloseId: optionalReference("cycles"),

    // In Agent Diff's rows, and unused here.
    activitySummary: json()({ nullable: true }),
    asksExternalUserRequesterId: optionalText,
    asksRequesterId: optionalText,
    autoClosedByParentClosing: boolean({ nullable: true }),
    descriptionData: json()({ nullable: true }),
    descriptionState: optionalText,
    externalUserCreatorId: optionalText,
    integrationSourceType: optionalText,
    lastAppliedTemplateId: optionalText,
    reactionData: json()({ default: {} }),
    reminderAt: optionalTime,
    suggestionsGeneratedAt: optionalTime,
  },
  unique: [["identifier"]],
  indexes: [["createdAt", "id"], ["updatedAt", "id"], ["teamId", "createdAt", "id"], ["assigneeId"], ["parentId"]],
} as const satisfies Table;

export const issue_labels = {
  key: ["id"],
  columns: { ...labelColumns, parentId: optionalReference("issue_labels") },
} as const satisfies Table;

export const issue_label_issue_association = {
  key: ["issue_id", "issue_label_id"],
  columns: { issue_id: reference("issues"), issue_label_id: reference("issue_labels") },
} as const satisfies Table;

/** Creators, assignees, commenters and those mentioned are subscribed as bookkeeping. */
export const issue_subscriber_user_association = {
  key: ["issue_id", "user_id"],
  columns: { issue_id: reference("issues"), user_id: reference("users") },
} as const satisfies Table;

/** Reads "`issueId` blocks `relatedIssueId`" or "`issueId` is a duplicate of `relatedIssueId`". */
export const issue_relations = {
  key: ["id"],
  columns: {
    ...entityColumns,
    issueId: reference("issues"),
    relatedIssueId: reference("issues"),
    /** `blocks`, `duplicate`, `related` or `similar`. */
    type: text(),
    /** The two titles, so that an assertion can name issues whose ids it cannot know. */
    issueTitle: derivedText,
    relatedIssueTitle: derivedText,
  },
} as const satisfies Table;

/** One row for each change to an issue. */
export const issue_histories = {
  key: ["id"],
  bookkeeping: true,
  columns: {
    ...entityColumns,
    issueId: reference("issues"),
    actorId: optionalReference("users"),
    /** What changed, under the API's names: `{ "fromStateId": "…", "toStateId": "…", "addedLabelIds": ["…"] }`. */
    changes: json()({ default: {} }),
  },
  indexes: [["issueId"]],
} as const satisfies Table;

/** A link on an issue. An issue has at most one for each URL. */
export const attachments = {
  key: ["id"],
  columns: {
    ...entityColumns,
    issueId: reference("issues"),
    url: text(),
    title: text(),
    subtitle: optionalText,
    iconUrl: optionalText,
    metadata: json()({ default: {} }),
    groupBySource: off,
    sourceType: text({ nullable: true, default: "api" }),
    creatorId: optionalReference("users"),
  },
} as const satisfies Table;
