import { referring, type Entities } from "../model/entity.js";
import { bySlug, visibleWith, withIssue } from "./shared.js";

export const agent_sessions: Entities["agent_sessions"] = {
  type: "AgentSession",
  archivedMeansDeleted: true,
  visible: withIssue(),
  otherKeys: [bySlug],
  relations: { activities: referring("agent_activities", "agentSessionId") },
  computed: {
    plan: ({ plan, planUpdatedAt }) => plan && { entries: plan, updatedAt: planUpdatedAt },
    externalLinks: ({ externalUrls }) =>
      externalUrls.map(({ url, label }) => ({ url: String(url), label: String(label) })),
    externalUrls: ({ externalUrls }) => JSON.stringify(externalUrls),
    url: async ({ issueId, slugId }, { read }) => `${(await read.get("issues", issueId)).url}#agent-session-${slugId}`,
  },
  constants: { context: [], type: "commentThread" },
};

export const agent_activities: Entities["agent_activities"] = {
  type: "AgentActivity",
  archivedMeansDeleted: true,
  visible: visibleWith("agentSessionId", "agent_sessions", withIssue()),
  computed: {
    content: ({ type, body, action, parameter, result }) => ({
      __typename: `AgentActivity${type[0]!.toUpperCase()}${type.slice(1)}Content`,
      type,
      ...(type === "action" ? { action: action ?? "", parameter: parameter ?? "", result } : { body: body ?? "" }),
    }),
    signalMetadata: ({ signalMetadata }) => signalMetadata && JSON.stringify(signalMetadata),
    promptAuthor: ({ type, userId }, { read }) => (type === "prompt" ? read.load("users", userId) : null),
  },
};
