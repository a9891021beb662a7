import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { cp, mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { applyCapture } from "../../capture/apply.js";
import { BUNDLE_FILE } from "../../capture/files.js";
import { planNetwork } from "../../capture/isolation/plan.js";
import { spawnIn } from "../../capture/launch.js";
import { Listeners } from "../../capture/listeners.js";
import { createRelay } from "../../capture/relay.js";
import { SYSTEM_BUNDLES } from "../../capture/trust.js";
import { assetPath } from "../assets.js";
import { Engine } from "./engine.js";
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

export interface ContainerOptions extends Limits {
  /** Must be on this machine already. It needs `sh`, and one of `python3`, `node` and `perl`. */
  readonly image: string;
  /** By default `podman` if it is installed, else `docker`. */
  readonly engine?: string;
}

/** The container has loopback alone. A bridge inside joins this port to a Unix socket that is served from here. */
const BRIDGE = { host: "127.0.0.1", port: 18080 };

async function listen(listeners: Listeners, path: string, handle: (socket: Socket) => void): Promise<void> {
  const server = createServer();
  listeners.serve(server, handle);
  await once(server.listen(path), "listening");
}

/** Writes all that `enter.sh` needs into `dir`. The image's own search paths and options are kept. */
async function writeFiles(setup: SandboxSetup, dir: string, fromImage: Record<string, string>): Promise<void> {
  const { PYTHONPATH, NODE_OPTIONS, JAVA_TOOL_OPTIONS, PHP_INI_SCAN_DIR, LANG = "C.UTF-8" } = fromImage;
  const variables = await applyCapture(setup.capture, {
    dir,
    // The relay adds the real credential, so the command never learns it.
    proxyUrl: `http://agent:isolated@${BRIDGE.host}:${BRIDGE.port}`,
    relay: BRIDGE,
    inherited: { PYTHONPATH, NODE_OPTIONS, JAVA_TOOL_OPTIONS, PHP_INI_SCAN_DIR, LANG, HOME: WORKSPACE },
    added: setup.variables,
  });
  const lines = Object.entries(variables).map((pair) => `export '${pair.join("=").replaceAll("'", `'\\''`)}'\n`);
  await writeFile(join(dir, "variables.sh"), lines.join(""));
  await cp(assetPath("container"), dir, { recursive: true });
}

function volume(path: string, inside: string, access: "ro" | "rw"): string[] {
  const odd = [path, inside].find((each) => each.includes(":"));
  if (odd) throw new SandboxError(`A container cannot mount ${odd}, whose path has a colon.`);
  return ["--volume", `${path}:${inside}:${access}`];
}

function confinement({ memoryMb, maxProcesses }: Required<Limits>): string[] {
  return [
    ...["--network", "none", "--cap-drop", "ALL", "--read-only", "--tmpfs", `/tmp:exec,size=${memoryMb}m`],
    // With SELinux's labels on, the container could not use the mounts unless the user's files were relabelled.
    ...["--security-opt", "no-new-privileges", "--security-opt", "label=disable"],
    ...["--memory", `${memoryMb}m`, "--memory-swap", `${memoryMb}m`, "--pids-limit", String(maxProcesses)],
  ];
}

interface Prepared {
  readonly engine: Engine;
  readonly dir: string;
  /** Of `run`, up to the image's name. */
  readonly flags: readonly string[];
}

async function start(
  { engine, dir, flags }: Prepared,
  command: readonly string[],
  options: StartOptions,
): Promise<SandboxProcess> {
  const name = `soundstage-${randomBytes(6).toString("hex")}`;
  // The bridge holds a connection to this, and ends the container if it breaks, as when this process is killed.
  const lifeline = join(dir, name);
  const listeners = new Listeners();
  let entered = false;
  await listen(listeners, lifeline, () => (entered = true));
  const enter = [join(dir, "enter.sh"), String(BRIDGE.port), lifeline];
  const run = [engine.program, "run", "--name", name, ...flags, ...enter, ...command];
  const host = { variables: process.env as Record<string, string>, wrap: (words: readonly string[]) => words };
  // Podman's monitor may leave a file named `oom` in its working folder.
  const launched = await spawnIn(host, run, { ...options, cwd: dir }).catch((error: unknown) => {
    listeners.close();
    throw error;
  });
  const exited = launched.exited.then(async ({ status, signal }) => {
    listeners.close();
    if (signal) await engine.remove(name);
    else if (!entered) throw new SandboxError(`${engine.program} could not start the container.`);
    return { status };
  });
  return sandboxProcess(launched, exited);
}

async function open(setup: SandboxSetup, options: ContainerOptions & Required<Limits>): Promise<OpenSandbox> {
  requireLinux("container");
  const engine = new Engine(options.engine);
  const fromImage = await engine.imageVariables(options.image);
  const user = await engine.ownUser();
  const dir = await mkdtemp(join(tmpdir(), "soundstage-capture-"));
  const listeners = new Listeners();
  async function close(): Promise<void> {
    listeners.close();
    await rm(dir, { recursive: true, force: true });
  }

  try {
    await writeFiles(setup, dir, fromImage);
    const relay = createRelay({ proxyUrl: setup.capture.proxyUrl, permits: planNetwork(setup.capture, {}).permits });
    await listen(listeners, join(dir, "proxy"), relay.accept);
    const bindings = await planMounts(setup, dir);
    const flags = [
      ...["--rm", "--interactive", "--init", "--pull", "never", "--log-driver", "none", "--user", user],
      ...confinement(options),
      ...volume(setup.workspace, WORKSPACE, "rw"),
      ...bindings.flatMap(({ path, inside }) => volume(path, inside, "ro")),
      ...volume(join(dir, BUNDLE_FILE), SYSTEM_BUNDLES[0]!, "ro"),
      ...["--workdir", WORKSPACE, "--entrypoint", "sh", "--", options.image],
    ];
    return {
      close,
      async start(command, startOptions) {
        refuseLinks(setup.workspace, bindings);
        return start({ engine, dir, flags }, command, startOptions);
      },
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** A Docker or Podman container with no network but the simulated services, and the workspace at /workspace. */
export function containerSandbox(options: ContainerOptions): Sandbox {
  if (!options.image) throw new TypeError("The container sandbox needs an image");
  const settled = { ...options, ...settleLimits(options) };
  return { programs: "own", open: (setup) => open(setup, settled) };
}
