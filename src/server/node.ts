import type { Logger } from "pino";
import type { Registry } from "prom-client";
import { ownCapture } from "../api/capture.js";
import { createApi } from "../api/app.js";
import type { Platform } from "../api/platform.js";
import { Environments } from "../environments/environments.js";
import { Events } from "../environments/events/events.js";
import { LIMITS } from "../environments/limits.js";
import { VersionCollector } from "../environments/templates/collector.js";
import { Templates } from "../environments/templates/templates.js";
import { deleteExpired, logMissedCalls, wakeSleepers } from "../environments/lifecycle/upkeep.js";
import type { Plugins } from "../plugins/load.js";
import { loadAuthority } from "../proxy/authority.js";
import { createDialler } from "../proxy/dialler.js";
import type { EgressOptions } from "../proxy/egress.js";
import { startProxy } from "../proxy/listener.js";
import { coveringDomains } from "../services/routing.js";
import { collectBytes } from "../store/bytes.js";
import { evolveTables } from "../store/migrations/evolve.js";
import { SuiteCatalog } from "../suites/catalog.js";
import { Tasks } from "../tasks/tasks.js";
import { type Chore, startChores } from "./chores.js";
import type { Data } from "./data.js";
import { Grades } from "./grades.js";
import { Imports } from "./imports.js";
import { hostInUrl, listenFailure, listenHttp } from "./listening.js";
import { createMetrics } from "./metrics.js";
import type { Settings } from "./options.js";
import type { RunningServer } from "./running.js";

function choresOf({ database, environments, events, suites }: Platform, { retentionDays }: Settings): Chore[] {
  const collector = new VersionCollector(database);
  return [
    { name: "log missed calls", everyMs: 100, run: () => logMissedCalls(database, environments) },
    { name: "deliver timers", everyMs: 500, run: () => wakeSleepers(database, environments) },
    { name: "delete expired environments", everyMs: 1_000, run: () => deleteExpired(database, environments) },
    { name: "send events that are due", everyMs: 500, run: () => events.sendDue() },
    { name: "tidy events", everyMs: 10_000, run: () => events.tidy() },
    { name: "shrink the pool", everyMs: 1_000, run: () => environments.pool.shrink() },
    { name: "vacuum after setups", everyMs: 200, run: () => environments.vacuum.run(database) },
    { name: "free deleted templates", everyMs: 2_000, run: () => collector.run() },
    { name: "collect bytes", everyMs: 5_000, run: async () => void (await collectBytes(database)) },
    { name: "delete old results", everyMs: 60_000, run: () => suites.pruneResults(retentionDays) },
  ];
}

/** Lets a worker report for all its fellows. */
export type MetricsReader = (registry: Registry) => () => Promise<string>;

/** Wires one process's API and proxy to its data, which it closes when it stops or fails to start. */
export async function startNode(
  settings: Settings,
  plugins: Plugins,
  { database, description, caDir, close: closeData }: Data,
  logger: Logger,
  readMetrics: MetricsReader,
): Promise<RunningServer> {
  const { host, apiKey, idleSeconds, maxEnvironments, maxIdleCopies, sharedReads } = settings;
  const { registry } = plugins;
  const started: (() => Promise<void> | void)[] = [closeData];
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> =>
    (closing ??= (async () => {
      for (const stop of started.reverse()) await stop();
    })());

  try {
    const authority = await loadAuthority({ dir: caDir, domains: coveringDomains(registry.all), logger });
    started.push(() => authority.close());
    await evolveTables(database, registry.all);
    const tasks = new Tasks(plugins.families);
    const imports = new Imports(registry, settings.plugins);
    started.push(() => imports.close());
    const templates = new Templates(database, registry, [...plugins.seeds, ...settings.seeds], logger, imports);
    await templates.reportHiddenFiles();
    const environments = new Environments({
      database,
      registry,
      templates,
      logger,
      idleSeconds,
      maxEnvironments,
      maxIdleCopies,
      sharedReads,
    });
    started.push(() => environments.pool.stop());
    const suites = await SuiteCatalog.open({
      database,
      templates,
      folders: [...plugins.testsuites, ...settings.testsuites],
      logger,
      maker: tasks,
    });

    let proxyPort = settings.proxyPort;
    // The rules name the API's port, which is known only once it listens.
    let knowEgress!: (options: EgressOptions) => void;
    const dialler = new Promise<EgressOptions>((resolve) => (knowEgress = resolve)).then((rules) =>
      createDialler(rules, registry.all),
    );
    const events = new Events({ database, environments, logger, dial: async (...to) => (await dialler)(...to) });
    started.push(() => events.close());
    const grader = new Grades(settings.plugins);
    started.push(() => grader.close());
    const platform: Platform = {
      ...{ database, registry, tasks, templates, environments, events, suites, grader, authority, logger, apiKey },
      proxyAddress: (hostname) => settings.advertiseProxy ?? `${hostname}:${proxyPort}`,
      readTemplate: (bytes) => imports.read(bytes),
      metrics: readMetrics(createMetrics(database, environments)),
      draining: () => closing !== undefined,
    };
    started.push(startChores(choresOf(platform, settings), logger));

    const api = await listenHttp(host, settings.port, createApi(platform)).catch((error: unknown) => {
      throw listenFailure(error, host, settings.port, "--port");
    });
    started.push(api.close);
    const egress = { mode: settings.egress, allowHosts: [...settings.allowHosts], managementPort: api.port };
    knowEgress(egress);
    const proxy = await startProxy({
      ...{ host, port: settings.proxyPort, authority, logger },
      services: registry.all,
      gateway: environments,
      maxBodyBytes: LIMITS.serviceBodyBytes,
      sockets: events,
      ownCapture: (environmentId, url) => ownCapture(platform, environmentId, url),
      egress,
    }).catch((error: unknown) => {
      throw listenFailure(error, host, settings.proxyPort, "--proxy-port");
    });
    started.push(proxy.close);
    // Also before the proxy ends its connections, so that sockets are told why.
    started.push(() => events.close());
    proxyPort = proxy.port;

    const reachable = { "0.0.0.0": "127.0.0.1", "::": "::1" }[host] ?? host;
    const url = `http://${hostInUrl(reachable)}:${api.port}`;
    return { url, proxyPort, apiKey, store: description, close, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}
