import { Command } from "commander";
import type { EnvironmentDetails } from "../protocol/environments.js";
import type { Soundstage } from "../client/soundstage.js";
import { parseTime } from "../files/times.js";
import { draftTestCommand } from "./env-draft-test.js";
import { logCommands } from "./env-log.js";
import { remoteCommand } from "./support/connect.js";
import { formatDiff } from "./support/diff-text.js";
import { flag, integerFlag, jsonFlag, listFlag, strictWireFlag, timeFlag } from "./support/flags.js";
import { impersonation } from "./support/impersonation.js";
import { exportLines } from "./support/shell-exports.js";
import { formatTable, painterFor, printable, printJson } from "./support/terminal.js";

interface Output {
  readonly json?: boolean;
}

interface CreateFlags extends Output {
  readonly template?: string[];
  readonly test?: string;
  readonly as?: string;
  readonly clock?: string;
  readonly randomSeed?: string;
  readonly strictAuth?: boolean;
  readonly strictWire?: boolean;
  readonly ttl?: number;
  readonly export?: boolean;
}

function printEnvironment(client: Soundstage, environment: EnvironmentDetails): void {
  const rows = [
    ["Environment", environment.environmentId],
    ["Proxy", environment.proxyUrl],
    ...environment.services.map(({ service, templateName, impersonateUserId, environmentUrl }) => [
      service,
      printable(`${templateName} as ${impersonateUserId}, directly at ${client.baseUrl}${environmentUrl}`),
    ]),
    ["Time", environment.clock === null ? "real" : environment.now],
    ["Expires", environment.expiresAt],
  ];
  process.stdout.write(formatTable(rows));
}

function createCommand(): Command {
  const flags = [
    listFlag("--template <name>", "a template, one for each service"),
    flag("--test <id>", "take a test's templates and options"),
    flag("--as <user>", "whom the agent acts as: an id or an email"),
    timeFlag("--clock <time>", "start the clock here, and move it only by writes and advances"),
    flag("--random-seed <seed>", "the source of ids"),
    flag("--strict-auth", "demand a token that the seed lists, and apply the vendor's permission rules"),
    strictWireFlag(),
    integerFlag("--ttl <seconds>", "a fixed lifetime, in place of expiry when idle", 1),
    flag("--export", 'print shell lines, for eval "$(soundstage env create --export ...)"').conflicts("json"),
    jsonFlag(),
  ];
  const create: Command = remoteCommand<CreateFlags>("create", "Make an environment", flags, async (client, given) => {
    const { template, test: testId, as: user, clock, randomSeed, strictAuth, strictWire, ttl: ttlSeconds } = given;
    if (!template && testId === undefined) create.error("error: give --template or --test");
    const environment = await client.initEnv({
      templates: template,
      ...impersonation(user),
      testId,
      clock,
      randomSeed,
      strictAuth,
      strictWire,
      ttlSeconds,
    });
    if (given.json) printJson(environment);
    else if (given.export) process.stdout.write(await exportLines(client, environment.environmentId));
    else printEnvironment(client, environment);
  });
  return create;
}

function inspectionCommands(): Command[] {
  const span = [
    flag("--from <point>", "a snapshot's id or a request's number (default: the start)"),
    flag("--to <point>", "likewise (default: now)"),
  ];
  return [
    remoteCommand<Output>("list", "List live environments", [jsonFlag()], async (client, { json }) => {
      const environments = await client.listEnvs();
      if (json) return printJson({ environments });
      const rows = environments.map(({ environmentId, services, requestCount, expiresAt }) => {
        const templates = printable(services.map(({ templateName }) => templateName).join(", "));
        return [environmentId, templates, String(requestCount), expiresAt];
      });
      process.stdout.write(formatTable([["ID", "TEMPLATES", "REQUESTS", "EXPIRES"], ...rows]));
    }),
    remoteCommand<Output>("show <id>", "Show an environment", [jsonFlag()], async (client, { json }, id) => {
      const environment = await client.getEnv(id);
      if (json) printJson(environment);
      else printEnvironment(client, environment);
    }),
    remoteCommand(
      "exports <id>",
      "Print shell lines that point commands at an environment",
      [],
      async (client, _, id) => {
        process.stdout.write(await exportLines(client, id));
      },
    ),
    remoteCommand<Output & { from?: string; to?: string }>(
      "diff <id>",
      "Show what changed",
      [...span, jsonFlag()],
      async (client, { from, to, json }, id) => {
        const diff = await client.diffEnv(id, { from, to });
        if (json) printJson({ diff });
        else process.stdout.write(formatDiff(diff, await client.listServices(), painterFor(process.stdout)));
      },
    ),
  ];
}

function lifecycleCommands(): Command[] {
  const forkFlags = [
    integerFlag("--count <count>", "how many (default: 1)", 1),
    flag("--snapshot <id>", "the point to fork from (default: now)"),
    jsonFlag(),
  ];
  return [
    remoteCommand<Output>("snapshot <id>", "Mark the present", [jsonFlag()], async (client, { json }, id) => {
      const snapshot = await client.snapshotEnv(id);
      if (json) printJson(snapshot);
      else process.stdout.write(`${snapshot.snapshotId}\n`);
    }),
    remoteCommand("restore <id> <snapshot>", "Go back to a snapshot", [], (client, _, id, snapshot) =>
      client.restoreEnv(id, snapshot),
    ),
    remoteCommand("reset <id>", "Go back to the templates", [], (client, _, id) => client.resetEnv(id)),
    remoteCommand<Output & { count?: number; snapshot?: string }>(
      "fork <id>",
      "Make environments that share this one's past, and print their ids",
      forkFlags,
      async (client, { count, snapshot, json }, id) => {
        const forks = await client.forkEnv(id, { count, snapshotId: snapshot });
        if (json) printJson({ forks });
        else process.stdout.write(forks.map(({ environmentId }) => `${environmentId}\n`).join(""));
      },
    ),
    remoteCommand<Output>(
      "advance <id> <seconds-or-time>",
      "Move a set clock forward, and print the new time",
      [jsonFlag()],
      async (client, { json }, id, amount) => {
        const by = parseTime(amount) || Number.isNaN(Number(amount)) ? { to: amount } : { seconds: Number(amount) };
        const reply = await client.advanceClock(id, by);
        if (json) printJson(reply);
        else process.stdout.write(`${reply.now}\n`);
      },
    ),
    remoteCommand("delete <id>", "Delete an environment", [], (client, _, id) => client.deleteEnv(id)),
  ];
}

export function command(): Command {
  const commands = [
    createCommand(),
    ...inspectionCommands(),
    ...logCommands(),
    ...lifecycleCommands(),
    draftTestCommand(),
  ];
  return commands.reduce((parent, child) => parent.addCommand(child), new Command("env"));
}
