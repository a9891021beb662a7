// This process is the load. Every server, and every Postgres, is another.
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { fixKeyExchange } from "./http.js";
import { measureCalls, measureProxy } from "./measures/calls.js";
import { measureCrowd, measureGrowth } from "./measures/crowd.js";
import { measureEpisodes, measurePglite } from "./measures/episodes.js";
import { measureSize } from "./measures/size.js";
import { measureStart } from "./measures/start.js";
import { printHeading } from "./report.js";

const MEASURES: Record<string, (scale: number) => Promise<void>> = {
  episodes: measureEpisodes,
  calls: measureCalls,
  proxy: measureProxy,
  size: measureSize,
  crowd: measureCrowd,
  growth: measureGrowth,
  start: measureStart,
  pglite: measurePglite,
};

const { values, positionals } = parseArgs({
  options: { scale: { type: "string", default: "1" }, "key-exchange": { type: "string" } },
  allowPositionals: true,
});
const scale = Number(values.scale);
if (!(scale > 0) || positionals.some((name) => !Object.hasOwn(MEASURES, name))) {
  console.error(
    `Usage: npm run bench -- [--scale FRACTION] [--key-exchange GROUP] [${Object.keys(MEASURES).join("] [")}]`,
  );
  process.exit(2);
}

fixKeyExchange(values["key-exchange"]);
const memory = Math.round(totalmem() / 2 ** 30);
console.log(`${cpus().length} x ${cpus()[0]?.model}, ${memory} GiB, Node ${process.version}, scale ${scale}\n`);
printHeading();
for (const name of positionals.length > 0 ? positionals : Object.keys(MEASURES)) await MEASURES[name]!(scale);
