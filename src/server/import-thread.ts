// The thread that checks large seeds. Its data is the plug-ins' folders, and each message is a job.
import { parentPort, workerData } from "node:worker_threads";
import { readTemplateRequest } from "../api/template-request.js";
import { loadSeed } from "../environments/seeds/load.js";
import { packSeed, packSeedFile } from "../environments/templates/packed-seed.js";
import { Refusal } from "../errors.js";
import { documentOf } from "../files/document.js";
import { loadPlugins } from "../plugins/load.js";
import { Tasks } from "../tasks/tasks.js";
import { bufferOf, type Imported, type ImportJob, type ImportReply } from "./imports.js";

const { registry } = await loadPlugins(workerData as string[]);
const tasks = new Tasks();

async function run(job: ImportJob): Promise<Imported> {
  if ("request" in job) return readTemplateRequest(bufferOf(job.request), registry);
  if ("path" in job) return { seed: await packSeedFile(job.path, job.folders, registry) };
  const made = (await tasks.generator()).template(job.company);
  return made ? { seed: packSeed(loadSeed(documentOf(job.company, made.seed), registry.get(made.service))) } : {};
}

parentPort!.on("message", async (job: ImportJob) => {
  const reply: ImportReply = await run(job).catch((error: unknown) =>
    error instanceof Refusal ? { status: error.status, refusal: error.message } : Promise.reject(error),
  );
  parentPort!.postMessage(reply, "seed" in reply ? reply.seed?.chunks.map(({ json }) => json.buffer) : []);
});
