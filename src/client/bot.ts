import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { ActRequest, ActResult, WaitRequest, WaitResult } from "../protocol/bots.js";
import { listen } from "./listening.js";
import type { Soundstage } from "./soundstage.js";
import { SoundstageError } from "./transport.js";

const START_SECONDS = 30;
const POLL_MS = 50;
const LONGEST_OUTPUT = 16 * 1024;
/** Below what the route takes, and what the client waits for a reply. */
const LONGEST_POLL_SECONDS = 60;

export interface BotOptions {
  /**
   * Where it takes events: `URL` or `service=URL`, or several. `{port}` stands for a free port, which it is given as
   * `PORT`. Without one, it must open a socket.
   */
  readonly eventsUrl?: string | readonly string[];
  /** Further variables, such as its tokens. */
  readonly variables?: Readonly<Record<string, string>>;
  readonly cwd?: string;
  /** To start in; 30 by default. */
  readonly timeoutSeconds?: number;
}

/** Does what a person does in the vendor's interface, and waits for the app's acknowledgement if one is due. */
export function act({ transport }: Soundstage, envId: string, request: ActRequest): Promise<ActResult> {
  return transport.call("POST", `/env/${encodeURIComponent(envId)}/act`, request);
}

export type WaitOptions = Omit<WaitRequest, "until">;

/** Resolves once the agent has written a matching row or made a matching call. Otherwise says what did happen. */
export async function waitFor(
  { transport }: Soundstage,
  envId: string,
  until: WaitRequest["until"],
  { after, timeoutSeconds = 10 }: WaitOptions = {},
): Promise<WaitResult> {
  for (let left = timeoutSeconds; ; left -= LONGEST_POLL_SECONDS) {
    const request = { until, after, timeoutSeconds: Math.min(left, LONGEST_POLL_SECONDS) };
    const result = await transport.call<WaitResult>("POST", `/env/${encodeURIComponent(envId)}/wait`, request);
    if (result.met) return result;
    if (left <= LONGEST_POLL_SECONDS)
      throw new SoundstageError(`Waited ${timeoutSeconds} s in vain: ${result.detail}`, 408);
  }
}

async function isListening(url: string): Promise<boolean> {
  const { hostname, port, protocol } = new URL(url);
  const socket = connect({
    host: hostname.replace(/^\[|\]$/g, ""),
    port: Number(port || (protocol === "https:" ? 443 : 80)),
    autoSelectFamily: true,
  });
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** A bot that is running, captured. It is stopped at the end of an `await using` block. */
export interface Bot extends AsyncDisposable {
  /** Where it takes events. */
  readonly urls: readonly string[];
  /** The end of all that it has printed. */
  output(): string;
  /** As the function `act`, but it also rejects if the bot's acknowledgement was late or malformed. */
  act(as: string, action: string, input?: Record<string, unknown>, options?: { service?: string }): Promise<ActResult>;
  /** As the function `waitFor`, for what was done since it started. A failure ends with what it printed. */
  waitFor(until: WaitRequest["until"], options?: WaitOptions): Promise<WaitResult>;
  stop(): Promise<void>;
}

/** Starts a command captured in an environment, and resolves once it listens or has connected. */
export async function startBot(
  client: Soundstage,
  envId: string,
  command: readonly string[],
  options: BotOptions = {},
): Promise<Bot> {
  const { cwd, timeoutSeconds = START_SECONDS } = options;
  const eventsUrl = [options.eventsUrl ?? []].flat();
  const environment = await client.getEnv(envId);
  const listening = await listen(client, environment, { eventsUrl, bySocket: eventsUrl.length === 0 });
  const ending = new AbortController();
  let exited: Promise<unknown> | undefined;
  let [output, status] = ["", undefined as number | undefined];
  const stop = async (): Promise<void> => {
    ending.abort();
    await exited;
    await listening.stop();
  };
  const failure = (message: string, code?: number): SoundstageError => {
    const fate = status === undefined ? "" : `\nThe bot has exited with status ${status}.`;
    return new SoundstageError(
      `${message}${fate}\n${output ? `The bot printed:\n${output}` : "The bot printed nothing."}`,
      code,
    );
  };
  const isReady = async (): Promise<boolean> =>
    eventsUrl.length > 0
      ? (await Promise.all(listening.urls.map(isListening))).every(Boolean)
      : (await client.getEnv(envId)).subscriptions.some(({ url, reached }) => url === null && reached);

  try {
    if (eventsUrl.length === 0 && (await client.getEnv(envId)).subscriptions.every(({ url }) => url !== null)) {
      throw new SoundstageError("No service of this environment has sockets, so the bot needs an eventsUrl");
    }
    // Loaded late, to keep it out of the cost of importing the package.
    const { launch } = await import("../capture/launch.js");
    const variables = { ...listening.variables, ...options.variables };
    const launched = await launch(await client.getCapture(envId), command, {
      cwd,
      variables,
      signal: ending.signal,
      stdio: ["ignore", "pipe", "pipe"],
    });
    for (const pipe of [launched.child.stdout!, launched.child.stderr!]) {
      pipe.setEncoding("utf8").on("data", (text: string) => (output = (output + text).slice(-LONGEST_OUTPUT)));
    }
    exited = launched.exited.then((exit) => (status = exit.status));
    const deadline = performance.now() + timeoutSeconds * 1000;
    while (!(await isReady())) {
      const awaited = eventsUrl.length > 0 ? `listen at ${listening.urls.join(" and ")}` : "open a socket";
      if (status !== undefined) throw failure(`The bot did not ${awaited}.`);
      if (performance.now() > deadline) throw failure(`The bot did not ${awaited} within ${timeoutSeconds} s.`);
      await sleep(POLL_MS);
    }
  } catch (error) {
    await stop();
    throw error;
  }

  return {
    urls: listening.urls,
    output: () => output,
    async act(as, action, input, { service } = {}) {
      const result = await act(client, envId, { as, action, with: input, service });
      const { error, detail } = result.acknowledgement ?? {};
      if (error !== undefined)
        throw failure(`The bot failed at ${action}: ${[error, detail].filter(Boolean).join(": ")}`);
      return result;
    },
    waitFor: (until, { after = environment.requestCount, ...more } = {}) =>
      waitFor(client, envId, until, { after, ...more }).catch((error: unknown) => {
        throw error instanceof SoundstageError && error.status === 408 ? failure(error.message, 408) : error;
      }),
    stop,
    [Symbol.asyncDispose]: stop,
  };
}
