import { resolve } from "node:path";
import { messageOf } from "../errors.js";
import { chooseSandbox } from "./sandboxes/choice.js";
import { Soundstage } from "../client/soundstage.js";
import { type Approver, ifApproved, untilAborted } from "./approval.js";
import { instructionsFor } from "./instructions.js";
import { type ExecuteOptions, type ExecutionResult, type Executor, failure, type FileEdit } from "./executor.js";
import { editFile } from "./file-edits.js";
import { checkHostTools } from "./host-tools.js";
import { bash, type Language, python, typescript } from "./languages.js";
import type { ExecutorOptions } from "./options.js";
import { Runner } from "./runner.js";
import { makeScratch, removeScratch } from "./scratch.js";
import type { SitePlan } from "./site.js";
import { loadSkills } from "./skills.js";

/** An environment's id; its `proxyUrl`, with which no key is needed; or what `initEnv` gave. */
export type EnvironmentRef = string | { readonly environmentId: string };

/** Options, or as Agent Diff has it, the server's address and key. */
type Settings = [options?: ExecutorOptions] | [baseUrl: string | undefined, apiKey?: string];

/** Runs a model's code, captured in one environment. Calls take their turns. */
abstract class ExecutorProxy implements Executor, AsyncDisposable {
  readonly language: string;
  readonly instructions: string;
  /** On the host. */
  readonly workspace: string;
  /** For each call. */
  readonly timeoutMs: number;
  /** The last fault of ours that a call rejected with. Some frameworks show those to the model and go on. */
  fault: unknown;
  readonly #plan: SitePlan;
  readonly #runner: Runner;
  readonly #closing = new AbortController();
  #turn: Promise<unknown> = Promise.resolve();

  protected constructor(language: Language, environment: EnvironmentRef, [given, key]: Settings) {
    const options = given === undefined || typeof given === "string" ? { baseUrl: given, apiKey: key } : given;
    const environmentId = typeof environment === "string" ? environment : environment?.environmentId;
    if (!environmentId) throw new TypeError("An executor needs an environment's id");
    if (typeof options !== "object") throw new TypeError("An executor's options are an object, such as { baseUrl }");
    const { baseUrl, apiKey, client = new Soundstage({ baseUrl, apiKey }) } = options;
    const [sandbox, skills] = [chooseSandbox(options), loadSkills(options.skills ?? [])];
    checkHostTools(options.hostTools ?? {});
    this.workspace = options.workspace === undefined ? makeScratch("workspace") : resolve(options.workspace);
    this.#plan = { client, environmentId, language, sandbox, skills, options, workspace: this.workspace };
    this.#runner = new Runner(this.#plan);
    this.timeoutMs = this.#runner.timeoutMs;
    this.language = language.name;
    this.instructions = instructionsFor(this.#plan);
  }

  execute(code: string, options?: ExecuteOptions): Promise<ExecutionResult> {
    const { language } = this.#plan;
    return this.#inTurn(options, (signal, approve) =>
      ifApproved(approve, { kind: "command", language: language.name, content: code }, async (approved) => {
        let script: string;
        try {
          script = (await language.compile?.(approved)) ?? approved;
        } catch (error) {
          return failure(`SyntaxError: ${messageOf(error)}`);
        }
        return this.#runner.runCode(script, signal).catch((error: unknown) => {
          if (!signal.aborted) this.fault = error;
          throw error;
        });
      }),
    );
  }

  editFile(edit: FileEdit, options?: ExecuteOptions): Promise<ExecutionResult> {
    return this.#inTurn(options, (signal, approve) =>
      editFile(edit, (command, input) => this.#runner.runCommand(command, input, signal), approve),
    );
  }

  /** Forgets the variables, once the calls before it have ended. The workspace stays. */
  restart(): Promise<void> {
    return this.#inTurn({}, () => this.#runner.release());
  }

  /** Kills whatever is running, and removes a temporary workspace. The environment stays. */
  async close(): Promise<void> {
    this.#closing.abort(new Error("The executor is closed"));
    await this.#turn;
    await this.#runner.release();
    if (this.#plan.options.workspace === undefined) await removeScratch(this.workspace);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #inTurn<Result>(
    options: ExecuteOptions | undefined,
    work: (signal: AbortSignal, approve: Approver | undefined) => Promise<Result>,
  ): Promise<Result> {
    const signal = AbortSignal.any([this.#closing.signal, ...(options?.signal ? [options.signal] : [])]);
    const result = this.#turn.then(() => {
      signal.throwIfAborted();
      return work(signal, untilAborted(this.#plan.options.approve, signal));
    });
    this.#turn = result.catch(() => {});
    return result;
  }
}

export class PythonExecutorProxy extends ExecutorProxy {
  constructor(environment: EnvironmentRef, ...settings: Settings) {
    super(python, environment, settings);
  }
}

export class BashExecutorProxy extends ExecutorProxy {
  constructor(environment: EnvironmentRef, ...settings: Settings) {
    super(bash, environment, settings);
  }
}

export class TypeScriptExecutorProxy extends ExecutorProxy {
  constructor(environment: EnvironmentRef, ...settings: Settings) {
    super(typescript, environment, settings);
  }
}
