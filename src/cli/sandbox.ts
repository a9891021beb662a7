import { Command, InvalidArgumentError, type Option } from "commander";
import { chooseSandbox } from "../executors/sandboxes/choice.js";
import { openSandbox } from "../executors/sandboxes/open.js";
import type { Limits, Mount, OpenSandbox, SandboxExit } from "../executors/sandboxes/sandbox.js";
import { Soundstage } from "../client/soundstage.js";
import { messageOf } from "../errors.js";
import { serverFlag } from "./support/connect.js";
import { flag, integerFlag } from "./support/flags.js";
import { printable } from "./support/terminal.js";

interface Flags extends Limits {
  readonly env: string;
  readonly server?: string;
  readonly workspace: string;
  readonly mode?: "restricted" | "container";
  readonly image?: string;
  readonly engine?: string;
  readonly readOnly?: Mount[];
  readonly set?: [string, string][];
}

/** As Docker and `env` have it. */
const CANNOT_START = 125;
const PASSED_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2"] as const;

/** Paths and values may hold commas, so these are not split as other lists are. */
function repeatable<Item>(flags: string, description: string, parse: (text: string) => Item): Option {
  return flag(flags, `${description}; may be repeated`).argParser((text, earlier: Item[] | undefined) => [
    ...(earlier ?? []),
    parse(text),
  ]);
}

function parseMount(text: string): Mount {
  const [, path = text, inside] = /^(.+):(\/.*)$/s.exec(text) ?? [];
  return { path, inside };
}

function parseVariable(text: string): [string, string] {
  const [name = "", value = process.env[name]] = text.split(/=(.*)/s);
  if (value === undefined) throw new InvalidArgumentError(`${name} is not set here, so give ${name}=VALUE.`);
  return [name, value];
}

async function runIn(sandbox: OpenSandbox, words: string[]): Promise<SandboxExit> {
  const starting = sandbox.start(words, { stdio: "inherit", signal: new AbortController().signal });
  for (const name of PASSED_SIGNALS)
    process.on(name, () => void starting.then(({ kill }) => kill(name)).catch(() => {}));
  return (await starting).exited;
}

async function run(words: string[], flags: Flags, self: Command): Promise<void> {
  const { image, engine, mode = image ? "container" : "restricted" } = flags;
  if (mode === "container" && !image) self.error("error: --mode container needs --image");
  if (mode === "restricted" && (image ?? engine)) self.error("error: --image and --engine are for --mode container");
  const say = (message: string): unknown => process.stderr.write(`soundstage: ${printable(message)}\n`);
  try {
    const sandbox = await openSandbox(
      chooseSandbox({ ...flags, sandbox: mode }),
      { client: new Soundstage({ baseUrl: flags.server }), environmentId: flags.env },
      { workspace: flags.workspace, readOnly: flags.readOnly ?? [], variables: Object.fromEntries(flags.set ?? []) },
    );
    const { status, reason } = await runIn(sandbox, words).finally(() => sandbox.close());
    if (reason) say(reason);
    process.exitCode = status;
  } catch (error) {
    say(messageOf(error));
    process.exitCode = CANNOT_START;
  }
}

export function command(): Command {
  return new Command("sandbox")
    .argument("<command...>", "the command and its arguments, after --")
    .addOption(flag("--env <id>", "the environment's id, or its proxy URL, which needs no key").makeOptionMandatory())
    .addOption(serverFlag())
    .addOption(flag("--workspace <dir>", "the one writable folder, /workspace inside").makeOptionMandatory())
    .addOption(
      flag("--mode <mode>", "bubblewrap, or a container (default: by --image)").choices(["restricted", "container"]),
    )
    .addOption(flag("--image <name>", "the container's image"))
    .addOption(flag("--engine <program>", "the container engine (default: podman, else docker)"))
    .addOption(repeatable("--read-only <path[:inside]>", "a file or folder to show", parseMount))
    .addOption(repeatable("--set <name[=value]>", "a variable to set, or to pass on", parseVariable))
    .addOption(integerFlag("--memory-mb <n>", "the limit on memory (default: 2048)", 1, 2 ** 30))
    .addOption(integerFlag("--max-processes <n>", "the limit on processes and threads (default: 512)", 1))
    .passThroughOptions()
    .action(run);
}
