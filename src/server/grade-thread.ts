// A thread that grades large records. Its data is the plug-ins' folders, and each message is a job, as JSON.
import { parentPort, workerData } from "node:worker_threads";
import { grade, matchedRows, VerdictsNeeded } from "../grading/grade.js";
import { loadPlugins } from "../plugins/load.js";
import { foldAgentDiff } from "../store/diff.js";
import { compiledSpec } from "../suites/compiled-specs.js";
import type { GradeJob, GradeReply } from "./grades.js";

const { registry } = await loadPlugins(workerData as string[]);

async function answer({ wanted, spec, services, record }: GradeJob): Promise<GradeReply> {
  const compiled = await compiledSpec(spec, services, registry);
  const whole = { agentDiff: foldAgentDiff(record.changes), ...record };
  try {
    return { result: wanted === "grade" ? grade(compiled, whole) : matchedRows(compiled, whole) };
  } catch (error) {
    if (error instanceof VerdictsNeeded) return { questions: error.questions };
    throw error;
  }
}

parentPort!.on("message", async (message: string | Uint8Array) => {
  const job = JSON.parse(typeof message === "string" ? message : new TextDecoder().decode(message)) as GradeJob;
  parentPort!.postMessage(JSON.stringify(await answer(job)));
});
