import { statSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { Command } from "commander";
import { codeOf, messageOf, Refusal } from "../errors.js";
import { writeLines } from "../files/json-lines.js";
import { plural } from "../grading/wording.js";
import type { Episode } from "../suites/eval/episode.js";
import { resultsFile, savedEpisodes } from "../suites/eval/saved-episodes.js";
import { examplesOf, type Format, FORMATS } from "../suites/export/formats.js";
import { flag, jsonFlag } from "./support/flags.js";
import { printable, printJson } from "./support/terminal.js";

interface ExportFlags {
  readonly format?: Format;
  readonly out?: string;
  readonly skipGaps?: boolean;
  readonly json?: boolean;
}

async function* episodesIn(paths: readonly string[]): AsyncGenerator<Episode> {
  for (const path of paths) yield* savedEpisodes(path);
}

/** Gives the number of rows. With none there is no file, since no loader takes an empty one. */
async function write(file: string, rows: AsyncIterable<object>): Promise<number> {
  try {
    await mkdir(dirname(file), { recursive: true });
    const count = await writeLines(file, rows);
    if (count === 0) await rm(file);
    return count;
  } catch (error) {
    throw codeOf(error) ? new Refusal(400, `cannot write ${file}: ${messageOf(error)}`) : error;
  }
}

async function run(results: string[], flags: ExportFlags, self: Command): Promise<void> {
  const sources = results.map(resultsFile);
  const { format: only, out = dirname(sources[0]!) } = flags;
  const isFile = /\.jsonl?$/.test(out) && !statSync(out, { throwIfNoEntry: false })?.isDirectory();
  if (isFile && !only) self.error("error: --out names a file, so --format is needed");
  if (sources.some((source) => resolve(source) === resolve(out)))
    self.error("error: --out would overwrite the results");

  const files = [];
  for (const format of only ? [only] : (Object.keys(FORMATS) as Format[])) {
    const file = isFile ? out : join(out, `${format}.jsonl`);
    const rows = await write(file, FORMATS[format].rows(examplesOf(episodesIn(sources), flags.skipGaps ?? false)));
    files.push({ format, file: rows > 0 ? file : null, rows });
    const line =
      rows > 0 ? `${plural(rows, "row")} in ${printable(file)}` : `nothing written; it needs ${FORMATS[format].needs}`;
    if (!flags.json) process.stdout.write(`${format}: ${line}\n`);
  }
  if (flags.json) printJson({ files });
  if (files.every(({ rows }) => rows === 0)) process.exitCode = 1;
}

export function command(): Command {
  return new Command("export")
    .argument("<results...>", "folders that `soundstage eval` wrote")
    .addOption(flag("--format <format>", "only this one of TRL's formats (default: all)").choices(Object.keys(FORMATS)))
    .addOption(flag("--out <path>", "a folder, or with --format a .jsonl file (default: the first results folder)"))
    .addOption(flag("--skip-gaps", "leave out episodes that called something the replica lacks"))
    .addOption(jsonFlag())
    .action(run);
}
