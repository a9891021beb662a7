// What agents and other apps have.
import { boolean, bytes, integer, json, text, time, type Table } from "../../../store/tables.js";
import {
  entityColumns,
  eventTime,
  off,
  optionalReference,
  optionalText,
  optionalTime,
  reference,
  textList,
} from "./columns.js";

/** One that a mention or a delegation starts is bookkeeping. */
export const agent_sessions = {
  key: ["id"],
  columns: {
    ...entityColumns,
    appUserId: reference("users"),
    issueId: reference("issues"),
    /** The first comment of its thread. */
    commentId: optionalReference("comments"),
    /** The reply whose mention started it. */
    sourceCommentId: optionalReference("comments"),
    creatorId: optionalReference("users"),
    summary: optionalText,
    /** Each step has `content` and `status`. */
    plan: json("objectList")({ nullable: true }),
    externalLink: optionalText,
    /** Each has `url` and `label`. */
    externalUrls: json("objectList")({ default: [] }),
    /** `pending`, `active`, `awaitingInput`, `stopping`, `complete`, `error` or `stale`. */
    status: text({ default: "pending", bookkeeping: true }),
    slugId: text({ default: "", bookkeeping: true }),
    startedAt: eventTime,
    endedAt: eventTime,
    planUpdatedAt: eventTime,
    lastActiveAt: eventTime,
    /** Set if the agent gave no sign within ten seconds. */
    unresponsiveAt: eventTime,
  },
} as const satisfies Table;

export const agent_activities = {
  key: ["id"],
  columns: {
    ...entityColumns,
    agentSessionId: reference("agent_sessions"),
    userId: reference("users"),
    /** `thought`, `action`, `elicitation`, `response`, `error`, or a person's `prompt`. */
    type: text(),
    body: optionalText,
    // Of an action.
    action: optionalText,
    parameter: optionalText,
    result: optionalText,
    ephemeral: off,
    signal: optionalText,
    signalMetadata: json()({ nullable: true }),
    /** The comment that shows it in the thread. */
    sourceCommentId: text({ nullable: true, references: "comments", bookkeeping: true }),
  },
} as const satisfies Table;

/** An app's settings. A client id with no row here is the impersonated user's, and takes any secret. */
export const oauth_apps = {
  key: ["clientId"],
  columns: {
    clientId: text(),
    clientSecret: text(),
    /** Whom it acts as with `actor=app`. */
    userId: reference("users"),
    /** Null for any. */
    redirectUris: json("textList")({ nullable: true }),
  },
} as const satisfies Table;

/** Authorization codes and refresh tokens. */
export const oauth_codes = {
  key: ["code"],
  bookkeeping: true,
  columns: {
    code: text(),
    /** `authorization_code` or `refresh_token`. */
    grantType: text(),
    clientId: text(),
    userId: reference("users"),
    scopes: textList,
    redirectUri: optionalText,
    /** PKCE's, with its method before a colon. */
    challenge: optionalText,
    expiresAt: optionalTime,
  },
} as const satisfies Table;

/** A row is bookkeeping: what counts is the link to it. */
export const uploaded_files = {
  key: ["path"],
  bookkeeping: true,
  columns: {
    /** What follows the host in its `assetUrl`. */
    path: text(),
    userId: reference("users"),
    filename: text(),
    contentType: text(),
    size: integer(),
    isPublic: boolean({ default: false }),
    /** Null until the bytes arrive. */
    content: bytes({ nullable: true }),
    signature: text({ default: "" }),
    stopwatch: integer({ default: 0 }),
    createdAt: time({ nullable: true }),
  },
} as const satisfies Table;
