import { episode, startLoggingFloor } from "../episode.js";
import type { Scenario } from "../scenario.js";
import { scenario as slack, withSetup } from "../services/slack.js";
import { type Server, startServer } from "../processes.js";
import { type Costed, costed, PARTIES } from "../processor.js";
import { compareFigures, compareRates, compareTimes, printRow, reportRate, type Target } from "../report.js";
import { interleave, merge, repeat, sustain, timed } from "../statistics.js";

const LANES = 16;
const WARM_UP_EPISODES = 400;
const TARGETS = { durable: 0.4, throwaway: 0.5 };
/** What a Slack episode sent in the first release. */
const TRAFFIC_BEFORE = { statements: 85, round_trips: 39 };

async function trafficOf({ api }: Server): Promise<number[]> {
  const text = await (await api.request({ method: "GET", path: "/metrics" })).body.text();
  return Object.keys(TRAFFIC_BEFORE).map((name) => Number(text.match(`\nsoundstage_database_${name} (\\d+)`)![1]));
}

/** The counts include the server's chores, which are a few in a second. */
export async function measureTraffic(): Promise<void> {
  const server = await startServer("soundstage", "throwaway");
  const count = 100;
  for (const [kind, scenario, target] of [
    ["A Slack episode's", slack, { atMost: 0.5 }],
    ["With a setup of its own, its", withSetup, {}],
  ] as const) {
    await repeat(4, 2, () => episode(server, scenario));
    const before = await trafficOf(server);
    await repeat(count, 2, () => episode(server, scenario));
    const after = await trafficOf(server);
    for (const [at, [name, released]] of Object.entries(TRAFFIC_BEFORE).entries()) {
      const measure = `${kind} ${name.replace("_", " ")} to Postgres; a plain one's in version 0.1.0`;
      compareFigures(measure, (after[at]! - before[at]!) / count, released, "", target);
    }
  }
  await server.stop();
}

/** Each service runs unbroken, so that clean-up is paid for. The floor runs before, between and after. */
export async function measureEpisodes(scale: number, scenarios: readonly Scenario[]): Promise<void> {
  const round = { lanes: LANES, seconds: 1.5 * scale, windows: 5 };
  const warmUp = (server: Server, scenario: Scenario): Promise<void> =>
    repeat(Math.ceil(WARM_UP_EPISODES * Math.min(scale, 2.5)), LANES, () => episode(server, scenario));
  for (const mode of ["durable", "throwaway"] as const) {
    const [server, floor] = await Promise.all([startServer("soundstage", mode), startServer("floor", mode)]);
    const floorRound = (): Promise<Costed> =>
      costed(floor, () => sustain({ ...round, windows: 1 }, () => episode(floor, slack)));
    await warmUp(floor, slack);
    let before = await floorRound();
    const compare = async (name: string, running: Server, scenario: Scenario, target: Target): Promise<void> => {
      await warmUp(running, scenario);
      const ours = await costed(running, () => sustain(round, () => episode(running, scenario)));
      const after = await floorRound();
      compareRates(`${name}; the floor`, ours, merge([before, after]), target);
      printRow(`Processor time for each: ${PARTIES}`, ours.cost, after.cost);
      before = after;
    };
    for (const scenario of scenarios) {
      await compare(`Episodes, ${scenario.service}, ${mode}`, server, scenario, { atLeast: TARGETS[mode] });
    }
    if (mode === "durable" && scenarios.includes(slack)) {
      await compare("Episodes, slack with a setup of their own, durable", server, withSetup, {});
      const logging = await startLoggingFloor(server, slack);
      await compare("The logging floor's episodes, with Slack's replies", logging, slack, {});
      await logging.stop();
    }
    await Promise.all([server, floor].map((running: Server) => running.stop()));
  }
}

/** Each service's episode beside Slack's, one at a time and in turns. */
export async function measureServices(scale: number, scenarios: readonly Scenario[]): Promise<void> {
  const server = await startServer("soundstage", "durable");
  const others = scenarios.filter(({ service }) => service !== slack.service);
  const turns = [slack, ...others].map((scenario) => () => timed(() => episode(server, scenario)));
  await interleave(Math.ceil(25 * scale), turns);
  const [beside, ...times] = await interleave(Math.ceil(40 * scale), turns);
  for (const [index, { service }] of others.entries()) {
    compareTimes(`An episode, ${service}; slack`, times[index]!, beside!, { atMost: 2 });
  }
  await server.stop();
}

export async function measurePglite(scale: number, scenarios: readonly Scenario[]): Promise<void> {
  const server = await startServer("soundstage", "pglite");
  for (const scenario of scenarios) {
    await repeat(2 * LANES, LANES, () => episode(server, scenario));
    const sample = await sustain({ lanes: LANES, seconds: scale, windows: 3 }, () => episode(server, scenario));
    reportRate(`Episodes, ${scenario.service}, PGlite`, sample);
  }
  await server.stop();
}
