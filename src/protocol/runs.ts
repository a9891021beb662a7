import { z } from "zod";
import { diff } from "./diff.js";

export const startRunRequest = z.object({
  envId: z.string(),
  testId: z.string().optional().meta({ description: "By default, the test that the environment was made for" }),
  testSuiteId: z.string().max(200).optional(),
});

export const startedRun = z.object({ runId: z.string(), status: z.literal("running"), beforeSnapshot: z.string() });

export const diffRunRequest = z.object({
  runId: z.string().optional(),
  envId: z.string().optional(),
  beforeSuffix: z.string().optional().meta({ description: "A snapshot's id" }),
});

export const runDiff = z.object({ beforeSnapshot: z.string(), afterSnapshot: z.string(), diff });

export type StartRunRequest = z.infer<typeof startRunRequest>;
export type StartedRun = z.infer<typeof startedRun>;
export type DiffRunRequest = z.infer<typeof diffRunRequest>;
export type RunDiff = z.infer<typeof runDiff>;
