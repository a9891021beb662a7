import { constants } from "node:buffer";
import { LIMITS } from "../environments/limits.js";
import { codeOf } from "../errors.js";
import type { CompiledSpec } from "../grading/compile.js";
import type { GradedRecord } from "../grading/evidence.js";
import { grade, type Grader, isSmallerThan, matchedRows, VerdictsNeeded } from "../grading/grade.js";
import type { Question } from "../grading/judging.js";
import type { Grade } from "../grading/result.js";
import { causeOf, isUngradable, ungradable } from "../grading/ungradable.js";
import { jsonInSlices } from "../services/kit/long-json.js";
import type { Row } from "../store/tables.js";
import { Threads } from "./threads.js";

export interface GradeJob {
  readonly wanted: "grade" | "rows";
  readonly spec: unknown;
  readonly services: readonly string[];
  readonly record: Omit<GradedRecord, "agentDiff">;
}

export type GradeReply = { readonly result: Grade | Row[][] } | { readonly questions: readonly Question[] };

/** One grade that takes all its time still leaves a thread for the others. */
const THREADS = 2;

const isTooMuch = (error: unknown): error is Error =>
  isUngradable(error) || codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY";

async function written(job: GradeJob): Promise<string | Uint8Array> {
  const json = await jsonInSlices(job);
  if (json.length > constants.MAX_STRING_LENGTH) throw new RangeError("it is too long");
  return json;
}

/** Grades records, the large ones on other threads, so that live episodes go on meanwhile. */
export class Grades implements Grader {
  /** They speak JSON, which is read back however deeply it nests. */
  private readonly threads: Threads<string | Uint8Array, string>;

  constructor(pluginFolders: readonly string[]) {
    this.threads = new Threads("grade-thread.js", pluginFolders, THREADS);
  }

  async grade(spec: CompiledSpec, record: GradedRecord): Promise<Grade> {
    try {
      if (isSmallerThan(record, LIMITS.gradedInPlace)) return grade(spec, record);
      return (await this.aside("grade", spec, record)) as Grade;
    } catch (error) {
      if (!isTooMuch(error)) throw error;
      return ungradable(causeOf(error), spec.assertions.length);
    }
  }

  async matchedRows(spec: CompiledSpec, record: GradedRecord): Promise<Row[][]> {
    if (isSmallerThan(record, LIMITS.gradedInPlace)) return matchedRows(spec, record);
    return (await this.aside("rows", spec, record)) as Row[][];
  }

  close(): Promise<void> {
    return this.threads.close();
  }

  private async aside(wanted: GradeJob["wanted"], spec: CompiledSpec, record: GradedRecord): Promise<Grade | Row[][]> {
    const { changes, requests, answer, derived, judgments } = record;
    const job: GradeJob = {
      wanted,
      spec: spec.written,
      services: spec.entities.services.map(({ name }) => name),
      record: { changes, requests, answer, derived, judgments },
    };
    const reply = JSON.parse(await this.threads.ask(() => written(job))) as GradeReply;
    if ("questions" in reply) throw new VerdictsNeeded(reply.questions);
    return reply.result;
  }
}
