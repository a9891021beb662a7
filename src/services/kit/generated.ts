import { readFileSync } from "node:fs";

/** Reads what a service's `build.mjs` wrote into `generated/<service>/`. */
export function readGeneratedText(service: string, file: string): string {
  return readFileSync(new URL(`../../../generated/${service}/${file}`, import.meta.url), "utf8");
}

export function readGeneratedJson<Value>(service: string, file: string): Value {
  return JSON.parse(readGeneratedText(service, file)) as Value;
}
