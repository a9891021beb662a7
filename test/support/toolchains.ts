import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";

/** Where `.ci/install` puts what does not come from system packages. */
export const TOOLS = process.env.SOUNDSTAGE_TOOLS ?? join(homedir(), ".cache", "soundstage-tools");

/** The full path of a program: on PATH, or below TOOLS if the name has a slash. */
export function findProgram(name: string): string | undefined {
  const folders = name.includes("/") ? [TOOLS] : (process.env.PATH ?? "").split(delimiter);
  return folders
    .map((folder) => resolve(folder, name))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return statSync(path).isFile();
      } catch {
        return false;
      }
    });
}

/** For `test.skipIf(lacks("Go", findProgram("go")))`: true if it is missing, which under CI fails the file instead. */
export function lacks(what: string, present: unknown): boolean {
  if (present) return false;
  if (process.env.CI) throw new Error(`${what} is missing, and CI must not skip its tests`);
  console.warn(`Skipping the tests that need ${what}.`);
  return true;
}
