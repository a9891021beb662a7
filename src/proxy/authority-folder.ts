import { randomUUID } from "node:crypto";
import { linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { codeOf } from "../errors.js";

export function readIfPresent(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** Writes beside `path` first, so that no reader sees half a file. */
function publish(path: string, text: string, mode: number, move: (draft: string) => void): void {
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    writeFileSync(draft, text, { mode, flush: true });
    move(draft);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Of several processes that call this at once, one writes the file. All get that one's text. */
export function createOnce(path: string, text: string, mode: number): string {
  try {
    publish(path, text, mode, (draft) => {
      try {
        linkSync(draft, path);
      } catch (error) {
        if (codeOf(error) === "EEXIST") throw error;
        // Some folders shared with a container have no hard links.
        writeFileSync(path, text, { mode, flag: "wx" });
      }
    });
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
  return readFileSync(path, "utf8");
}

export function replace(path: string, text: string, mode: number): void {
  publish(path, text, mode, (draft) => renameSync(draft, path));
}
