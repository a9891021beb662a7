// Processor time, from Linux's /proc.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Server } from "./processes.js";
import { figure } from "./report.js";
import type { Sample } from "./statistics.js";

const TICK_MS = 10;

/** Includes children that have ended. */
function millisecondsOf(pid: number | string): number {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]!.split(" ");
    return TICK_MS * fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0);
  } catch {
    // A backend may end meanwhile, and its parent then has its time.
    return 0;
  }
}

export function postgresProcesses({ postgresPid }: Server): string[] {
  const backends = execFileSync("pgrep", ["-P", String(postgresPid)], { encoding: "utf8" });
  return [...backends.trim().split("\n"), String(postgresPid)];
}

function readings(server: Server): number[] {
  const postgres = postgresProcesses(server).reduce((sum, each) => sum + millisecondsOf(each), 0);
  const { user, system } = process.cpuUsage();
  return [millisecondsOf(server.pid), postgres, (user + system) / 1000];
}

export const PARTIES = "server, Postgres, load";

export interface Costed extends Sample {
  /** What each of the parties spent on one piece of work. */
  readonly cost: string;
}

export async function costed(server: Server, run: () => Promise<Sample>): Promise<Costed> {
  const before = readings(server);
  const sample = await run();
  const each = readings(server).map((after, party) => (after - before[party]!) / sample.latencies.length);
  return { ...sample, cost: `${each.map(figure).join(" + ")} ms` };
}
