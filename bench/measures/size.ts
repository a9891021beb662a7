import { act, clientOf, deleteEnv, type Environment, initEnv, manage } from "../episode.js";
import type { Scenario } from "../scenario.js";
import { ENG, issuesPage, scenario as linear } from "../services/linear.js";
import { GENERAL, scenario as slack } from "../services/slack.js";
import { send } from "../http.js";
import { type Server, startServer, UNSHARED } from "../processes.js";
import { compareFigures, compareTimes, figure } from "../report.js";
import { interleave, timed } from "../statistics.js";
import { neighbourOn } from "./neighbours.js";

const [LARGE, SMALL] = [50_000, 500];
const FORKS = 16;
const FIRST_SECOND = 1_600_000_000;

/** One row in a hundred is about the ferry, so that a larger template has more hits too. */
const topicOf = (index: number): string => (index % 100 === 0 ? "the ferry" : "the quay");

type Seed = Record<string, unknown>;

function slackSeed(size: number): Seed {
  const messages = Array.from({ length: size }, (_, index) => ({
    message_id: `${FIRST_SECOND + index}.000100`,
    channel_id: GENERAL,
    user_id: "U1",
    message_text: `Message number ${index}, about ${topicOf(index)}`,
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
    title: `Issue number ${index}, about ${topicOf(index)}`,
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
  const Search = await timed(() =>
    scenario === slack
      ? send(client, "GET", "/api/search.messages?query=ferry")
      : send(client, "POST", "/graphql", {
          query: '{ searchIssues(term: "ferry", first: 20) { nodes { id title } } }',
        }),
  );
  await client.destroy();
  const Delete = await timed(() => deleteEnv(server, fork));
  await deleteEnv(server, environment);
  return { Init, Diff, Reset, Fork, Delete, Page, Search };
}

const TARGETS: Record<string, number> = { Page: 2, Search: 3 };

export async function measureSize(scale: number): Promise<void> {
  const server = await startServer("soundstage", "durable", UNSHARED);
  const neighbour = await neighbourOn(server);
  const rows = `${figure(LARGE)} rows`;
  for (const [scenario, seedOf] of [
    [slack, slackSeed],
    [linear, linearSeed],
  ] as const) {
    const { service } = scenario;
    const [large, small] = [`${service}_large`, `${service}_small`];
    await manage(server, "/templates", { service, name: small, seed: seedOf(SMALL) });
    // Written out first, since this process is the neighbour too.
    const body = JSON.stringify({ service, name: large, seed: seedOf(LARGE) });
    await neighbour.beside(`the import of ${rows}, ${service}`, async () => {
      const reply = await server.api.request({ method: "POST", path: "/api/platform/templates", body });
      const text = await reply.body.text();
      if (reply.statusCode !== 201) throw new Error(text);
    });

    let parent!: Environment;
    const build = await timed(async () => (parent = await initEnv(server, large)));
    let forks!: Environment[];
    const path = `/env/${parent.environmentId}/fork`;
    const forking = await timed(async () => ({ forks } = await manage(server, path, { count: FORKS })));
    const measure = `The first fork of ${FORKS} at ${rows}, ${service}; the first \`initEnv\``;
    compareFigures(measure, forking / 1000, build / 1000, "s", { atMost: 4 });
    const acting = await timed(() => Promise.all(forks.map((fork) => act(server, fork, scenario))));
    const whole = "Until all have then made their five calls, with no time to think";
    compareFigures(whole, (forking + acting) / 1000, build / 1000, "s", {});

    const lives = [large, small].map((template) => () => life(server, template, scenario));
    await interleave(3, lives);
    const all = await interleave(Math.ceil(15 * scale), lives);
    for (const step of Object.keys(all[0]![0]!)) {
      const [ours, beside] = all.map((lived) => lived.map((times) => times[step]!));
      compareTimes(`${step} at ${rows}, ${service}; at ${SMALL}`, ours!, beside!, { atMost: TARGETS[step] ?? 1.5 });
    }
  }
  await neighbour.leave();
  await server.stop();
}
