// This process is the load. Every server, and every Postgres, is another.
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { fixKeyExchange } from "./http.js";
import { measureCalls, measureProxy } from "./measures/calls.js";
import { measureCrowd, measureGrowth } from "./measures/crowd.js";
import { measureEpisodes, measurePglite, measureServices } from "./measures/episodes.js";
import { measurePython } from "./measures/python.js";
import { measureSize } from "./measures/size.js";
import { measureStart } from "./measures/start.js";
import { measureTasks } from "./measures/tasks.js";
import { printHeading } from "./report.js";
import { loadServices, type Measure } from "./scenario.js";

const { values, positionals } = parseArgs({
  options: {
    scale: { type: "string", default: "1" },
    service: { type: "string", multiple: true },
    "key-exchange": { type: "string" },
  },
  allowPositionals: true,
});
const services = (await loadServices()).filter(({ scenario }) => values.service?.includes(scenario.service) ?? true);
const scenarios = services.map(({ scenario }) => scenario);

const MEASURES: Record<string, Measure> = {
  episodes: (scale) => measureEpisodes(scale, scenarios),
  services: (scale) => measureServices(scale, scenarios),
  calls: measureCalls,
  proxy: measureProxy,
  size: measureSize,
  crowd: measureCrowd,
  growth: measureGrowth,
  start: measureStart,
  tasks: measureTasks,
  python: measurePython,
  pglite: (scale) => measurePglite(scale, scenarios),
  ...Object.fromEntries(services.flatMap(({ scenario, measure }) => (measure ? [[scenario.service, measure]] : []))),
};

const scale = Number(values.scale);
if (
  !(scale > 0) ||
  services.length < (values.service?.length ?? 0) ||
  positionals.some((name) => !Object.hasOwn(MEASURES, name))
) {
  console.error(
    `Usage: npm run bench -- [--scale FRACTION] [--service NAME] [--key-exchange GROUP] [${Object.keys(MEASURES).join("] [")}]`,
  );
  process.exit(2);
}

fixKeyExchange(values["key-exchange"]);
const memory = Math.round(totalmem() / 2 ** 30);
console.log(`${cpus().length} x ${cpus()[0]?.model}, ${memory} GiB, Node ${process.version}, scale ${scale}\n`);
printHeading();
for (const name of positionals.length > 0 ? positionals : Object.keys(MEASURES)) await MEASURES[name]!(scale);
