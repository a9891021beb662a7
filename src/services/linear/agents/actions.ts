// What a person does with an agent in Linear's own interface.
import { z } from "zod";
import type { ServiceActions } from "../../actions.js";
import type { ServiceContext } from "../../contract.js";
import { actionMaker, cannot, choices } from "../../kit/action.js";
import { LinearError } from "../errors.js";
import { decide } from "../oauth/authorize.js";
import { createComment } from "../operations/comments.js";
import { updateIssue } from "../operations/issues/update.js";
import { Session } from "../session.js";
import type { LinearTables, Stored } from "../tables/index.js";
import { installAsApp } from "./apps.js";
import { type AgentSession, prompt } from "./sessions.js";

const action = actionMaker<LinearTables>();

const issue = z.string().describe("An identifier, such as ENG-12, or an id");
const text = z.string().min(1).max(250_000);
const app = z.string().optional().describe("The agent's id or handle; by default the impersonated user");
const which = {
  issue: issue.optional(),
  session: z.string().optional().describe("By default the latest, of the issue if one is given"),
};

async function asPerson(
  context: ServiceContext<LinearTables>,
  work: (session: Session) => Promise<object>,
): Promise<object> {
  try {
    return (await Session.apart(context, work)) ?? cannot("suspended", "their account is suspended");
  } catch (error) {
    if (error instanceof LinearError)
      cannot(error.extensions.code as string, error.extensions.userPresentableMessage as string);
    throw error;
  }
}

/** An app that OAuth gave tokens to has only the scopes that it asked for. */
async function findAgent(
  session: Session,
  name: string | undefined,
  agentId: string,
  scope: string,
): Promise<Stored<"users">> {
  const { context, read } = session;
  const users = await read.where("users", { active: true });
  const agents = users.filter(({ app, id }) => app || id === agentId);
  const agent =
    agents.find(({ id, displayName }) => [id, displayName].includes(name ?? agentId)) ??
    cannot(
      "app_not_found",
      `there is no agent "${name ?? agentId}"; ${choices(agents.map(({ displayName }) => displayName))}`,
    );
  if (agent.id === session.viewer.id) cannot("invalid_input", "they are the agent itself");
  const issued = await context.db
    .selectFrom("api_tokens")
    .select("scopes")
    .where("userId", "=", agent.id)
    .where("clientId", "is not", null)
    .execute();
  if (issued.length > 0 && !issued.some(({ scopes }) => scopes.includes(scope)))
    cannot("missing_scope", `the app did not ask for the scope ${scope}`);
  await installAsApp(context, agent.id);
  read.forget();
  return agent;
}

async function latestSession({ read }: Session, given: { issue?: string; session?: string }): Promise<AgentSession> {
  if (given.session !== undefined) return read.find("agent_sessions", given.session);
  const onIssue = given.issue === undefined ? {} : { issueId: (await read.find("issues", given.issue)).id };
  const visible = await Promise.all(
    (await read.where("agent_sessions", onIssue)).map(({ id }) => read.load("agent_sessions", id)),
  );
  return visible.findLast(Boolean) ?? cannot("no_session", "they see no agent session there");
}

const idsOf = ({ id, issueId, commentId }: AgentSession): object => ({ sessionId: id, issueId, commentId });

export const actions: ServiceActions<LinearTables> = {
  byName: {
    delegate: action({
      description: "Delegates an issue to the agent, and takes it as assignee if it has none",
      input: { issue, app },
      run: (input, context, agentId) =>
        asPerson(context, async (session) => {
          const agent = await findAgent(session, input.app, agentId, "app:assignable");
          const row = await session.read.find("issues", input.issue);
          if (row.archivedAt) cannot("archived", `${row.identifier} is archived`);
          if (row.delegateId === agent.id)
            cannot("already_delegated", `${row.identifier} is delegated to ${agent.name} already`);
          await updateIssue(session, row, { delegateId: agent.id, assigneeId: row.assigneeId ?? session.viewer.id });
          return idsOf(await latestSession(session, input));
        }),
    }),

    mention: action({
      description: "Comments on an issue, with the agent's handle in front",
      input: { issue, text, app },
      run: (input, context, agentId) =>
        asPerson(context, async (session) => {
          const { displayName } = await findAgent(session, input.app, agentId, "app:mentionable");
          const { id: issueId } = await session.read.find("issues", input.issue);
          await createComment(session, { issueId, body: `@${displayName} ${input.text}` });
          return idsOf(await latestSession(session, input));
        }),
    }),

    prompt: action({
      description: "Writes to the agent in a session's thread",
      input: { text, ...which },
      run: (input, context) =>
        asPerson(context, async (session) => {
          const row = await latestSession(session, input);
          const parentId = row.commentId ?? cannot("no_session", "the session has no thread");
          await createComment(session, { issueId: row.issueId, parentId, body: input.text });
          return idsOf(row);
        }),
    }),

    stop: action({
      description: "Asks the agent to stop its work",
      input: which,
      run: (input, context) =>
        asPerson(context, async (session) => {
          const row = await latestSession(session, input);
          if (!["pending", "active"].includes(row.status))
            cannot("not_working", `the session's status is ${row.status}`);
          await prompt(session, row, { body: "stop", signal: "stop" });
          return idsOf(row);
        }),
    }),

    authorize: action({
      description: "Allows an app at Linear's consent page, or denies it. The result has the `location` to go on to",
      input: { url: z.url().max(8000).describe("The page's URL"), deny: z.boolean().optional() },
      run: ({ url, deny }, context, agentId) =>
        asPerson(context, async () => ({ location: await decide(context, new URL(url), agentId, deny) })),
    }),
  },
};
