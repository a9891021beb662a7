import type { Client } from "undici";
import { httpsClient, type Reply, send } from "./http.js";
import { type Server, startServer } from "./processes.js";
import type { Scenario } from "./scenario.js";

export interface Environment {
  readonly environmentId: string;
  readonly proxyUrl: string;
}

export const manage = (server: Server, path: string, body: object = {}): Promise<Reply> =>
  send(server.api, "POST", `/api/platform${path}`, body);

export const initEnv = (server: Server, templateName: string, setup?: object): Promise<Environment> =>
  manage(server, "/initEnv", { templateName, setup });

export const deleteEnv = (server: Server, { environmentId }: Environment): Promise<unknown> =>
  send(server.api, "DELETE", `/api/platform/env/${environmentId}`);

export function clientOf(server: Server, { proxyUrl }: Environment, { host }: Scenario): Client {
  const { port, password } = new URL(proxyUrl);
  return httpsClient(Number(port), host, server.certificate, password);
}

/** For each size, a client of an environment whose template has that size. */
export async function clientsBySize(
  server: Server,
  scenario: Scenario,
  sizes: readonly number[],
  seedOf: (size: number) => object,
): Promise<Client[]> {
  const clients = [];
  for (const size of sizes) {
    const name = `${scenario.service}_${size}`;
    await manage(server, "/templates", { service: scenario.service, name, seed: seedOf(size) });
    clients.push(clientOf(server, await initEnv(server, name), scenario));
  }
  return clients;
}

export async function act(server: Server, environment: Environment, scenario: Scenario): Promise<void> {
  const client = clientOf(server, environment, scenario);
  await scenario.act(client).finally(() => client.destroy());
}

/** A floor that sends the replies which `server` gives to a scenario, and commits each, but works none of them out. */
export async function startLoggingFloor(server: Server, scenario: Scenario): Promise<Server> {
  const environment = await initEnv(server, `${scenario.service}_default`);
  await act(server, environment, scenario);
  const { requests } = await send(server.api, "GET", `/api/platform/env/${environment.environmentId}/requests`);
  await deleteEnv(server, environment);
  const replies = requests.map(({ request, response }: Reply) => [
    new URL(request.url).pathname,
    JSON.parse(response.body),
  ]);
  const floor = await startServer("floor", "durable");
  await send(floor.api, "PUT", "/replies", Object.fromEntries(replies));
  return floor;
}

/** One whole episode, in a closed world. A grade other than a pass ends the benchmark. */
export async function episode(server: Server, scenario: Scenario): Promise<void> {
  const environment = await initEnv(server, `${scenario.service}_default`, scenario.setup);
  const { runId } = await manage(server, "/startRun", { envId: environment.environmentId });
  await act(server, environment, scenario);
  const expectedOutput = { assertions: scenario.assertions, closed_world: true };
  const grade = await manage(server, "/evaluateRun", { runId, expectedOutput });
  if (grade.passed !== true) throw new Error(`An episode was misgraded: ${JSON.stringify(grade)}`);
  await deleteEnv(server, environment);
}
