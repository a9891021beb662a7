// What Linear does around a change to an issue: history, subscriptions and notifications. All of it is bookkeeping.
import { startOnMention, startSession } from "../../agents/sessions.js";
import { isEmpty, type Values } from "../../model/writer.js";
import { missingFrom } from "../../lists.js";
import type { HistoryChanges } from "../../rules/history.js";
import type { Session } from "../../session.js";

type Id = string | null | undefined;

const distinct = (ids: readonly Id[]): string[] => [...new Set(ids.filter((id) => id != null))];

export async function recordHistory(session: Session, issueId: string, changes: HistoryChanges): Promise<void> {
  if (!isEmpty(changes))
    await session.write.create("issue_histories", { issueId, actorId: session.viewer.id, changes }, "effect");
}

export async function subscribe(
  session: Session,
  issueId: string,
  userIds: readonly Id[],
  cause: "asked" | "effect" = "effect",
): Promise<void> {
  const links = distinct(userIds).map((userId) => ({ issue_id: issueId, user_id: userId }));
  await session.write.link("issue_subscriber_user_association", links, cause);
}

export async function subscribersOf({ read }: Session, issueId: string): Promise<string[]> {
  const users = await read.list<{ id: string }>("issues", issueId, "subscribers", { includeDisabled: true });
  return users.map(({ id }) => id);
}

/** Nobody is told of their own doing. */
export async function notify(session: Session, userIds: readonly Id[], about: Values<"notifications">): Promise<void> {
  const actorId = session.viewer.id;
  const rows = missingFrom([actorId], distinct(userIds)).map((userId) => ({ ...about, userId, actorId }));
  await session.write.createAll("notifications", rows, "effect");
}

/** An agent that takes an issue for itself starts its own session. */
export async function delegated(session: Session, issueId: string, appUserId: string | null): Promise<void> {
  if (appUserId !== null && appUserId !== session.viewer.id) await startSession(session, { issueId, appUserId });
}

const MENTION = /(?:(?<![\p{L}\p{N}])@|linear\.app\/[\w-]{1,64}\/profiles\/)([\p{L}\p{N}_.-]{0,63}[\p{L}\p{N}])/gu;

const handlesIn = (text: string | null): string[] =>
  [...(text ?? "").matchAll(MENTION)].map(([, handle = ""]) => handle.toLowerCase());

/** Subscribes and tells those whom `text` mentions and `earlier` did not. Returns their ids. */
export async function mention(
  session: Session,
  about: { issueId: string; commentId?: string },
  text: string | null,
  earlier: string | null = null,
): Promise<string[]> {
  const known = new Set(handlesIn(earlier));
  const handles = new Set(handlesIn(text).filter((handle) => !known.has(handle)));
  if (handles.size === 0) return [];
  const users = await session.read.where("users", { active: true });
  const named = users.filter(({ displayName }) => handles.has(displayName.toLowerCase()));
  const ids = named.map(({ id }) => id);
  await startOnMention(
    session,
    about,
    named.flatMap(({ id, app }) => (app ? id : [])),
  );
  await subscribe(session, about.issueId, ids);
  await notify(session, ids, { ...about, type: about.commentId ? "issueCommentMention" : "issueMention" });
  return ids;
}
