import { z } from "zod";

/** A longer draw comes in pages. */
export const TASKS_PER_PAGE = 1_000;
export const LONGEST_DRAW = 1_000_000;

const whole = (least: number, most: number): z.ZodType<number, string> => {
  const problem = `must be a whole number from ${least} to ${most}`;
  return z.string().regex(/^\d+$/, problem).transform(Number).pipe(z.number().min(least, problem).max(most, problem));
};

const names = z.string().transform((text) => text.split(",").map((name) => name.trim()));

/** An empty value counts as left out. */
const blankOr = <Value>(shape: z.ZodType<Value, string>): z.ZodType<Value | undefined> =>
  z.preprocess((value) => value || undefined, shape.optional());

export const drawQuery = z.object({
  split: blankOr(z.enum(["train", "test"], "must be train or test"))
    .optional()
    .meta({ description: "train by default" }),
  count: blankOr(whole(1, LONGEST_DRAW))
    .optional()
    .meta({ description: `100 by default. A reply has at most ${TASKS_PER_PAGE}` }),
  seed: blankOr(z.string().max(200))
    .optional()
    .meta({ description: "The same seed and filters give the same tasks. 0 by default" }),
  level: blankOr(names.pipe(z.array(whole(1, 5))))
    .optional()
    .meta({ description: "From 1 to 5, or several with commas between" }),
  family: blankOr(names).optional().meta({ description: "Only these families, with commas between" }),
  service: blankOr(names).optional().meta({ description: "Only families that use one of these services" }),
  offset: blankOr(whole(0, LONGEST_DRAW)).optional().meta({ description: "The `nextOffset` of the page before" }),
});

export const drawnTaskSchema = z
  .object({
    id: z.string().describe("Give it to `initEnv` as `testId`. Keep it from the agent"),
    prompt: z.string(),
    family: z.string(),
    level: z.int(),
    services: z.array(z.string()),
  })
  .meta({ id: "Task" });

export const taskPageSchema = z.object({
  tasks: z.array(drawnTaskSchema),
  nextOffset: z.int().optional().describe("Present while the draw has more"),
});

export const taskFamilySchema = z
  .object({
    name: z.string(),
    summary: z.string(),
    services: z.array(z.string()),
    heldOut: z.boolean().describe("Only the test split has it"),
    twins: z.boolean(),
  })
  .meta({ id: "TaskFamily" });

export type Draw = z.output<typeof drawQuery>;
export type DrawnTask = z.output<typeof drawnTaskSchema>;
export type TaskPage = z.output<typeof taskPageSchema>;
export type TaskFamily = z.output<typeof taskFamilySchema>;

/** As the SDK takes it. */
export interface DrawRequest {
  readonly split?: "train" | "test";
  readonly count?: number;
  readonly seed?: string | number;
  readonly level?: number | readonly number[];
  readonly family?: string | readonly string[];
  readonly service?: string | readonly string[];
}
