import { stat } from "node:fs/promises";
import { readTemplateRequest, type TemplateRequest } from "../api/template-request.js";
import { type PackedSeed, packSeedFile } from "../environments/templates/packed-seed.js";
import type { SeedLoader } from "../environments/templates/templates.js";
import { Refusal, type RefusalStatus } from "../errors.js";
import type { Registry } from "../services/registry.js";
import { isCompanyTemplate } from "../tasks/id.js";
import { Threads } from "./threads.js";

export type ImportJob =
  | { readonly request: Uint8Array }
  | { readonly path: string; readonly folders: readonly string[] }
  | { readonly company: string };

/** Only a request has a name, and only a company that does not exist has no seed. */
export interface Imported {
  readonly name?: string;
  readonly seed?: PackedSeed;
}

export type ImportReply = Imported | { readonly status: RefusalStatus; readonly refusal: string };

/** Checking less than this holds other episodes up for less than a tenth of a second. */
const LARGE_BYTES = 256 * 1024;

/** A Buffer arrives from another thread as a plain array of bytes. */
export const bufferOf = ({ buffer, byteOffset, length }: Uint8Array): Buffer => Buffer.from(buffer, byteOffset, length);

/** Checks seeds, the large ones on another thread and one at a time, so that live episodes go on meanwhile. */
export class Imports implements SeedLoader {
  private readonly threads: Threads<ImportJob, ImportReply>;

  constructor(
    private readonly registry: Registry,
    pluginFolders: readonly string[],
  ) {
    this.threads = new Threads("import-thread.js", pluginFolders, 1);
  }

  async read(request: Buffer): Promise<TemplateRequest> {
    if (request.length < LARGE_BYTES) return readTemplateRequest(request, this.registry);
    return (await this.aside({ request })) as TemplateRequest;
  }

  async loadFile(path: string, folders: readonly string[]): Promise<PackedSeed> {
    // Loading says what is wrong with a file that cannot be read.
    const { size } = await stat(path).catch(() => ({ size: 0 }));
    if (size < LARGE_BYTES) return packSeedFile(path, folders, this.registry);
    return (await this.aside({ path, folders })).seed!;
  }

  async make(name: string): Promise<PackedSeed | undefined> {
    return isCompanyTemplate(name) ? (await this.aside({ company: name })).seed : undefined;
  }

  close(): Promise<void> {
    return this.threads.close();
  }

  private async aside(job: ImportJob): Promise<Imported> {
    const reply = await this.threads.ask(() => job);
    if ("refusal" in reply) throw new Refusal(reply.status, reply.refusal);
    if (!reply.seed) return reply;
    const contents = [...reply.seed.contents].map(([hash, content]) => [hash, bufferOf(content)] as const);
    return { ...reply, seed: { ...reply.seed, contents: new Map(contents) } };
  }
}
