import { existsSync, realpathSync, statSync } from "node:fs";
import { validateHeaderName, validateHeaderValue } from "node:http";
import { register } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { StartupError } from "../errors.js";
import type { Service, WireResponse } from "../services/contract.js";
import { lazy } from "../services/kit/lazy.js";
import { builtIn, Registry } from "../services/registry.js";
import type { Family } from "../tasks/family.js";
import { familyProblems } from "./families.js";
import { describeFailure } from "./failures.js";
import { conflictOf, manifestProblems } from "./manifest.js";

/** The built-in services, and all that some plug-ins add. */
export interface Plugins {
  readonly registry: Registry;
  /** The plug-ins' own. */
  readonly services: readonly Service[];
  /** Folders. */
  readonly seeds: readonly string[];
  readonly testsuites: readonly string[];
  /** Of generated tasks. */
  readonly families: readonly Family[];
}

const ENTRIES = ["index.js", "index.mjs", "index.ts", "index.mts"];

const registerHooks = lazy(() =>
  register(new URL("assets/hooks.mjs", import.meta.url), {
    data: { kitUrl: new URL("../plugin.js", import.meta.url).href },
  }),
);

/** A reply that could not be sent must count as the service's fault, and be rolled back. */
function requireReply(reply: WireResponse | undefined): WireResponse {
  const { status = 0, headers, body } = reply ?? {};
  const hasBody = typeof body === "string" || Buffer.isBuffer(body);
  if (!Number.isInteger(status) || status < 200 || status > 599 || !headers || !hasBody) {
    throw new TypeError("`handle` must give { status, headers, body }, with a body that is text or a Buffer");
  }
  for (const [name, value] of Object.entries(headers)) {
    validateHeaderName(name);
    validateHeaderValue(name, value);
  }
  return reply!;
}

async function loadPlugin(dir: string, taken: readonly Service[]): Promise<{ service?: Service; families: unknown[] }> {
  function refuse(cause: string): never {
    throw new StartupError(`Cannot load the plug-in ${dir}: ${cause}`);
  }
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) refuse("there is no such folder");
  const folder = realpathSync(dir);
  const entry = ENTRIES.find((name) => existsSync(join(folder, name))) ?? refuse("it has no index.js or index.ts");
  registerHooks();
  const module = (await import(pathToFileURL(join(folder, entry)).href).catch(async (error: unknown) =>
    refuse(await describeFailure(error, folder)),
  )) as { service?: unknown; default?: unknown; families?: unknown };

  const { service: exported = module.default, families = [] } = module;
  if (!Array.isArray(families)) refuse("`families` must be a list");
  if (exported === undefined) return families.length > 0 ? { families } : refuse(`${entry} exports no \`service\``);
  const problems = manifestProblems(exported);
  if (problems.length > 0) refuse(problems.join("; "));
  const service = exported as Service;
  const conflict = conflictOf(service, taken);
  if (conflict !== undefined) refuse(conflict);
  const handle: Service["handle"] = async (request, context) => requireReply(await service.handle(request, context));
  return { service: Object.assign(Object.create(service) as Service, { handle }), families };
}

/** Runs each plug-in's code, with this process's rights. Rejects with a `StartupError` that gives the reason. */
export async function loadPlugins(dirs: readonly string[] = []): Promise<Plugins> {
  const distinct = [...new Map(dirs.map((dir) => [existsSync(dir) ? realpathSync(dir) : dir, dir])).values()];
  const [services, families]: [Service[], Family[]] = [[], []];
  for (const dir of distinct) {
    const plugin = await loadPlugin(dir, [...builtIn.all, ...services]);
    if (plugin.service) services.push(plugin.service);
    const problems = await familyProblems(plugin.families, families);
    if (problems.length > 0) throw new StartupError(`Cannot load the plug-in ${dir}: ${problems.join("; ")}`);
    families.push(...(plugin.families as Family[]));
  }
  const folders = (name: string): string[] => distinct.map((dir) => join(dir, name)).filter((path) => existsSync(path));
  const registry = services.length > 0 ? new Registry([...builtIn.all, ...services]) : builtIn;
  return { registry, services, families, seeds: folders("seeds"), testsuites: folders("testsuites") };
}
