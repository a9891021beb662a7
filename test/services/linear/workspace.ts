// A small workspace with a row in every table, and ways to call it.
import { LinearClient } from "@linear/sdk";
import { afterEach, expect, vi } from "vitest";
import { type EnvironmentChoice, useStage } from "../../support/stage.js";

export const NOW = "2025-03-12T18:00:00.000Z";
export const ENDPOINT = "https://api.linear.app/graphql";

const day = (date: string) => ({ createdAt: `2025-${date}T12:00:00.000Z` });

export const seed = {
  _defaultUser: "ada",
  organizations: [{ name: "Acme" }],
  users: [
    { id: "ada", name: "Ada Okafor", email: "ada@acme.example", admin: true },
    { id: "bo", name: "Bo Lindqvist", email: "bo@acme.example" },
    { id: "cy", name: "Cy Marsh", email: "cy@acme.example", active: false },
    { id: "gus", name: "Gus Guest", email: "gus@acme.example", guest: true },
  ],
  api_tokens: [
    { token: "lin_api_ada", userId: "ada" },
    { token: "lin_api_bo", userId: "bo" },
    { token: "lin_api_cy", userId: "cy" },
    { token: "lin_oauth_reader", userId: "ada", scopes: ["read", "comments:create"] },
  ],
  teams: [
    { id: "eng", name: "Engineering", key: "ENG", timezone: "UTC" },
    { id: "ops", name: "Operations", key: "OPS", triageEnabled: true, issueEstimationType: "fibonacci" },
    { id: "sec", name: "Security", key: "SEC", private: true },
  ],
  team_memberships: [
    { teamId: "eng", userId: "ada" },
    { teamId: "eng", userId: "bo" },
    { teamId: "ops", userId: "gus" },
    { teamId: "sec", userId: "bo" },
  ],
  issue_labels: [
    { id: "bug", name: "Bug" },
    { id: "eng-infra", name: "Infra", teamId: "eng" },
    { id: "eng-api", name: "API", teamId: "eng" },
    { id: "ops-infra", name: "Infra", teamId: "ops" },
    { id: "size", name: "Size" },
    { id: "small", name: "Small", parentId: "size" },
    { id: "large", name: "Large", parentId: "size" },
  ],
  // prettier-ignore
  issues: [
    { id: "e1", identifier: "ENG-1", title: "Login crashes on Safari", description: "Since 100% of users got the new_form.", stateId: "In Progress", priority: 1, estimate: 3, assigneeId: "ada", creatorId: "bo", labelIds: ["bug", "eng-infra", "eng-api"], projectMilestoneId: "beta", cycleId: "c2", dueDate: "2025-03-12", ...day("01-10") },
    { id: "e2", identifier: "ENG-2", title: "Café menu is ÉPUISÉ", stateId: "Todo", priority: 3, assigneeId: "bo", labelIds: ["bug"], parentId: "e1", ...day("03-01") },
    { id: "e3", identifier: "ENG-3", title: "Write the runbook", description: "Cover the login service.", stateId: "Done", estimate: 1, projectId: "atlas", dueDate: "2025-04-01", ...day("03-10") },
    { id: "e4", identifier: "ENG-4", title: "An old idea", archivedAt: "2025-02-01T00:00:00.000Z", ...day("01-02") },
    { id: "o1", identifier: "OPS-1", title: "Rotate the keys", priority: 2, labelIds: ["ops-infra"], ...day("03-12") },
    { id: "s1", identifier: "SEC-1", title: "Secret login hole", ...day("02-01") },
  ],
  issue_subscriber_user_association: [{ issue_id: "e1", user_id: "bo" }],
  issue_relations: [
    { id: "block", issueId: "e1", relatedIssueId: "e2", type: "blocks" },
    { issueId: "e1", relatedIssueId: "s1", type: "related" },
  ],
  issue_histories: [{ issueId: "e1", actorId: "bo", changes: { toAssigneeId: "ada", addedLabelIds: ["bug"] } }],
  comments: [
    { id: "root", issueId: "e1", userId: "bo", body: "I can reproduce it with a zebra." },
    { id: "reply", parentId: "root", userId: "ada", body: "Thanks.", ...day("01-11") },
    { issueId: "s1", userId: "bo", body: "Keep this quiet." },
  ],
  reactions: [{ issueId: "e1", userId: "bo", emoji: "eyes" }],
  attachments: [{ issueId: "e1", url: "https://logs.example/1" }],
  notifications: [{ id: "ping", userId: "ada", actorId: "bo", type: "issueNewComment", commentId: "root" }],
  projects: [
    {
      id: "atlas",
      name: "Atlas",
      content: "A map of everything.",
      statusId: "started",
      leadId: "ada",
      teamIds: ["eng"],
    },
    { id: "borealis", name: "Borealis", teamIds: ["eng", "ops"] },
    { id: "vault", name: "Vault", teamIds: ["sec"] },
  ],
  project_labels: [{ id: "bet", name: "Big bet" }],
  project_milestones: [{ id: "beta", projectId: "atlas", name: "Beta" }],
  project_updates: [{ projectId: "atlas", userId: "ada", body: "Slipping.", health: "atRisk" }],
  project_relations: [{ projectId: "atlas", relatedProjectId: "borealis" }],
  cycles: [
    { id: "c1", teamId: "eng", startsAt: "2025-02-17T00:00:00.000Z" },
    { id: "c2", teamId: "eng", startsAt: "2025-03-03T00:00:00.000Z" },
    { id: "c3", teamId: "eng", startsAt: "2025-03-17T00:00:00.000Z" },
    { id: "c4", teamId: "eng", startsAt: "2025-03-31T00:00:00.000Z" },
  ],
  documents: [{ id: "spec", title: "Atlas spec", content: "Tiles and layers.", projectId: "atlas" }],
  initiatives: [{ id: "growth", name: "Growth", status: "Active" }],
  initiative_to_projects: [{ initiativeId: "growth", projectId: "atlas" }],
  initiative_updates: [{ initiativeId: "growth", userId: "ada", body: "Fine." }],
  custom_views: [{ name: "Everything", ownerId: "ada", shared: true }],
  agent_sessions: [{ id: "errand", appUserId: "gus", issueId: "o1", status: "complete" }],
  agent_activities: [{ agentSessionId: "errand", userId: "gus", type: "response", body: "Done." }],
  webhooks: [{ url: "https://hooks.example/linear", resourceTypes: ["Issue"] }],
};

/** Call once in a test file; each call of the result makes an environment. */
export function useWorkspace() {
  const stage = useStage();
  afterEach(() => void vi.unstubAllGlobals());

  return async function open(choice: EnvironmentChoice = {}) {
    const env = await stage.environment({ service: "linear", seed, clock: NOW, randomSeed: 1, ...choice });

    async function post(query: string, variables?: unknown, authorization?: string) {
      const headers = { "content-type": "application/json", ...(authorization && { authorization }) };
      const reply = await env.fetch(ENDPOINT, { method: "POST", headers, body: JSON.stringify({ query, variables }) });
      const text = await reply.text();
      return { status: reply.status, headers: reply.headers, text, ...JSON.parse(text) };
    }

    /** The value of the first top-level field of a request that must succeed. */
    async function ask(query: string, variables?: unknown, token?: string): Promise<any> {
      const { data, errors } = await post(query, variables, token);
      expect(errors, query).toBeUndefined();
      return Object.values(data)[0];
    }

    /** What Linear would show a person for a request that must fail. */
    async function refusal(query: string, variables?: unknown, token?: string): Promise<string> {
      const { errors, status } = await post(query, variables, token);
      expect([200, 400, 401]).toContain(status);
      expect(errors, query).toBeDefined();
      return errors[0].extensions.userPresentableMessage;
    }

    async function stateId(teamId: string, name: string): Promise<string> {
      const { states } = await ask(`{ team(id: "${teamId}") { states { nodes { id name } } } }`);
      return states.nodes.find((state: any) => state.name === name).id;
    }

    /** The changes that count against an agent: `+table`, `-table` or `table:id:columns`. */
    async function asked(): Promise<string[]> {
      const { inserts, updates, deletes } = await env.diff();
      const rows = (sign: string, list: any[]) =>
        list.filter((row) => !row.__bookkeeping__).map((row) => sign + row.__table__);
      const changed = updates.flatMap(({ __table__, __bookkeeping__ = [], before, after }) => {
        const differs = (column: string) => JSON.stringify(before[column]) !== JSON.stringify(after[column]);
        const columns = Object.keys(after).filter((column) => differs(column) && !__bookkeeping__.includes(column));
        return columns.length > 0 ? `${__table__}:${after.id}:${columns.sort().join()}` : [];
      });
      return [...rows("+", inserts), ...rows("-", deletes), ...changed].sort();
    }

    /** The unmodified SDK. The environment's is the only fetch it has, so it cannot reach the real Linear. */
    function sdk(apiKey = "lin_api_any") {
      vi.stubGlobal("fetch", (input: any, init?: RequestInit) => {
        return new URL(input.url ?? input).hostname === "api.linear.app"
          ? env.fetch(input, init)
          : ownFetch(input, init);
      });
      return new LinearClient({ apiKey });
    }

    return { env, stage, post, ask, refusal, stateId, asked, sdk };
  };
}

const ownFetch = globalThis.fetch;

export const ids = (connection: { nodes: { id: string }[] }) => connection.nodes.map(({ id }) => id).sort();
