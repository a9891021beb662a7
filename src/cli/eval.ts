import { setMaxListeners } from "node:events";
import { constants } from "node:os";
import { join } from "node:path";
import { Command, Option } from "commander";
import { fetchCapture } from "../capture/fetch.js";
import { loadSkills, type Skill } from "../executors/skills.js";
import type { Soundstage } from "../client/soundstage.js";
import { Refusal } from "../errors.js";
import { saveTemplates } from "../report/saved-templates.js";
import type { Agent } from "../suites/eval/agent.js";
import { commandAgent } from "../suites/eval/command-agent.js";
import { evaluate } from "../suites/eval/evaluation.js";
import { ResultFolder } from "../suites/eval/result-folder.js";
import { solutionAgent } from "../suites/eval/solution-agent.js";
import { preflight } from "../suites/preflight.js";
import { filterTests } from "../protocol/suite.js";
import { problemsIn } from "../suites/suite-file.js";
import { isTaskId } from "../tasks/id.js";
import { DRAWN, drawTests, isDrawn } from "./eval/drawn-suite.js";
import { type DrawFlags, drawFlags } from "./support/draw-flags.js";
import { Progress } from "./eval/progress.js";
import { refuseThrowawayFlags } from "./support/ignored-flags.js";
import { findSuite } from "./eval/suite-argument.js";
import { addReport, announce, thresholdFlag, type VerdictFlags } from "./eval/verdict.js";
import { isolationOf } from "./run/flags.js";
import { connectOrStart, serverFlag, type ServerFlags } from "./support/connect.js";
import {
  egressFlags,
  eventsUrlFlag,
  flag,
  integerFlag,
  jsonFlag,
  listFlag,
  pluginFlag,
  seedsFlag,
  storeFlag,
  strictWireFlag,
  testsuitesFlag,
  timeoutFlag,
  untilPassedFlag,
} from "./support/flags.js";
import { keyInVariables } from "../client/transport.js";
import { Reaper } from "../suites/eval/reaper.js";
import { loadPlugins } from "../plugins/load.js";

interface EvalFlags extends ServerFlags, VerdictFlags, DrawFlags {
  readonly trials: number;
  readonly concurrency: number;
  readonly timeout: number;
  readonly filter?: string[];
  readonly out?: string;
  readonly resume?: boolean;
  readonly solutions?: boolean;
  readonly isolate?: boolean;
  readonly skills?: string[];
  readonly untilPassed?: boolean;
  readonly eventsUrl?: string[];
  readonly strictWire?: boolean;
}

const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function skillsIn(sources: readonly string[] = []): Skill[] {
  try {
    return loadSkills(sources);
  } catch (error) {
    throw error instanceof TypeError ? new Refusal(400, error.message) : error;
  }
}

function agentOf(command: readonly string[], client: Soundstage, flags: EvalFlags): Agent {
  if (flags.solutions) return solutionAgent;
  const isolate = isolationOf(flags, client.baseUrl);
  return commandAgent({
    command,
    timeoutSeconds: flags.timeout,
    isolate,
    skills: skillsIn(flags.skills),
    // A throwaway server ends with this process, and its environments with it.
    reaper: new Reaper(flags.server === undefined ? {} : { baseUrl: client.baseUrl, apiKey: keyInVariables() }),
    bot:
      flags.untilPassed || flags.eventsUrl
        ? { client, eventsUrl: flags.eventsUrl, untilPassed: flags.untilPassed }
        : undefined,
    captureOf: (id) => fetchCapture(client, id),
  });
}

async function evaluateOn(
  client: Soundstage,
  name: string,
  command: string[],
  flags: EvalFlags,
  signal: AbortSignal,
): Promise<void> {
  const drawn = (await isDrawn(client, name, flags)) && { slug: DRAWN, tests: await drawTests(client, flags) };
  const found = drawn ? undefined : await findSuite(name, () => client.getTestSuite(name));
  const suite = drawn || found!.suite;
  const tests = filterTests(suite.tests, flags.filter ?? []).map((test) =>
    flags.strictWire ? { ...test, options: { ...test.options, strictWire: true } } : test,
  );
  if (tests.length === 0)
    throw new Refusal(
      400,
      `${suite.slug} has no test${flags.filter ? ` that matches ${flags.filter.join(" or ")}` : "s"}`,
    );
  const { registry } = await loadPlugins(flags.plugin);
  // What the server generates needs no trial.
  const written = tests.filter(({ id }) => !isTaskId(id));
  const problems = await preflight(client, written, suite.tests, registry);
  if (found && problems.length > 0) throw problemsIn(found.document, problems);

  const folder = await ResultFolder.open(flags.out ?? join("soundstage-results", suite.slug));
  const progress = new Progress(flags.trials > 1);
  const { trials, concurrency, resume, timeout: timeoutSeconds } = flags;
  const summary = await evaluate({
    ...{ client, folder, tests, trials, concurrency, resume, timeoutSeconds, signal },
    suite: suite.slug,
    registry,
    serverHasSuite: !found?.isFile,
    allTests: suite.tests,
    agent: agentOf(command, client, flags),
    agentIdentity: [command, timeoutSeconds, flags.isolate, flags.skills],
    warn: (message) => progress.note(message),
    onStart: (done, remaining) => progress.start(done, remaining),
    onEpisode: (episode) => progress.add(episode),
  }).finally(() => progress.stop());
  announce(summary, folder.path, flags);
  await saveTemplates(client, tests, folder.path);
  await addReport(folder.path, flags);
}

async function run(name: string, command: string[], flags: EvalFlags, self: Command): Promise<void> {
  if (Boolean(command[0]) === Boolean(flags.solutions))
    self.error("error: give either the agent's command, after --, or --solutions");
  refuseThrowawayFlags(self);
  const interruption = new AbortController();
  setMaxListeners(0, interruption.signal);
  const interrupt = (signal: NodeJS.Signals) => interruption.abort(signal);
  for (const signal of INTERRUPTS) process.on(signal, interrupt);
  const { client, close } = await connectOrStart(flags);
  try {
    await evaluateOn(client, name, command, flags, interruption.signal);
  } catch (error) {
    if (!interruption.signal.aborted) throw error;
    process.stderr.write("Interrupted. Finished episodes are saved: run the same command to go on.\n");
    process.exitCode = 128 + constants.signals[interruption.signal.reason as NodeJS.Signals];
  } finally {
    await close();
    for (const signal of INTERRUPTS) process.off(signal, interrupt);
  }
}

export function command(): Command {
  const options = [
    integerFlag("--trials <k>", "episodes for each test", 1, 10_000).default(1),
    integerFlag("--concurrency <n>", "episodes at once", 1, 1_000).default(4),
    timeoutFlag("the time limit of one episode").default(600),
    untilPassedFlag(),
    eventsUrlFlag(),
    strictWireFlag(),
    listFlag("--filter <id-or-tag>", "only these tests; * stands for any text"),
    flag("--out <dir>", "where results go (default: soundstage-results/<suite>)"),
    flag("--resume", "keep the graded episodes in --out and run the rest (default: if this command was interrupted)"),
    new Option("--no-resume", "start afresh, and move earlier results aside"),
    thresholdFlag(),
    flag("--solutions", "play the tests' reference solutions in place of an agent"),
    flag("--isolate", "give the agent a private network, with no way out but --allow-host (Linux)"),
    listFlag("--skills <name-or-dir>", "offer the agent a built-in skill, a skill's folder or a folder of them"),
    ...drawFlags(),
    ...egressFlags(),
    serverFlag("use this server in place of a throwaway one"),
    ...[pluginFlag(), seedsFlag(), testsuitesFlag(), storeFlag(), jsonFlag()],
  ];
  const evalCommand = new Command("eval")
    .usage("<suite> [options] -- <command...>")
    .argument("<suite>", `a suite file; the slug, name or id of a suite; or "${DRAWN}", to draw generated ones`)
    .argument("[command...]", "the agent. It gets SOUNDSTAGE_PROMPT, and its standard output is its answer");
  for (const option of options) evalCommand.addOption(option);
  return evalCommand.action(run);
}
