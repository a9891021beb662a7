import { dirname, join } from "node:path";
import { Command } from "commander";
import { writeReport } from "../report/write.js";
import { COMPARISON, REPORT } from "../suites/eval/file-names.js";
import { resultsFile } from "../suites/eval/saved-episodes.js";
import { flag, jsonFlag } from "./support/flags.js";
import { printable, printJson } from "./support/terminal.js";

interface ReportFlags {
  readonly compare?: string;
  readonly file?: string;
  readonly json?: boolean;
}

async function run(results: string, { compare, json, ...flags }: ReportFlags, self: Command): Promise<void> {
  // The results themselves must never be written over by a slip.
  if (flags.file !== undefined && !/\.html?$/i.test(flags.file)) self.error("error: --file must end in .html");
  const file = flags.file ?? join(dirname(resultsFile(results)), compare === undefined ? REPORT : COMPARISON);
  const warnings = await writeReport(file, results, compare);
  for (const warning of warnings) process.stderr.write(`Warning: ${printable(warning)}\n`);
  if (json) printJson({ file, ...(warnings.length > 0 && { warnings }) });
  else process.stdout.write(`${printable(file)}\n`);
}

export function command(): Command {
  return new Command("report")
    .argument("<results>", "a folder that `soundstage eval` wrote")
    .addOption(flag("--compare <baseline>", "another such folder; tests that did better there are regressions"))
    .addOption(flag("--file <path>", "the file to write (default: report.html or comparison.html, in <results>)"))
    .addOption(jsonFlag())
    .action(run);
}
