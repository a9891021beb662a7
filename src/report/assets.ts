import { readFile } from "node:fs/promises";

/** A file that the build made from `src/inspector`. */
export function builtFile(name: string): Promise<string> {
  return readFile(new URL(`../../generated/inspector/${name}`, import.meta.url), "utf8");
}
