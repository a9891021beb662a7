import { z } from "zod";
import { name } from "../grading/spec.js";
import { writtenCallFields } from "../services/written-call.js";

export const solutionCallShape = z.object({
  id: name.optional(),
  description: z.string().optional(),
  ...writtenCallFields,
  may_fail: z.boolean().optional(),
});

export const solutionSchema = z.object({
  description: z.string().optional(),
  calls: z.array(solutionCallShape),
  answer: z.string().optional(),
});

export type SolutionCall = z.output<typeof solutionCallShape>;
export type Solution = z.output<typeof solutionSchema>;
