import pg from "pg";
import { act, episode, initEnv } from "../episode.js";
import { scenario as slack } from "../services/slack.js";
import { residentMegabytes, type Server, startServer } from "../processes.js";
import { compareTimes, figure, printRow, timeText } from "../report.js";
import { interleave, repeat, sustain, timed } from "../statistics.js";

const LANES = 16;
const BURST = 256;
const FEW = 20;
const MEMORY_LIMIT_MB = 500;

/** Each of these has been used, as a paused rollout's would have been. */
function keepAlive(server: Server, count: number): Promise<void> {
  return repeat(count, LANES, async () => act(server, await initEnv(server, "slack_default"), slack));
}

export async function measureCrowd(scale: number): Promise<void> {
  const many = Math.max(BURST, Math.round(2_000 * scale));
  const [crowded, quiet] = [await startServer("soundstage", "durable"), await startServer("soundstage", "durable")];
  const waits = await Promise.all(Array.from({ length: BURST }, () => timed(() => initEnv(crowded, "slack_default"))));
  printRow(
    `${BURST} initEnv at once on an empty pool`,
    `${timeText(waits)}; all in ${figure(Math.max(...waits) / 1000)} s`,
  );

  await keepAlive(crowded, many - BURST);
  await keepAlive(quiet, FEW);
  const rounds = [crowded, quiet].map((server) => async () => {
    return (await sustain({ lanes: LANES, seconds: 4 * scale }, () => episode(server, slack))).latencies;
  });
  for (const server of [crowded, quiet]) await repeat(300, LANES, () => episode(server, slack));
  const [ours, beside] = await interleave(3, rounds);
  compareTimes(`An episode with ${figure(many)} alive; with ${FEW}`, ours!.flat(), beside!.flat(), { atMost: 1.5 });
  const megabytes = residentMegabytes(crowded.pid);
  const verdict = `under ${MEMORY_LIMIT_MB} MB: ${megabytes < MEMORY_LIMIT_MB ? "met" : "missed"}`;
  printRow(`Server memory with ${figure(many)} alive`, `${figure(megabytes)} MB`, "", "", verdict);
  await Promise.all([crowded.stop(), quiet.stop()]);
}

export async function databaseMegabytes({ databaseUrl }: Server): Promise<{ results: number; rest: number }> {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  const { rows } = await client.query<{ whole: string; results: string }>(`
    SELECT pg_database_size(current_database()) AS whole,
      pg_total_relation_size('soundstage.results') + pg_total_relation_size('soundstage.runs') AS results`);
  await client.end();
  const [whole, results] = [Number(rows[0]!.whole) / 2 ** 20, Number(rows[0]!.results) / 2 ** 20];
  return { results, rest: whole - results };
}

export async function measureGrowth(scale: number): Promise<void> {
  const quarter = Math.round(5_000 * scale);
  const server = await startServer("soundstage", "durable");
  const readings = [];
  for (let done = 0; done < 4; done += 1) {
    await repeat(quarter, LANES, () => episode(server, slack));
    readings.push({ memory: residentMegabytes(server.pid), ...(await databaseMegabytes(server)) });
  }
  const span = `after each ${figure(quarter)} of ${figure(4 * quarter)} episodes`;
  for (const [name, part] of [
    ["Server memory", "memory"],
    ["The database, results aside,", "rest"],
    ["Stored results", "results"],
  ] as const) {
    printRow(`${name} ${span}`, `${readings.map((reading) => figure(reading[part])).join(", ")} MB`);
  }
  await server.stop();
}
