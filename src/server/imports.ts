import { readTemplateRequest, type TemplateRequest } from "../api/template-request.js";
import { Refusal, type RefusalStatus } from "../errors.js";
import type { Registry } from "../services/registry.js";
import { Threads } from "./threads.js";

export type ImportReply = TemplateRequest | { readonly status: RefusalStatus; readonly refusal: string };

/** Checking less than this holds other episodes up for less than a tenth of a second. */
const LARGE_BYTES = 256 * 1024;

/** Checks seeds, the large ones on another thread and one at a time, so that live episodes go on meanwhile. */
export class Imports {
  private readonly threads: Threads<Buffer, ImportReply>;

  constructor(
    private readonly registry: Registry,
    pluginFolders: readonly string[],
  ) {
    this.threads = new Threads("import-thread.js", pluginFolders, 1);
  }

  async read(bytes: Buffer): Promise<TemplateRequest> {
    if (bytes.length < LARGE_BYTES) return readTemplateRequest(bytes, this.registry);
    const reply = await this.threads.ask(() => bytes);
    if ("refusal" in reply) throw new Refusal(reply.status, reply.refusal);
    // A Buffer arrives as a plain array of bytes.
    const contents = [...reply.seed.contents].map(
      ([hash, { buffer, byteOffset, length }]) => [hash, Buffer.from(buffer, byteOffset, length)] as const,
    );
    return { ...reply, seed: { ...reply.seed, contents: new Map(contents) } };
  }

  close(): Promise<void> {
    return this.threads.close();
  }
}
