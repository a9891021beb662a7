import type { Client } from "undici";
import { httpsClient, type Reply, send } from "./http.js";
import type { Server } from "./processes.js";
import type { Scenario } from "./scenario.js";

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
