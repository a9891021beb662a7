import { z } from "zod";

const name = z
  .string()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,99}$/u, "use up to 100 letters, digits, spaces, . _ and -");

export const templateSummary = z
  .object({ id: z.string(), name: z.string(), service: z.string(), description: z.string().nullable() })
  .meta({ id: "TemplateSummary" });

export const templateDetails = z
  .object({
    ...templateSummary.shape,
    version: z.string(),
    schemaName: z.string().meta({ description: "The same as `name`" }),
    fingerprint: z.string().meta({ description: "A hash of the rows" }),
    defaultUser: z.string().nullable(),
    users: z.array(z.object({ id: z.string(), email: z.string().nullable(), name: z.string() })),
  })
  .meta({ id: "Template" });

export const createTemplateRequest = z.object({
  name,
  service: z.string().optional().meta({ description: "By default, told from the seed's tables" }),
  description: z.string().max(10_000).optional(),
  seed: z.record(z.string(), z.unknown()).meta({ description: "A list of rows for each table" }),
});

export const templateFromEnvironmentRequest = z.object({
  environmentId: z.string(),
  name,
  service: z.string().optional().meta({ description: "Needed when the environment has several" }),
  description: z.string().max(10_000).optional(),
  version: z.string().max(100).optional(),
});

export const createdTemplate = z
  .object({
    ...templateSummary.shape,
    templateId: z.string(),
    templateName: z.string(),
    warnings: z.array(z.string()).optional(),
  })
  .meta({ id: "CreatedTemplate" });

export type TemplateSummary = z.infer<typeof templateSummary>;
export type TemplateDetails = z.infer<typeof templateDetails>;
export type CreateTemplateRequest = z.infer<typeof createTemplateRequest>;
export type TemplateFromEnvironmentRequest = z.infer<typeof templateFromEnvironmentRequest>;
export type CreatedTemplate = z.infer<typeof createdTemplate>;

export const warmTemplateRequest = z.object({
  copies: z.int().min(1).meta({ description: "How many are to be idle. They are kept for ten minutes" }),
});
export type WarmTemplateRequest = z.input<typeof warmTemplateRequest>;

export const warmedTemplate = z.object({ templateId: z.string(), copies: z.int(), built: z.int() });
export type WarmedTemplate = z.output<typeof warmedTemplate>;
