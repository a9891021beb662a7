// The thread that checks large seeds. Its data is the plug-ins' folders, and each message is the body of one request.
import { parentPort, workerData } from "node:worker_threads";
import { readTemplateRequest } from "../api/template-request.js";
import { Refusal } from "../errors.js";
import { loadPlugins } from "../plugins/load.js";
import type { ImportReply } from "./imports.js";

const { registry } = await loadPlugins(workerData as string[]);

parentPort!.on("message", async ({ buffer, byteOffset, length }: Uint8Array) => {
  const reply: ImportReply = await readTemplateRequest(Buffer.from(buffer, byteOffset, length), registry).catch(
    (error: unknown) =>
      error instanceof Refusal ? { status: error.status, refusal: error.message } : Promise.reject(error),
  );
  parentPort!.postMessage(reply, "seed" in reply ? reply.seed.chunks.map(({ json }) => json.buffer) : []);
});
