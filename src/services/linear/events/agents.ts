import type { NetChange } from "../../../store/diff.js";
import type { Row } from "../../../store/tables.js";
import type { Session } from "../session.js";
import type { Stored } from "../tables/index.js";
import { payloadOf, payloadType } from "./payloads.js";

type AgentSession = Stored<"agent_sessions">;

export const AGENT_EVENT = "AgentSessionEvent";

/** A session that someone else started, or a person's turn in one. */
export function callsOnAgent({ table, before, after }: NetChange): boolean {
  return (
    !before &&
    (table === "agent_sessions"
      ? after!.status === "pending"
      : table === "agent_activities" && after!.type === "prompt")
  );
}

const escaped = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

async function promptContext(
  { read }: Session,
  row: AgentSession,
  thread: readonly Stored<"comments">[],
): Promise<string> {
  const { identifier, title, description, teamId } = await read.get("issues", row.issueId);
  const said = await Promise.all(
    thread.map(async ({ userId, createdAt, body }) => {
      const author = userId === null ? "Linear" : (await read.get("users", userId)).name;
      return `<comment author="${escaped(author)}" created-at="${createdAt}">${escaped(body)}</comment>`;
    }),
  );
  return [
    `<issue identifier="${identifier}">`,
    `<title>${escaped(title)}</title>`,
    ...(description ? [`<description>${escaped(description)}</description>`] : []),
    `<team name="${escaped((await read.get("teams", teamId)).name)}"/>`,
    "</issue>",
    `<primary-directive-thread comment-id="${row.commentId}">${said.join("\n")}</primary-directive-thread>`,
  ].join("\n");
}

async function whatStartedIt(session: Session, row: AgentSession): Promise<object> {
  const root = row.commentId === null ? null : await session.read.load("comments", row.commentId);
  const thread = root ? [root, ...(await session.read.where("comments", { parentId: root.id }))] : [];
  const earlier = thread.filter(({ id }) => id !== row.sourceCommentId);
  const shown = (comment: Row): Promise<object> => payloadOf("comments", comment, payloadType("CommentChild"), session);
  return {
    action: "created",
    promptContext: await promptContext(session, row, thread),
    previousComments: earlier.length < thread.length ? await Promise.all(earlier.map(shown)) : undefined,
  };
}

async function prompted(session: Session, activity: Stored<"agent_activities">): Promise<object> {
  const shown = await payloadOf("agent_activities", activity, payloadType("AgentActivity"), session);
  return {
    action: "prompted",
    agentActivity: { ...shown, content: { type: "prompt", body: activity.body }, signalMetadata: null },
  };
}

export async function agentPayload(
  { table, after }: NetChange,
  session: Session,
): Promise<{ row: AgentSession; payload: object }> {
  const activity = table === "agent_activities" ? (after as Stored<"agent_activities">) : undefined;
  const row = await session.read.get("agent_sessions", activity?.agentSessionId ?? (after!.id as string));
  const { appUserId } = row;
  const { organizationId } = session.viewer;
  const app = await session.context.db
    .selectFrom("oauth_apps")
    .select("clientId")
    .where("userId", "=", appUserId)
    .orderBy("clientId")
    .executeTakeFirst();
  const payload = {
    type: AGENT_EVENT,
    ...(await (activity ? prompted(session, activity) : whatStartedIt(session, row))),
    ...{ appUserId, organizationId, oauthClientId: app?.clientId ?? appUserId, createdAt: session.now, guidance: null },
    agentSession: { ...(await payloadOf("agent_sessions", row, payloadType("AgentSession"), session)), organizationId },
  };
  return { row, payload };
}
