import { fileURLToPath } from "node:url";
import type { Logger } from "pino";
import { v5 as uuidOfName } from "uuid";
import { messageOf, Refusal } from "../../errors.js";
import { suggestion } from "../../files/suggestion.js";
import { type Database, prepared } from "../../store/database.js";
import { UUID } from "../../uuid.js";
import { seedFilesIn, templateNameOf } from "../seeds/files.js";
import type { Seed } from "../seeds/load.js";
import { type PackedSeed, packSeed } from "./packed-seed.js";
import { type TemplateVersion, TemplateVersions } from "./versions.js";
import type { Registry } from "../../services/registry.js";

export interface TemplateListing {
  readonly id: string;
  readonly name: string;
  readonly service: string;
  readonly description: string | null;
  /** What its maker called this version. */
  readonly label: string;
  readonly defaultUser: string | null;
}

export interface Template extends TemplateListing {
  readonly version: TemplateVersion;
}

type StoredTemplate = TemplateListing & { versionId: string };

/** A seed file is read when it is first listed or used, and stored when it is first used. */
interface SeedFile {
  readonly path: string;
  /** Where the files that it names may lie. */
  readonly folders: readonly string[];
  listing?: TemplateListing;
  template?: Promise<Template>;
}

/** Checks the seeds that are not stored yet, without holding up other work. */
export interface SeedLoader {
  loadFile(path: string, folders: readonly string[]): Promise<PackedSeed>;
  /** For a template that is made on demand. Those are too many to list. */
  make(name: string): Promise<PackedSeed | undefined>;
}

const BUILT_IN_SEEDS = fileURLToPath(new URL("../../../seeds", import.meta.url));
const ID_NAMESPACE = "6b1d0f0e-52c7-4a0b-9d53-7f3a1c8e5d24";
const FIRST_LABEL = "v1";

const COLUMNS = `id, name, service, description, label, default_user AS "defaultUser", version_id AS "versionId"`;
const FIND_NAMED = prepared(`
  SELECT ${COLUMNS} FROM soundstage.templates WHERE name = ANY (ARRAY(SELECT json_array_elements_text($1)))`);
const FIND = prepared(`SELECT ${COLUMNS} FROM soundstage.templates WHERE name = $1 OR id = $2::uuid`);

/** A name keeps its id on every server and through every version. */
const idOf = (name: string): string => uuidOfName(Buffer.from(name), ID_NAMESPACE);

function listingOf(
  name: string,
  { service, description, defaultUser }: Seed | PackedSeed,
  label = FIRST_LABEL,
): TemplateListing {
  return { id: idOf(name), name, service, description, label, defaultUser };
}

/** Templates by name. One made through the API hides a seed file of its name, and a user's file a built-in one. */
export class Templates {
  readonly versions: TemplateVersions;
  private readonly files = new Map<string, SeedFile>();
  private readonly made = new Map<string, Promise<Template | undefined>>();

  constructor(
    private readonly database: Database,
    readonly registry: Registry,
    seedFolders: readonly string[],
    private readonly logger: Logger,
    private readonly loader: SeedLoader,
  ) {
    this.versions = new TemplateVersions(database, registry);
    for (const path of [BUILT_IN_SEEDS, ...seedFolders].flatMap((folder) => seedFilesIn(folder, registry))) {
      const name = templateNameOf(path);
      const earlier = this.files.get(name)?.path;
      if (earlier && earlier !== path) {
        logger.info(
          `${path} replaces ${earlier.startsWith(BUILT_IN_SEEDS) ? `the built-in template ${name}` : earlier}`,
        );
      }
      this.files.set(name, { path, folders: path.startsWith(BUILT_IN_SEEDS) ? [BUILT_IN_SEEDS] : seedFolders });
    }
  }

  /** Says which seed files are hidden by stored templates, since an edit to one would otherwise seem lost. */
  async reportHiddenFiles(): Promise<void> {
    for (const { name } of await this.stored()) {
      const path = this.files.get(name)?.path;
      if (path) this.logger.info(`The stored template ${name} replaces ${path}`);
    }
  }

  async list(): Promise<TemplateListing[]> {
    const all = new Map<string, TemplateListing>((await this.stored()).map((template) => [template.name, template]));
    for (const [name, file] of this.files) {
      if (all.has(name)) continue;
      try {
        file.listing ??= listingOf(name, await this.loader.loadFile(file.path, file.folders));
        all.set(name, file.listing);
      } catch (error) {
        this.logger.warn(`The template ${name} cannot be loaded:\n${messageOf(error)}`);
      }
    }
    return [...all.keys()].sort().map((name) => all.get(name)!);
  }

  async find(nameOrId: string): Promise<Template | undefined> {
    const id = UUID.test(nameOrId) ? nameOrId.toLowerCase() : null;
    const [stored] = (await this.database.query<StoredTemplate>(FIND, [nameOrId, id])).rows;
    return this.resolve(nameOrId, id, stored);
  }

  /** As `get` for each, with one statement for all that are given by name. */
  async getAll(names: readonly string[]): Promise<Template[]> {
    if (names.length === 1 || names.some((name) => UUID.test(name)))
      return Promise.all(names.map((name) => this.get(name)));
    const { rows } = await this.database.query<StoredTemplate>(FIND_NAMED, [names]);
    const storedAs = (name: string): StoredTemplate | undefined => rows.find((stored) => stored.name === name);
    return Promise.all(names.map(async (name) => (await this.resolve(name, null, storedAs(name))) ?? this.get(name)));
  }

  private async resolve(nameOrId: string, id: string | null, stored?: StoredTemplate): Promise<Template | undefined> {
    if (stored) return { ...stored, version: await this.versions.get(stored.versionId) };
    const name = (id && [...this.files.keys(), ...this.made.keys()].find((known) => idOf(known) === id)) ?? nameOrId;
    const file = this.files.get(name);
    if (!file) return this.made.get(name) ?? this.make(name);
    file.template ??= this.loadFile(name, file);
    return file.template;
  }

  /** As `find`, but a template that is missing is the caller's mistake. */
  async get(nameOrId: string): Promise<Template> {
    const template = await this.find(nameOrId);
    if (template) return template;
    const known = [...this.files.keys(), ...(await this.stored()).map(({ name }) => name)];
    throw new Refusal(400, `template not found: ${JSON.stringify(nameOrId)}${suggestion(nameOrId, known)}`);
  }

  /** Adds a template, or gives an existing name a new version. Live environments keep the version they have. */
  async save(name: string, seed: Seed | PackedSeed, label?: string): Promise<TemplateListing> {
    const listing = listingOf(name, seed, label);
    const packed = "rows" in seed ? packSeed(seed) : seed;
    await this.database.transaction(async (transaction) => {
      await this.versions.store(transaction, packed, name);
      await transaction.query(
        `INSERT INTO soundstage.templates VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (name) DO UPDATE
       SET service = $3, description = $4, label = $5, default_user = $6, version_id = $7`,
        [name, listing.id, seed.service, seed.description, listing.label, seed.defaultUser, seed.fingerprint],
      );
    });
    return listing;
  }

  async remove({ name }: TemplateListing): Promise<void> {
    const { written } = await this.database.transaction(async (transaction) => {
      const deleted = await transaction.query("DELETE FROM soundstage.templates WHERE name = $1", [name]);
      if (deleted.written > 0) await transaction.query("DELETE FROM soundstage.version_names WHERE name = $1", [name]);
      return deleted;
    });
    if (written === 0) throw new Refusal(409, `the template ${name} comes from a seed file; remove the file instead`);
  }

  private storeForGood(seed: PackedSeed): Promise<void> {
    return this.database.transaction((transaction) => this.versions.store(transaction, seed));
  }

  private async stored(): Promise<StoredTemplate[]> {
    return (await this.database.query<StoredTemplate>(`SELECT ${COLUMNS} FROM soundstage.templates`)).rows;
  }

  private make(name: string): Promise<Template | undefined> {
    const making = (async () => {
      const seed = await this.loader.make(name);
      if (!seed) return undefined;
      await this.storeForGood(seed);
      return { ...listingOf(name, seed), version: await this.versions.get(seed.fingerprint) };
    })();
    this.made.set(name, making);
    const forget = (): boolean => this.made.delete(name);
    making.then((template) => template ?? forget(), forget);
    return making;
  }

  private async loadFile(name: string, file: SeedFile): Promise<Template> {
    try {
      const seed = await this.loader.loadFile(file.path, file.folders);
      for (const warning of seed.warnings) this.logger.warn(`${file.path}: ${warning}`);
      await this.storeForGood(seed);
      file.listing = listingOf(name, seed);
      return { ...file.listing, version: await this.versions.get(seed.fingerprint) };
    } catch (error) {
      // The file may be mended, or the database come back, before the next try.
      file.template = undefined;
      throw error;
    }
  }
}
