import { open, readdir, stat } from "node:fs/promises";
import { extname } from "node:path";
import { withBytes } from "../environments/seeds/bytes.js";
import { loadSeedFile } from "../environments/seeds/files.js";
import { loadSeed, type Seed } from "../environments/seeds/load.js";
import { DocumentProblems, unreadable } from "../files/document.js";
import type { Service } from "../services/contract.js";
import type { ImportSource } from "../services/importer.js";
import { chooseUser, type ImportOptions, type Note } from "../services/kit/importing/draft.js";
import { builtIn, type Registry } from "../services/registry.js";

export interface Imported {
  readonly seed: Seed;
  /** What to store or save: it loads to `seed`. */
  readonly written: Record<string, unknown>;
  readonly notes: readonly Note[];
}

const START_BYTES = 16 * 1024;

async function sourceAt(path: string): Promise<ImportSource> {
  try {
    if ((await stat(path)).isDirectory()) {
      return { path, extension: "", entries: (await readdir(path)).sort(), start: Buffer.alloc(0) };
    }
    const handle = await open(path);
    const read = await handle.read(Buffer.alloc(START_BYTES), 0, START_BYTES, 0).finally(() => handle.close());
    return { path, extension: extname(path).toLowerCase(), start: read.buffer.subarray(0, read.bytesRead) };
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** What `template import` takes besides a seed. */
export const importableKinds = (registry = builtIn): string[] =>
  registry.all.flatMap(({ importer }) => importer?.takes ?? []);

/** The service whose export `source` is. Undefined if it is taken for a seed. */
function exporterOf(source: ImportSource, named: Service | undefined, registry: Registry): Service | undefined {
  const refuse = (cause: string): never => {
    throw new DocumentProblems([`${source.path}: ${cause}`]);
  };
  const saying = (answer: string): Service[] =>
    registry.all.filter(({ importer }) => importer?.recognises(source) === answer);
  const [sure, unsure] = [saying("surely"), saying("perhaps")];
  const candidates = [...sure, ...unsure];
  if (named && candidates.includes(named)) return named;
  if (source.extension === ".xlsx") refuse('is a workbook; save it as "CSV UTF-8"');
  const [best] = candidates;
  if (named && best) {
    refuse(`a file of this kind is read for ${best.name}, not ${named.name}`);
  }
  const rivals = sure.length > 0 ? sure : unsure;
  if (source.entries && rivals.length > 1) {
    refuse(`could be read for ${rivals.map(({ name }) => name).join(" or ")}; choose one with --service`);
  }
  if (!best && source.entries) refuse(`is a folder, and none of these: ${importableKinds(registry).join("; ")}`);
  return best;
}

/** Reads and checks a seed, or a vendor's export: a file or a folder. It stores nothing. */
export async function importFile(
  file: string,
  options: ImportOptions & { service?: string } = {},
  registry = builtIn,
): Promise<Imported> {
  const service = options.service === undefined ? undefined : registry.require(options.service);
  const exporter = exporterOf(await sourceAt(file), service, registry);
  if (exporter) {
    const { document, notes } = await exporter.importer!.convert(file, options);
    return { seed: loadSeed(document, exporter), written: document.value, notes };
  }
  const seed = await loadSeedFile(file, service, undefined, registry);
  const people = seed.summary.people.map(({ id, email, name }) => ({ id, names: [email, name] }));
  const defaultUser = options.as === undefined ? seed.defaultUser : chooseUser(file, people, options.as);
  const rows = withBytes(registry.get(seed.service).tables, seed.rows, seed.contents);
  const written = { _description: seed.description, _defaultUser: defaultUser, ...rows };
  return { seed: { ...seed, defaultUser }, written, notes: [] };
}
