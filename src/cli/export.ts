import { statSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { Command, type Option } from "commander";
import { codeOf, messageOf, Refusal } from "../errors.js";
import { writeLines } from "../files/json-lines.js";
import { plural } from "../grading/wording.js";
import type { Episode } from "../suites/eval/episode.js";
import { resultsFile, savedEpisodes } from "../suites/eval/saved-episodes.js";
import { examplesOf, type Format, FORMATS } from "../suites/export/formats.js";
import type { HarborFlags } from "./export/harbor.js";
import { serverFlag } from "./support/connect.js";
import { drawFlags } from "./support/draw-flags.js";
import { flag, jsonFlag, listFlag, pluginFlag, seedsFlag, storeFlag, testsuitesFlag } from "./support/flags.js";
import { refuseFlags, refuseThrowawayFlags } from "./support/ignored-flags.js";
import { printable, printJson } from "./support/terminal.js";

interface ExportFlags extends HarborFlags {
  readonly format?: Format | "harbor";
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

const harborFlags = (): Option[] => [
  flag("--image <name>", "for harbor, Soundstage's image (default: soundstage)"),
  listFlag("--filter <id-or-tag>", "for harbor, only these tests; * stands for any text"),
  ...drawFlags(),
  serverFlag("for harbor, take the tests from this server in place of a throwaway one"),
  ...[pluginFlag(), seedsFlag(), testsuitesFlag(), storeFlag()],
];

async function runHarbor([suite, ...others]: string[], flags: ExportFlags, self: Command): Promise<void> {
  if (others.length > 0) self.error("error: --format harbor takes one suite");
  const out = flags.out ?? self.error("error: give --out, the folder for the tasks");
  refuseFlags(self, ["skipGaps"], "is for saved results");
  refuseThrowawayFlags(self);
  const folders = await (await import("./export/harbor.js")).exportHarbor(suite!, out, flags);
  if (flags.json) printJson({ folders });
  else process.stdout.write(`harbor: ${plural(folders.length, "task")} in ${printable(out)}\n`);
}

async function run(results: string[], flags: ExportFlags, self: Command): Promise<void> {
  const only = flags.format;
  if (only === "harbor") return runHarbor(results, flags, self);
  const others = harborFlags().map((option) => option.attributeName());
  refuseFlags(self, others, "is for --format harbor");
  const sources = results.map(resultsFile);
  const { out = dirname(sources[0]!) } = flags;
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
  const formats = [...Object.keys(FORMATS), "harbor"];
  const options = [
    flag("--format <format>", "one of TRL's formats (default: all of them), or Harbor's task folders").choices(formats),
    flag("--out <path>", "a folder, or with --format a .jsonl file (default: the first results folder)"),
    flag("--skip-gaps", "leave out episodes that called something the replica lacks"),
    ...harborFlags(),
    jsonFlag(),
  ];
  const sources = 'folders that `soundstage eval` wrote; for harbor, a suite, or "tasks" to draw generated ones';
  const exporting = new Command("export").argument("<results...>", sources);
  for (const option of options) exporting.addOption(option);
  return exporting.action(run);
}
