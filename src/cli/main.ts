import { Command, CommanderError } from "commander";
import { SoundstageError } from "../client/transport.js";
import { Refusal, StartupError } from "../errors.js";
import { VERSION } from "../version.js";
import { cureFor, usageHint } from "./support/hints.js";
import { printable, USAGE_ERROR } from "./support/terminal.js";

/** Each is the file of that name. Only the one that is asked for is loaded. */
const COMMANDS: Readonly<Record<string, string>> = {
  serve: "Run the management API and the proxy",
  run: "Run a command against simulated services and show what it changed",
  eval: "Run an agent on a suite and grade it",
  check: "Validate seeds and suites, and test the suites' graders",
  generate: "Write generated tasks as a suite, or a company as seeds",
  env: "Make, inspect and delete environments on a running server",
  template: "List, import and export templates on a running server",
  plugin: "Write and check a service of your own",
  regrade: "Score saved results against a corrected suite",
  export: "Turn saved results into training data, or tests into Harbor tasks",
  report: "Write an HTML report of saved results, or compare two",
  mcp: "Serve one environment's services over the Model Context Protocol",
  sandbox: "Run a command captured and confined, as the code executors do",
  sidecar: "Serve and grade an exported Harbor task, in its own container",
  doctor: "Check which runtimes on this machine are captured",
};

function throwOnUsageError(command: Command): void {
  command.exitOverride().showHelpAfterError(usageHint(command, process.argv));
  command.commands.forEach(throwOnUsageError);
}

async function buildProgram(wanted: string | undefined): Promise<Command> {
  const program = new Command("soundstage")
    .description("Private replicas of workplace services for AI agents, behind an HTTPS proxy")
    .version(VERSION)
    .enablePositionalOptions();
  for (const [name, summary] of Object.entries(COMMANDS)) {
    const module = name === wanted ? ((await import(`./${name}.js`)) as { command(): Command }) : undefined;
    const command = module?.command() ?? new Command(name);
    program.addCommand(command.summary(summary).description(command.description() || summary));
  }
  throwOnUsageError(program);
  return program;
}

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  const [first, second] = process.argv.slice(2);
  await (await buildProgram(first === "help" ? second : first)).parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : USAGE_ERROR;
  } else if (error instanceof Refusal || error instanceof StartupError || error instanceof SoundstageError) {
    process.stderr.write(`soundstage: ${printable(error.message)}\n${cureFor(error.message)}`);
    process.exitCode = 1;
  } else {
    throw error;
  }
}
