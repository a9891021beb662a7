import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { fileURLToPath } from "node:url";
import type { SoundstageOptions } from "../../client/transport.js";

/** What one episode would leave behind. */
export interface Remains {
  readonly environmentId: string;
  readonly folder: string;
  readonly pid?: number | undefined;
}

/** A line to the reaper: the server, which comes first, or what an episode holds now. */
export type ReaperLine = { server: SoundstageOptions } | { environmentId: string; remains: Remains | null };

/** A process that outlives this one, and clears up after the episodes that were under way if this one is killed. */
export class Reaper {
  private pipe: Socket | undefined;

  constructor(private readonly server: SoundstageOptions) {}

  watch(remains: Remains): void {
    this.tell({ environmentId: remains.environmentId, remains });
  }

  forget(environmentId: string): void {
    this.tell({ environmentId, remains: null });
  }

  private tell(line: ReaperLine): void {
    if (!this.pipe) {
      const program = fileURLToPath(new URL("reaper-process.js", import.meta.url));
      const child = spawn(process.execPath, [program], {
        detached: true,
        stdio: ["pipe", "ignore", "ignore"],
        env: {},
      });
      child.on("error", () => {}).unref();
      this.pipe = (child.stdin as Socket).on("error", () => {}).unref();
      this.tell({ server: this.server });
    }
    this.pipe.write(`${JSON.stringify(line)}\n`);
  }
}
