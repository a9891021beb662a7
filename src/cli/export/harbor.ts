import { existsSync } from "node:fs";
import { cp, mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { variablesOf } from "../../capture/apply.js";
import { describeCapture } from "../../capture/describe.js";
import type { Soundstage } from "../../client/soundstage.js";
import { codeOf, messageOf, Refusal } from "../../errors.js";
import { loadPlugins } from "../../plugins/load.js";
import { filterTests, type Test } from "../../protocol/suite.js";
import type { CreateTemplateRequest } from "../../protocol/templates.js";
import { type EpisodeFile, PLACEMENT } from "../../suites/export/harbor/layout.js";
import { taskFiles } from "../../suites/export/harbor/task-files.js";
import { preflight } from "../../suites/preflight.js";
import { problemsIn } from "../../suites/suite-file.js";
import { isTaskId } from "../../tasks/id.js";
import { drawTests, isDrawn } from "../eval/drawn-suite.js";
import { findSuite } from "../eval/suite-argument.js";
import { connectOrStart, type ServerFlags } from "../support/connect.js";
import type { DrawFlags } from "../support/draw-flags.js";

export interface HarborFlags extends ServerFlags, DrawFlags {
  readonly filter?: string[];
  readonly image?: string;
}

/** A generated task's answer follows from its id, and Harbor names containers after the folder. */
function folderName({ id, key }: Test, position: number): string {
  const [, , family, level] = id.split(".");
  const name = isTaskId(id) ? `${family}-level-${level}` : key.toLowerCase().replace(/[^a-z0-9]+/g, "-");
  return `${String(position + 1).padStart(4, "0")}-${name.slice(0, 80)}`;
}

/** Asks the server for each template once. */
function once<Value>(get: (name: string) => Promise<Value>): (name: string) => Promise<Value> {
  const known = new Map<string, Promise<Value>>();
  return (name) => known.get(name) ?? known.set(name, get(name)).get(name)!;
}

/** A generated task needs only its id. Any other test takes its seeds along, under names that no built-in one has. */
async function episodeOf(test: Test, seedOf: (name: string) => Promise<CreateTemplateRequest>): Promise<EpisodeFile> {
  if (isTaskId(test.id)) return { templates: [], init: { testId: test.id } };
  const templates = await Promise.all(test.templates.map(({ name }) => seedOf(name)));
  const chosen = test.templates.map((choice, index) => ({ ...choice, name: templates[index]!.name }));
  return { templates, init: { ...test.options, templates: chosen }, expectedOutput: test.expected_output };
}

async function save(folder: string, files: Record<string, string>, plugins: readonly string[]): Promise<void> {
  try {
    if (existsSync(join(folder, "environment/sidecar/episode.json"))) await rm(folder, { recursive: true });
    for (const [path, text] of Object.entries(files)) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), text, { flag: "wx", mode: path.endsWith(".sh") ? 0o755 : 0o644 });
    }
    for (const [index, plugin] of plugins.entries()) {
      await cp(plugin, join(folder, `environment/sidecar/plugins/${index}`), { recursive: true, dereference: true });
    }
  } catch (error) {
    throw codeOf(error) ? new Refusal(400, `cannot write ${folder}: ${messageOf(error)}`) : error;
  }
}

async function write(client: Soundstage, name: string, out: string, flags: HarborFlags): Promise<string[]> {
  const { plugin: plugins = [], image = "soundstage" } = flags;
  const { registry } = await loadPlugins(plugins);
  const found = (await isDrawn(client, name, flags))
    ? undefined
    : await findSuite(name, () => client.getTestSuite(name));
  const all = found?.suite.tests ?? (await drawTests(client, flags));
  const tests = filterTests(all, flags.filter ?? []);
  if (tests.length === 0) throw new Refusal(400, `${name} has no test to export`);
  const written = tests.filter(({ id }) => !isTaskId(id));
  const problems = await preflight(client, written, all, registry);
  if (found && problems.length > 0) throw problemsIn(found.document, problems);

  const certificate = await client.getCertificate();
  const serviceOf = once(async (template) => registry.get((await client.getTemplate(template)).service));
  const seedOf = once(async (template) => {
    const { service, seed } = await client.exportTemplate(template);
    return { name: `${service}_exported`, service, seed };
  });
  const folders = [];
  for (const test of tests) {
    const services = await Promise.all(test.templates.map((template) => serviceOf(template.name)));
    const held = services.map((service) => service.name);
    const document = describeCapture({ proxyUrl: "", certificate, services: registry.all, held, seedTokens: [] });
    const [episode, variables] = [await episodeOf(test, seedOf), variablesOf(document, PLACEMENT)];
    const folder = join(out, folderName(test, all.indexOf(test)));
    await save(folder, taskFiles({ test, episode, services, variables, image, plugins: plugins.length }), plugins);
    folders.push(folder);
  }
  return folders;
}

/** Writes a Harbor task for each test of a suite, or of a draw, and gives their folders. */
export async function exportHarbor(name: string, out: string, flags: HarborFlags): Promise<string[]> {
  const { client, close } = await connectOrStart(flags);
  return write(client, name, out, flags).finally(close);
}
