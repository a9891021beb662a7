import { date, integer, text, time, type Table } from "../../../store/tables.js";
import {
  derivedText,
  entityColumns,
  eventTime,
  labelColumns,
  off,
  optionalReference,
  optionalText,
  optionalTime,
  position,
  reference,
  textList,
  trashed,
} from "./columns.js";

/** What a thing with a page of its own has. `slugId` ends its URL, and finds it as its id does. */
const pageColumns = { slugId: derivedText, url: derivedText };

/** What projects and initiatives share. */
const effortColumns = {
  ...entityColumns,
  ...pageColumns,
  name: text(),
  /** The long description, in Markdown. */
  content: optionalText,
  icon: optionalText,
  creatorId: optionalReference("users"),
  /** As an issue's. */
  priority: integer({ default: 0 }),
  targetDate: date({ nullable: true }),
  /** `month`, `quarter`, `halfYear` or `year`, if the date is not exact. */
  targetDateResolution: optionalText,
  sortOrder: position,
  prioritySortOrder: position,
  trashed,
  startedAt: eventTime,
  /** That of the latest update. */
  health: text({ nullable: true, bookkeeping: true }),
  healthUpdatedAt: eventTime,
};

/** What the status updates of projects and initiatives share. */
const updateColumns = {
  ...entityColumns,
  ...pageColumns,
  userId: reference("users"),
  body: text({ default: "" }),
  /** `onTrack`, `atRisk` or `offTrack`. */
  health: text({ default: "onTrack" }),
  isDiffHidden: off,
  editedAt: eventTime,
};

export const projects = {
  key: ["id"],
  columns: {
    ...effortColumns,
    /** The one-line summary. */
    description: text({ default: "" }),
    color: text({ default: "#bec2c8" }),
    /** A seed may give a status's name or type in place of its id. The first backlog status if left out. */
    statusId: reference("project_statuses"),
    leadId: optionalReference("users"),
    /** If a seed leaves these out: the teams of the project's issues. */
    teamIds: textList,
    memberIds: textList,
    /** Ids in `project_labels`. */
    labelIds: textList,
    startDate: date({ nullable: true }),
    startDateResolution: optionalText,
    completedAt: optionalTime,
    canceledAt: optionalTime,
    convertedFromIssueId: optionalReference("issues"),
  },
} as const satisfies Table;

/** A seed with none gets Backlog, Planned, In Progress, Paused, Completed and Canceled. */
export const project_statuses = {
  key: ["id"],
  columns: {
    ...entityColumns,
    name: text(),
    /** `backlog`, `planned`, `started`, `paused`, `completed` or `canceled`. */
    type: text(),
    color: text({ default: "#bec2c8" }),
    description: optionalText,
    position,
    indefinite: off,
  },
} as const satisfies Table;

export const project_labels = {
  key: ["id"],
  columns: { ...labelColumns, parentId: optionalReference("project_labels") },
} as const satisfies Table;

export const project_milestones = {
  key: ["id"],
  columns: {
    ...entityColumns,
    projectId: reference("projects"),
    name: text(),
    description: optionalText,
    targetDate: date({ nullable: true }),
    sortOrder: position,
  },
} as const satisfies Table;

export const project_updates = {
  key: ["id"],
  columns: { ...updateColumns, projectId: reference("projects") },
} as const satisfies Table;

/** A dependency between two projects. An anchor is `start`, `end` or `milestone`. */
export const project_relations = {
  key: ["id"],
  columns: {
    ...entityColumns,
    type: text({ default: "dependency" }),
    projectId: reference("projects"),
    anchorType: text({ default: "end" }),
    projectMilestoneId: optionalReference("project_milestones"),
    relatedProjectId: reference("projects"),
    relatedAnchorType: text({ default: "start" }),
    relatedProjectMilestoneId: optionalReference("project_milestones"),
    userId: optionalReference("users"),
  },
} as const satisfies Table;

/** Whether a cycle is past, active or to come follows from the environment's clock. */
export const cycles = {
  key: ["id"],
  columns: {
    ...entityColumns,
    teamId: reference("teams"),
    /** If a seed leaves it out: the cycle's place among its team's, by start. */
    number: integer({ bookkeeping: true }),
    name: optionalText,
    description: optionalText,
    startsAt: time(),
    /** If a seed leaves it out: the team's `cycleDuration` after the start. */
    endsAt: time(),
    completedAt: optionalTime,
  },
} as const satisfies Table;

export const documents = {
  key: ["id"],
  columns: {
    ...entityColumns,
    ...pageColumns,
    title: text(),
    content: optionalText,
    icon: optionalText,
    color: optionalText,
    // Where it is kept: one of these.
    projectId: optionalReference("projects"),
    initiativeId: optionalReference("initiatives"),
    teamId: optionalReference("teams"),
    issueId: optionalReference("issues"),
    cycleId: optionalReference("cycles"),
    creatorId: optionalReference("users"),
    ownerId: optionalReference("users"),
    updatedById: text({ nullable: true, references: "users", bookkeeping: true }),
    sortOrder: position,
    hiddenAt: optionalTime,
    trashed,
  },
} as const satisfies Table;

export const initiatives = {
  key: ["id"],
  columns: {
    ...effortColumns,
    organizationId: reference("organizations"),
    description: optionalText,
    color: optionalText,
    /** `Proposed`, `Planned`, `Active`, `Completed` or `Canceled`. */
    status: text({ default: "Planned" }),
    ownerId: optionalReference("users"),
    leadTeamId: optionalReference("teams"),
    completedAt: eventTime,
  },
} as const satisfies Table;

export const initiative_to_projects = {
  key: ["id"],
  columns: {
    ...entityColumns,
    initiativeId: reference("initiatives"),
    projectId: reference("projects"),
    sortOrder: position,
  },
} as const satisfies Table;

export const initiative_updates = {
  key: ["id"],
  columns: { ...updateColumns, initiativeId: reference("initiatives") },
} as const satisfies Table;
