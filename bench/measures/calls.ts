import { type Dispatcher, Pool } from "undici";
import { clientOf, deleteEnv, initEnv, startLoggingFloor } from "../episode.js";
import type { Scenario } from "../scenario.js";
import { issuesPage, scenario as linear } from "../services/linear.js";
import { GENERAL, scenario as slack } from "../services/slack.js";
import { httpsClient, send } from "../http.js";
import { type Server, startScript, startServer, UNSHARED } from "../processes.js";
import { type Costed, costed, PARTIES } from "../processor.js";
import { compareRates, printRow } from "../report.js";
import { interleave, merge, type Sample, sustain } from "../statistics.js";

const LANES = 16;
const ROUNDS = 3;
const PAGE = 50;

type Call = (to: Dispatcher, channel: string, token?: string) => Promise<unknown>;

const postMessage: Call = (to, channel, token) =>
  send(to, "POST", "/api/chat.postMessage", { channel, text: "Hello" }, token);

const readIssues: Call = async (to, _channel, token) => {
  const { data } = await send(to, "POST", "/graphql", issuesPage(PAGE), token);
  if (data.issues.nodes.length !== PAGE) throw new Error("A page of issues was short");
};

/** Warms up with `work`, and gives the round that measures it. */
async function warmUp(seconds: number, work: (lane: number) => Promise<unknown>): Promise<() => Promise<Sample>> {
  await sustain({ lanes: LANES, seconds: 0.7 * seconds }, work);
  return () => sustain({ lanes: LANES, seconds }, work);
}

/** Through the proxy, with an environment for each lane, as in training. */
async function proxiedRound(server: Server, scenario: Scenario, call: Call, seconds: number): Promise<Costed> {
  const environments = await Promise.all(
    Array.from({ length: LANES }, () => initEnv(server, `${scenario.service}_default`)),
  );
  const clients = environments.map((environment) => clientOf(server, environment, scenario));
  const sample = await costed(server, await warmUp(seconds, (lane) => call(clients[lane]!, GENERAL)));
  await Promise.all([
    ...clients.map((client) => client.destroy()),
    ...environments.map((one) => deleteEnv(server, one)),
  ]);
  return sample;
}

/** Over plain HTTP, which is all that it speaks, and new each round, so that it too starts from its seed. */
async function emulateRound({ service }: Scenario, call: Call, seconds: number): Promise<Sample> {
  const { url, tokens, stop } = await startScript<{ url: string; tokens: string[] }>("emulate", service);
  const pool = new Pool(url, { connections: LANES });
  let count = 0;
  const round = await warmUp(seconds, () => call(pool, "general", `Bearer ${tokens[count++ % tokens.length]}`));
  const sample = await round();
  await pool.destroy();
  await stop();
  return sample;
}

export async function measureCalls(scale: number): Promise<void> {
  const seconds = 1.5 * scale;
  for (const [name, scenario, call, atLeast, flags] of [
    ["`chat.postMessage`", slack, postMessage, 0.5, []],
    [`A page of ${PAGE} issues`, linear, readIssues, 1, [UNSHARED]],
  ] as const) {
    const server = await startServer("soundstage", "durable", ...flags);
    const servers = scenario === slack ? [server, await startLoggingFloor(server, slack)] : [server];
    const [theirs, ours, least] = await interleave<Sample & Partial<Costed>>(ROUNDS, [
      () => emulateRound(scenario, call, seconds),
      ...servers.map((one) => () => proxiedRound(one, scenario, call, seconds)),
    ]);
    compareRates(`${name}, durable; emulate`, merge(ours!), merge(theirs!), { atLeast });
    if (least) compareRates(`The logging floor's ${name}; emulate`, merge(least), merge(theirs!), {});
    const parties = `Processor time for each: ${PARTIES}${least ? "; on the logging floor" : ""}`;
    printRow(parties, ours!.at(-1)!.cost!, least?.at(-1)!.cost ?? "");
    await Promise.all(servers.map((one) => one.stop()));
  }
}

export async function measureProxy(scale: number): Promise<void> {
  const server = await startScript<{ proxyPort: number; directPort: number; certificate: string }>("fixed-reply");
  const round = (port: number, password?: string) => async (): Promise<Sample> => {
    const clients = Array.from({ length: LANES }, () => httpsClient(port, slack.host, server.certificate, password));
    const sample = await (await warmUp(0.4 * scale, (lane) => postMessage(clients[lane]!, GENERAL)))();
    await Promise.all(clients.map((client) => client.destroy()));
    return sample;
  };
  const [proxied, direct] = await interleave(5, [round(server.proxyPort, "fixed"), round(server.directPort)]);
  compareRates("A fixed reply through the proxy; direct HTTPS", merge(proxied!), merge(direct!), { atLeast: 0.9 });
  await server.stop();
}
