import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import type { TemplateVersion } from "../environments/templates/versions.js";
import { messageOf, Refusal } from "../errors.js";
import { replaceFile } from "../files/replace-file.js";
import type { Grade } from "../grading/result.js";
import { plural } from "../grading/wording.js";
import { services } from "../services/registry.js";
import { byTestAndTrial, type Episode, type Outline, outlineOf } from "../suites/eval/episode.js";
import { resultsFile, savedEpisodes } from "../suites/eval/saved-episodes.js";
import { summarise } from "../suites/eval/summary.js";
import type { EpisodeListing, Evaluation, ReportedEpisode, ReportIndex } from "./contents.js";
import { page, part } from "./page.js";
import { readTemplates } from "./saved-templates.js";
import { setupSwaps, versionOf } from "./starts.js";
import { versionWarning } from "./versions.js";

function failureOf({ status, failures, assertions, unexpectedChanges }: Grade): string {
  if (status !== "failed") return failures[0]?.slice(0, 200) ?? "";
  const missed = assertions.filter(({ passed }) => !passed).length;
  const parts = [
    missed > 0 && `${missed} of ${plural(assertions.length, "assertion")} failed`,
    unexpectedChanges.length > 0 && plural(unexpectedChanges.length, "unexpected change"),
  ];
  return parts.filter(Boolean).join(", ");
}

function listingOf(episode: Episode, id: string): EpisodeListing {
  const { testId, trial, status, tags, test, grade } = episode;
  const { timedOut, crashed } = outlineOf(episode);
  const version = JSON.stringify([test.prompt, test.templates, test.options, test.expected_output]);
  const fingerprint = createHash("sha256").update(version).digest("base64url").slice(0, 12);
  const hasGaps = grade.gaps.length > 0;
  return {
    part: id,
    testId,
    trial,
    status,
    tags,
    name: test.name,
    failure: failureOf(grade),
    hasGaps,
    timedOut,
    crashed,
    fingerprint,
  };
}

/** Yields each episode's part as it is read, so that a long evaluation is never in memory. */
async function* evaluationParts(
  results: string,
  side: string,
  schemas: Record<string, unknown>,
): AsyncGenerator<string, Evaluation> {
  const folder = dirname(resolve(resultsFile(results)));
  const templateParts = new Map<string, string>();
  const versions = new Map<string, TemplateVersion | undefined>();
  for (const [name, template] of await readTemplates(folder)) {
    versions.set(name, versionOf(template));
    if (template.tables) schemas[template.service] ??= template.tables;
    templateParts.set(name, `${side}-template-${templateParts.size}`);
    yield await part(templateParts.get(name)!, template);
  }
  const outlines: Outline[] = [];
  const episodes: EpisodeListing[] = [];
  let startedAt: string | undefined;
  for await (const episode of savedEpisodes(results)) {
    const { journal: _journal, test, ...shown } = episode;
    const id = `${side}-${episodes.length}`;
    const parts = test.templates.flatMap(({ name }) => templateParts.get(name) ?? []);
    const setup = await setupSwaps(
      test.options?.setup ?? {},
      test.templates.flatMap(({ name }) => versions.get(name) ?? []),
    );
    yield await part(id, {
      ...shown,
      spec: test.expected_output,
      templateParts: parts,
      setup,
    } satisfies ReportedEpisode);
    outlines.push(outlineOf(episode));
    episodes.push(listingOf(episode, id));
    if (startedAt === undefined || episode.startedAt < startedAt) startedAt = episode.startedAt;
  }
  if (episodes.length === 0) throw new Refusal(400, `${results} holds no episodes`);
  episodes.sort(byTestAndTrial);
  return { label: basename(folder), startedAt: startedAt ?? "", summary: summarise(outlines), episodes };
}

async function* reportParts(
  results: string,
  compare: string | undefined,
  warn: (message: string) => void,
): AsyncGenerator<string> {
  const schemas = Object.fromEntries(services.map(({ name, tables }) => [name, tables]));
  const current = yield* evaluationParts(results, "current", schemas);
  const baseline = compare === undefined ? undefined : yield* evaluationParts(compare, "baseline", schemas);
  const warning = versionWarning(current, baseline);
  if (warning) warn(warning);
  yield await part("index", { schemas, current, baseline } satisfies Record<keyof ReportIndex, unknown>);
}

/** Writes the report of saved `results` to `file`, whole or not at all. `compare` is the baseline's results. Gives warnings. */
export async function writeReport(file: string, results: string, compare?: string): Promise<string[]> {
  const warnings: string[] = [];
  try {
    await mkdir(dirname(file), { recursive: true });
    await replaceFile(file, (partial) =>
      pipeline(page(reportParts(results, compare, (warning) => warnings.push(warning))), createWriteStream(partial)),
    );
    return warnings;
  } catch (error) {
    const isFileError = error instanceof Error && "syscall" in error;
    throw isFileError ? new Refusal(400, `cannot write the report to ${file}: ${messageOf(error)}`) : error;
  }
}
