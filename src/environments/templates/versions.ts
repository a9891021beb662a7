import { LRUCache } from "lru-cache";
import type { SeedSummary } from "../../services/contract.js";
import type { Registry } from "../../services/registry.js";
import { type Contents, hashesIn, holdBytes, readHeldBytes } from "../../store/bytes.js";
import type { Database } from "../../store/database.js";
import { rowFromJson } from "../../store/rows.js";
import type { Row, Rows } from "../../store/tables.js";
import type { Seed } from "../seeds/load.js";

/** One state of a template's rows. Its id is their fingerprint, so it never changes and is safe to cache. */
export interface TemplateVersion {
  readonly id: string;
  readonly service: string;
  readonly summary: SeedSummary;
}

const ROWS_PER_CHUNK = 1_000;
const CACHED_VERSIONS = 200;

const BYTES_PER_STATEMENT = 16 * 1024 * 1024;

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

  constructor(
    private readonly database: Database,
    private readonly registry: Registry,
  ) {}

  /** Stores a seed's rows, unless they are stored already. */
  async store({ fingerprint: id, service, summary, rows, contents }: Seed): Promise<void> {
    await this.database.transaction(async (transaction) => {
      const { written } = await transaction.query(
        "INSERT INTO soundstage.template_versions VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        [id, service, summary],
      );
      if (written === 0) return;
      for (const part of inParts(contents)) await holdBytes(transaction, { owner: id, request: 0 }, part);
      for (const [table, all] of Object.entries(rows)) {
        for (let chunk = 0; chunk * ROWS_PER_CHUNK < all.length; chunk += 1) {
          const part = all.slice(chunk * ROWS_PER_CHUNK, (chunk + 1) * ROWS_PER_CHUNK);
          const insert = "INSERT INTO soundstage.template_rows VALUES ($1, $2, $3, $4)";
          await transaction.query(insert, [id, table, chunk, part]);
        }
      }
    });
    this.cache.set(id, { id, service, summary });
  }

  /** For an id that the store itself gave. Versions are never deleted. */
  async get(id: string): Promise<TemplateVersion> {
    return (await this.find(id))!;
  }

  async find(id: string): Promise<TemplateVersion | undefined> {
    const cached = this.cache.get(id);
    if (cached) return cached;
    const select = "SELECT id, service, summary FROM soundstage.template_versions WHERE id = $1";
    const [version] = (await this.database.query<TemplateVersion>(select, [id])).rows;
    if (version) this.cache.set(id, version);
    return version;
  }

  /** The bytes that some of a version's rows name. */
  contentsOf({ id, service }: TemplateVersion, rows: Rows): Promise<Contents> {
    return readHeldBytes(this.database, [id], hashesIn(this.registry.get(service).tables, rows));
  }

  async rowsOf({ id, service }: TemplateVersion): Promise<Rows> {
    const { tables } = this.registry.get(service);
    const { rows: chunks } = await this.database.query<{ name: string; rows: Row[] }>(
      "SELECT table_name AS name, rows FROM soundstage.template_rows WHERE version_id = $1 ORDER BY chunk",
      [id],
    );
    const rows: Rows = Object.fromEntries(Object.keys(tables).map((name) => [name, []]));
    for (const chunk of chunks) {
      rows[chunk.name]!.push(...chunk.rows.map((row) => rowFromJson(tables[chunk.name]!, row)));
    }
    return rows;
  }
}
