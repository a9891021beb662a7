import { type ChildProcess, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

function parentsOnLinux(): { pid: number; parent: number; session: number }[] {
  return readdirSync("/proc").flatMap((name) => {
    if (!/^\d+$/.test(name)) return [];
    try {
      // The program's name comes first, in brackets, and may hold anything.
      const stat = readFileSync(`/proc/${name}/stat`, "latin1");
      const [, parent, , session] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
      return [{ pid: Number(name), parent: Number(parent), session: Number(session) }];
    } catch {
      return [];
    }
  });
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has ended already.
  }
}

/** Stops the members of the leader's session and their descendants, so that none can start another unseen. */
function freeze(leader: number): Set<number> {
  const found = new Set<number>();
  const sessions = new Set([leader]);
  for (let before = -1; found.size > before;) {
    before = found.size;
    for (const { pid, parent, session } of parentsOnLinux()) {
      if (found.has(pid) || !(sessions.has(session) || found.has(parent))) continue;
      signal(pid, "SIGSTOP");
      found.add(pid);
      if (session === pid) sessions.add(pid);
    }
  }
  return found;
}

/**
 * Kills a child that was spawned detached, and what it started. On Linux that includes those in groups and sessions
 * of their own, but not a daemon that has also lost its parent.
 */
export function killTree({ pid }: Pick<ChildProcess, "pid">): void {
  if (pid === undefined) return;
  if (process.platform === "win32") return void spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
  if (process.platform === "linux") for (const member of freeze(pid)) signal(member, "SIGKILL");
  signal(-pid, "SIGKILL");
}
