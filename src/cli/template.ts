import { resolve } from "node:path";
import { Command } from "commander";
import { templateNameOf } from "../environments/seeds/files.js";
import { Refusal } from "../errors.js";
import { importableKinds, type Imported, importFile } from "../importing/import-file.js";
import { remoteCommand } from "./support/connect.js";
import { flag, jsonFlag, pluginFlag } from "./support/flags.js";
import { formatTable, printable, printJson } from "./support/terminal.js";
import { seedText, writeSeed } from "./template/seed-file.js";
import { loadPlugins } from "../plugins/load.js";

function listCommand(): Command {
  return remoteCommand<{ json?: boolean }>("list", "List templates", [jsonFlag()], async (client, { json }) => {
    const templates = await client.listTemplates();
    if (json) return printJson({ templates });
    const rows = templates.map(({ name, service, description }) => [name, service, description ?? ""].map(printable));
    process.stdout.write(formatTable([["NAME", "SERVICE", "DESCRIPTION"], ...rows]));
  });
}

interface ImportFlags {
  readonly name?: string;
  readonly service?: string;
  readonly plugin?: string[];
  readonly as?: string;
  readonly out?: string;
  readonly json?: boolean;
}

function importSummary(done: string, { seed, notes }: Imported): string {
  const counts = Object.entries(seed.rows).flatMap(([table, rows]) => (rows.length ? `${rows.length} ${table}` : []));
  const agent = seed.summary.people.find(({ id }) => id === seed.defaultUser);
  const lines = [
    `${done}: ${counts.join(", ") || "no rows"}`,
    ...(agent ? [`The agent acts as ${agent.name} (${agent.id})`] : []),
    ...notes.map(({ kind, what, count }) => `  ${kind}: ${what} (${count})`),
  ];
  return lines.map((line) => `${printable(line)}\n`).join("");
}

/** A download's name may hold what a template's may not, such as a browser's "(1)". */
const defaultName = (file: string): string =>
  /[\p{L}\p{N}].{0,99}/u.exec(
    templateNameOf(resolve(file))
      .normalize()
      .replace(/[^\p{L}\p{N} ._-]/gu, ""),
  )?.[0] ?? "imported";

function importCommand(): Command {
  const flags = [
    flag("--name <name>", "the template's name (default: the file's)"),
    flag("--service <service>", "the seed's service (default: told from the file)"),
    flag("--as <user>", "the id, email or name of the user whom the agent acts as (default: an export gains one)"),
    flag("--out <file>", "write a JSON seed to this file instead, with no server"),
    pluginFlag(),
    jsonFlag(),
  ];
  return remoteCommand<ImportFlags>(
    "import <file>",
    `Make a template from a seed, or from ${importableKinds().join("; ")}`,
    flags,
    async (client, { name = "", out, json, plugin, ...options }, file) => {
      if (out !== undefined && resolve(out) === resolve(file)) throw new Refusal(400, `--out would overwrite ${file}`);
      // Checked here, where problems can be given the file's name and lines.
      const imported = await importFile(file, options, (await loadPlugins(plugin)).registry);
      const { seed, written, notes } = imported;
      for (const warning of seed.warnings) process.stderr.write(`Warning: ${printable(warning)}\n`);
      if (out !== undefined) {
        await writeSeed(out, written);
        if (json) return printJson({ file: out, service: seed.service, notes });
        return void process.stdout.write(importSummary(`Wrote ${out}`, imported));
      }
      const template = await client.createTemplate({
        name: name || defaultName(file),
        service: seed.service,
        seed: written,
      });
      if (json) return printJson({ ...template, notes });
      process.stdout.write(importSummary(`Imported ${template.name}`, imported));
    },
  );
}

function exportCommand(): Command {
  const flags = [flag("--out <file>", "write to a file instead of standard output"), jsonFlag().hideHelp()];
  return remoteCommand<{ out?: string }>(
    "export <name>",
    "Print a template as a seed",
    flags,
    async (client, { out }, name) => {
      const { seed } = await client.exportTemplate(name);
      if (out === undefined) process.stdout.write(printable(seedText(seed)));
      else await writeSeed(out, seed);
    },
  );
}

function saveCommand(): Command {
  const flags = [flag("--service <service>", "which service, if the environment has several"), jsonFlag()];
  return remoteCommand<{ service?: string; json?: boolean }>(
    "save <env> <name>",
    "Make a template from an environment's present rows",
    flags,
    async (client, { service, json }, environmentId, name) => {
      const template = await client.createTemplateFromEnvironment({ environmentId, name, service });
      if (json) printJson(template);
      else process.stdout.write(`Saved ${printable(template.name)}\n`);
    },
  );
}

function deleteCommand(): Command {
  return remoteCommand("delete <name>", "Delete an imported or saved template", [], (client, _, name) =>
    client.deleteTemplate(name),
  );
}

export function command(): Command {
  const commands = [listCommand(), importCommand(), exportCommand(), saveCommand(), deleteCommand()];
  return commands.reduce((parent, child) => parent.addCommand(child), new Command("template"));
}
