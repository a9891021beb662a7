import { type ChildProcess, type SendHandle, spawn } from "node:child_process";
import { once } from "node:events";
import { StartupError } from "../../errors.js";
import { assetPath } from "../assets.js";
import { findProgram } from "../programs.js";

const PACKAGES = { unshare: "util-linux", nsenter: "util-linux", mount: "mount", ip: "iproute2" };

const REMEDY =
  "The kernel must let this user make user namespaces. " +
  "On Ubuntu 24.04 or later: sysctl kernel.apparmor_restrict_unprivileged_userns=0. " +
  "Elsewhere: sysctl user.max_user_namespaces=15000 (and kernel.unprivileged_userns_clone=1 where it exists). " +
  "In Docker: --security-opt seccomp=unconfined --security-opt apparmor=unconfined";

export function requireProgram(name: keyof typeof PACKAGES): string {
  if (process.platform !== "linux") {
    throw new StartupError(
      "--isolate needs Linux. Run the agent in a container with no other network; see docs/capture.md.",
    );
  }
  const path = findProgram(name);
  if (!path) throw new StartupError(`--isolate needs the program ${name}. Install the package ${PACKAGES[name]}.`);
  return path;
}

/** The process that holds the namespaces. */
export class Keeper {
  readonly #child: ChildProcess;
  readonly #ended: Promise<unknown>;
  readonly #enter: string[];
  #errors = "";

  constructor() {
    const [unshare, nsenter] = [requireProgram("unshare"), requireProgram("nsenter")];
    const namespaces = ["--user", "--net", "--mount"];
    const script = assetPath("namespace-keeper.cjs");
    // Detached, so that Ctrl-C leaves the network up while the command winds down.
    this.#child = spawn(unshare, [...namespaces, "--map-root-user", process.execPath, script], {
      env: {},
      cwd: "/",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      detached: true,
    });
    this.#child.stderr!.on("data", (chunk) => (this.#errors += chunk));
    this.#ended = once(this.#child, "close").catch((error) => (this.#errors += error));
    // The second user namespace gives the command its own ids back, and no power over the first one's network.
    const ids = [`--map-user=${process.geteuid!()}`, `--map-group=${process.getegid!()}`];
    this.#enter = [nsenter, `--target=${this.#child.pid}`, ...namespaces, "--preserve-credentials", unshare, ...ids];
  }

  /** Sends an order and waits until it is done. `onHandle` gets the sockets that come back meanwhile. */
  async order(
    message: object,
    { handle, onHandle }: { handle?: SendHandle; onHandle?: (handle: SendHandle, listener?: number) => void },
  ): Promise<void> {
    const done = new Promise<true>((resolve) => {
      this.#child.removeAllListeners("message").on("message", (reply: { done?: true; listener?: number }, sent) => {
        if (reply.done) resolve(true);
        else onHandle?.(sent, reply.listener);
      });
    });
    // A failure to send means that the keeper has ended, and its own words say more.
    this.#child.send(message, handle, () => {});
    if ((await Promise.race([done, this.#ended])) === true) return;
    const cause = this.#errors.trim().split("\n")[0];
    throw new StartupError(`--isolate could not make a private network (${cause}). ${REMEDY}.`);
  }

  /** A command line that runs `command` inside. Each program in it replaces itself with the next. */
  wrap(command: readonly string[], cwd: string): string[] {
    // Its id may by now be another process's.
    if (this.#child.exitCode !== null || this.#child.signalCode !== null)
      throw new Error("The private network is gone.");
    return [...this.#enter, `--wd=${cwd}`, "--", ...command];
  }

  async close(): Promise<void> {
    this.#child.kill("SIGKILL");
    await this.#ended;
  }
}
