import { z } from "zod";
import { name } from "../grading/spec.js";
import { writtenCallFields } from "../services/written-call.js";

export const solutionCallShape = z.object({
  id: name.optional(),
  description: z.string().optional(),
  ...writtenCallFields,
  may_fail: z.boolean().optional(),
  read: z.boolean().optional().meta({ description: "The call only looks, so the test may pass without it" }),
  reveals: z
    .array(z.union([z.string().min(1), z.number()]))
    .optional()
    .meta({ description: "Texts that its reply must hold" }),
});

export const solutionSchema = z.object({
  description: z.string().optional(),
  calls: z.array(solutionCallShape),
  answer: z.string().optional(),
});

export type SolutionCall = z.output<typeof solutionCallShape>;
export type Solution = z.output<typeof solutionSchema>;
