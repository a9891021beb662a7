import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Command, Option } from "commander";
import { messageOf, Refusal } from "../errors.js";
import { replaceFile } from "../files/replace-file.js";
import { plural } from "../grading/wording.js";
import { makeCompany, type Size } from "../tasks/companies/company.js";
import { Generator } from "../tasks/generator.js";
import { TASKS_VERSION } from "../tasks/id.js";
import { Random } from "../tasks/random.js";
import { COMPANY_SERVICES, seedOf } from "../tasks/services/index.js";
import { type DrawFlags, drawFlags, drawOf } from "./support/draw-flags.js";
import { pluginFlag } from "./support/flags.js";
import { loadPlugins } from "../plugins/load.js";
import { printable } from "./support/terminal.js";

interface GenerateFlags extends DrawFlags {
  readonly out?: string;
  readonly company?: Size;
  readonly families?: boolean;
  readonly plugin?: string[];
}

/** More would make a file that is too large to read back. `eval tasks` needs no file. */
const MOST_TASKS = 2_000;

const print = (line: string): void => void process.stdout.write(printable(`${line}\n`));

async function save(folder: string, name: string, text: string | Iterable<string>): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    await replaceFile(join(folder, name), (partial) => writeFile(partial, text));
  } catch (error) {
    throw error instanceof Error && "syscall" in error
      ? new Refusal(400, `cannot write to ${folder}: ${messageOf(error)}`)
      : error;
  }
}

async function writeCompany(size: Size, seed: string, out: string): Promise<void> {
  const company = makeCompany({ seed, size, split: "train", position: new Random(seed).integer(0, 1_000_000) });
  const names = COMPANY_SERVICES.map(({ name }) => `${name}_${company.slug}`);
  for (const [index, service] of COMPANY_SERVICES.entries()) {
    await save(join(out, "seeds"), `${names[index]}.json`, JSON.stringify(seedOf(service, company)));
  }
  print(`Wrote ${company.name}, with ${company.people.length} people, to ${join(out, "seeds")}: ${names.join(", ")}`);
  print(`Its history ends at ${new Date(company.now).toISOString()}.`);
}

async function writeSuite(generator: Generator, flags: DrawFlags, out: string): Promise<void> {
  if ((flags.count ?? 0) > MOST_TASKS) {
    throw new Refusal(
      400,
      `--count: a suite file takes at most ${MOST_TASKS} tasks. Use several seeds, or \`eval tasks\``,
    );
  }
  const ids = generator.draw(drawOf(flags));
  const templates = new Set<string>();
  function* lines(): Iterable<string> {
    const suite = { id: "generated", name: "Generated tasks", version: `task${TASKS_VERSION}` };
    yield `${JSON.stringify(suite).slice(0, -1)},"tests":[\n`;
    for (const [index, id] of ids.entries()) {
      const task = generator.written(id);
      for (const name of task.templates) templates.add(name);
      yield `${JSON.stringify(task)}${index < ids.length - 1 ? "," : ""}\n`;
    }
    yield "]}\n";
  }
  await save(out, "suite.json", lines());
  for (const name of templates) {
    const made = generator.template(name);
    if (made) await save(join(out, "seeds"), `${name}.json`, JSON.stringify(made.seed));
  }
  print(
    `Wrote ${plural(ids.length, "task")} to ${join(out, "suite.json")}, and their companies to ${join(out, "seeds")}`,
  );
}

async function run(flags: GenerateFlags, self: Command): Promise<void> {
  const generator = new Generator((await loadPlugins(flags.plugin)).families);
  if (flags.families) {
    for (const { name, services, summary, heldOut } of generator.describeFamilies()) {
      print(`${name} (${services.join(", ")}${heldOut ? "; test split only" : ""}): ${summary}`);
    }
    return;
  }
  const out = flags.out ?? self.error("error: give --out, the folder to write to");
  await (flags.company ? writeCompany(flags.company, flags.seed ?? "0", out) : writeSuite(generator, flags, out));
}

export function command(): Command {
  const company = new Option("--company <size>", "write only a company, as a seed for each service")
    .choices(["small", "medium", "large"])
    .conflicts(["count", "level", "split", "family", "service"]);
  const options = [
    new Option("--out <dir>", "gets suite.json and seeds/"),
    ...drawFlags(),
    pluginFlag(),
    company,
    new Option("--families", "list the families"),
  ];
  const generate = new Command("generate");
  for (const option of options) generate.addOption(option);
  return generate.action(run);
}
