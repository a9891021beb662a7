import { statSync } from "node:fs";
import { Command } from "commander";
import { Refusal } from "../errors.js";
import { plural } from "../grading/wording.js";
import { checkFile, type FileCheck } from "../suites/check/check-file.js";
import { suiteFilesIn } from "../suites/file-suites.js";
import { refuseThrowawayFlags } from "./support/ignored-flags.js";
import { type Connection, connectOrStart, serverFlag, type ServerFlags } from "./support/connect.js";
import { flag, integerFlag, jsonFlag, listFlag, pluginFlag, seedsFlag, storeFlag } from "./support/flags.js";
import { cureFor } from "./support/hints.js";
import { painterFor, printable, printJson } from "./support/terminal.js";
import { loadPlugins } from "../plugins/load.js";

interface CheckFlags extends ServerFlags {
  readonly filter?: string[];
  readonly concurrency: number;
  readonly rigorous?: boolean;
  readonly json?: boolean;
}

function printCheck({ file, kind, problems, warnings = [], tests }: FileCheck): void {
  const paint = painterFor(process.stdout);
  const unsolved = tests.filter(({ hasSolution }) => !hasSolution).length;
  const plays = tests.reduce((total, test) => total + test.plays, 0);
  const facts = [
    ...(kind === "seed" ? ["a valid seed"] : []),
    ...(kind === "suite" ? [`${plural(tests.length, "test")} played ${plural(plays, "way")}`] : []),
    ...(unsolved > 0 ? [`${unsolved} unproved for want of a solution`] : []),
    ...(problems.length > 0 ? [plural(problems.length, "problem")] : []),
  ];
  for (const warning of warnings) process.stdout.write(`Warning: ${printable(warning)}\n`);
  for (const problem of problems) process.stdout.write(`${printable(problem)}\n`);
  process.stdout.write(cureFor(problems.join("\n")));
  const verdict = problems.length > 0 ? paint("red", "FAILED") : paint("green", "ok");
  process.stdout.write(`${verdict} ${printable(file)}: ${facts.join(", ")}\n`);
}

async function check(paths: readonly string[], flags: CheckFlags, self: Command): Promise<void> {
  refuseThrowawayFlags(self);
  const files = paths.flatMap((path) =>
    statSync(path, { throwIfNoEntry: false })?.isDirectory() ? suiteFilesIn(path) : path,
  );
  if (files.length === 0) throw new Refusal(400, `there are no JSON or YAML files in ${paths.join(" or ")}`);
  const { registry } = await loadPlugins(flags.plugin);
  let connection: Connection | undefined;
  const client = async () => (connection ??= await connectOrStart(flags)).client;
  const checks: FileCheck[] = [];
  try {
    for (const file of files) {
      const result = await checkFile(file, {
        client,
        registry,
        filters: flags.filter ?? [],
        concurrency: flags.concurrency,
        rigorous: flags.rigorous,
      });
      checks.push(result);
      if (!flags.json) printCheck(result);
    }
  } finally {
    await connection?.close();
  }
  const ok = checks.every(({ problems }) => problems.length === 0);
  if (ok && flags.filter && checks.every(({ tests }) => tests.length === 0)) {
    throw new Refusal(400, `no test matches ${flags.filter.join(" or ")}`);
  }
  if (flags.json) printJson({ ok, files: checks });
  if (!ok) process.exitCode = 1;
}

export function command(): Command {
  return new Command("check")
    .argument("<file...>", "seed and suite files, or folders of them")
    .addOption(listFlag("--filter <id-or-tag>", "only these tests; * stands for any text"))
    .addOption(integerFlag("--concurrency <n>", "tests to play at once", 1, 256).default(4))
    .addOption(pluginFlag())
    .addOption(flag("--rigorous", "fail on every trick, also in tests that do not set `rigorous`"))
    .addOption(seedsFlag())
    .addOption(serverFlag("use this server instead of a throwaway one"))
    .addOption(storeFlag())
    .addOption(jsonFlag())
    .action(check);
}
