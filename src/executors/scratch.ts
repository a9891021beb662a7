import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

const REMOVAL = { recursive: true, force: true, maxRetries: 3 };
const live = new Set<string>();

function removeAll(): void {
  for (const folder of live) {
    try {
      rmSync(folder, REMOVAL);
    } catch {
      // The process is ending, and the rest can still go.
    }
  }
}

/** A private folder that goes when this process exits, if not before. */
export function makeScratch(kind: string): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), `soundstage-${kind}-`)));
  if (live.size === 0) process.once("exit", removeAll);
  live.add(folder);
  return folder;
}

export async function removeScratch(folder: string): Promise<void> {
  if (!live.delete(folder)) return;
  if (live.size === 0) process.off("exit", removeAll);
  await rm(folder, REMOVAL);
}
