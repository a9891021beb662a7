import { z } from "zod";
import type { RunRecord } from "../environments/lifecycle/runs.js";
import { gradeSchema } from "../grading/result.js";
import { diff } from "./diff.js";

const LONGEST_ANSWER = 1_000_000;

export const evaluateRunRequest = z.object({
  runId: z.string(),
  expectedOutput: z
    .unknown()
    .optional()
    .meta({ type: "object", description: "A spec. By default, that of the run's test" }),
  answer: z.string().max(LONGEST_ANSWER).optional().meta({ description: "What the agent said at the end" }),
});

export const evaluation = gradeSchema.extend({ runId: z.string() }).meta({ id: "Evaluation" });

const runListing = z.object({
  runId: z.string(),
  environmentId: z.string(),
  testId: z.string().nullable(),
  status: z
    .enum([...gradeSchema.shape.status.options, "running"])
    .meta({ description: "`running` until it is graded" }),
  passed: z.boolean(),
  reward: gradeSchema.shape.reward,
  createdAt: z.string(),
  evaluatedAt: z.string().nullable(),
});

export const result = gradeSchema
  .extend({
    ...runListing.shape,
    diff: z.union([diff, z.null()]),
    answer: z.string().nullable(),
    prompt: z.string().nullable(),
    span: z
      .object({ after: z.int(), upTo: z.int() })
      .optional()
      .meta({ description: "The requests that were graded are numbered above `after`, and no higher than `upTo`" }),
    templateFingerprints: z.record(z.string(), z.string()).optional().meta({ description: "By service" }),
  })
  .meta({ id: "Result" });

export const resultQuery = z.object({
  envId: z.string().optional(),
  testId: z.string().optional(),
  status: runListing.shape.status.optional(),
  before: z.string().optional().meta({ description: "The `next` of the page before" }),
  limit: z.coerce.number().int().min(1).max(1_000).default(100),
});

export const resultPage = z.object({ results: z.array(runListing), next: z.string().nullable() });

const objects = z.array(z.looseObject({}));

export const startingRowsReply = z.object({
  rows: z.record(z.string(), z.record(z.string(), z.array(z.record(z.string(), z.unknown())))).meta({
    description: "By service and table. A template that has been replaced or deleted may be missing",
  }),
});

export const runRecordReply = z.object({
  services: z.array(z.string()),
  diff,
  journal: objects.meta({ description: "Every write to a row since the run's start, in order" }),
  derived: z
    .looseObject({})
    .optional()
    .meta({ description: "What the services say of those rows, such as their visible text" }),
});

export type EvaluateRunRequest = z.input<typeof evaluateRunRequest>;
export type Evaluation = z.output<typeof evaluation>;
export type Result = z.output<typeof result>;
export type ResultQuery = Partial<z.output<typeof resultQuery>>;
export type ResultPage = z.output<typeof resultPage>;
export type RunRecordReply = Pick<RunRecord, "services" | "diff" | "derived"> & {
  readonly journal: RunRecord["changes"];
};
