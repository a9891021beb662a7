import { json, text, type Table } from "../../../store/tables.js";
import {
  derivedText,
  entityColumns,
  eventTime,
  optionalReference,
  optionalText,
  optionalTime,
  reference,
} from "./columns.js";

export const comments = {
  key: ["id"],
  columns: {
    ...entityColumns,
    body: text(),
    userId: optionalReference("users"),
    // What is commented on: one of these. A reply has the same as its parent.
    issueId: optionalReference("issues"),
    projectId: optionalReference("projects"),
    projectUpdateId: optionalReference("project_updates"),
    initiativeId: optionalReference("initiatives"),
    initiativeUpdateId: optionalReference("initiative_updates"),
    documentId: optionalReference("documents"),
    /** The first comment of the thread. */
    parentId: optionalReference("comments"),
    quotedText: optionalText,
    resolvedAt: optionalTime,
    resolvingCommentId: optionalReference("comments"),
    resolvingUserId: text({ nullable: true, references: "users", bookkeeping: true }),
    editedAt: eventTime,
    url: derivedText,
    /** The body as a ProseMirror document. Null until set by a seed: the API then makes one from the body. */
    bodyData: text({ nullable: true, bookkeeping: true }),

    // In Agent Diff's rows, and unused here.
    agentSessionId: optionalText,
    documentContentId: optionalText,
    externalUserId: optionalText,
    postId: optionalText,
    reactionData: json()({ default: {} }),
    threadSummary: json()({ nullable: true }),
  },
  indexes: [["issueId"]],
} as const satisfies Table;

export const reactions = {
  key: ["id"],
  columns: {
    ...entityColumns,
    /** As it was sent. */
    emoji: text(),
    userId: optionalReference("users"),
    // What is reacted to: one of these.
    issueId: optionalReference("issues"),
    commentId: optionalReference("comments"),
    projectUpdateId: optionalReference("project_updates"),
    initiativeUpdateId: optionalReference("initiative_updates"),
  },
} as const satisfies Table;

/** Someone's inbox. New rows are bookkeeping; reading, snoozing and archiving one is not. */
export const notifications = {
  key: ["id"],
  columns: {
    ...entityColumns,
    /** Whose it is. */
    userId: reference("users"),
    /** Who caused it. */
    actorId: optionalReference("users"),
    /**
     * `issueAssignedToYou`, `issueUnassignedFromYou`, `issueStatusChanged`, `issueNewComment`, `issueMention`,
     * `issueCommentMention`, `issueEmojiReaction` or `issueCommentReaction`.
     */
    type: text(),
    issueId: reference("issues"),
    commentId: optionalReference("comments"),
    reactionEmoji: optionalText,
    readAt: optionalTime,
    snoozedUntilAt: optionalTime,
    unsnoozedAt: eventTime,
  },
} as const satisfies Table;
