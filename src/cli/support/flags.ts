import { InvalidArgumentError, Option } from "commander";
import { parseTime, timeProblem } from "../../files/times.js";

/** An option that can also be set by its variable: `--data-dir` by SOUNDSTAGE_DATA_DIR. */
export function flag(flags: string, description: string): Option {
  const option = new Option(flags, description);
  const variable = `SOUNDSTAGE_${option.name().toUpperCase().replaceAll("-", "_")}`;
  // Commander takes any value of a switch's variable for "on", and an empty one for a value.
  const unset = option.isBoolean() || option.negate ? /^(0|false|no|off|)$/i : /^$/;
  if (unset.test(process.env[variable] ?? "")) delete process.env[variable];
  return option.env(variable);
}

/** A flag that may be repeated, or given several values with commas between. */
export function listFlag(flags: string, description: string): Option {
  return flag(flags, `${description}; may be repeated`).argParser((value, earlier: string[] | undefined) => [
    ...(earlier ?? []),
    ...value.split(",").map((item) => item.trim()),
  ]);
}

export function integerFlag(flags: string, description: string, min = 0, max = Number.MAX_SAFE_INTEGER): Option {
  return flag(flags, description).argParser((text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Expected a whole number ${range}.`);
  });
}

export function timeFlag(flags: string, description: string): Option {
  return flag(flags, description).argParser((text) => {
    const time = parseTime(text);
    if (!time) throw new InvalidArgumentError(`${timeProblem(text)}.`);
    return time.toISOString();
  });
}

export const jsonFlag = (): Option => flag("--json", "print JSON");

export const seedsFlag = (): Option => listFlag("--seeds <dir>", "a folder of your own seed files");

export const pluginFlag = (): Option =>
  listFlag("--plugin <dir>", "a folder with a service of your own, whose code is run");

export const testsuitesFlag = (): Option => listFlag("--testsuites <dir>", "a folder of your own suite files");

export const egressFlags = (): Option[] => [
  flag("--egress <mode>", "what to do with public hosts that are not simulated (default: allow)").choices([
    "allow",
    "deny",
  ]),
  listFlag("--allow-host <host>", "a host that the agent may always reach"),
];

export const storeFlag = (): Option =>
  flag("--store <kind>", "where data lives (default: Postgres if there is one, else PGlite)").choices([
    "auto",
    "postgres",
    "pglite",
  ]);

export const strictWireFlag = (): Option =>
  flag("--strict-wire", "refuse every form of request that the vendor refuses");

export const eventsUrlFlag = (): Option =>
  flag(
    "--events-url <url>",
    "post events here, or one service's with SERVICE=URL; {port} is a free PORT; may be repeated",
  ).argParser((url, earlier: string[] = []) => [...earlier, url]);

export const untilPassedFlag = (): Option =>
  flag("--until-passed", "end a command that never exits, such as a bot, once its test passes");

const LONGEST_TIMEOUT = 7 * 86_400;

export const timeoutFlag = (description: string): Option =>
  flag("--timeout <seconds>", description).argParser((text) => {
    if (Number(text) > 0 && Number(text) <= LONGEST_TIMEOUT) return Number(text);
    throw new InvalidArgumentError(`Expected a number of seconds, above 0 and at most ${LONGEST_TIMEOUT}.`);
  });
