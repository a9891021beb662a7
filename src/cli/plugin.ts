import { join } from "node:path";
import { Command, Option } from "commander";
import { type CheckName, CHECKS, runCheck } from "../conformance/checks.js";
import { Refusal } from "../errors.js";
import { loadPlugins } from "../plugins/load.js";
import { type ScaffoldOptions, scaffoldPlugin } from "../plugins/scaffold.js";
import { connectOrStart, type ServerFlags } from "./support/connect.js";
import { jsonFlag, storeFlag } from "./support/flags.js";
import { painterFor, printable, printJson } from "./support/terminal.js";

async function init(dir: string, options: ScaffoldOptions): Promise<void> {
  const { host, files, notes } = await scaffoldPlugin(dir, options);
  const hasSuite = Object.keys(files).some((path) => path.startsWith("testsuites/"));
  const lines = [
    `Wrote the service ${options.name}, at ${host}:`,
    ...Object.keys(files).map((path) => `  ${join(dir, path)}`),
    ...notes,
    "Next:",
    `  soundstage plugin check ${dir}`,
    ...(hasSuite ? [`  soundstage eval ${options.name}-bench --plugin ${dir} --solutions`] : []),
  ];
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(""));
}

async function check(dir: string, { store, json }: ServerFlags & { json?: boolean }): Promise<void> {
  const [service] = (await loadPlugins([dir])).services;
  if (!service) throw new Refusal(400, `${dir} has no service to check`);
  const paint = painterFor(process.stdout);
  const checks: { name: string; problem: string | null }[] = [];
  // A shared read would hide a list whose order depends on where its rows lie.
  const { client, close } = await connectOrStart(
    { plugin: [dir], store, egress: "deny", sharedReads: false },
    "silent",
  );
  try {
    for (const name of Object.keys(CHECKS) as CheckName[]) {
      const problem = (await runCheck(name, client, service)) ?? null;
      checks.push({ name, problem });
      const verdict =
        problem === null
          ? `${paint("green", "ok")} ${name}`
          : `${paint("red", "FAILED")} ${name}: ${printable(problem)}`;
      if (!json) process.stdout.write(`${verdict}\n`);
    }
  } finally {
    await close();
  }
  const ok = checks.every(({ problem }) => problem === null);
  if (json) printJson({ ok, service: service.name, checks });
  if (!ok) process.exitCode = 1;
}

export function command(): Command {
  const initCommand = new Command("init")
    .description("Write a working service, with a template and a suite, into a new folder")
    .argument("<dir>")
    .addOption(new Option("--name <name>", "the service's name, in lower case").makeOptionMandatory())
    .option("--host <host>", "the host that agents call (default: the OpenAPI document's)")
    .option("--openapi <file>", "start from this OpenAPI document, in JSON or YAML")
    .action(init);
  const checkCommand = new Command("check")
    .description("Run the contract suite over a plug-in's service")
    .argument("<dir>")
    .addOption(storeFlag())
    .addOption(jsonFlag())
    .action(check);
  return new Command("plugin").addCommand(initCommand).addCommand(checkCommand);
}
