// How long one episode waits while others do the costliest things that are known.
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "undici";
import { clientOf, deleteEnv, type Environment, initEnv, manage } from "../episode.js";
import { send } from "../http.js";
import { type Server, startServer } from "../processes.js";
import { compareFigures, figure } from "../report.js";
import type { Scenario } from "../scenario.js";
import { scenario as linear } from "../services/linear.js";
import { GENERAL, scenario as slack } from "../services/slack.js";
import { median, timed } from "../statistics.js";

const EVERY_MS = 25;

export interface Neighbour {
  /** Runs `work`, and prints the neighbour's worst wait meanwhile against its usual call. */
  beside(name: string, work: () => Promise<unknown>): Promise<void>;
  leave(): Promise<void>;
}

/** An episode that makes one small call after another. */
export async function neighbourOn(server: Server): Promise<Neighbour> {
  const client = clientOf(server, await initEnv(server, "slack_default"), slack);
  async function waitsDuring(work: Promise<unknown>): Promise<number[]> {
    const waits: number[] = [];
    const ended = work.then(() => true);
    do waits.push(await timed(() => send(client, "GET", `/api/conversations.info?channel=${GENERAL}`)));
    while (!(await Promise.race([ended, sleep(EVERY_MS)])));
    return waits;
  }
  const usual = median(await waitsDuring(sleep(1_500)));
  return {
    async beside(name, work) {
      const worst = Math.max(...(await waitsDuring(work())));
      compareFigures(`Another episode's worst wait beside ${name}; its usual call`, worst, usual, "ms", { atMost: 50 });
    },
    leave: () => client.destroy(),
  };
}

interface Heavy {
  readonly name: string;
  readonly scenario: Scenario;
  prepare(client: Client): Promise<unknown>;
  readonly path: string;
  readonly body: object;
}

const times = <Item>(count: number, item: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => item(at));

const describe = (description: string) => (client: Client) =>
  send(client, "POST", "/graphql", {
    query:
      'mutation($description: String) { issueUpdate(id: "ENG-1", input: { description: $description }) { success } }',
    variables: { description },
  });

const ALIASES = times(450, (at) => `d${at}: description`).join(" ");

const HEAVY: readonly Heavy[] = [
  {
    name: "a phrase of 900 words in 2 MB of Slack",
    scenario: slack,
    async prepare(client) {
      const message = { channel: GENERAL, text: `${"a ".repeat(19_999)}b` };
      for (let posted = 0; posted < 50; posted += 1) await send(client, "POST", "/api/chat.postMessage", message);
    },
    path: "/api/search.messages",
    body: { query: `"${"a ".repeat(900)}b"` },
  },
  {
    name: "160 Linear filters on a long text",
    scenario: linear,
    prepare: describe("é".repeat(250_000)),
    path: "/graphql",
    body: {
      query: "query($filter: IssueFilter) { issues(filter: $filter) { nodes { id } } }",
      variables: { filter: { or: times(160, () => ({ description: { containsIgnoreCaseAndAccent: "x" } })) } },
    },
  },
  {
    name: "2,250 aliases of a long text",
    scenario: linear,
    prepare: describe("x".repeat(250_000)),
    path: "/graphql",
    body: { query: `{ ${times(5, (at) => `i${at}: issue(id: "ENG-1") { ${ALIASES} }`).join(" ")} }` },
  },
];

const FLOODS = [
  { name: "5,000 posts in a loop", count: 5_000, filler: "" },
  { name: "40 MB of posts", count: 1_000, filler: " lorem ipsum".repeat(3_300) },
];

const TESTS: Readonly<Record<string, string>> = {
  slack: "slack-bench/post-message",
  linear: "linear-bench/extend-document",
};

interface Episode {
  readonly client: Client;
  /** Grades and deletes it. */
  end(): Promise<void>;
}

async function begin(server: Server, scenario: Scenario): Promise<Episode> {
  const environment: Environment = await manage(server, "/initEnv", { testId: TESTS[scenario.service] });
  const { runId } = await manage(server, "/startRun", { envId: environment.environmentId });
  const client = clientOf(server, environment, scenario);
  return {
    client,
    async end() {
      await client.destroy();
      const { status } = await manage(server, "/evaluateRun", { runId });
      if (status !== "failed") throw new Error(`A heavy episode was graded ${status}`);
      await deleteEnv(server, environment);
    },
  };
}

export async function measureNeighbours(): Promise<void> {
  const server = await startServer("soundstage", "durable");
  const neighbour = await neighbourOn(server);
  for (const { name, scenario, prepare, path, body } of HEAVY) {
    const episodes = await Promise.all(times(8, () => begin(server, scenario)));
    const clients = episodes.map(({ client }) => client);
    await Promise.all(clients.map(prepare));
    const call = async (client: Client): Promise<void> => {
      const headers = { "content-type": "application/json" };
      const reply = await client.request({ method: "POST", path, headers, body: JSON.stringify(body) });
      const text = await reply.body.text();
      if (reply.statusCode >= 500 || text.includes('"internal_error"')) throw new Error(`${name} was a fault of ours`);
    };
    const ms = await timed(() => call(clients[0]!));
    const alone = `eight calls of ${name} (alone, one ends in ${figure(ms / 1000)} s)`;
    await neighbour.beside(alone, () => Promise.all(clients.map(call)));
    await neighbour.beside("the grades and deletes of those eight", () =>
      Promise.all(episodes.map(({ end }) => end())),
    );
  }
  for (const { name, count, filler } of FLOODS) {
    await neighbour.beside(`${name}, graded and deleted`, async () => {
      const { client, end } = await begin(server, slack);
      for (let posted = 0; posted < count; posted += 1) {
        await send(client, "POST", "/api/chat.postMessage", { channel: GENERAL, text: `Post ${posted}${filler}` });
      }
      await end();
    });
  }
  const { tasks } = await send(server.api, "GET", "/api/platform/tasks?level=5&count=4");
  await neighbour.beside("the first start of four level 5 tasks, whose companies are built", async () => {
    for (const { id } of tasks) await deleteEnv(server, await manage(server, "/initEnv", { testId: id }));
  });
  await neighbour.leave();
  await server.stop();
}
