import { z } from "zod";

export const health = z.object({
  status: z.literal("healthy"),
  service: z.string(),
  version: z.string(),
  time: z.string(),
});

const column = z.object({
  kind: z.enum(["text", "boolean", "integer", "number", "time", "date", "json"]),
  nullable: z.boolean().optional(),
  default: z.unknown().optional(),
  references: z.string().optional(),
  bookkeeping: z.boolean().optional(),
});

const table = z.object({
  key: z.array(z.string()),
  columns: z.record(z.string(), column),
  bookkeeping: z.boolean().optional(),
});

export const serviceList = z.object({
  services: z.array(
    z.object({
      name: z.string(),
      title: z.string(),
      domains: z.array(z.string()).describe("Every host at or below these is the service's"),
      hosts: z.array(z.string()).describe("The hosts that its clients call"),
      tables: z.record(z.string(), table),
      example: z.object({ template: z.string(), curl: z.string() }).nullable().describe("A first write to try"),
      events: z.object({ secretVariable: z.string(), hasSocket: z.boolean() }).nullable(),
    }),
  ),
});

export type Health = z.infer<typeof health>;
export type ServiceDescription = z.infer<typeof serviceList>["services"][number];
