import { Command } from "commander";
import type { EnvironmentDetails } from "../protocol/environments.js";
import { fetchCapture } from "../capture/fetch.js";
import { Foreground } from "../capture/foreground.js";
import { Soundstage } from "../client/soundstage.js";
import { checkFlags, isolationOf, type RunFlags, runFlags } from "./run/flags.js";
import { formatReport, type RunReport } from "./run/report.js";
import { listen, readWorld, type World } from "./run/world.js";
import { type Connection, connectOrStart } from "./support/connect.js";
import { impersonation } from "./support/impersonation.js";
import { painterFor, printable } from "./support/terminal.js";

/** A throwaway server's environment must outlast a command that waits, such as a bot. */
const THROWAWAY_TTL_SECONDS = 30 * 86_400;
const MOST_BLOCKED_HOSTS = 50;

function connect(flags: RunFlags): Promise<Connection> | Connection {
  if (flags.env === undefined) return connectOrStart(flags);
  return { client: new Soundstage({ baseUrl: flags.server }), close: async () => {} };
}

function makeEnvironment(client: Soundstage, flags: RunFlags, { faults }: World): Promise<EnvironmentDetails> {
  const { template: templates, test: testId, as: user, clock, randomSeed, strictAuth } = flags;
  const who = impersonation(user);
  const ttlSeconds = flags.server === undefined ? THROWAWAY_TTL_SECONDS : undefined;
  return client.initEnv({ templates, testId, ...who, clock, randomSeed, strictAuth, faults, ttlSeconds });
}

async function startTest(client: Soundstage, { environmentId, testId }: EnvironmentDetails) {
  const { prompt } = await client.getTest(testId!);
  const { runId } = await client.startRun(environmentId);
  return { prompt, grade: (answer: string) => client.evaluateRun({ runId, answer }) };
}

/** Resolves with the status to exit with. */
async function runIn(
  environment: EnvironmentDetails,
  command: string[],
  { client, foreground, flags, world }: { client: Soundstage; foreground: Foreground; flags: RunFlags; world: World },
  secrets: Record<string, string>,
): Promise<number> {
  const { environmentId, requestCount: start } = environment;
  const test = flags.test === undefined ? undefined : await startTest(client, environment);
  if (world.script?.length) await client.addScript(environmentId, world.script);
  const blocked = new Set<string>();
  const onBlocked = (host: string): void => void (blocked.size < MOST_BLOCKED_HOSTS && blocked.add(host));
  const isolation = isolationOf(flags, client.baseUrl);
  const ending = await foreground.run(await fetchCapture(client, environmentId), command, {
    isolate: isolation && { ...isolation, onBlocked },
    variables: { ...secrets, SOUNDSTAGE_PROMPT: test?.prompt.replaceAll("\0", "") ?? process.env.SOUNDSTAGE_PROMPT },
    keepOutput: test !== undefined,
  });
  if (!ending.started) {
    process.stderr.write(`soundstage: Cannot run ${printable(command[0]!)}: ${ending.problem}.\n`);
    return ending.status;
  }

  const requests = await client.getRequests(environmentId, { after: start });
  const report: RunReport = {
    environmentId,
    exitCode: ending.status,
    requestCount: requests.filter(({ kind, origin }) => kind === "call" && origin === "agent").length,
    diff: await client.diffEnv(environmentId, { from: start }),
    gaps: requests.flatMap(({ gaps }) => gaps),
    blocked: [...blocked],
    result: (await test?.grade(ending.output.trim())) ?? null,
  };
  const text = flags.json
    ? `${printable(JSON.stringify(report))}\n`
    : formatReport(report, await client.listServices(), isolation !== undefined, painterFor(process.stderr));
  // The command's last line may be unfinished.
  process.stderr.write(`\n${text}`);
  return report.result?.passed === false ? 1 : ending.status;
}

async function run(command: string[], flags: RunFlags, self: Command): Promise<void> {
  checkFlags(flags, self);
  if (command[0] === "") self.error("error: the command is empty");
  const world = await readWorld(flags);
  const foreground = new Foreground();
  let connection: Connection | undefined;
  try {
    const { client } = (connection = await connect(flags));
    const environment = await (flags.env === undefined
      ? makeEnvironment(client, flags, world)
      : client.getEnv(flags.env));
    try {
      const { variables, stop } = await listen(client, environment, flags);
      process.exitCode = await runIn(environment, command, { client, foreground, flags, world }, variables).finally(
        stop,
      );
    } finally {
      // If this fails, the environment expires by itself.
      const isOurs = flags.env === undefined && flags.server !== undefined;
      if (isOurs) await client.deleteEnv(environment.environmentId).catch(() => {});
    }
  } finally {
    await connection?.close();
    foreground.release();
  }
}

export function command(): Command {
  const runCommand = new Command("run")
    .usage("(--template <name...> | --test <id> | --env <id>) [options] -- <command...>")
    .argument("<command...>", "the command to run, with its arguments")
    .passThroughOptions()
    .addHelpText(
      "after",
      "\nThe diff goes to standard error; with --json, as its last line. The exit status is the command's, or 1 if" +
        "\nthe test fails. With --isolate, --egress defaults to deny.",
    );
  for (const option of runFlags()) runCommand.addOption(option);
  return runCommand.action(run);
}
