import { z } from "zod";

export const draftRequest = z.object({
  id: z
    .string()
    .regex(/^\w[\w.-]{0,99}$/, "use up to 100 letters, digits, . _ and -")
    .optional()
    .meta({ description: "Of the test and its suite. By default, made from the prompt" }),
  prompt: z.string().trim().min(1).max(100_000).optional().meta({ description: "What an agent will be asked to do" }),
  answer: z.string().trim().min(1).max(10_000).optional().meta({ description: "A phrase that its answer must have" }),
});

export const draft = z
  .object({
    id: z.string(),
    yaml: z.string().meta({ description: "A suite file that holds the one test" }),
    problems: z.array(z.string()).meta({ description: "Empty if the solution passed in a new environment" }),
    notes: z.array(z.string()).meta({ description: "What was left out or loosened" }),
  })
  .meta({ id: "Draft" });

export type DraftRequest = z.input<typeof draftRequest>;
export type Draft = z.output<typeof draft>;
