import { episode } from "../episode.js";
import type { Scenario } from "../scenario.js";
import { scenario as slack } from "../services/slack.js";
import { type Server, startServer } from "../processes.js";
import { type Costed, costed, PARTIES } from "../processor.js";
import { compareRates, compareTimes, printRow, reportRate } from "../report.js";
import { interleave, merge, repeat, sustain, timed } from "../statistics.js";

const LANES = 16;
const WARM_UP_EPISODES = 1_000;

/** Each service runs for an unbroken minute, so that clean-up is paid for. The floor runs before, between and after. */
export async function measureEpisodes(scale: number, scenarios: readonly Scenario[]): Promise<void> {
  const minute = { lanes: LANES, seconds: 5 * scale, windows: 12 };
  for (const mode of ["durable", "throwaway"] as const) {
    const [server, floor] = [await startServer("soundstage", mode), await startServer("floor", mode)];
    const floorRound = (): Promise<Costed> =>
      costed(floor, () => sustain({ ...minute, windows: 2 }, () => episode(floor, slack)));
    await repeat(WARM_UP_EPISODES, LANES, () => episode(floor, slack));
    let before = await floorRound();
    for (const scenario of scenarios) {
      await repeat(WARM_UP_EPISODES, LANES, () => episode(server, scenario));
      const ours = await costed(server, () => sustain(minute, () => episode(server, scenario)));
      const after = await floorRound();
      compareRates(`Episodes, ${scenario.service}, ${mode}; the floor`, ours, merge([before, after]), {
        atLeast: 1 / 3,
      });
      printRow(`Processor time for each: ${PARTIES}`, ours.cost, after.cost);
      before = after;
    }
    await Promise.all([server, floor].map((running: Server) => running.stop()));
  }
}

/** Each service's episode beside Slack's, one at a time and in turns. */
export async function measureServices(scale: number, scenarios: readonly Scenario[]): Promise<void> {
  const server = await startServer("soundstage", "durable");
  const others = scenarios.filter(({ service }) => service !== slack.service);
  const turns = [slack, ...others].map((scenario) => () => timed(() => episode(server, scenario)));
  await interleave(Math.ceil(100 * scale), turns);
  const [beside, ...times] = await interleave(Math.ceil(200 * scale), turns);
  for (const [index, { service }] of others.entries()) {
    compareTimes(`An episode, ${service}; slack`, times[index]!, beside!, { atMost: 2 });
  }
  await server.stop();
}

export async function measurePglite(scale: number, scenarios: readonly Scenario[]): Promise<void> {
  const server = await startServer("soundstage", "pglite");
  for (const scenario of scenarios) {
    await repeat(2 * LANES, LANES, () => episode(server, scenario));
    const sample = await sustain({ lanes: LANES, seconds: 3 * scale, windows: 3 }, () => episode(server, scenario));
    reportRate(`Episodes, ${scenario.service}, PGlite`, sample);
  }
  await server.stop();
}
