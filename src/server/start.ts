import { isLoopback } from "../api/access.js";
import { StartupError } from "../errors.js";
import { openData } from "./data.js";
import { createLogger } from "./logger.js";
import type { MetricsReader } from "./node.js";
import { type ServerOptions, type Settings, settle } from "./options.js";
import type { RunningServer } from "./running.js";

export type { RunningServer };

export function requireKeyBeyondLoopback({ host, apiKey }: Settings): void {
  if (apiKey !== undefined || isLoopback(host)) return;
  throw new StartupError(`Listening on ${host} needs an API key. Set SOUNDSTAGE_API_KEY, or use --host 127.0.0.1.`);
}

/** Starts the management API and the proxy in this process. */
export async function startServer(
  options: ServerOptions = {},
  readMetrics: MetricsReader = (registry) => () => registry.metrics(),
): Promise<RunningServer> {
  const settings = settle(options);
  const { logger = createLogger("warn") } = settings;
  requireKeyBeyondLoopback(settings);
  const loading = import("../plugins/load.js").then(({ loadPlugins }) => loadPlugins(settings.plugins));
  // One may be refused, and nothing should have been started by then.
  if (settings.plugins.length > 0) await loading;
  // A new Postgres takes about as long to start as the rest of the server does to load.
  const [data, plugins, { startNode }] = await Promise.all([openData(settings, logger), loading, import("./node.js")]);
  return startNode(settings, plugins, data, logger, readMetrics);
}
