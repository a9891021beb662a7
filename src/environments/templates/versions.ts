import { LRUCache } from "lru-cache";
import { Refusal } from "../../errors.js";
import type { SeedSummary } from "../../services/contract.js";
import type { Registry } from "../../services/registry.js";
import { type Contents, hashesIn, holdBytes, readHeldBytes } from "../../store/bytes.js";
import type { Database, Transaction } from "../../store/database.js";
import { rowFromJson } from "../../store/rows.js";
import { type Row, type Rows, usualValue } from "../../store/tables.js";
import { IndexedRows } from "./indexed-rows.js";
import type { PackedSeed } from "./packed-seed.js";

/** One state of a template's rows. Its id is their fingerprint, so it never changes and is safe to cache. */
export interface TemplateVersion {
  readonly id: string;
  readonly service: string;
  readonly summary: SeedSummary;
  /** Its rows in memory, for checking a setup against. */
  indexed(what: "rows" | "rows and bytes"): Promise<IndexedRows>;
}

type StoredVersion = Omit<TemplateVersion, "indexed">;

const CACHED_VERSIONS = 200;

const BYTES_PER_STATEMENT = 16 * 1024 * 1024;

/** Of the templates that setups are checked against, by the estimate below. */
const CACHED_BYTES = 256 * 1024 * 1024;
const BYTES_PER_ROW = 150;
const BYTES_PER_VALUE = 12;

function memoryOf({ all, contents }: IndexedRows): number {
  let size = 1;
  for (const content of contents?.values() ?? []) size += content.length;
  for (const row of Object.values(all).flat()) {
    size += BYTES_PER_ROW;
    for (const value of Object.values(row)) {
      size +=
        BYTES_PER_VALUE + (value === null ? 0 : (typeof value === "string" ? value : JSON.stringify(value)).length);
    }
  }
  // One that is larger still is kept alone.
  return Math.min(size, CACHED_BYTES);
}

function* inParts(contents: Contents): Generator<Contents> {
  let [part, size] = [new Map<string, Buffer>(), 0];
  for (const [hash, content] of contents) {
    part.set(hash, content);
    size += content.length;
    if (size < BYTES_PER_STATEMENT) continue;
    yield part;
    [part, size] = [new Map(), 0];
  }
  if (part.size > 0) yield part;
}

export class TemplateVersions {
  private readonly cache = new LRUCache<string, TemplateVersion>({ max: CACHED_VERSIONS });
  private readonly inMemory = new LRUCache<string, IndexedRows>({ maxSize: CACHED_BYTES, sizeCalculation: memoryOf });
  private readonly loading = new Map<string, Promise<IndexedRows>>();

  constructor(
    private readonly database: Database,
    private readonly registry: Registry,
  ) {}

  /** Stores a seed's rows, unless they are stored already. They are kept while a template has `name`, or else for ever. */
  async store(transaction: Transaction, seed: PackedSeed, name = ""): Promise<void> {
    const { fingerprint: id, service, summary, chunks, contents } = seed;
    // The update changes nothing. It locks the row against the collector.
    const { rows } = await transaction.query<{ isNew: boolean }>(
      `INSERT INTO soundstage.template_versions VALUES ($1, $2, $3)
       ON CONFLICT (id) DO UPDATE SET service = $2 RETURNING xmax = 0 AS "isNew"`,
      [id, service, summary],
    );
    await transaction.query("INSERT INTO soundstage.version_names VALUES ($1, $2) ON CONFLICT DO NOTHING", [id, name]);
    if (!rows[0]!.isNew) return;
    for (const part of inParts(contents)) await holdBytes(transaction, { owner: id, request: 0 }, part);
    for (const { table, chunk, json } of chunks) {
      const values = [id, table, chunk, new TextDecoder().decode(json)];
      await transaction.query("INSERT INTO soundstage.template_rows VALUES ($1, $2, $3, $4)", values);
    }
  }

  /** For an id that the store itself gave a moment ago. */
  async get(id: string): Promise<TemplateVersion> {
    const version = await this.find(id);
    if (!version) throw new Refusal(409, "the template has been deleted");
    return version;
  }

  async find(id: string): Promise<TemplateVersion | undefined> {
    const cached = this.cache.get(id);
    if (cached) return cached;
    const select = "SELECT id, service, summary FROM soundstage.template_versions WHERE id = $1";
    const [version] = (await this.database.query<StoredVersion>(select, [id])).rows;
    return version && this.remember(version);
  }

  /** The bytes that some of a version's rows name. */
  contentsOf({ id, service }: StoredVersion, rows: Rows): Promise<Contents> {
    return readHeldBytes(this.database, [id], hashesIn(this.registry.get(service).tables, rows));
  }

  /** With the columns in their declared order. */
  async rowsOf(version: StoredVersion): Promise<Rows> {
    const { tables } = this.registry.get(version.service);
    const stored = Object.entries(await this.storedRows(version));
    return Object.fromEntries(stored.map(([name, rows]) => [name, rows.map((row) => rowFromJson(tables[name]!, row))]));
  }

  private remember(stored: StoredVersion): TemplateVersion {
    const version: TemplateVersion = { ...stored, indexed: (what) => this.indexed(stored, what) };
    this.cache.set(version.id, version);
    return version;
  }

  private async storedRows({ id, service }: StoredVersion): Promise<Rows> {
    const { tables } = this.registry.get(service);
    const { rows: chunks } = await this.database.query<{ name: string; rows: Row[] }>(
      "SELECT table_name AS name, rows FROM soundstage.template_rows WHERE version_id = $1 ORDER BY chunk",
      [id],
    );
    const all: Rows = Object.fromEntries(Object.keys(tables).map((name) => [name, []]));
    for (const { name, rows } of chunks) {
      const gained = Object.entries(tables[name]!.columns).filter(([column]) => rows[0]![column] === undefined);
      for (const [column, definition] of gained) for (const row of rows) row[column] = usualValue(definition);
      all[name]!.push(...rows);
    }
    return all;
  }

  private async indexed(version: StoredVersion, what: "rows" | "rows and bytes"): Promise<IndexedRows> {
    const { id, service } = version;
    const load = async (): Promise<IndexedRows> => {
      const loaded = new IndexedRows(this.registry.get(service).tables, await this.storedRows(version));
      this.inMemory.set(id, loaded);
      return loaded;
    };
    if (!this.inMemory.has(id) && !this.loading.has(id))
      this.loading.set(
        id,
        load().finally(() => this.loading.delete(id)),
      );
    const indexed = this.inMemory.get(id) ?? (await this.loading.get(id)!);
    if (what === "rows" || indexed.contents) return indexed;
    indexed.contents = await this.contentsOf(version, indexed.all);
    // Its size is worked out only as it enters.
    this.inMemory.delete(id);
    this.inMemory.set(id, indexed);
    return indexed;
  }
}
