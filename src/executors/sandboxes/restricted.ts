import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { type Capture, openCapture } from "../../capture/capture.js";
import { spawnIn } from "../../capture/launch.js";
import { StartupError } from "../../errors.js";
import { bubblewrap, STATUS_FD } from "./bubblewrap.js";
import { planMounts, refuseLinks, WORKSPACE } from "./mounts.js";
import { sandboxProcess } from "./process.js";
import {
  type Limits,
  type OpenSandbox,
  requireLinux,
  type Sandbox,
  SandboxError,
  type SandboxProcess,
  type SandboxSetup,
  settleLimits,
  type StartOptions,
} from "./sandbox.js";
import { watchLimits } from "./watchdog.js";

const VARIABLES = {
  HOME: WORKSPACE,
  LANG: "C.UTF-8",
  PATH: "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
};

function signalGroup(leader: number, signal: NodeJS.Signals): boolean {
  try {
    return process.kill(-leader, signal);
  } catch {
    return false;
  }
}

async function start(
  capture: Capture,
  command: readonly string[],
  limits: Required<Limits>,
  { stdio, signal }: StartOptions,
): Promise<SandboxProcess> {
  const launched = await spawnIn(capture, command, { cwd: "/", signal, stdio: [stdio, stdio, stdio, "pipe"] });
  let init: number | undefined;
  let ran = false;
  let reason: string | undefined;
  let stopWatching = (): void => {};

  createInterface(launched.child.stdio[STATUS_FD] as Readable).on("line", (line) => {
    const report = JSON.parse(line) as { "child-pid"?: number; "exit-code"?: number };
    ran ||= "exit-code" in report;
    if (report["child-pid"] === undefined) return;
    init = report["child-pid"];
    stopWatching = watchLimits(init, limits, (excess) => {
      reason = excess;
      launched.child.kill("SIGKILL");
    });
  });
  const exited = launched.exited.then((exit) => {
    stopWatching();
    init = undefined;
    if (ran || exit.signal) return { status: exit.status, reason };
    throw new SandboxError("Bubblewrap could not make the sandbox.");
  });
  // Bubblewrap passes no signal on, but the command is in the process group of the sandbox's first process.
  return sandboxProcess(launched, exited, (name) => {
    if (init === undefined || !signalGroup(init, name)) launched.child.kill(name);
  });
}

async function open(setup: SandboxSetup, limits: Required<Limits>): Promise<OpenSandbox> {
  requireLinux("restricted");
  const options = { inherit: VARIABLES, variables: setup.variables, isolate: true };
  const capture = await openCapture(setup.capture, options).catch((error: unknown) => {
    if (!(error instanceof StartupError)) throw error;
    throw new SandboxError(error.message.replace("--isolate", "The restricted sandbox"), { cause: error });
  });
  try {
    const bindings = await planMounts(setup, capture.dir, [{ path: "/usr", inside: "/usr" }]);
    const confine = bubblewrap(setup.workspace, bindings, limits);
    return {
      close: capture.close,
      async start(command, startOptions) {
        refuseLinks(setup.workspace, bindings);
        return start(capture, [...confine, ...command], limits, startOptions);
      },
    };
  } catch (error) {
    await capture.close();
    throw error;
  }
}

/** Bubblewrap: no network but the simulated services, no home folder, and only the workspace to write to. */
export function restrictedSandbox(limits: Limits = {}): Sandbox {
  const settled = settleLimits(limits);
  return { programs: "host", open: (setup) => open(setup, settled) };
}
