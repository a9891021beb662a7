import { once } from "node:events";
import { Command } from "commander";
import { createLogger, LOG_FORMATS, LOG_LEVELS } from "../server/logger.js";
import { SERVER_DEFAULTS, type ServerOptions } from "../server/options.js";
import { startServer } from "../server/start.js";
import { egressFlags, flag, integerFlag, pluginFlag, seedsFlag, storeFlag, testsuitesFlag } from "./support/flags.js";

interface ServeFlags extends Omit<ServerOptions, "allowHosts" | "plugins" | "logger"> {
  readonly workers: number;
  readonly plugin?: string[];
  readonly allowHost?: string[];
  readonly logLevel: (typeof LOG_LEVELS)[number];
  readonly logFormat: (typeof LOG_FORMATS)[number];
}

const MAX_PORT = 65_535;

async function serve({ workers, plugin, allowHost, logLevel, logFormat, ...flags }: ServeFlags): Promise<void> {
  const { env } = process;
  const logger = createLogger(logLevel, logFormat);
  const stopped = Promise.race(["SIGINT", "SIGTERM", "SIGHUP"].map((signal) => once(process, signal)));
  const options = {
    ...flags,
    plugins: plugin,
    allowHosts: allowHost,
    apiKey: env.SOUNDSTAGE_API_KEY,
    databaseUrl: env.SOUNDSTAGE_DATABASE_URL || env.DATABASE_URL,
  };
  const server = await (workers > 1
    ? (await import("../server/workers.js")).startWorkers(
        workers,
        options,
        { level: logLevel, format: logFormat },
        logger,
      )
    : startServer({ ...options, logger }));
  logger.info(`Store: ${server.store}`);
  logger.info(`Listening on ${server.url}, with the proxy on port ${server.proxyPort}`);
  await stopped;
  logger.info("Stopping");
  await server.close();
}

export function command(): Command {
  const defaults = SERVER_DEFAULTS;
  const serveCommand = new Command("serve").addHelpText(
    "after",
    "\nSOUNDSTAGE_API_KEY sets the management key, and DATABASE_URL a Postgres to use.",
  );
  for (const option of [
    flag("--host <address>", "the address to listen on; beyond loopback it needs a key").default(defaults.host),
    integerFlag("--port <port>", "the management API's port", 0, MAX_PORT).default(defaults.port),
    integerFlag("--proxy-port <port>", "the proxy's port", 0, MAX_PORT).default(defaults.proxyPort),
    flag("--advertise-proxy <host:port>", "the proxy's address as agents reach it"),
    flag("--data-dir <dir>", "where the private Postgres and the CA are kept"),
    flag("--ca-dir <dir>", "where the CA is kept (default: ca in the data folder)"),
    storeFlag(),
    flag("--throwaway", "keep nothing, and skip flushing to disk"),
    integerFlag("--workers <count>", "processes that share the ports; one for each core is best", 1, 256).default(1),
    pluginFlag(),
    seedsFlag(),
    testsuitesFlag(),
    ...egressFlags(),
    integerFlag("--connections <count>", "database connections for each worker", 1, 1_000).default(
      defaults.connections,
    ),
    integerFlag("--idle-seconds <seconds>", "delete an environment unused for this long", 1, 10 ** 9).default(
      defaults.idleSeconds,
    ),
    integerFlag("--max-environments <count>", "the most environments alive at once", 1).default(
      defaults.maxEnvironments,
    ),
    integerFlag("--max-idle-copies <count>", "the most copies of templates kept ready, in all", 1).default(
      defaults.maxIdleCopies,
    ),
    flag("--no-shared-reads", "send every query to the database, even one whose result is known"),
    integerFlag("--retention-days <days>", "delete runs and results this old", 1, 10 ** 5).default(
      defaults.retentionDays,
    ),
    flag("--log-level <level>", "debug logs every call").choices(LOG_LEVELS).default("info"),
    flag("--log-format <format>", "auto is pretty on a terminal").choices(LOG_FORMATS).default("auto"),
  ]) {
    serveCommand.addOption(option);
  }
  return serveCommand.action(serve);
}
