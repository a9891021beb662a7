import { z } from "zod";
import { subscriptionOptions } from "../environments/events/subscription.js";
import { environmentOptions, faultRule, isoTime, scriptStep, seconds, setupRows } from "../environments/options.js";
import { subscription } from "./subscriptions.js";

const impersonation = { impersonateUserId: z.string().optional(), impersonateEmail: z.string().optional() };

export const initEnvRequest = z.object({
  testId: z.string().optional().meta({ description: "Takes the test's templates and options" }),
  templateId: z.string().optional(),
  templateName: z.string().optional(),
  templateService: z.string().optional(),
  templateSchema: z.string().optional().meta({ description: "Another name for `templateName`" }),
  templates: z
    .array(z.union([z.string(), z.strictObject({ name: z.string(), ...impersonation })]))
    .min(1)
    .max(20)
    .optional()
    .meta({ description: "One for each service" }),
  ...impersonation,
  ttlSeconds: seconds.positive().optional().meta({ description: "A fixed lifetime, in place of expiry when idle" }),
  ...environmentOptions.shape,
  subscriptions: z.array(subscriptionOptions).optional().meta({ description: "Where events go" }),
});

const leasedService = z.object({
  service: z.string(),
  templateName: z.string(),
  templateFingerprint: z.string(),
  impersonateUserId: z.string(),
  environmentUrl: z.string(),
});

export const environmentSummary = z
  .object({
    environmentId: z.string(),
    service: z.string().meta({ description: "The first of `services`, as are the next three" }),
    templateSchema: z.string(),
    schemaName: z.string().meta({ description: "May be empty until the service is first used" }),
    environmentUrl: z.string(),
    services: z.array(leasedService),
    createdAt: z.string(),
    expiresAt: z.string(),
    requestCount: z.int(),
    testId: z.string().nullable(),
    parentId: z.string().nullable(),
  })
  .meta({ id: "EnvironmentSummary" });

export const environmentDetails = z
  .object({
    ...environmentSummary.shape,
    proxyUrl: z.string(),
    randomSeed: z.string(),
    clock: isoTime.nullable().meta({ description: "Where the clock started; null for real time" }),
    startedAt: isoTime.meta({ description: "The environment's time when it began" }),
    now: z.string().meta({ description: "The environment's time" }),
    strictAuth: z.boolean(),
    strictWire: z.boolean().optional(),
    setup: setupRows.optional(),
    faults: z.array(faultRule),
    script: z.array(scriptStep),
    subscriptions: z.array(subscription),
  })
  .meta({ id: "Environment" });

export const extendRequest = z.object({
  seconds: seconds.positive().meta({ description: "From now. A later expiry is left as it is" }),
});

export type InitEnvRequest = z.infer<typeof initEnvRequest>;
export type EnvironmentSummary = z.infer<typeof environmentSummary>;
export type EnvironmentDetails = z.infer<typeof environmentDetails>;
