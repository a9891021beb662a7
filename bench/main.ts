// This process is the load. Every server, and every Postgres, is another.
import { readFileSync, writeFileSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { fixKeyExchange } from "./http.js";
import { measureCalls, measureProxy } from "./measures/calls.js";
import { measureClients } from "./measures/clients.js";
import { measureCrowd } from "./measures/crowd.js";
import { measureEpisodes, measurePglite, measureServices, measureTraffic } from "./measures/episodes.js";
import { measureNeighbours } from "./measures/neighbours.js";
import { measurePython } from "./measures/python.js";
import { measureSize } from "./measures/size.js";
import { soak } from "./measures/soak.js";
import { measureStart } from "./measures/start.js";
import { measureTasks } from "./measures/tasks.js";
import { stopServers } from "./processes.js";
import { printed, printHeading, printLine, printRow } from "./report.js";
import { loadServices, type Measure } from "./scenario.js";

const PAGE = new URL("../docs/performance.md", import.meta.url);

const { values, positionals } = parseArgs({
  options: {
    scale: { type: "string", default: "1" },
    service: { type: "string", multiple: true },
    "key-exchange": { type: "string", default: "X25519" },
    minutes: { type: "string", default: "30" },
    rate: { type: "string", default: "3" },
    all: { type: "boolean" },
    write: { type: "boolean" },
  },
  allowPositionals: true,
});
const services = (await loadServices()).filter(({ scenario }) => values.service?.includes(scenario.service) ?? true);
const scenarios = services.map(({ scenario }) => scenario);
/** Those that are set against the floor. */
const foremost = scenarios.filter(({ service }) => values.service ?? ["slack", "linear"].includes(service));

const USUAL: Record<string, Measure> = {
  episodes: (scale) => measureEpisodes(scale, foremost),
  services: (scale) => measureServices(scale, scenarios),
  traffic: measureTraffic,
  calls: measureCalls,
  proxy: measureProxy,
  clients: measureClients,
  neighbours: measureNeighbours,
  size: measureSize,
  crowd: measureCrowd,
  start: measureStart,
  tasks: measureTasks,
  python: measurePython,
};

const MEASURES: Record<string, Measure> = {
  ...USUAL,
  pglite: (scale) => measurePglite(scale, foremost),
  ...Object.fromEntries(services.flatMap(({ scenario, measure }) => (measure ? [[scenario.service, measure]] : []))),
};

const [scale, minutes, rate] = [Number(values.scale), Number(values.minutes), Number(values.rate)];
const isSoak = positionals.join() === "soak";
if (
  ![scale, minutes, rate].every((number) => number > 0) ||
  services.length < (values.service?.length ?? 0) ||
  (!isSoak && positionals.some((name) => !Object.hasOwn(MEASURES, name)))
) {
  console.error(
    `Usage: npm run bench -- [--write] [--scale FACTOR] [--service NAME] [--key-exchange GROUP] [--all | MEASURE...]
       npm run bench -- soak [--write] [--minutes COUNT] [--rate EPISODES_A_SECOND] [--service NAME]
Measures: ${Object.keys(MEASURES).join(", ")}`,
  );
  process.exit(2);
}

/** One that fails says so in the table, and the rest still run. */
async function run(name: string, measure: () => Promise<void>): Promise<void> {
  const start = performance.now();
  await measure().catch(async (error: unknown) => {
    console.error(error);
    printRow(`\`${name}\` failed`);
    process.exitCode = 1;
    await stopServers();
  });
  console.error(`(${name} took ${Math.round((performance.now() - start) / 1000)} s)`);
}

fixKeyExchange(values["key-exchange"]);
const machine = `${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
const length = isSoak ? `${rate} episodes a second` : `scale ${scale}`;
printLine(`${machine}, Node ${process.version}, ${values["key-exchange"]}, ${length}.\n`);
if (isSoak) await run("soak", () => soak(scenarios, minutes, rate));
else {
  printHeading();
  for (const name of positionals.length > 0 ? positionals : Object.keys(values.all ? MEASURES : USUAL)) {
    await run(name, () => MEASURES[name]!(scale));
  }
}

if (values.write) {
  const mark = isSoak ? "soak" : "bench";
  const between = new RegExp(`(?<=<!-- ${mark} -->\n)[^]*(?=<!-- /${mark} -->)`);
  writeFileSync(
    PAGE,
    readFileSync(PAGE, "utf8").replace(between, () => `\n${printed.join("\n")}\n\n`),
  );
}
// A measure that failed may have left a connection or a helper open.
process.exit();
