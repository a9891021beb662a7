// The program that each process of `--workers` runs.
import { once } from "node:events";
import { AggregatorRegistry, type Registry } from "prom-client";
import { StartupError } from "../errors.js";
import { createLogger } from "./logger.js";
import { startServer } from "./start.js";
import type { FromWorker, ToWorker } from "./worker-messages.js";

const tell = (message: FromWorker): Promise<unknown> => new Promise((sent) => process.send!(message, sent));

function receive<Type extends ToWorker["type"]>(type: Type, id?: number): Promise<Extract<ToWorker, { type: Type }>> {
  return new Promise((resolve) => {
    process.on("message", function listen(message: Extract<ToWorker, { type: Type }> & { id?: number }) {
      if (message.type !== type || message.id !== id) return;
      process.off("message", listen);
      resolve(message);
    });
  });
}

function metricsOfAllWorkers(registry: Registry): () => Promise<string> {
  AggregatorRegistry.setRegistries([registry]);
  // Making one is what has this process answer the primary's requests for its figures.
  new AggregatorRegistry();
  let asked = 0;
  return async () => {
    const id = (asked += 1);
    const [{ text, error }] = await Promise.all([receive("metrics", id), tell({ type: "metrics", id })]);
    if (text === undefined) throw new Error(error);
    return text;
  };
}

// A terminal signals the whole group. The primary passes it on, as SIGUSR2, so that it outlasts the workers.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});

const [{ options, log, announces }] = await Promise.all([receive("start"), tell({ type: "waiting" })]);
const logger = createLogger(announces ? log.level : "silent", log.format);
try {
  const server = await startServer({ ...options, logger }, metricsOfAllWorkers);
  logger.level = log.level;
  await Promise.all([
    once(process, "SIGUSR2"),
    tell({ type: "listening", url: server.url, proxyPort: server.proxyPort }),
  ]);
  await server.close();
} catch (error) {
  if (!(error instanceof StartupError)) throw error;
  await tell({ type: "failed", message: error.message });
}
process.exit();
