import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Environments } from "../environments/environments.js";
import type { LoggedRequest } from "../environments/log/logged-request.js";
import { countCopies } from "../store/copies.js";
import type { Database } from "../store/database.js";

function outcomeOf({ error, fault, gaps, calls }: LoggedRequest): string {
  if (error !== null) return "error";
  if (gaps.length > 0) return "gap";
  if (fault !== null) return "injected_fault";
  return calls.some((call) => call.error !== undefined) ? "refused" : "ok";
}

/** Counters are this process's. Gauges are read from the database, so every node reports the same. */
export function createMetrics(database: Database, environments: Environments): Registry {
  const registry = new Registry();
  const registers = [registry];
  const requests = new Counter({
    name: "soundstage_requests_total",
    help: "Calls to simulated services",
    labelNames: ["service", "outcome"],
    registers,
  });
  const durations = new Histogram({
    name: "soundstage_request_seconds",
    help: "Time that a service took over a call",
    labelNames: ["service"],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 10],
    registers,
  });
  environments.on("request", (entry) => {
    if (entry.kind !== "call") return;
    const service = entry.service!;
    requests.inc({ service, outcome: outcomeOf(entry) });
    durations.observe({ service }, entry.durationMs / 1000);
  });

  const gauge = (
    name: string,
    help: string,
    read: () => Promise<number>,
    aggregator: "first" | "sum" = "first",
  ): void =>
    void new Gauge({
      name,
      help,
      aggregator,
      registers,
      async collect() {
        this.set(await read());
      },
    });
  gauge("soundstage_environments", "Live environments", async () => {
    const select = "SELECT count(*) AS live FROM soundstage.environments WHERE expires_at > now()";
    return (await database.query<{ live: number }>(select)).rows[0]!.live;
  });
  gauge("soundstage_leased_copies", "Pooled schemas in use", async () => (await countCopies(database)).leased);
  gauge("soundstage_idle_copies", "Pooled schemas ready for use", async () => (await countCopies(database)).idle);
  const { traffic } = database;
  gauge("soundstage_database_statements", "Statements sent since the start", async () => traffic.statements, "sum");
  gauge("soundstage_database_round_trips", "Round trips since the start", async () => traffic.roundTrips, "sum");
  gauge("process_resident_memory_bytes", "Resident memory", async () => process.memoryUsage.rss(), "sum");
  const cpuSeconds = async (): Promise<number> => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
  gauge("soundstage_cpu_seconds", "Processor time used since the start", cpuSeconds, "sum");
  return registry;
}
