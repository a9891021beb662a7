import { once } from "node:events";
import { Worker } from "node:worker_threads";
import pLimit from "p-limit";
import { readTemplateRequest, type TemplateRequest } from "../api/template-request.js";
import { Refusal, type RefusalStatus } from "../errors.js";
import type { Registry } from "../services/registry.js";

export type ImportReply = TemplateRequest | { readonly status: RefusalStatus; readonly refusal: string };

/** Checking less than this holds other episodes up for less than a tenth of a second. */
const LARGE_BYTES = 256 * 1024;
/** Imports often come in a row, and a thread takes half a second to start. */
const KEPT_MS = 10_000;
/** By way of the package's root, so that it is found from the sources too. */
const THREAD = new URL("../../dist/server/import-thread.js", import.meta.url);

/** Checks seeds, the large ones on another thread and one at a time, so that live episodes go on meanwhile. */
export class Imports {
  private readonly inTurn = pLimit(1);
  private thread: Worker | undefined;
  private idle: NodeJS.Timeout | undefined;

  constructor(
    private readonly registry: Registry,
    private readonly pluginFolders: readonly string[],
  ) {}

  read(bytes: Buffer): Promise<TemplateRequest> {
    return bytes.length < LARGE_BYTES
      ? readTemplateRequest(bytes, this.registry)
      : this.inTurn(() => this.readAside(bytes));
  }

  async close(): Promise<void> {
    clearTimeout(this.idle);
    const { thread } = this;
    this.thread = undefined;
    await thread?.terminate();
  }

  private async readAside(bytes: Buffer): Promise<TemplateRequest> {
    clearTimeout(this.idle);
    this.thread ??= new Worker(THREAD, { workerData: this.pluginFolders, execArgv: [] });
    this.thread.postMessage(bytes);
    const [reply] = (await once(this.thread, "message").catch((error: unknown) => {
      this.thread = undefined;
      throw error;
    })) as [ImportReply];
    this.idle = setTimeout(() => void this.close(), KEPT_MS).unref();
    if ("refusal" in reply) throw new Refusal(reply.status, reply.refusal);
    // A Buffer arrives as a plain array of bytes.
    const contents = [...reply.seed.contents].map(
      ([hash, { buffer, byteOffset, length }]) => [hash, Buffer.from(buffer, byteOffset, length)] as const,
    );
    return { ...reply, seed: { ...reply.seed, contents: new Map(contents) } };
  }
}
