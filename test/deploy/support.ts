import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { SOUNDSTAGE } from "../support/namespace.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** A PATH on which `soundstage` is this checkout's, by way of a script in `folder`. */
export function pathWithSoundstage(folder: string) {
  const bin = join(folder, "node_modules/.bin");
  mkdirSync(bin, { recursive: true });
  const command = SOUNDSTAGE.map((word) => `'${word}'`).join(" ");
  writeFileSync(join(bin, "soundstage"), `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
  return [bin, process.env.PATH].join(delimiter);
}
