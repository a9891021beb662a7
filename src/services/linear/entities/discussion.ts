import { referring, type Entities } from "../model/entity.js";
import { workspaceUrl } from "../rules/naming.js";
import type { Viewing } from "../model/viewing.js";
import type { Stored } from "../tables/index.js";
import {
  documentContent,
  documentIsVisible,
  reactionData,
  reactionsTo,
  visibleIfAll,
  visibleWith,
  withInitiative,
  withIssue,
  withProject,
} from "./shared.js";

const withUpdates = visibleIfAll(
  visibleWith("projectUpdateId", "project_updates", withProject()),
  visibleWith("initiativeUpdateId", "initiative_updates", withInitiative),
);

const commentIsVisible = visibleIfAll(
  withIssue(),
  withProject(),
  withInitiative,
  withUpdates,
  visibleWith("documentId", "documents", documentIsVisible),
);

/** A paragraph for each paragraph of the Markdown, with its marks left in the text. */
function proseMirror(body: string): string {
  const content = body
    .split(/\n{2,}/)
    .filter(Boolean)
    .map((text) => ({ type: "paragraph", content: [{ type: "text", text }] }));
  return JSON.stringify({ type: "doc", content });
}

export const comments: Entities["comments"] = {
  type: "Comment",
  archivedMeansDeleted: true,
  visible: commentIsVisible,
  relations: {
    children: referring("comments", "parentId"),
    agentSession: referring("agent_sessions", "commentId"),
    agentSessions: referring("agent_sessions", "commentId"),
    spawnedAgentSessions: referring("agent_sessions", "sourceCommentId"),
    createdIssues: referring("issues", "sourceCommentId"),
    reactions: reactionsTo("commentId"),
  },
  computed: {
    bodyData: ({ bodyData, body }) => bodyData ?? proseMirror(body),
    reactionData: reactionData("comments"),
    documentContentId: ({ documentId }) => documentId,
    documentContent: async ({ documentId }, session) => {
      const document = documentId && (await session.read.load("documents", documentId));
      return document ? documentContent("documents", document, document.content ?? "", session) : null;
    },
  },
};

export const reactions: Entities["reactions"] = {
  type: "Reaction",
  archivedMeansDeleted: true,
  visible: visibleIfAll(withIssue(), withUpdates, visibleWith("commentId", "comments", commentIsVisible)),
};

/** Each type's category, and what its actor did. */
const NOTIFICATION_TYPES = new Map([
  ["issueAssignedToYou", ["assignments", "assigned the issue to you"]],
  ["issueUnassignedFromYou", ["assignments", "unassigned you"]],
  ["issueStatusChanged", ["statusChanges", "changed the status"]],
  ["issueNewComment", ["commentsAndReplies", "commented"]],
  ["issueMention", ["mentions", "mentioned you"]],
  ["issueCommentMention", ["mentions", "mentioned you in a comment"]],
  ["issueEmojiReaction", ["reactions", "reacted to the issue"]],
  ["issueCommentReaction", ["reactions", "reacted to your comment"]],
]);

type Notification = Stored<"notifications">;

const issueOf = ({ issueId }: Notification, { read }: Viewing): Promise<Stored<"issues">> =>
  read.get("issues", issueId);
const commentOf = async ({ commentId }: Notification, { read }: Viewing): Promise<Stored<"comments"> | null> =>
  commentId ? read.load("comments", commentId) : null;

export const notifications: Entities["notifications"] = {
  type: "Notification",
  otherTypes: ["IssueNotification"],
  owned: (row, { viewer }) => `${row}."userId" = ${viewer}`,
  visible: withIssue(),
  computed: {
    category: ({ type }) => NOTIFICATION_TYPES.get(type)?.[0] ?? "subscriptions",
    title: async (row, session) => (await issueOf(row, session)).title,
    subtitle: async ({ type, actorId }, { read }) => {
      const actor = actorId ? (await read.get("users", actorId)).name : "Linear";
      return `${actor} ${NOTIFICATION_TYPES.get(type)?.[1] ?? "updated the issue"}`;
    },
    url: async (row, session) => ((await commentOf(row, session)) ?? (await issueOf(row, session))).url,
    inboxUrl: ({ id }, { viewer }) => `${workspaceUrl(viewer.urlKey)}/inbox/notification/${id}`,
    team: async (row, session) => session.read.get("teams", (await issueOf(row, session)).teamId),
    parentCommentId: async (row, session) => (await commentOf(row, session))?.parentId,
    parentComment: async (row, session) => {
      const parentId = (await commentOf(row, session))?.parentId;
      return parentId && session.read.load("comments", parentId);
    },
  },
};
