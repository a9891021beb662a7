import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "../errors.js";
import type { EnvironmentDetails } from "../protocol/environments.js";
import type { Soundstage } from "./soundstage.js";

const ANY_PORT = "{port}";
const POLL_MS = 100;
/** How long an environment must have been still before a bot counts as done. */
const QUIET_MS = 1_000;

export interface Listening {
  /** For the command: each service's signing secret, and `PORT` if one was chosen. */
  readonly variables: Record<string, string>;
  readonly urls: readonly string[];
  /** The one that `{port}` stood for. */
  readonly port: number | undefined;
  /** Ends the subscriptions that `listen` made. */
  stop(): Promise<void>;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Each is `URL`, for every service, or `service=URL`. */
function urlsByService(given: readonly string[], services: readonly string[]): Map<string, string> {
  const urls = new Map<string, string>();
  for (const text of given) {
    const [, named, url] = /^(?:(\w+)=)?(.*)$/s.exec(text)!;
    for (const service of named === undefined ? services : [named]) {
      if (urls.has(service)) throw new Refusal(400, `--events-url: ${service} has two URLs; write them as SERVICE=URL`);
      urls.set(service, url!);
    }
  }
  return urls;
}

/**
 * Subscribes for a command that is yet to start, so that it misses nothing that is done first. With `bySocket`, the
 * events of a service that has no URL are kept for a socket.
 */
export async function listen(
  client: Soundstage,
  { environmentId, services, subscriptions }: EnvironmentDetails,
  { eventsUrl = [], bySocket }: { eventsUrl?: readonly string[] | undefined; bySocket: boolean },
): Promise<Listening> {
  const eventsOf = new Map((await client.listServices()).map(({ name, events }) => [name, events]));
  const names = services.map(({ service }) => service).filter((name) => eventsOf.get(name));
  const port = eventsUrl.some((url) => url.includes(ANY_PORT)) ? await freePort() : undefined;
  const urls = urlsByService(
    eventsUrl.map((url) => url.replace(ANY_PORT, String(port))),
    names,
  );
  const variables: Record<string, string> = port === undefined ? {} : { PORT: String(port) };
  const made: string[] = [];
  for (const [service, url] of urls) {
    const variable = eventsOf.get(service)?.secretVariable;
    const added = await client.subscribe(environmentId, { service, url, verify: false });
    made.push(added.subscriptionId);
    if (variable !== undefined) variables[variable] = added.secret!;
  }
  for (const service of bySocket ? names : []) {
    const isHeard = urls.has(service) || subscriptions.some((other) => other.service === service);
    if (isHeard || !eventsOf.get(service)!.hasSocket) continue;
    made.push((await client.subscribe(environmentId, { service })).subscriptionId);
  }
  const added = made.filter((id) => !subscriptions.some(({ subscriptionId }) => subscriptionId === id));
  const stop = async (): Promise<void> => {
    await Promise.allSettled(added.map((id) => client.unsubscribe(environmentId, id)));
  };
  return { variables, urls: [...urls.values()], port, stop };
}

/**
 * Resolves with true once a bot has been reached, has fallen quiet and `holds`; with false if `signal` comes first.
 * It asks once for each state of the environment.
 */
export async function whenSettled(
  client: Soundstage,
  environmentId: string,
  holds: () => Promise<boolean>,
  signal: AbortSignal,
): Promise<boolean> {
  let [seen, since, asked] = ["", 0, ""];
  while (await sleep(POLL_MS, true, { signal }).catch(() => false)) {
    const { requestCount, subscriptions } = await client.getEnv(environmentId);
    const isReached = subscriptions.length === 0 || subscriptions.some(({ reached }) => reached);
    const state = `${requestCount} ${isReached}`;
    if (state !== seen) [seen, since] = [state, performance.now()];
    if (requestCount === 0 || !isReached || state === asked || performance.now() - since < QUIET_MS) continue;
    asked = state;
    if (await holds()) return true;
  }
  return false;
}
