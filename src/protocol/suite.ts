import { z } from "zod";
import { environmentOptions } from "../environments/options.js";
import { escapePattern } from "../escape-pattern.js";
import { solutionSchema } from "./solution.js";

export const testType = z.enum(["actionEval", "retriEval", "compositeEval"]);
export const visibility = z.enum(["public", "private"]);

/** A test with its suite's defaults filled in, as the API gives it and as results keep it. */
export const testSchema = z
  .object({
    id: z.string().describe("A UUID, or a generated task's id. That of a test from a file is the same on every server"),
    key: z.string().describe("The test's id within its suite"),
    suiteId: z.string(),
    suiteVersion: z.string().optional().describe("The `version` of its suite, if that has one"),
    name: z.string(),
    prompt: z.string(),
    type: testType,
    tags: z.array(z.string()),
    seed_template: z.string().describe("The first of `templates`"),
    templates: z.array(z.object({ name: z.string(), impersonateUserId: z.string().optional() })),
    options: environmentOptions,
    expected_output: z.record(z.string(), z.unknown()),
    solution: solutionSchema.nullable(),
    counterexamples: z.array(solutionSchema),
    metadata: z.unknown().optional(),
    created_at: z.string(),
    updated_at: z.string(),
  })
  .meta({ id: "Test" });

export const suiteSummarySchema = z.object({
  id: z.string(),
  slug: z.string(),
  name: z.string(),
  description: z.string(),
  visibility,
});

export const suiteSchema = suiteSummarySchema
  .extend({
    version: z.string().optional(),
    owner: z.string(),
    created_at: z.string(),
    updated_at: z.string(),
    tests: z.array(testSchema),
  })
  .meta({ id: "TestSuite" });

export type Test = z.output<typeof testSchema>;
export type SuiteSummary = z.output<typeof suiteSummarySchema>;
export type Suite = z.output<typeof suiteSchema>;

/** The tests that match any of `filters`: a test's id or tag, in which `*` stands for any text. */
export function filterTests(tests: readonly Test[], filters: readonly string[]): Test[] {
  const patterns = filters
    .flatMap((filter) => filter.split(","))
    .map((filter) => new RegExp(`^${filter.trim().split("*").map(escapePattern).join(".*")}$`));
  const matches = ({ id, key, tags }: Test) =>
    [id, key, ...tags].some((name) => patterns.some((one) => one.test(name)));
  return tests.filter((test) => patterns.length === 0 || matches(test));
}
