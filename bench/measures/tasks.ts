import { deleteEnv, type Environment, manage } from "../episode.js";
import { send } from "../http.js";
import { type Server, startServer } from "../processes.js";
import { compareTimes, figure, printRow } from "../report.js";
import { interleave, timed } from "../statistics.js";
import { databaseMegabytes } from "./crowd.js";

const BUILT_IN = "workplace-bench/file-bug-from-thread";
const WARM_UP = 600;
const QUARTER = 100;

async function drawIds(server: Server, count: number): Promise<string[]> {
  const ids: string[] = [];
  while (ids.length < count) {
    const query = `level=1,2,3&seed=bench&count=${count}&offset=${ids.length}`;
    const { tasks } = await send(server.api, "GET", `/api/platform/tasks?${query}`);
    ids.push(...(tasks as { id: string }[]).map(({ id }) => id));
  }
  return ids;
}

/** Gives the milliseconds until the agent could begin. The episode is then graded as idle, and deleted. */
async function startAndEnd(server: Server, testId: string): Promise<number> {
  let environment!: Environment;
  let runId!: string;
  const time = await timed(async () => {
    environment = await manage(server, "/initEnv", { testId });
    ({ runId } = await manage(server, "/startRun", { envId: environment.environmentId }));
  });
  const { status } = await manage(server, "/evaluateRun", { runId });
  if (status !== "failed") throw new Error(`Doing nothing was graded ${status} in ${testId}`);
  await deleteEnv(server, environment);
  return time;
}

/** Every task is new to the server, so each start includes generating it. */
export async function measureTasks(scale: number): Promise<void> {
  const server = await startServer("soundstage", "durable");
  const [rounds, quarter] = [Math.ceil(150 * Math.min(scale, 2)), Math.ceil(QUARTER * scale)];
  const ids = await drawIds(server, WARM_UP + rounds + 4 * quarter);
  const next = (): Promise<number> => startAndEnd(server, ids.pop()!);
  for (let done = 0; done < WARM_UP; done += 1) await (done % 20 === 0 ? startAndEnd(server, BUILT_IN) : next());
  const [generated, builtIn] = await interleave(rounds, [next, () => startAndEnd(server, BUILT_IN)]);
  compareTimes("Starting a generated task of levels 1 to 3, beside a built-in test", generated!, builtIn!, {
    atMost: 3,
  });
  const sizes: number[] = [];
  for (let done = 1; done <= 4 * quarter; done += 1) {
    await next();
    if (done % quarter === 0) sizes.push((await databaseMegabytes(server)).rest);
  }
  const span = `after each ${figure(quarter)} of ${figure(4 * quarter)} distinct tasks`;
  printRow(`The database, results aside, ${span}`, `${sizes.map(figure).join(", ")} MB`);
  await server.stop();
}
