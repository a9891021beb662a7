import { type Command, InvalidArgumentError, type Option } from "commander";
import type { IsolationOptions } from "../../capture/isolation/plan.js";
import { messageOf } from "../../errors.js";
import { LOCAL_HOSTS, parseHostPattern } from "../../net/host-patterns.js";
import { parseTarget, targetOfUrl } from "../../net/target.js";
import { serverFlag, type ServerFlags } from "../support/connect.js";
import {
  egressFlags,
  eventsUrlFlag,
  flag,
  jsonFlag,
  listFlag,
  pluginFlag,
  seedsFlag,
  storeFlag,
  strictWireFlag,
  testsuitesFlag,
  timeFlag,
  timeoutFlag,
  untilPassedFlag,
} from "../support/flags.js";
import { refuseFlags, refuseThrowawayFlags } from "../support/ignored-flags.js";

export interface RunFlags extends ServerFlags {
  readonly template?: string[];
  readonly test?: string;
  readonly env?: string;
  readonly as?: string;
  readonly clock?: string;
  readonly randomSeed?: string;
  readonly strictAuth?: boolean;
  readonly strictWire?: boolean;
  readonly until?: string;
  readonly untilPassed?: boolean;
  readonly timeout?: number;
  readonly faults?: string;
  readonly script?: string;
  readonly eventsUrl?: string[];
  readonly isolate?: boolean;
  readonly publish?: number[];
  readonly json?: boolean;
}

function addPorts(text: string, earlier: number[] = []): number[] {
  const ports = text.split(",").map((port) => parseTarget(`localhost:${port.trim()}`)?.port);
  if (ports.every((port) => port !== undefined)) return [...earlier, ...ports];
  throw new InvalidArgumentError("Expected a port from 1 to 65535.");
}

export const runFlags = (): Option[] => [
  listFlag("--template <name...>", "start from this template, one for each service"),
  flag("--test <id>", "start from this test, set SOUNDSTAGE_PROMPT, and grade the result"),
  flag("--env <id>", "use this environment of a running server, and leave it there"),
  flag("--as <user>", "the id or email of the user whom the command acts as"),
  timeFlag("--clock <time>", "start the clock here, and move it only with writes"),
  flag("--random-seed <seed>", "draw ids from this seed"),
  flag("--strict-auth", "accept only the seed's tokens, with their scopes"),
  strictWireFlag(),
  flag("--faults <file>", "inject the faults that this JSON or YAML file lists"),
  flag("--script <file>", "have other people take the steps that this JSON or YAML file lists"),
  eventsUrlFlag(),
  flag("--until <file>", "end the command once the assertions that this JSON or YAML file lists hold"),
  untilPassedFlag(),
  timeoutFlag("end the command after this long, with status 124"),
  flag("--isolate", "give the command a private network, with no way out but --allow-host (Linux)"),
  flag("--publish <port>", "with --isolate, open this port of the command's on loopback; may be repeated").argParser(
    addPorts,
  ),
  ...egressFlags(),
  serverFlag("use this server in place of a throwaway one"),
  pluginFlag(),
  seedsFlag(),
  testsuitesFlag(),
  storeFlag(),
  jsonFlag(),
];

/** Ends with a usage error if a flag would otherwise be ignored. */
export function checkFlags(flags: RunFlags, command: Command): void {
  if ([flags.template, flags.test, flags.env].filter((choice) => choice !== undefined).length !== 1) {
    command.error("error: give exactly one of --template, --test and --env");
  }
  if (flags.env !== undefined)
    refuseFlags(
      command,
      ["as", "clock", "randomSeed", "strictAuth", "strictWire", "faults"],
      "cannot change an existing environment",
    );
  try {
    flags.allowHost?.forEach(parseHostPattern);
  } catch (error) {
    command.error(`error: ${messageOf(error)}`);
  }
  if (flags.test === undefined) refuseFlags(command, ["untilPassed"], "needs --test");
  if (!flags.isolate) refuseFlags(command, ["publish"], "needs --isolate");
  refuseThrowawayFlags(command);
  if ((flags.server ?? flags.env) !== undefined) {
    refuseFlags(command, ["plugin"], "is for a throwaway server; give it to `soundstage serve`");
  }
}

/** `port` is one that was chosen for the command to listen on. */
export function isolationOf(flags: RunFlags, serverUrl: string, port?: number): IsolationOptions | undefined {
  if (!flags.isolate) return undefined;
  const server = targetOfUrl(new URL(serverUrl));
  const managementPort = server && LOCAL_HOSTS.includes(server.host) ? server.port : undefined;
  const publish = port === undefined ? flags.publish : [...(flags.publish ?? []), port];
  return { allowHosts: flags.allowHost, egress: flags.egress, publish, managementPort };
}
