import type { ChildProcess } from "node:child_process";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { codeOf } from "../errors.js";
import type { CaptureOptions } from "./capture.js";
import type { CaptureDocument } from "../protocol/capture.js";
import { launch, type SpawnOptions } from "./launch.js";

const SIGNALS: readonly NodeJS.Signals[] =
  process.platform === "win32"
    ? ["SIGINT", "SIGTERM"]
    : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2"];
/** A terminal sends these to the command as well, and a second one makes many programs quit without cleaning up. */
const KEYBOARD_SIGNALS: readonly NodeJS.Signals[] = ["SIGINT", "SIGQUIT"];

const LONGEST_OUTPUT = 256 * 1024;

/** With a shell's statuses. */
const START_FAILURES: Readonly<Record<string, { status: number; problem: string }>> = {
  ENOENT: { status: 127, problem: "no such command" },
  EACCES: { status: 126, problem: "it is not executable" },
};

export type Ending =
  | { readonly started: true; readonly status: number; readonly output: string }
  | { readonly started: false; readonly status: number; readonly problem: string };

/** Copies the child's standard output to ours, and keeps the end of it. */
function tee({ stdout }: ChildProcess): () => string {
  let text = "";
  const decoder = new TextDecoder();
  stdout?.on(
    "data",
    (chunk: Buffer) => (text = (text + decoder.decode(chunk, { stream: true })).slice(-LONGEST_OUTPUT)),
  );
  // Our reader may leave early, which must not stall the command.
  stdout?.pipe(process.stdout).once("error", () => stdout.resume());
  return () => text.toWellFormed();
}

/** Stands in for one command. From its making to `release`, signals go to the command and do not end this process. */
export class Foreground {
  #child: ChildProcess | undefined;
  #pending: NodeJS.Signals | undefined;
  #hasOwnSession = false;

  readonly #onSignal = (signal: NodeJS.Signals): void => {
    if (!this.#child) this.#pending = signal;
    else if (this.#hasOwnSession || !(KEYBOARD_SIGNALS.includes(signal) && [0, 1, 2].some(isatty)))
      this.#child.kill(signal);
  };

  constructor() {
    for (const signal of SIGNALS) process.on(signal, this.#onSignal);
  }

  /** With `keepOutput`, the command's standard output is a pipe, and is returned as well as shown. */
  async run(
    document: CaptureDocument,
    command: readonly string[],
    { keepOutput, ...options }: CaptureOptions & Pick<SpawnOptions, "signal"> & { readonly keepOutput: boolean },
  ): Promise<Ending> {
    if (this.#pending)
      return { started: false, status: 128 + constants.signals[this.#pending], problem: "interrupted" };
    try {
      const stdout = keepOutput ? "pipe" : "inherit";
      const { child, exited } = await launch(document, command, { ...options, stdio: ["inherit", stdout, "inherit"] });
      this.#child = child;
      this.#hasOwnSession = options.signal !== undefined;
      if (this.#pending) child.kill(this.#pending);
      const output = tee(child);
      return { started: true, status: (await exited).status, output: output() };
    } catch (error) {
      if (options.signal?.aborted && error === options.signal.reason) return { started: true, status: 1, output: "" };
      const failure = START_FAILURES[codeOf(error) ?? ""];
      if (!failure || !(error as NodeJS.ErrnoException).syscall?.startsWith("spawn")) throw error;
      return { started: false, ...failure };
    }
  }

  release(): void {
    for (const signal of SIGNALS) process.off(signal, this.#onSignal);
  }
}
