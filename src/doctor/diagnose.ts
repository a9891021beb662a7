import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { spawnIn } from "../capture/launch.js";
import { findProgram } from "../capture/programs.js";
import type { Probe } from "./probes.js";
import { PROBE_URL, type Rig, type Way, withRig } from "./rig.js";

export interface Finding {
  readonly client: string;
  /** Captured by HTTPS_PROXY and the CA variables alone. */
  readonly proxyVariable: boolean;
  /** Captured by `soundstage run`. */
  readonly run: boolean;
  /** Captured by `soundstage run --isolate`. Null if that was not needed, or is not available. */
  readonly isolate: boolean | null;
  /** What to do about it, if HTTPS_PROXY is not enough. */
  readonly fix: string | null;
}

export interface Diagnosis {
  readonly clients: Finding[];
  readonly notInstalled: string[];
  /** Why --isolate does not work here, if it does not. */
  readonly isolationProblem: string | null;
}

/** Go may have to compile its library first. */
const PROBE_TIMEOUT_MS = 180_000;

function fixFor({ proxyVariable, run, isolate }: Omit<Finding, "fix" | "client">, lastWords: string): string | null {
  if (run) return proxyVariable ? null : "Start it with `soundstage run`";
  if (isolate) return "Start it with `soundstage run --isolate`";
  if (isolate === null) return "Needs --isolate, or code that sets the client's proxy to HTTPS_PROXY";
  return `Fails even under --isolate: ${lastWords}`;
}

async function execute(rig: Rig, way: Way, command: string[]): Promise<{ status: number; lastWords: string }> {
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  const { child, exited } = await spawnIn(way, command, { cwd: rig.dir, stdio: ["ignore", "pipe", "pipe"], signal });
  let output = "";
  for (const pipe of [child.stdout!, child.stderr!]) pipe.on("data", (chunk) => (output += chunk));
  const { status } = await exited;
  return { status, lastWords: output.trim().split("\n").at(-1) || `exit status ${status}` };
}

/** Nothing if the client is not installed. */
async function examine(rig: Rig, probe: Probe): Promise<Finding | undefined> {
  const program = findProgram(probe.program);
  if (!program) return undefined;
  if (probe.check && (await execute(rig, rig.byHand, [program, ...probe.check])).status !== 0) return undefined;
  for (const [name, text] of Object.entries(probe.files ?? {})) await writeFile(join(rig.dir, name), text);

  let lastWords = "";
  const isCaptured = async (way: Way): Promise<boolean> => {
    const before = rig.arrivals();
    ({ lastWords } = await execute(rig, way, [program, ...probe.args, PROBE_URL]));
    return rig.arrivals() > before;
  };
  const [proxyVariable, run] = [await isCaptured(rig.byHand), await isCaptured(rig.launched)];
  const results = { proxyVariable, run, isolate: run || !rig.isolated ? null : await isCaptured(rig.isolated) };
  return { client: probe.name, ...results, fix: fixFor(results, lastWords) };
}

export function diagnose(probes: readonly Probe[], onFinding?: (finding: Finding) => void): Promise<Diagnosis> {
  return withRig(async (rig) => {
    const diagnosis: Diagnosis = { clients: [], notInstalled: [], isolationProblem: rig.isolationProblem };
    for (const probe of probes) {
      const finding = await examine(rig, probe);
      if (finding) {
        diagnosis.clients.push(finding);
        onFinding?.(finding);
      } else diagnosis.notInstalled.push(probe.name);
    }
    return diagnosis;
  });
}
