import type { Readable, Writable } from "node:stream";
import type { CaptureDocument } from "../../protocol/capture.js";

/** A file or folder of the host that commands may read. */
export interface Mount {
  readonly path: string;
  /** Where commands find it; a relative path is in the workspace. By default, at `path`. */
  readonly inside?: string;
}

export interface SandboxSetup {
  /** The reply of `GET /api/platform/env/{id}/capture`. */
  readonly capture: CaptureDocument;
  /** An existing folder of the host, by its absolute path. Commands start in it. */
  readonly workspace: string;
  readonly readOnly: readonly Mount[];
  readonly variables: Readonly<Record<string, string>>;
}

export interface StartOptions {
  readonly stdio: "pipe" | "inherit";
  /** Aborting kills the command and all that it started. */
  readonly signal: AbortSignal;
}

export interface SandboxExit {
  /** As a shell gives it: 128 plus the number, if a signal ended the command. */
  readonly status: number;
  /** Why the sandbox killed the command, if it did. */
  readonly reason?: string;
}

export interface SandboxProcess {
  /** Null unless `stdio` was "pipe". */
  readonly stdin: Writable | null;
  readonly stdout: Readable | null;
  readonly stderr: Readable | null;
  kill(signal: NodeJS.Signals): void;
  /** Resolves once nothing of the command is left and its pipes have closed. Rejects if the sandbox itself failed. */
  readonly exited: Promise<SandboxExit>;
}

export interface OpenSandbox {
  start(command: readonly string[], options: StartOptions): Promise<SandboxProcess>;
  close(): Promise<void>;
}

/** Where code runs. One value may serve any number of executors. */
export interface Sandbox {
  /** Whether the interpreters are this machine's, or the sandbox's own, as an image's are. */
  readonly programs: "host" | "own";
  open(setup: SandboxSetup): Promise<OpenSandbox>;
}

export interface Limits {
  /** 2048 by default. */
  readonly memoryMb?: number;
  /** Processes and threads. 512 by default. */
  readonly maxProcesses?: number;
}

/** The machine or the settings are at fault, not the code that was to run. */
export class SandboxError extends Error {
  override readonly name = "SandboxError";
}

export function positiveInteger(name: string, value: number): number {
  if (Number.isSafeInteger(value) && value > 0) return value;
  throw new RangeError(`${name} must be a whole number above 0, not ${value}`);
}

export function settleLimits({ memoryMb = 2048, maxProcesses = 512 }: Limits): Required<Limits> {
  return {
    memoryMb: positiveInteger("memoryMb", memoryMb),
    maxProcesses: positiveInteger("maxProcesses", maxProcesses),
  };
}

export function requireLinux(mode: string): void {
  if (process.platform !== "linux") throw new SandboxError(`The ${mode} sandbox needs Linux.`);
}
