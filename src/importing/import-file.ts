import { open } from "node:fs/promises";
import { extname } from "node:path";
import { loadSeedFile } from "../environments/seeds/files.js";
import { loadSeed, type Seed } from "../environments/seeds/load.js";
import { DocumentProblems, unreadable } from "../files/document.js";
import { requireService } from "../services/registry.js";
import { chooseUser, type Converted, type ImportOptions, type Note } from "../services/kit/importing/draft.js";
import { convertLinearExport } from "../services/linear/importing/convert.js";
import { convertSlackExport } from "../services/slack/importing/convert.js";

export interface Imported {
  readonly seed: Seed;
  /** What to store or save: it loads to `seed`. */
  readonly written: Record<string, unknown>;
  readonly notes: readonly Note[];
}

interface Converter {
  readonly service: string;
  convert(file: string, options: ImportOptions): Promise<Converted>;
}

async function isZip(file: string): Promise<boolean> {
  try {
    const handle = await open(file);
    const { buffer } = await handle.read(Buffer.alloc(2), 0, 2, 0).finally(() => handle.close());
    return buffer.toString() === "PK";
  } catch (error) {
    throw unreadable(file, error);
  }
}

async function converterOf(file: string): Promise<Converter | undefined> {
  const extension = extname(file).toLowerCase();
  if (extension === ".xlsx") throw new DocumentProblems([`${file}: is a workbook; save it as "CSV UTF-8"`]);
  if ((await isZip(file)) || extension === ".zip") return { service: "slack", convert: convertSlackExport };
  return [".csv", ".tsv"].includes(extension) ? { service: "linear", convert: convertLinearExport } : undefined;
}

/** Reads and checks a seed, a Slack export or a Linear export. It stores nothing. */
export async function importFile(file: string, options: ImportOptions & { service?: string } = {}): Promise<Imported> {
  const service = options.service === undefined ? undefined : requireService(options.service);
  const converter = await converterOf(file);
  if (converter) {
    if (service && service.name !== converter.service) {
      throw new DocumentProblems([
        `${file}: a file of this kind is read for ${converter.service}, not ${service.name}`,
      ]);
    }
    const { document, notes } = await converter.convert(file, options);
    return { seed: loadSeed(document, requireService(converter.service)), written: document.value, notes };
  }
  const seed = await loadSeedFile(file, service);
  const people = seed.summary.people.map(({ id, email, name }) => ({ id, names: [email, name] }));
  const defaultUser = options.as === undefined ? seed.defaultUser : chooseUser(file, people, options.as);
  const written = { _description: seed.description, _defaultUser: defaultUser, ...seed.rows };
  return { seed: { ...seed, defaultUser }, written, notes: [] };
}
