// What makes an environment move while a command runs: faults, a script, and events.
import { z } from "zod";
import type { EnvironmentDetails } from "../../protocol/environments.js";
import type { Soundstage } from "../../client/soundstage.js";
import { type FaultRule, faultRule, type ScriptStep, scriptStep } from "../../environments/options.js";
import { Refusal } from "../../errors.js";
import { DocumentProblems, type Path, problemAt, readDocument } from "../../files/document.js";
import type { RunFlags } from "./flags.js";

export interface World {
  readonly faults?: FaultRule[];
  readonly script?: ScriptStep[];
}

async function readList<Item>(path: string | undefined, item: z.ZodType<Item>): Promise<Item[] | undefined> {
  if (path === undefined) return undefined;
  const document = await readDocument(path);
  const { data, error } = z.array(item).safeParse(document.value);
  if (error) throw new DocumentProblems(error.issues.map((at) => problemAt(document, at.path as Path, at.message)));
  return data;
}

export async function readWorld(flags: RunFlags): Promise<World> {
  return { faults: await readList(flags.faults, faultRule), script: await readList(flags.script, scriptStep) };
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

export interface Listening {
  /** For the command: each service's signing secret. */
  readonly variables: Record<string, string>;
  /** Ends the subscriptions that `listen` made. */
  stop(): Promise<void>;
}

/** Subscribes for a command that is yet to start, so that it misses nothing that a script does first. */
export async function listen(
  client: Soundstage,
  { environmentId, services, script, subscriptions }: EnvironmentDetails,
  flags: RunFlags,
): Promise<Listening> {
  const eventsOf = new Map((await client.listServices()).map(({ name, events }) => [name, events]));
  const names = services.map(({ service }) => service).filter((name) => eventsOf.get(name));
  const urls = urlsByService(flags.eventsUrl ?? [], names);
  const variables: Record<string, string> = {};
  const made: string[] = [];
  for (const [service, url] of urls) {
    const variable = eventsOf.get(service)?.secretVariable;
    const added = await client.subscribe(environmentId, { service, url, verify: false });
    made.push(added.subscriptionId);
    if (variable !== undefined) variables[variable] = added.secret!;
  }
  const hasScript = script.length > 0 || flags.script !== undefined;
  for (const service of hasScript ? names : []) {
    const isHeard = urls.has(service) || subscriptions.some((other) => other.service === service);
    if (isHeard || !eventsOf.get(service)!.hasSocket) continue;
    made.push((await client.subscribe(environmentId, { service })).subscriptionId);
  }
  const added = made.filter((id) => !subscriptions.some(({ subscriptionId }) => subscriptionId === id));
  const stop = async (): Promise<void> => {
    await Promise.allSettled(added.map((id) => client.unsubscribe(environmentId, id)));
  };
  return { variables, stop };
}
