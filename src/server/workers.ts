import cluster, { type Worker } from "node:cluster";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Logger } from "pino";
import { AggregatorRegistry } from "prom-client";
import { messageOf, StartupError } from "../errors.js";
import { openData } from "./data.js";
import { type ServerOptions, settle } from "./options.js";
import { requireKeyBeyondLoopback, type RunningServer } from "./start.js";
import type { FromWorker, LogSettings, ToWorker } from "./worker-messages.js";

type Addresses = Extract<FromWorker, { type: "listening" }>;

const RESTART_AFTER_MS = 1_000;
/** A private cluster takes 300 connections. Each worker also keeps one for notifications. */
const PRIVATE_CONNECTIONS = 280;

/** Runs `count` processes on the same two ports. They share nothing but the database and the CA's folder. */
export async function startWorkers(
  count: number,
  options: ServerOptions,
  log: LogSettings,
  logger: Logger,
): Promise<RunningServer> {
  const settings = settle(options);
  requireKeyBeyondLoopback(settings);
  const data = await openData(settings, logger);
  if (data.url === undefined) {
    await data.close();
    throw new StartupError("PGlite serves one process only. Use --workers 1, install Postgres, or set DATABASE_URL.");
  }
  const share = settings.databaseUrl ? Infinity : Math.max(1, Math.floor(PRIVATE_CONNECTIONS / count) - 1);
  const shared = {
    ...settings,
    databaseUrl: data.url,
    caDir: data.caDir,
    connections: Math.min(settings.connections, share),
  };
  const metrics = new AggregatorRegistry();
  const exits = new Map<Worker, Promise<void>>();
  let closing: Promise<void> | undefined;
  cluster.setupPrimary({ exec: fileURLToPath(new URL("worker.js", import.meta.url)), args: [] });

  function spawn(announces: boolean): Promise<Addresses> {
    const worker = cluster.fork();
    const tell = (message: ToWorker): void => void worker.send(message, () => {});
    const exit = new Promise<void>((resolve) => worker.once("exit", () => resolve()));
    exits.set(worker, exit);
    void exit.then(() => exits.delete(worker));
    worker.on("error", () => {});
    return new Promise((resolve, reject) => {
      void exit.then(() => reject(new StartupError("A worker ended as it started. Its output says why.")));
      worker.on("message", (message: FromWorker) => {
        if (message.type === "waiting") tell({ type: "start", options: shared, log, announces });
        else if (message.type === "failed") reject(new StartupError(message.message));
        else if (message.type === "listening") {
          resolve(message);
          void exit.then(replace);
        } else if (message.type === "metrics") {
          metrics.clusterMetrics().then(
            (text) => tell({ type: "metrics", id: message.id, text }),
            (error: unknown) => tell({ type: "metrics", id: message.id, error: messageOf(error) }),
          );
        }
      });
    });
  }

  async function replace(): Promise<void> {
    if (closing) return;
    logger.error("A worker ended; starting another");
    while (!closing && !(await spawn(false).catch(() => undefined))) await sleep(RESTART_AFTER_MS);
  }

  const close = (): Promise<void> =>
    (closing ??= (async () => {
      for (const worker of exits.keys()) worker.process.kill("SIGUSR2");
      await Promise.all(exits.values());
      await data.close();
    })());

  try {
    const started = await Promise.all(Array.from({ length: count }, (_, index) => spawn(index === 0)));
    const { url, proxyPort } = started[0]!;
    const store = data.description;
    return { url, proxyPort, apiKey: settings.apiKey, store, close, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}
