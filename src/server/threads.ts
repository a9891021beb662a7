import { once } from "node:events";
import { Worker } from "node:worker_threads";
import pLimit, { type LimitFunction } from "p-limit";

/** Such work often comes in a row, and a thread takes half a second to start. */
const KEPT_MS = 30_000;

/** Threads for work that live episodes would otherwise wait for. Each answers a message with one message. */
export class Threads<Message, Reply> {
  private readonly inTurn: LimitFunction;
  private readonly all = new Set<Worker>();
  /** With the timer that ends each. The one used last comes last. */
  private readonly idle = new Map<Worker, NodeJS.Timeout>();

  /** `module` is a file beside this one. Its data is the plug-ins' folders. */
  constructor(
    private readonly module: string,
    private readonly pluginFolders: readonly string[],
    atOnce: number,
  ) {
    this.inTurn = pLimit(atOnce);
  }

  /** The message is made once a thread is free for it. If it is bytes, their memory is handed over. */
  ask(message: () => Message | Promise<Message>): Promise<Reply> {
    return this.inTurn(async () => {
      const sent = await message();
      const thread = [...this.idle.keys()].at(-1) ?? this.start();
      this.wake(thread);
      thread.postMessage(sent, sent instanceof Uint8Array ? [sent.buffer as ArrayBuffer] : []);
      const [reply] = (await once(thread, "message")) as [Reply];
      this.idle.set(thread, setTimeout(() => void this.end(thread), KEPT_MS).unref());
      return reply;
    });
  }

  async close(): Promise<void> {
    await Promise.all([...this.all].map((thread) => this.end(thread)));
  }

  private start(): Worker {
    // By way of the package's root, so that it is found from the sources too.
    const url = new URL(`../../dist/server/${this.module}`, import.meta.url);
    const thread = new Worker(url, { workerData: this.pluginFolders, execArgv: [] });
    this.all.add(thread);
    return thread.on("error", () => void this.end(thread));
  }

  private wake(thread: Worker): void {
    clearTimeout(this.idle.get(thread));
    this.idle.delete(thread);
  }

  private async end(thread: Worker): Promise<void> {
    this.wake(thread);
    this.all.delete(thread);
    await thread.terminate();
  }
}
