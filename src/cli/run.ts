import { Command } from "commander";
import type { EnvironmentDetails } from "../protocol/environments.js";
import { fetchCapture } from "../capture/fetch.js";
import { Foreground } from "../capture/foreground.js";
import { Soundstage } from "../client/soundstage.js";
import { checkFlags, isolationOf, type RunFlags, runFlags } from "./run/flags.js";
import { formatReport, refusedSteps, type RunReport } from "./run/report.js";
import { listen, type Listening } from "../client/listening.js";
import { TIMED_OUT, watchFor } from "./run/ending.js";
import { readWorld, type World } from "./run/world.js";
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
  const { template: templates, test: testId, as: user, clock, randomSeed, strictAuth, strictWire } = flags;
  const who = impersonation(user);
  const ttlSeconds = flags.server === undefined ? THROWAWAY_TTL_SECONDS : undefined;
  return client.initEnv({ templates, testId, ...who, clock, randomSeed, strictAuth, strictWire, faults, ttlSeconds });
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
  { variables: secrets, port }: Listening,
): Promise<number> {
  const { environmentId, requestCount: start } = environment;
  const test = flags.test === undefined ? undefined : await startTest(client, environment);
  if (world.script?.length) await client.addScript(environmentId, world.script);
  const blocked = new Set<string>();
  const onBlocked = (host: string): void => void (blocked.size < MOST_BLOCKED_HOSTS && blocked.add(host));
  const isolation = isolationOf(flags, client.baseUrl, port);
  const watch = await watchFor(client, environment, {
    until: world.until,
    passes: flags.untilPassed ? async () => (await test!.grade("")).passed : undefined,
    timeoutSeconds: flags.timeout,
  });
  const ending = await foreground
    .run(await fetchCapture(client, environmentId), command, {
      isolate: isolation && { ...isolation, onBlocked },
      variables: { ...secrets, SOUNDSTAGE_PROMPT: test?.prompt.replaceAll("\0", "") ?? process.env.SOUNDSTAGE_PROMPT },
      keepOutput: test !== undefined,
      signal: watch.signal,
    })
    .catch(async (error: unknown) => {
      await watch.finish();
      throw error;
    });
  const { cause, unmet } = await watch.finish();
  if (!ending.started) {
    process.stderr.write(`soundstage: Cannot run ${printable(command[0]!)}: ${ending.problem}.\n`);
    return ending.status;
  }

  const requests = await client.getRequests(environmentId, { after: start });
  const status = cause === undefined ? ending.status : cause === "timeout" ? TIMED_OUT : 0;
  const report: RunReport = {
    environmentId,
    exitCode: status,
    endedBy: cause ?? null,
    unmet,
    refusedSteps: refusedSteps(requests),
    leniencies: requests.flatMap(({ leniencies = [] }) => leniencies),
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
  return report.result?.passed === false ? 1 : status || Number(unmet !== null);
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
      const bySocket = environment.script.length > 0 || flags.script !== undefined;
      const listening = await listen(client, environment, { eventsUrl: flags.eventsUrl, bySocket });
      process.exitCode = await runIn(environment, command, { client, foreground, flags, world }, listening).finally(
        listening.stop,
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
