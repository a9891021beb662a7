import { type ChildProcess, spawn, type StdioOptions } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { resolve } from "node:path";
import { type Capture, type CaptureOptions, openCapture } from "./capture.js";
import type { CaptureDocument } from "../protocol/capture.js";
import { killTree } from "./process-tree.js";
import { requireSpawnable } from "./programs.js";

export interface SpawnOptions {
  readonly cwd?: string | undefined;
  /** As for Node's `spawn`. Inherited by default. */
  readonly stdio?: StdioOptions | undefined;
  /**
   * Aborting kills the command and all that it started. With a signal, the command gets a session of its own, so a
   * terminal's Ctrl-C does not reach it, and whatever it leaves running is killed when it exits.
   */
  readonly signal?: AbortSignal | undefined;
}

export interface Exit {
  /** As a shell gives it: 128 plus the number, if a signal ended the command. */
  readonly status: number;
  readonly signal: NodeJS.Signals | null;
  /** Whether the abort signal ended it. */
  readonly aborted: boolean;
}

export interface Launched {
  /** Start reading its pipes at once. */
  readonly child: ChildProcess;
  /** Resolves once the command has ended and its pipes have closed. */
  readonly exited: Promise<Exit>;
}

/** A daemon that got away may hold the command's pipes for ever. */
const PIPE_GRACE_MS = 2_000;

/** Commands in sessions of their own, which nothing else would end with this process. */
const detached = new Set<ChildProcess>();
const killDetached = (): void => detached.forEach(killTree);

async function supervise(child: ChildProcess, abort: AbortSignal | undefined): Promise<Exit> {
  const kill = (): void => killTree(child);
  const closed = new Promise((done) => child.once("close", done));
  if (abort) {
    if (detached.size === 0) process.once("exit", killDetached);
    detached.add(child);
    abort.addEventListener("abort", kill);
    if (abort.aborted) kill();
  }
  const [code, signal] = await new Promise<[number | null, NodeJS.Signals | null]>((done) => {
    child.once("exit", (...ending) => done(ending));
  });
  const aborted = abort?.aborted ?? false;
  if (abort) {
    abort.removeEventListener("abort", kill);
    kill();
    detached.delete(child);
    if (detached.size === 0) process.off("exit", killDetached);
  }
  const grace = setTimeout(() => setImmediate(() => child.stdio.forEach((pipe) => pipe?.destroy())), PIPE_GRACE_MS);
  await closed;
  clearTimeout(grace);
  return { status: signal ? 128 + constants.signals[signal] : (code ?? 1), signal, aborted };
}

/** Starts a command in a capture that is already open. Rejects with Node's error, such as ENOENT, if it cannot. */
export async function spawnIn(
  capture: Pick<Capture, "variables" | "wrap">,
  command: readonly string[],
  options: SpawnOptions = {},
): Promise<Launched> {
  const { stdio = "inherit", signal } = options;
  signal?.throwIfAborted();
  const cwd = resolve(options.cwd ?? ".");
  const [program = "", ...args] = capture.wrap(command, cwd);
  if (program !== command[0]) requireSpawnable(command[0] ?? "", cwd, capture.variables.PATH);
  const child = spawn(program, args, { cwd, stdio, env: capture.variables, detached: signal !== undefined });
  await once(child, "spawn");
  // A command need not read its input.
  child.stdin?.on("error", () => {});
  return { child, exited: supervise(child, signal) };
}

/** Starts a command captured in the document's environment. All that this takes is undone when it ends. */
export async function launch(
  document: CaptureDocument,
  command: readonly string[],
  options: CaptureOptions & SpawnOptions = {},
): Promise<Launched> {
  const capture = await openCapture(document, options);
  try {
    const { child, exited } = await spawnIn(capture, command, options);
    return { child, exited: exited.finally(() => capture.close()) };
  } catch (error) {
    await capture.close();
    throw error;
  }
}
