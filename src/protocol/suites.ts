import { z } from "zod";
import { suiteSchema, testType, visibility } from "./suite.js";

const writtenTest = z
  .looseObject({
    name: z.string().nullish(),
    prompt: z.string(),
    type: testType.nullish(),
    expected_output: z.unknown().optional().meta({ description: "A spec, as an object or as JSON text" }),
    environmentTemplate: z.string().nullish().meta({ description: "A template's name or id" }),
    impersonateUserId: z.string().nullish(),
  })
  .meta({ id: "WrittenTest", description: "It may have any key of a test in a suite file" });

export const createSuiteRequest = z
  .looseObject({
    name: z.string(),
    description: z.string().optional(),
    visibility: visibility.optional().meta({ description: "A label only: whoever has the key sees every suite" }),
    tests: z.array(writtenTest).optional(),
  })
  .meta({ description: "It may have any key of a suite file" });

export const addTestsRequest = z.object({
  tests: z.array(writtenTest).min(1),
  defaultEnvironmentTemplate: z.string().optional(),
});

export const suiteQuery = z.object({
  name: z.string().optional().meta({ description: "Part of a name or slug, in any case. A whole match comes first" }),
  id: z.string().optional(),
  visibility: visibility.optional(),
});

export const suiteReply = z.union([
  suiteSchema,
  z.object({ tests: z.array(z.object({ id: z.string(), prompt: z.string() })) }),
]);

export type WrittenTest = z.input<typeof writtenTest>;
export type CreateSuiteRequest = z.input<typeof createSuiteRequest>;
export type SuiteQuery = z.input<typeof suiteQuery>;
