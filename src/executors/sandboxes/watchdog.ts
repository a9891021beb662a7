import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import type { Limits } from "./sandbox.js";

const EVERY_MS = 100;

function readOrNothing(path: string): string {
  try {
    return readFileSync(path, "latin1");
  } catch {
    return "";
  }
}

const field = (text: string, name: string): number => Number(text.match(`\n${name}:\\s*(\\d+)`)?.[1] ?? 0);

/** The sandbox's own /proc, which lists just its processes. Until it is mounted, the path leads to the host's. */
function processFolders(init: number): string[] {
  const proc = `/proc/${init}/root/proc`;
  try {
    if (readlinkSync(`${proc}/1/ns/pid`) !== readlinkSync(`/proc/${init}/ns/pid`)) return [];
    return readdirSync(proc).flatMap((name) => (/^\d+$/.test(name) ? `${proc}/${name}` : []));
  } catch {
    return [];
  }
}

function excess(init: number, { memoryMb, maxProcesses }: Required<Limits>): string | undefined {
  const folders = processFolders(init);
  const total = (file: string, ...names: string[]): number =>
    folders
      .map((folder) => readOrNothing(`${folder}/${file}`))
      .reduce((sum, text) => names.reduce((subtotal, name) => subtotal + field(text, name), sum), 0);
  if (folders.length > maxProcesses || total("status", "Threads") > maxProcesses) {
    return `Killed for having more than ${maxProcesses} processes and threads.`;
  }
  // The first sum is cheap, but counts a page once for each fork that shares it.
  const limit = memoryMb * 1024;
  if (total("status", "RssAnon", "RssShmem") > limit && total("smaps_rollup", "Pss_Anon", "Pss_Shmem") > limit) {
    return `Killed for using more than ${memoryMb} MB of memory.`;
  }
  return undefined;
}

/**
 * Holds the whole of a PID namespace to its limits, until the returned function is called. The kernel's resource
 * limits are not enough: that on memory is for each process, and that on processes does not bind root.
 */
export function watchLimits(init: number, limits: Required<Limits>, onExcess: (reason: string) => void): () => void {
  const timer = setInterval(() => {
    const reason = excess(init, limits);
    if (reason) onExcess(reason);
  }, EVERY_MS).unref();
  return () => clearInterval(timer);
}
