import { join } from "node:path";
import { InvalidArgumentError, type Option } from "commander";
import { writeReport } from "../../report/write.js";
import { REPORT } from "../../suites/eval/file-names.js";
import { type Summary, summaryLines } from "../../suites/eval/summary.js";
import { flag } from "../support/flags.js";
import { printable, printJson } from "../support/terminal.js";

export interface VerdictFlags {
  readonly threshold?: number;
  readonly json?: boolean;
}

export function thresholdFlag(): Option {
  return flag("--threshold <rate>", "exit with 1 if the pass rate is below this, as 0.8 or 80%").argParser((text) => {
    const [, digits, percent] = /^(\d*\.?\d+)(%?)$/.exec(text) ?? [];
    const rate = Number(`${digits}e${percent ? -2 : 0}`);
    if (rate <= 1) return rate;
    throw new InvalidArgumentError("Expected a rate from 0 to 1, or a percentage such as 80%.");
  });
}

/** Prints the summary and sets the exit status. */
export function announce(summary: Summary, folder: string, { threshold = 0, json }: VerdictFlags): void {
  if (json) printJson(summary);
  else process.stdout.write(printable(`${[...summaryLines(summary), `Results: ${folder}`].join("\n")}\n`));
  if (summary.passRate && summary.passRate.rate >= threshold) return;
  if (summary.passRate) process.stderr.write(`soundstage: the pass rate is below the threshold of ${threshold}\n`);
  process.exitCode = 1;
}

/** Writes a result folder's report, and says where it is. */
export async function addReport(folder: string, { json }: VerdictFlags): Promise<void> {
  const file = join(folder, REPORT);
  await writeReport(file, folder);
  if (!json) process.stdout.write(printable(`Report: ${file}\n`));
}
