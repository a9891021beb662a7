import { dirname, join, resolve } from "node:path";
import { Command } from "commander";
import { Soundstage } from "../client/soundstage.js";
import { Refusal } from "../errors.js";
import { writeLines } from "../files/json-lines.js";
import { suggestion } from "../files/suggestion.js";
import { plural } from "../grading/wording.js";
import { copyTemplates } from "../report/saved-templates.js";
import { createLogger } from "../server/logger.js";
import { type Episode, type Outline, outlineOf } from "../suites/eval/episode.js";
import { isSameTask, regrade } from "../suites/eval/regrade.js";
import { ResultFolder } from "../suites/eval/result-folder.js";
import { resultsFile, savedEpisodes } from "../suites/eval/saved-episodes.js";
import { loadFileSuites, suiteFilesIn } from "../suites/file-suites.js";
import type { Suite, Test } from "../protocol/suite.js";
import { findSuite } from "./eval/suite-argument.js";
import { addReport, announce, thresholdFlag, type VerdictFlags } from "./eval/verdict.js";
import { serverFlag } from "./support/connect.js";
import { flag, jsonFlag, pluginFlag } from "./support/flags.js";
import { BENCHMARK, isTaskId } from "../tasks/id.js";
import { Tasks } from "../tasks/tasks.js";
import { DRAWN } from "./eval/drawn-suite.js";
import { printable } from "./support/terminal.js";
import { loadPlugins } from "../plugins/load.js";

interface RegradeFlags extends VerdictFlags {
  readonly out?: string;
  readonly server?: string;
  readonly plugin?: string[];
}

async function suiteCalled(
  name: string,
  server: string | undefined,
  folders: readonly string[],
): Promise<Pick<Suite, "slug" | "tests">> {
  if (name === DRAWN || name === BENCHMARK) return { slug: name, tests: [] };
  if (server !== undefined) return new Soundstage({ baseUrl: server }).getTestSuite(name);
  const { suites } = await loadFileSuites(folders.flatMap(suiteFilesIn), createLogger("warn", "pretty"));
  const suite =
    suites.get(name) ??
    new Refusal(404, `${name} is neither a file nor a built-in suite${suggestion(name, suites.keys())}`);
  if (suite instanceof Refusal) throw suite;
  return suite;
}

async function run(results: string, name: string, flags: RegradeFlags): Promise<void> {
  const plugins = await loadPlugins(flags.plugin);
  const { suite } = await findSuite(name, () => suiteCalled(name, flags.server, plugins.testsuites));
  const source = dirname(resultsFile(results));
  const folder = await ResultFolder.open(flags.out ?? join(source, "regraded"));
  if (resolve(folder.path) === resolve(source))
    throw new Refusal(400, "--out must be another folder, so that nothing is lost");

  const tasks = new Tasks(plugins.families);
  const generated = async (id: string): Promise<Test | undefined> =>
    flags.server !== undefined && isTaskId(id)
      ? new Soundstage({ baseUrl: flags.server }).getTest(id)
      : tasks.findTest(id);

  const notes = new Set<string>();
  const outlines: Outline[] = [];
  let changed = 0;
  async function* regraded(): AsyncGenerator<Episode> {
    for await (const saved of savedEpisodes(results)) {
      const test = suite.tests.find(({ key }) => key === saved.testId) ?? (await generated(saved.testId));
      if (!test) {
        notes.add(`${saved.testId} is not in ${suite.slug}, so its episodes are left out`);
        continue;
      }
      if (!isSameTask(test, saved.test))
        notes.add(`${test.key} now has another prompt or environment than the agent met`);
      const episode = await regrade(saved, test, plugins.registry);
      if (episode.status !== saved.status) {
        changed += 1;
        notes.add(`${test.key} (trial ${saved.trial}): ${saved.status} before, ${episode.status} now`);
      }
      outlines.push(outlineOf(episode));
      yield episode;
    }
    if (outlines.length === 0) throw new Refusal(400, `no episode in ${results} is of a test in ${suite.slug}`);
    if (folder.hasResults) notes.add(`Moved earlier results to ${await folder.setAside()}`);
  }
  await writeLines(folder.results, regraded());
  process.stderr.write(printable(`${[...notes, `${plural(changed, "verdict")} changed`].join("\n")}\n`));
  announce(await folder.finish(outlines), folder.path, flags);
  await copyTemplates(source, folder.path);
  await addReport(folder.path, flags);
}

export function command(): Command {
  return new Command("regrade")
    .argument("<results>", "a folder that `soundstage eval` wrote")
    .argument("<suite>", "the corrected suite: a file, or the slug of a built-in one")
    .addOption(flag("--out <dir>", "where the new results go (default: <results>/regraded)"))
    .addOption(thresholdFlag())
    .addOption(serverFlag("take the suite from this server"))
    .addOption(pluginFlag())
    .addOption(jsonFlag())
    .action(run);
}
