// An agent session's life: how one starts, what moves its status, and what time does to it.
import type { Json } from "../../../store/tables.js";
import type { ServiceContext } from "../../contract.js";
import type { Cause, Values } from "../model/writer.js";
import { commentUrl } from "../rules/naming.js";
import type { Session } from "../session.js";
import type { LinearTables, Stored } from "../tables/index.js";

export type AgentSession = Stored<"agent_sessions">;

const RESPONSIVE_MS = 10_000;
const IDLE_MS = 30 * 60_000;
const WORKING = ["pending", "active", "stopping"];

const later = ({ now }: ServiceContext<LinearTables>, milliseconds: number): Date =>
  new Date(now.getTime() + milliseconds);

/** A comment that Linear writes for a session. */
export async function addComment(session: Session, values: Values<"comments"> & { issueId: string }): Promise<string> {
  const id = session.context.ids.uuid();
  const url = commentUrl((await session.read.get("issues", values.issueId)).url, id);
  await session.write.create("comments", { ...values, id, url }, "effect");
  return id;
}

/** Without a comment, it gets a thread of its own. With `asked` it is the agent's own, and so begins active. */
export async function startSession(
  session: Session,
  values: Values<"agent_sessions"> & Pick<AgentSession, "issueId" | "appUserId">,
  cause: Cause = "effect",
): Promise<AgentSession> {
  const { context, now, viewer } = session;
  const { issueId, appUserId } = values;
  const body = `This thread is for an agent session with ${(await session.read.get("users", appUserId)).displayName}.`;
  const made = await session.write.create(
    "agent_sessions",
    {
      ...values,
      commentId: values.commentId ?? (await addComment(session, { issueId, body, userId: appUserId })),
      creatorId: viewer.app ? null : viewer.id,
      slugId: context.ids.characters("0123456789abcdef", 12),
      lastActiveAt: now,
      ...(cause === "asked" && { status: "active", startedAt: now }),
    },
    cause,
  );
  if (cause === "effect")
    context.schedule(later(context, RESPONSIVE_MS), { session: made.id, askedAt: context.stopwatch });
  context.schedule(later(context, IDLE_MS), { session: made.id });
  return made;
}

export async function moveTo(
  session: Session,
  row: AgentSession,
  status: string,
  asked: Values<"agent_sessions"> = {},
): Promise<AgentSession> {
  const { context, now } = session;
  const isNew = status !== row.status;
  if (WORKING.includes(status) && !WORKING.includes(row.status))
    context.schedule(later(context, IDLE_MS), { session: row.id });
  return session.write.update("agent_sessions", row, asked, {
    status,
    lastActiveAt: now,
    ...(isNew && status === "active" && { startedAt: now }),
    ...(isNew && status === "complete" && { endedAt: now }),
    ...(WORKING.includes(status) && { endedAt: null }),
    ...(status === "error" && { plan: null }),
  });
}

export async function sessionOn({ read }: Session, commentId: string): Promise<AgentSession | undefined> {
  return (await read.where("agent_sessions", { commentId }))[0];
}

/** A person's turn in a session. */
export async function prompt(
  session: Session,
  row: AgentSession,
  values: Values<"agent_activities">,
): Promise<Stored<"agent_activities">> {
  const activity = { ...values, agentSessionId: row.id, userId: session.viewer.id, type: "prompt" };
  const made = await session.write.create("agent_activities", activity, "effect");
  await moveTo(session, row, values.signal === "stop" ? "stopping" : row.status === "pending" ? "pending" : "active");
  return made;
}

/** A thread has one session, which hears what is said in it anyway. */
export async function startOnMention(
  session: Session,
  about: { issueId: string; commentId?: string },
  appUserIds: readonly string[],
): Promise<void> {
  const { issueId } = about;
  for (const appUserId of appUserIds.filter((id) => id !== session.viewer.id)) {
    const comment = about.commentId === undefined ? undefined : await session.read.get("comments", about.commentId);
    const commentId = comment && (comment.parentId ?? comment.id);
    const present = commentId === undefined ? undefined : await sessionOn(session, commentId);
    if (present?.appUserId === appUserId) continue;
    const sourceCommentId = comment?.parentId || present ? comment!.id : null;
    await startSession(session, { issueId, appUserId, commentId: present ? undefined : commentId, sourceCommentId });
  }
}

export async function runTimer(task: Json, context: ServiceContext<LinearTables>): Promise<void> {
  const { session: id, askedAt } = task as { session: string; askedAt?: number };
  const row = await context.db.selectFrom("agent_sessions").selectAll().where("id", "=", id).executeTakeFirst();
  if (!row || !(askedAt === undefined ? WORKING.includes(row.status) : row.status === "pending")) return;
  const now = context.now.toISOString();
  const left =
    askedAt === undefined
      ? Date.parse(row.lastActiveAt ?? row.createdAt) + IDLE_MS - context.now.getTime()
      : askedAt + RESPONSIVE_MS - context.stopwatch;
  if (left > 0) return context.schedule(later(context, left), task);
  const changes = askedAt === undefined ? { status: "stale", plan: null } : { unresponsiveAt: now };
  await context.bookkeeping
    .updateTable("agent_sessions")
    .set({ ...changes, updatedAt: now })
    .where("id", "=", id)
    .execute();
}
