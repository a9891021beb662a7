import { act, clientOf, deleteEnv, type Environment, initEnv, manage } from "../episode.js";
import type { Scenario } from "../scenario.js";
import { ENG, issuesPage, scenario as linear } from "../services/linear.js";
import { GENERAL, scenario as slack } from "../services/slack.js";
import { send } from "../http.js";
import { type Server, startServer } from "../processes.js";
import { compareTimes } from "../report.js";
import { interleave, timed } from "../statistics.js";

const SIZES = [100_000, 1_000] as const;
const FIRST_SECOND = 1_600_000_000;

type Seed = Record<string, unknown>;

function slackSeed(size: number): Seed {
  const messages = Array.from({ length: size }, (_, index) => ({
    message_id: `${FIRST_SECOND + index}.000100`,
    channel_id: GENERAL,
    user_id: "U1",
    message_text: `Message number ${index}`,
  }));
  return {
    teams: [{ team_id: "T1", team_name: "Bench" }],
    users: [{ user_id: "U1", username: "agent" }],
    channels: [{ channel_id: GENERAL, channel_name: "general", team_id: "T1" }],
    channel_members: [{ channel_id: GENERAL, user_id: "U1" }],
    messages,
  };
}

function linearSeed(size: number): Seed {
  const issues = Array.from({ length: size }, (_, index) => ({
    id: `issue-${index}`,
    teamId: ENG,
    stateId: "todo",
    assigneeId: "agent",
    title: `Issue number ${index}`,
    createdAt: new Date((FIRST_SECOND + index) * 1000).toISOString(),
  }));
  return {
    organizations: [{ id: "bench", name: "Bench" }],
    users: [{ id: "agent", name: "Agent", email: "agent@bench.example" }],
    teams: [{ id: ENG, key: "ENG", name: "Engineering" }],
    workflow_states: [{ id: "todo", teamId: ENG, name: "Todo", type: "unstarted" }],
    issues,
  };
}

/** The time of each step in one environment's life, with an agent's writes in it. */
async function life(server: Server, template: string, scenario: Scenario): Promise<Record<string, number>> {
  let environment!: Environment;
  let fork!: Environment;
  const Init = await timed(async () => (environment = await initEnv(server, template)));
  const path = `/env/${environment.environmentId}`;
  await act(server, environment, scenario);
  const Diff = await timed(() => send(server.api, "GET", `/api/platform${path}/diff`));
  const Fork = await timed(async () => (fork = await manage(server, `${path}/fork`)));
  const Reset = await timed(() => manage(server, `${path}/reset`));

  const client = clientOf(server, environment, scenario);
  const readPage = (): Promise<unknown> =>
    scenario === slack
      ? send(client, "GET", `/api/conversations.history?channel=${GENERAL}&limit=100`)
      : send(client, "POST", "/graphql", issuesPage(50));
  await readPage();
  const Page = await timed(readPage);
  await client.destroy();
  const Delete = await timed(() => deleteEnv(server, fork));
  await deleteEnv(server, environment);
  return { Init, Diff, Reset, Fork, Delete, Page };
}

export async function measureSize(scale: number): Promise<void> {
  const server = await startServer("soundstage", "durable");
  for (const [scenario, seedOf] of [
    [slack, slackSeed],
    [linear, linearSeed],
  ] as const) {
    const { service } = scenario;
    for (const size of SIZES)
      await manage(server, "/templates", { service, name: `${service}_${size}`, seed: seedOf(size) });
    const lives = SIZES.map((size) => () => life(server, `${service}_${size}`, scenario));
    await interleave(5, lives);
    const [large, small] = await interleave(Math.ceil(100 * scale), lives);
    for (const step of Object.keys(large![0]!)) {
      const [ours, beside] = [large!, small!].map((all) => all.map((times) => times[step]!));
      compareTimes(`${step} at 100,000 rows, ${service}; at 1,000`, ours!, beside!, {
        atMost: step === "Page" ? 2 : 1.5,
      });
    }
  }
  await server.stop();
}
