import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import type { CaptureOptions } from "../../src/capture/capture.js";
import { fetchCapture } from "../../src/capture/fetch.js";
import { loopbackNetwork } from "../../src/capture/isolation/loopback.js";
import { launch } from "../../src/capture/launch.js";
import { findProgram } from "../../src/capture/programs.js";
import type { Stage } from "./stage.js";
import { lacks } from "./toolchains.js";

/** The command line's program. It needs a build. */
export const SOUNDSTAGE = [process.execPath, fileURLToPath(new URL("../../bin/soundstage.js", import.meta.url))];

/** For `test.skipIf(lacksNamespaces())`. */
export function lacksNamespaces() {
  const [unshare, ip] = [findProgram("unshare"), findProgram("ip")];
  const works =
    unshare && ip && spawnSync(unshare, ["--map-root-user", "--net", ip, "link", "set", "lo", "up"]).status === 0;
  return lacks("a network namespace (Linux, util-linux and iproute2)", works);
}

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Collects a child's output. `input` is all that it gets to read. */
export async function finished(child: ReturnType<typeof spawn>, input = ""): Promise<Finished> {
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const)
    child[name]!.setEncoding("utf8").on("data", (text) => (output[name] += text));
  child.stdin?.on("error", () => {}).end(input);
  const [status] = await once(child, "close");
  return { status, ...output };
}

export interface CommandOptions {
  cwd?: string;
  /** Added to this process's variables. Undefined removes one. */
  env?: NodeJS.ProcessEnv;
  input?: string;
}

/**
 * A network with loopback alone, which captures nothing by itself. Commands in it share that loopback, so one may be
 * a server. They see themselves as an ordinary user. Given a stage, its API and proxy are reachable as from outside.
 */
export async function openNamespace(stage?: Stage) {
  const network = await loopbackNetwork(stage ? [Number(new URL(stage.url).port), stage.server.proxyPort] : []);
  // As root, a server would try to hand Postgres to a user who does not exist here.
  const asNobody = process.getuid!() === 0 ? [findProgram("unshare")!, "--map-user=65534", "--map-group=65534"] : [];

  function start(command: readonly string[], { cwd = process.cwd(), env }: CommandOptions = {}) {
    const [program, ...args] = network.wrap([...asNobody, ...command], cwd);
    return spawn(program!, args, { env: { ...process.env, ...env } });
  }
  const run = (command: readonly string[], options: CommandOptions = {}) =>
    finished(start(command, options), options.input);
  return { start, run, close: network.close };
}

/** Runs one command in a namespace of its own. A shell script can start a server and its clients. */
export async function inNamespace(command: readonly string[], options: CommandOptions & { stage?: Stage } = {}) {
  const namespace = await openNamespace(options.stage);
  try {
    return await namespace.run(command, options);
  } finally {
    await namespace.close();
  }
}

/** Runs a command in an environment as `soundstage run --isolate` would: whatever its client, it is captured. */
export async function runIsolated(
  stage: Stage,
  environmentId: string,
  command: readonly string[],
  options: CaptureOptions & { cwd?: string; input?: string } = {},
) {
  const document = await fetchCapture(stage.client, environmentId);
  const { child, exited } = await launch(document, command, { isolate: true, stdio: "pipe", ...options });
  return (await Promise.all([finished(child, options.input), exited]))[0];
}
