import pg from "pg";
import { act, deleteEnv, type Environment, episode, initEnv, manage } from "../episode.js";
import { scenario as slack } from "../services/slack.js";
import { residentMegabytes, type Server, startServer } from "../processes.js";
import { compareTimes, figure, printRow } from "../report.js";
import { interleave, repeat, sustain, timed } from "../statistics.js";

const LANES = 16;
const BURST = 256;
const LOAD_LANES = 4;
const FEW = 20;
const MEMORY_LIMIT_MB = 500;

/** Each of these has been used, as a paused rollout's would have been. */
function keepAlive(server: Server, count: number): Promise<void> {
  return repeat(count, LANES, async () => act(server, await initEnv(server, "slack_default"), slack));
}

/** Each one's wait, beside a few episodes that run all the while, and how long it is until each has acted. */
async function burst(server: Server): Promise<{ started: number[]; acted: number[] }> {
  const made: Environment[] = [];
  let isOver = false;
  const load = Array.from({ length: LOAD_LANES }, async () => {
    while (!isOver) await episode(server, slack);
  });
  const begun = performance.now();
  const start = (): Promise<number> => timed(async () => made.push(await initEnv(server, "slack_default")));
  const started = await Promise.all(Array.from({ length: BURST }, start));
  const acted = await Promise.all(made.map((one) => act(server, one, slack).then(() => performance.now() - begun)));
  isOver = true;
  await Promise.all(load);
  await repeat(BURST, LANES, () => deleteEnv(server, made.pop()!));
  return { started, acted };
}

export async function measureCrowd(scale: number): Promise<void> {
  const many = Math.max(BURST, Math.round(BURST * scale));
  const [crowded, quiet] = await Promise.all([
    startServer("soundstage", "durable"),
    startServer("soundstage", "durable"),
  ]);
  await repeat(20, LOAD_LANES, () => episode(crowded, slack));
  const cold = await burst(crowded);
  await manage(crowded, "/templates/slack_default/warm", { copies: BURST + LOAD_LANES });
  const warm = await burst(crowded);
  const measure = `${BURST} \`initEnv\` at once under load, on an empty pool; on a warm one`;
  compareTimes(measure, cold.started, warm.started, { atMost: 4 });
  compareTimes("Until each has then made its five calls, with no time to think", cold.acted, warm.acted, {});

  await keepAlive(crowded, many);
  await keepAlive(quiet, FEW);
  const rounds = [crowded, quiet].map((server) => async () => {
    return (await sustain({ lanes: LANES, seconds: 1 }, () => episode(server, slack))).latencies;
  });
  await repeat(100, LANES, () => episode(crowded, slack));
  await repeat(300, LANES, () => episode(quiet, slack));
  const [ours, beside] = await interleave(Math.ceil(2 * scale), rounds);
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
