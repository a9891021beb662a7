import { readdirSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { messageOf, StartupError } from "../../errors.js";
import { type Document, DOCUMENT_EXTENSIONS, DocumentProblems, readDocument } from "../../files/document.js";
import { isPlainObject } from "../../files/nesting.js";
import type { Service } from "../../services/contract.js";
import { builtIn, type Registry } from "../../services/registry.js";
import { fileReader } from "./bytes.js";
import { loadSeed, type Seed } from "./load.js";

export const templateNameOf = (path: string): string => basename(path, extname(path));

/** The seed files in a folder and in its subfolders that are named for a service. */
export function seedFilesIn(folder: string, registry: Registry): string[] {
  let entries: string[];
  try {
    entries = readdirSync(folder).sort();
  } catch (error) {
    throw new StartupError(`Cannot read the seed folder ${folder} (${messageOf(error)}). Correct --seeds.`);
  }
  return entries.flatMap((entry) => {
    const path = join(folder, entry);
    if (registry.find(entry)) return seedFilesIn(path, registry);
    return !entry.startsWith(".") && DOCUMENT_EXTENSIONS.includes(extname(entry).toLowerCase()) ? [path] : [];
  });
}

/** The service that a seed file's name or folder gives. */
function serviceOfPath(path: string, registry: Registry): Service | undefined {
  const file = basename(path).toLowerCase();
  const named = registry.all.filter(({ name }) => file.startsWith(name) && !/[a-z]/.test(file.charAt(name.length)));
  return named.sort((a, b) => b.name.length - a.name.length)[0] ?? registry.find(basename(dirname(resolve(path))));
}

/** The service that has the most of a seed's tables, if one alone has. */
export function serviceOfTables({ value, name }: Document, registry: Registry): Service {
  const given = isPlainObject(value) ? Object.entries(value) : [];
  // Services share table names such as `users`, so their columns count too.
  const scoreOf = ({ tables }: Service): number =>
    given.reduce((score, [table, rows]) => {
      if (!Object.hasOwn(tables, table)) return score;
      const first: unknown = Array.isArray(rows) ? rows[0] : undefined;
      const columns = isPlainObject(first) ? Object.keys(first) : [];
      return score + 1 + columns.filter((column) => Object.hasOwn(tables[table]!.columns, column)).length;
    }, 0);
  const [best, second] = registry.all.map((service) => ({ service, score: scoreOf(service) })).sort((a, b) => b.score - a.score);
  if (best && best.score > (second?.score ?? 0)) return best.service;
  const prefixes = registry.all.map((service) => `${service.name}_`).join(" or ");
  throw new DocumentProblems([`${name}: cannot tell which service this seed is for; start its name with ${prefixes}`]);
}

/** The seed may name files below `folders`. */
export async function loadSeedFile(path: string, service?: Service, folders: readonly string[] = [dirname(path)], registry: Registry = builtIn): Promise<Seed> {
  const document = await readDocument(path);
  return loadSeed(document, service ?? serviceOfPath(path, registry) ?? serviceOfTables(document, registry), { readFile: fileReader(path, folders) });
}
