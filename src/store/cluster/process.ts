import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import type { Account } from "./programs.js";

export interface PostgresProcess {
  readonly pid: number | undefined;
  /** Resolves with the exit status, or null after a signal. */
  readonly exited: Promise<number | null>;
  /** The last of what it printed. */
  output(): string;
  stop(): Promise<void>;
}

const KEPT_OUTPUT = 4_000;

// The subshell waits for our end of the pipe to close, which it does however we die, and then stops the program.
const WATCHED = 'exec 4<&0; (read -r _ <&4; kill -INT $$) >/dev/null 2>&1 & exec "$@" </dev/null 4<&-';

/**
 * Runs a Postgres program that ends when we do. `args` is given the path by which the program reaches `folder`.
 * When it runs as another user that is an open descriptor, so that folders above, such as root's home, may stay closed.
 */
export function runPostgresProgram(
  program: string,
  account: Account,
  folder: string,
  args: (reachableFolder: string) => string[],
): PostgresProcess {
  const descriptor = account.uid !== undefined && process.platform === "linux" ? openSync(folder, "r") : undefined;
  const reachable = descriptor === undefined ? folder : "/proc/self/fd/3";
  const child: ChildProcess = spawn("/bin/sh", ["-c", WATCHED, "sh", program, ...args(reachable)], {
    ...account,
    cwd: "/",
    env: { PATH: process.env.PATH, LC_ALL: "C", TZ: "UTC" },
    // Its own process group keeps Ctrl-C from stopping it before requests have drained.
    detached: true,
    stdio: ["pipe", "ignore", "pipe", descriptor ?? "ignore"],
  });
  if (descriptor !== undefined) closeSync(descriptor);
  let output = "";
  child.stderr!.on("data", (chunk: Buffer) => (output = (output + chunk.toString()).slice(-KEPT_OUTPUT)));
  child.stdin!.on("error", () => {});
  const exited = new Promise<number | null>((resolve) => {
    child.once("close", resolve);
    child.once("error", (error) => {
      output += error.message;
      resolve(null);
    });
  });
  return {
    pid: child.pid,
    exited,
    output: () => output,
    async stop() {
      child.kill("SIGINT");
      await exited;
    },
  };
}
