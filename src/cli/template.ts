import { writeFile } from "node:fs/promises";
import { Command } from "commander";
import { loadSeedFile, templateNameOf } from "../environments/seeds/files.js";
import { messageOf, Refusal } from "../errors.js";
import { requireService } from "../services/registry.js";
import { remoteCommand } from "./support/connect.js";
import { flag, jsonFlag } from "./support/flags.js";
import { formatTable, printable, printJson } from "./support/terminal.js";

function listCommand(): Command {
  return remoteCommand<{ json?: boolean }>("list", "List templates", [jsonFlag()], async (client, { json }) => {
    const templates = await client.listTemplates();
    if (json) return printJson({ templates });
    const rows = templates.map(({ name, service, description }) => [name, service, description ?? ""].map(printable));
    process.stdout.write(formatTable([["NAME", "SERVICE", "DESCRIPTION"], ...rows]));
  });
}

function importCommand(): Command {
  const flags = [
    flag("--name <name>", "the template's name (default: the file's)"),
    flag("--service <service>", "the seed's service (default: told from the file)"),
    jsonFlag(),
  ];
  return remoteCommand<{ name?: string; service?: string; json?: boolean }>(
    "import <file>",
    "Make a template from a seed file",
    flags,
    async (client, { name, service, json }, file) => {
      // Checked here, where problems can be given the file's name and lines.
      const seed = await loadSeedFile(file, service === undefined ? undefined : requireService(service));
      const template = await client.createTemplate({
        name: name ?? templateNameOf(file),
        service: seed.service,
        seed: { _description: seed.description, _defaultUser: seed.defaultUser, ...seed.rows },
      });
      if (json) return printJson(template);
      const counts = Object.entries(seed.rows).flatMap(([table, rows]) => (rows.length ? `${rows.length} ${table}` : []));
      process.stdout.write(`Imported ${printable(template.name)}: ${counts.join(", ") || "no rows"}\n`);
    },
  );
}

/** One row a line, which keeps a seed readable and its diffs small. */
function seedText(seed: Record<string, unknown>): string {
  const members = Object.entries(seed).flatMap(([name, value]) => {
    if (!Array.isArray(value)) return value === null ? [] : `  ${JSON.stringify(name)}: ${JSON.stringify(value)}`;
    const rows = value.map((row) => `    ${JSON.stringify(row)}`);
    return rows.length === 0 ? [] : `  ${JSON.stringify(name)}: [\n${rows.join(",\n")}\n  ]`;
  });
  return `{\n${members.join(",\n")}\n}\n`;
}

function exportCommand(): Command {
  const flags = [flag("--out <file>", "write to a file instead of standard output"), jsonFlag().hideHelp()];
  return remoteCommand<{ out?: string }>("export <name>", "Print a template as a seed", flags, async (client, { out }, name) => {
    const text = seedText((await client.exportTemplate(name)).seed);
    if (out === undefined) return void process.stdout.write(printable(text));
    await writeFile(out, text).catch((error: unknown) => {
      throw new Refusal(400, `cannot write ${out}: ${messageOf(error)}`);
    });
  });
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
