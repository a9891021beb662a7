import type { Capture } from "../capture/capture.js";
import { fetchThrough } from "../capture/credential.js";
import type { Soundstage } from "../client/soundstage.js";
import { SoundstageError } from "../client/transport.js";
import { codeOf, messageOf } from "../errors.js";
import type { ExecuteOptions, ExecutionResult } from "../executors/executor.js";
import type { ExecutorOptions } from "../executors/options.js";
import { BashExecutorProxy, PythonExecutorProxy, TypeScriptExecutorProxy } from "../executors/proxies.js";
import { makeScratch, removeScratch } from "../executors/scratch.js";
import type { EnvironmentDetails, InitEnvRequest } from "../protocol/environments.js";
import type { Evaluation } from "../protocol/evaluation.js";

/** A generated task or a test, or the id of either. */
export type TaskRef = string | { readonly id: string; readonly prompt?: string };

export interface EpisodeOptions extends InitEnvRequest {
  /** For the episode's executors, such as `{ sandbox: "restricted" }`. */
  readonly executor?: ExecutorOptions;
}

/** A result that says something about the agent. */
export type Grade = Evaluation & { readonly reward: number };

/** Soundstage was at fault, so the episode says nothing about the agent. Drop it, or play it again. */
export class UngradedError extends SoundstageError {}

const EXECUTORS = { bash: BashExecutorProxy, python: PythonExecutorProxy, typescript: TypeScriptExecutorProxy };
const LONGEST_ANSWER = 1_000_000;

type Language = keyof typeof EXECUTORS;
type AnyExecutor = InstanceType<(typeof EXECUTORS)[Language]>;

/**
 * One attempt at one task, in an environment of its own, from its start to its grade. It belongs in the trainer's
 * process: give the agent `prompt` and a way to act, and never the episode itself.
 */
export class Episode implements AsyncDisposable {
  readonly #client: Soundstage;
  readonly #options: ExecutorOptions;
  readonly #executors: AnyExecutor[] = [];
  readonly #usual = new Map<Language, AnyExecutor>();
  #scratch: string | undefined;
  #capture: Promise<Capture> | undefined;
  #fault: unknown;
  #closing: Promise<void> | undefined;

  private constructor(
    client: Soundstage,
    readonly environment: EnvironmentDetails,
    readonly runId: string,
    readonly prompt: string,
    options: ExecutorOptions,
  ) {
    this.#client = client;
    this.#options = options;
  }

  static async start(client: Soundstage, task: TaskRef | undefined, options: EpisodeOptions): Promise<Episode> {
    const { executor = {}, ...request } = options;
    const { id: testId = request.testId, prompt: known } = typeof task === "object" ? task : { id: task, prompt: "" };
    const prompt = known || (testId ? (await client.getTest(testId)).prompt : "");
    const environment = await client.initEnv({ ...request, testId });
    try {
      const { runId } = await client.startRun(environment.environmentId);
      return new Episode(client, environment, runId, prompt, executor);
    } catch (error) {
      await client.deleteEnv(environment.environmentId).catch(() => {});
      throw error;
    }
  }

  /** The proxy's URL, which opens this environment alone. Executors and `soundstage mcp` take it for an id. */
  get credential(): string {
    return this.environment.proxyUrl;
  }

  get services(): string[] {
    return this.environment.services.map(({ service }) => service);
  }

  /** For this process, and for any SDK that takes a `fetch`. It reaches the environment, and no other host. */
  readonly fetch: typeof fetch = (input, init) =>
    fetchThrough(this.credential)(input, init).catch((error: unknown) => {
      if (codeOf(error) !== "ECONNREFUSED") throw error;
      throw (this.#fault = new SoundstageError(`Cannot reach Soundstage's proxy (${messageOf(error)})`));
    });

  /** Calls a vendor's URL as the agent. The reply is the vendor's, whatever its status. */
  request(
    method: string,
    url: string | URL,
    { json, ...init }: RequestInit & { json?: unknown } = {},
  ): Promise<Response> {
    if (json === undefined) return this.fetch(url, { ...init, method });
    const headers = new Headers(init.headers);
    if (!headers.has("content-type")) headers.set("content-type", "application/json");
    return this.fetch(url, { ...init, method, headers, body: JSON.stringify(json) });
  }

  /** The folder that the episode's executors share. */
  get workspace(): string {
    this.#requireOpen();
    return this.#options.workspace ?? (this.#scratch ??= makeScratch("workspace"));
  }

  /** An executor that is closed with the episode, to make a framework's tool of. Without options, the same one. */
  executor(language: Language = "bash", options?: ExecutorOptions): AnyExecutor {
    const settings = { ...this.#options, workspace: this.workspace, ...options, client: this.#client };
    const usual = options ? undefined : this.#usual.get(language);
    if (usual) return usual;
    const made = new EXECUTORS[language](this.environment, settings);
    this.#executors.push(made);
    if (!options) this.#usual.set(language, made);
    return made;
  }

  async execute(code: string, language: Language = "bash", options?: ExecuteOptions): Promise<ExecutionResult> {
    return this.executor(language).execute(code, options);
  }

  /** The whole environment of a process that is to act as the agent. It holds neither the key nor real tokens. */
  async variables(): Promise<Record<string, string>> {
    this.#requireOpen();
    this.#capture ??= Promise.all([
      import("../capture/capture.js"),
      this.#client.getCapture(this.environment.environmentId),
    ]).then(([{ openCapture }, document]) => openCapture(document));
    return { ...(await this.#capture).variables };
  }

  /**
   * Episodes that go on from here, each graded on what was done so far and on its own acts. The services' state is
   * copied; the workspace and code's variables are not. Close each one.
   */
  async fork(count = 1): Promise<Episode[]> {
    const options = { ...this.#options, workspace: undefined };
    return (await this.#client.forkEnv(this.environment.environmentId, { count })).map((fork) => {
      const episode = new Episode(this.#client, fork, fork.runId!, this.prompt, options);
      episode.#fault = this.fault;
      return episode;
    });
  }

  /** A fault of ours that kept the agent from acting, even if a framework has swallowed it. */
  get fault(): unknown {
    return this.#fault ?? this.#executors.find(({ fault }) => fault)?.fault;
  }

  /** Grades what was done, and the agent's last words. A fault of ours rejects, and is never a reward of 0. */
  async finish(answer?: string, { expectedOutput }: { expectedOutput?: unknown } = {}): Promise<Grade> {
    const { runId, fault } = this;
    if (fault)
      throw new UngradedError(`The agent was kept from acting: ${messageOf(fault)}`, undefined, { cause: fault });
    // The server refuses more, and a long answer must not be a way out of failing.
    const result = await this.#client.evaluateRun({ runId, expectedOutput, answer: answer?.slice(0, LONGEST_ANSWER) });
    if (result.reward === null) throw new UngradedError(`Run ${runId} has no grade: ${result.failures.join("; ")}`);
    return { ...result, reward: result.reward };
  }

  /** Stops the code and deletes the environment. It is safe to call twice, and when the server is gone. */
  close(): Promise<void> {
    return (this.#closing ??= this.#release());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #requireOpen(): void {
    if (this.#closing) throw new Error("The episode is closed");
  }

  /** Rejecting would hide whatever ended the episode. An environment that cannot be deleted expires. */
  async #release(): Promise<void> {
    await Promise.allSettled([
      ...this.#executors.map((executor) => executor.close()),
      this.#capture?.then((capture) => capture.close()),
    ]);
    await Promise.allSettled([
      this.#client.deleteEnv(this.environment.environmentId),
      this.#scratch && removeScratch(this.#scratch),
    ]);
  }
}
