import { refused } from "../errors.js";
import { filled } from "../model/inputs.js";
import { archive, creates, onRow, type Operations } from "../model/operation.js";
import type { Session } from "../session.js";
import type { Stored } from "../tables/index.js";
import { notify } from "./issues/activity.js";

const TARGETS = ["issueId", "commentId", "projectUpdateId", "initiativeUpdateId"] as const;

async function tellAuthor(
  session: Session,
  { issueId, commentId, emoji: reactionEmoji }: Stored<"reactions">,
): Promise<void> {
  if (issueId) {
    const { creatorId } = await session.read.get("issues", issueId);
    await notify(session, [creatorId], { type: "issueEmojiReaction", issueId, reactionEmoji });
  }
  const comment = commentId ? await session.read.get("comments", commentId) : undefined;
  if (comment?.issueId) {
    await notify(session, [comment.userId], {
      type: "issueCommentReaction",
      issueId: comment.issueId,
      commentId,
      reactionEmoji,
    });
  }
}

export const mutations: Operations = {
  reactionCreate: creates(
    "reactions",
    { inputs: `id ${TARGETS.join(" ")}`, rules: { emoji: filled(100) } },
    async (values, session) => {
      const [target, ...more] = TARGETS.filter((column) => values[column]);
      if (!target || more.length > 0) throw refused("A reaction must be to exactly one issue, comment or update.");
      const identity = { [target]: values[target], emoji: values.emoji, userId: session.viewer.id };
      const [existing] = await session.read.where("reactions", identity);
      if (existing) return existing;
      const reaction = await session.write.create("reactions", { ...identity, id: values.id });
      await tellAuthor(session, reaction);
      return reaction;
    },
  ),

  reactionDelete: onRow("reactions", (reaction, session) => {
    session.requireAuthorOrAdmin(reaction.userId);
    return archive(session, "reactions", reaction);
  }),
};
