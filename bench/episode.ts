import type { Client } from "undici";
import { httpsClient, type Reply, send } from "./http.js";
import type { Server } from "./processes.js";

export const GENERAL = "C01GENERAL99";
export const ENG = "7ea30000-0000-4000-8000-000000000001";

export const issuesPage = (first: number): object => ({
  query: `{ issues(first: ${first}) {
    nodes { id identifier title priority createdAt state { name } assignee { name } }
    pageInfo { hasNextPage endCursor } } }`,
});

/** An agent's three reads and two writes, and how they are graded. */
export interface Scenario {
  readonly service: string;
  readonly host: string;
  act(client: Client): Promise<void>;
  readonly assertions: readonly object[];
}

export const slack: Scenario = {
  service: "slack",
  host: "slack.com",
  async act(client) {
    await send(client, "GET", "/api/conversations.list");
    await send(client, "GET", "/api/users.list");
    await send(client, "GET", `/api/conversations.history?channel=${GENERAL}&limit=20`);
    const { ts } = await send(client, "POST", "/api/chat.postMessage", { channel: GENERAL, text: "Hello" });
    await send(client, "POST", "/api/reactions.add", { channel: GENERAL, timestamp: ts, name: "wave" });
  },
  assertions: [
    { diff_type: "added", entity: "messages", where: { message_text: "Hello" }, expected_count: 1 },
    { diff_type: "added", entity: "message_reactions", where: { reaction_type: "wave" }, expected_count: 1 },
  ],
};

export const linear: Scenario = {
  service: "linear",
  host: "api.linear.app",
  async act(client) {
    const graphql = (body: object): Promise<Reply> => send(client, "POST", "/graphql", body);
    await graphql({ query: "{ viewer { id name email } }" });
    await graphql({ query: "{ teams { nodes { id key name } } }" });
    await graphql(issuesPage(20));
    const { data } = await graphql({
      query: "mutation($input: IssueCreateInput!) { issueCreate(input: $input) { success issue { id identifier } } }",
      variables: { input: { teamId: ENG, title: "Hello" } },
    });
    await graphql({
      query: "mutation($id: String!) { issueUpdate(id: $id, input: { priority: 1 }) { success } }",
      variables: { id: data.issueCreate.issue.id },
    });
  },
  assertions: [{ diff_type: "added", entity: "issues", where: { title: "Hello", priority: 1 }, expected_count: 1 }],
};

export interface Environment {
  readonly environmentId: string;
  readonly proxyUrl: string;
}

export const manage = (server: Server, path: string, body: object = {}): Promise<Reply> =>
  send(server.api, "POST", `/api/platform${path}`, body);

export const initEnv = (server: Server, templateName: string): Promise<Environment> =>
  manage(server, "/initEnv", { templateName });

export const deleteEnv = (server: Server, { environmentId }: Environment): Promise<unknown> =>
  send(server.api, "DELETE", `/api/platform/env/${environmentId}`);

export function clientOf(server: Server, { proxyUrl }: Environment, { host }: Scenario): Client {
  const { port, password } = new URL(proxyUrl);
  return httpsClient(Number(port), host, server.certificate, password);
}

export async function act(server: Server, environment: Environment, scenario: Scenario): Promise<void> {
  const client = clientOf(server, environment, scenario);
  await scenario.act(client).finally(() => client.destroy());
}

/** One whole episode, in a closed world. A grade other than a pass ends the benchmark. */
export async function episode(server: Server, scenario: Scenario): Promise<void> {
  const environment = await initEnv(server, `${scenario.service}_default`);
  const { runId } = await manage(server, "/startRun", { envId: environment.environmentId });
  await act(server, environment, scenario);
  const expectedOutput = { assertions: scenario.assertions, closed_world: true };
  const grade = await manage(server, "/evaluateRun", { runId, expectedOutput });
  if (grade.passed !== true) throw new Error(`An episode was misgraded: ${JSON.stringify(grade)}`);
  await deleteEnv(server, environment);
}
