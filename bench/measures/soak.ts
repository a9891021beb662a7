// Episodes of every service at a fixed rate, so that it can run beside other work. It watches memory and disk.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { episode } from "../episode.js";
import { residentMegabytes, type Server, startServer } from "../processes.js";
import { postgresProcesses } from "../processor.js";
import { figure, printCells } from "../report.js";
import type { Scenario } from "../scenario.js";
import { databaseMegabytes } from "./crowd.js";

const READINGS = 10;
/** If this many episodes are under way, the next waits, and the count of episodes shows it. */
const MOST_AT_ONCE = 16;

/** Proportional set sizes, so that a shared page counts once. */
function postgresMegabytes(server: Server): { own: number; shared: number } {
  const rollups = postgresProcesses(server).map((pid) => {
    try {
      return readFileSync(`/proc/${pid}/smaps_rollup`, "utf8");
    } catch {
      // It has ended meanwhile.
      return "";
    }
  });
  const total = (field: string): number =>
    rollups.reduce((sum, text) => sum + Number(text.match(`${field}: +(\\d+)`)?.[1] ?? 0), 0) / 1024;
  return { own: total("Pss_Anon"), shared: total("Pss_Shmem") };
}

export async function soak(scenarios: readonly Scenario[], minutes: number, rate: number): Promise<void> {
  const server = await startServer("soundstage", "durable");
  const headings = ["Minutes", "Episodes", "Server, MB", "Postgres's own, MB", "Its shared buffers, MB"];
  printCells([...headings, "Database less results, MB", "Results, MB"]);
  printCells(Array<string>(headings.length + 2).fill("---"));
  const start = performance.now();
  const running = new Set<Promise<void>>();
  let [begun, done] = [0, 0];
  let failure: unknown;
  for (let reading = 1; reading <= READINGS; reading += 1) {
    while (performance.now() - start < (reading * minutes * 60_000) / READINGS) {
      if (failure) throw failure;
      if (running.size >= MOST_AT_ONCE) await Promise.race(running);
      const one: Promise<void> = episode(server, scenarios[begun++ % scenarios.length]!)
        .then(() => void (done += 1))
        .catch((error: unknown) => void (failure ??= error))
        .finally(() => running.delete(one));
      running.add(one);
      await sleep(Math.max(0, start + (begun * 1000) / rate - performance.now()));
    }
    const [{ own, shared }, { rest, results }] = [postgresMegabytes(server), await databaseMegabytes(server)];
    printCells(
      [(reading * minutes) / READINGS, done, residentMegabytes(server.pid), own, shared, rest, results].map(figure),
    );
  }
  await Promise.all(running);
  if (failure) throw failure;
  await server.stop();
}
