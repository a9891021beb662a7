import { randomBytes } from "node:crypto";
import { messageOf } from "../errors.js";
import { type OpenSandbox, SandboxError, type SandboxExit, type SandboxProcess } from "./sandboxes/sandbox.js";
import { type ExecutionResult, resultOf, TIMED_OUT, withNote } from "./executor.js";
import { MarkedOutput } from "./output.js";

export interface CallLimits {
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
}

/**
 * One process in a sandbox. To a driver (see assets/drivers), a call is the line "MARK FILE". It answers by exiting,
 * or by writing "MARK" and a new line to standard error, and "MARKSTATUS IMAGE..." to standard output.
 */
export class Session {
  /** Whether the process has gone, and its variables with it. */
  ended = false;
  readonly #stdout: MarkedOutput;
  readonly #stderr: MarkedOutput;
  readonly #exited: Promise<SandboxExit>;

  private constructor(
    private readonly process: SandboxProcess,
    private readonly killer: AbortController,
    maxOutputBytes: number,
  ) {
    [this.#stdout, this.#stderr] = [new MarkedOutput(maxOutputBytes), new MarkedOutput(maxOutputBytes)];
    process.stdout!.on("data", (chunk: Buffer) => this.#stdout.add(chunk));
    process.stderr!.on("data", (chunk: Buffer) => this.#stderr.add(chunk));
    this.#exited = process.exited.finally(() => (this.ended = true));
    // A failure is reported by the call that meets it.
    this.#exited.catch(() => {});
  }

  static async start(sandbox: OpenSandbox, command: readonly string[], maxOutputBytes: number): Promise<Session> {
    const killer = new AbortController();
    return new Session(await sandbox.start(command, { stdio: "pipe", signal: killer.signal }), killer, maxOutputBytes);
  }

  /** Has a driver run a file. The result's images are bare names. */
  call(file: string, { last, ...limits }: CallLimits & { last: boolean }): Promise<ExecutionResult> {
    const mark = randomBytes(16).toString("hex");
    const answer = Promise.all([this.#stdout.until(mark), this.#stderr.until(mark)]).then(([trailer]) => trailer);
    this.process.stdin![last ? "end" : "write"](`${mark} ${file}\n`);
    return this.#outcome(limits, answer);
  }

  /** Gives an ordinary command all its input, and waits for it to exit. */
  finish(input: string, limits: CallLimits): Promise<ExecutionResult> {
    this.process.stdin!.end(input);
    return this.#outcome(limits);
  }

  async kill(): Promise<void> {
    this.killer.abort();
    await this.#exited.catch(() => {});
  }

  async #outcome({ timeoutMs, signal }: CallLimits, answer?: Promise<string>): Promise<ExecutionResult> {
    let late = false;
    const kill = (): void => this.killer.abort();
    const timer = setTimeout(() => ((late = true), kill()), timeoutMs);
    signal.addEventListener("abort", kill);
    if (signal.aborted) kill();
    const ending = await Promise.race([this.#exited, answer ?? this.#exited])
      .catch((error: unknown) => {
        throw new SandboxError(`${messageOf(error)} ${this.#stderr.take()}`.trim(), { cause: error });
      })
      .finally(() => {
        clearTimeout(timer);
        signal.removeEventListener("abort", kill);
      });
    if (this.killer.signal.aborted) await this.kill();
    signal.throwIfAborted();

    const result = (status: number): ExecutionResult => resultOf(status, this.#stdout.take(), this.#stderr.take());
    if (late) return withNote(result(TIMED_OUT), `Timed out after ${timeoutMs / 1000} seconds.`);
    if (typeof ending !== "string") return withNote(result(ending.status), ending.reason);
    const [status = "", ...images] = ending.split(" ");
    return { ...result(/^-?\d+$/.test(status) ? Number(status) : 1), ...(images.length > 0 && { images }) };
  }
}
