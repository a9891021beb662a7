import { boolean, integer, json, number, text, time, type Table } from "../../../store/tables.js";
import {
  derivedText,
  entityColumns,
  off,
  on,
  optionalNumber,
  optionalReference,
  optionalText,
  optionalTime,
  position,
  reference,
  textList,
} from "./columns.js";

/** The workspace. A seed has one; it is added if left out. */
export const organizations = {
  key: ["id"],
  columns: {
    ...entityColumns,
    name: text(),
    /** The first part of every URL's path. */
    urlKey: text(),
    previousUrlKeys: json("textList")({ default: [], bookkeeping: true }),
    logoUrl: optionalText,

    // Settings: stored and served, with no effect on anything else.
    aiAddonEnabled: off,
    allowedAuthServices: textList,
    allowedFileUploadContentTypes: json("textList")({ nullable: true }),
    customersConfiguration: json()({ default: {} }),
    customersEnabled: off,
    defaultFeedSummarySchedule: optionalText,
    feedEnabled: on,
    fiscalYearStartMonth: number({ default: 0 }),
    gitBranchFormat: optionalText,
    gitLinkbackMessagesEnabled: on,
    gitPublicLinkbackMessagesEnabled: off,
    hipaaComplianceEnabled: off,
    initiativeUpdateRemindersDay: text({ default: "Friday" }),
    initiativeUpdateRemindersHour: number({ default: 14 }),
    periodUploadVolume: number({ default: 0 }),
    projectUpdateRemindersDay: text({ default: "Friday" }),
    projectUpdateRemindersHour: number({ default: 14 }),
    projectUpdatesReminderFrequency: text({ default: "never" }),
    releaseChannel: text({ default: "public" }),
    roadmapEnabled: on,
    samlEnabled: off,
    scimEnabled: off,
    slaDayCount: text({ default: "all" }),
    workingDays: json("numberList")({ default: [1, 2, 3, 4, 5] }),

    // Accepted from Agent Diff's seeds and never changed: the API counts rows instead.
    createdIssueCount: integer({ default: 0 }),
    customerCount: integer({ default: 0 }),
    userCount: integer({ default: 0 }),
  },
} as const satisfies Table;

export const users = {
  key: ["id"],
  columns: {
    ...entityColumns,
    organizationId: reference("organizations"),
    name: text(),
    /** The handle that follows `@` in a mention. */
    displayName: text(),
    email: text(),
    /** False once suspended. */
    active: on,
    disableReason: text({ nullable: true, bookkeeping: true }),
    owner: off,
    admin: off,
    /** A guest sees only the teams that they are in. */
    guest: off,
    app: off,
    title: optionalText,
    description: optionalText,
    timezone: optionalText,
    statusEmoji: optionalText,
    statusLabel: optionalText,
    statusUntilAt: optionalTime,
    lastSeen: optionalTime,
    avatarUrl: optionalText,
    avatarBackgroundColor: text({ default: "#5e6ad2" }),
    initials: derivedText,
    url: derivedText,
    inviteHash: text({ default: "" }),
    isAssignable: on,
    isMentionable: on,

    // Accepted from Agent Diff's seeds and never changed: the API works these out.
    canAccessAnyPublicTeam: on,
    createdIssueCount: integer({ default: 0 }),
    isMe: off,
  },
} as const satisfies Table;

/** Tokens that act as their own user. One that begins `lin_api_` is an API key; any other is an OAuth token. */
export const api_tokens = {
  key: ["token"],
  columns: {
    token: text(),
    userId: reference("users"),
    /** Checked under `strictAuth`: `read`, `write`, `issues:create`, `comments:create`, `admin`. */
    scopes: json("textList")({ default: ["read", "write", "admin"] }),
    /** Of a token that OAuth issued. Revoking one has it expire. */
    clientId: text({ nullable: true, addedLater: true }),
    expiresAt: time({ nullable: true, addedLater: true }),
  },
} as const satisfies Table;

export const teams = {
  key: ["id"],
  columns: {
    ...entityColumns,
    organizationId: reference("organizations"),
    parentId: optionalReference("teams"),
    name: text(),
    displayName: derivedText,
    /** What the team's issue identifiers begin with. */
    key: text(),
    description: optionalText,
    icon: optionalText,
    color: optionalText,
    /** Only members see a private team and what is in it. */
    private: off,
    timezone: text({ default: "America/Los_Angeles" }),
    /** The last issue number handed out. The API's field of this name counts rows instead. */
    issueCount: integer({ default: 0, bookkeeping: true }),
    /** Where new issues start. If null: the first backlog state, or else the first unstarted one. */
    defaultIssueStateId: optionalReference("workflow_states"),
    triageEnabled: off,
    triageIssueStateId: optionalReference("workflow_states"),
    requirePriorityToLeaveTriage: off,
    issueSortOrderDefaultToBottom: off,

    cyclesEnabled: off,
    /** In weeks, as is the cooldown. */
    cycleDuration: number({ default: 2 }),
    cycleCooldownTime: number({ default: 0 }),
    /** 0 is Sunday. */
    cycleStartDay: number({ default: 1 }),
    upcomingCycleCount: number({ default: 2 }),
    /** An issue with no cycle joins the active one when it is started, or completed. */
    cycleIssueAutoAssignStarted: off,
    cycleIssueAutoAssignCompleted: off,

    // Settings: stored and served, with no effect on anything else.
    aiThreadSummariesEnabled: off,
    autoArchivePeriod: number({ default: 6 }),
    autoCloseChildIssues: boolean({ nullable: true }),
    autoCloseParentIssues: boolean({ nullable: true }),
    autoClosePeriod: optionalNumber,
    autoCloseStateId: optionalReference("workflow_states"),
    cycleCalenderUrl: text({ default: "" }),
    cycleLockToActive: off,
    defaultIssueEstimate: number({ default: 1 }),
    groupIssueHistory: on,
    inheritIssueEstimation: off,
    inheritWorkflowStatuses: off,
    inviteHash: text({ default: "" }),
    issueEstimationAllowZero: off,
    issueEstimationExtended: off,
    issueEstimationType: text({ default: "notUsed" }),
    issueOrderingNoPriorityFirst: off,
    joinByDefault: boolean({ nullable: true }),
    scimGroupName: optionalText,
    scimManaged: off,
    setIssueSortOrderOnStateChange: text({ default: "noAction" }),
    slackIssueComments: on,
    slackIssueStatuses: on,
    slackNewIssue: on,
    draftWorkflowStateId: optionalReference("workflow_states"),
    startWorkflowStateId: optionalReference("workflow_states"),
    reviewWorkflowStateId: optionalReference("workflow_states"),
    mergeableWorkflowStateId: optionalReference("workflow_states"),
    mergeWorkflowStateId: optionalReference("workflow_states"),
    markedAsDuplicateWorkflowStateId: optionalReference("workflow_states"),

    // In Agent Diff's rows, and unused here.
    activeCycleId: optionalText,
    currentProgress: json()({ default: {} }),
    progressHistory: json()({ default: {} }),
    defaultProjectTemplateId: optionalText,
    // But for these two, which `useDefaultTemplate` reads.
    defaultTemplateForMembersId: optionalText,
    defaultTemplateForNonMembersId: optionalText,
    inheritProductIntelligenceScope: boolean({ nullable: true }),
    productIntelligenceScope: optionalText,
  },
} as const satisfies Table;

export const team_memberships = {
  key: ["id"],
  columns: {
    ...entityColumns,
    teamId: reference("teams"),
    userId: reference("users"),
    owner: off,
    sortOrder: position,
  },
} as const satisfies Table;

/** A team that a seed gives no states gets Linear's six. */
export const workflow_states = {
  key: ["id"],
  columns: {
    ...entityColumns,
    teamId: reference("teams"),
    name: text(),
    /** `triage`, `backlog`, `unstarted`, `started`, `completed`, `canceled` or `duplicate`. */
    type: text(),
    color: text({ default: "#95a2b3" }),
    description: optionalText,
    position,
    inheritedFromId: optionalReference("workflow_states"),
  },
} as const satisfies Table;

export const webhooks = {
  key: ["id"],
  columns: {
    ...entityColumns,
    url: text(),
    label: optionalText,
    enabled: on,
    /** Signs deliveries. */
    secret: optionalText,
    /** Such as `Issue` and `Comment`. */
    resourceTypes: textList,
    /** One team, or else `allPublicTeams`. */
    teamId: optionalReference("teams"),
    allPublicTeams: off,
    creatorId: optionalReference("users"),
  },
} as const satisfies Table;
