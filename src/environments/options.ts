import { z } from "zod";
import { parseTime, timeProblem } from "../files/times.js";
import { type WrittenCall, writtenCallFields, writtenCallProblem } from "../services/written-call.js";
import type { SubscriptionOptions } from "./events/subscription.js";

const MAX_SECONDS = 100 * 365 * 24 * 3600;
const MAX_LATENCY_MS = 10 * 60 * 1000;

export const isoTime = z
  .string()
  .refine((text) => parseTime(text) !== undefined, { error: ({ input }) => timeProblem(String(input)) })
  .meta({ description: "An ISO time; without a zone it is UTC", example: "2026-03-16T09:00:00Z" });

export const seconds = z.number().min(0).max(MAX_SECONDS);

const aim = {
  service: z.string().optional().meta({ description: "Only calls to this service count" }),
  operation: z.string().optional().meta({ description: "Only calls of this method or top-level GraphQL field count" }),
};

const timing = {
  ...aim,
  nth: z.int().min(1).optional().meta({ description: "The first counted call to be hit" }),
  every: z.int().min(1).optional().meta({ description: "Hit one counted call in this many" }),
  probability: z.number().min(0).max(1).optional().meta({ description: "Drawn from the environment's seed" }),
  times: z.int().min(1).optional().meta({ description: "At most this many hits; 1 if only `nth` is given" }),
};

export const faultRule = z
  .discriminatedUnion("type", [
    z.strictObject({ type: z.literal("rate_limit"), ...timing, retryAfterSeconds: z.int().min(1).optional() }),
    z.strictObject({ type: z.literal("quota"), ...aim }),
    z.strictObject({ type: z.literal("server_error"), ...timing, status: z.int().min(500).max(599).optional() }),
    z.strictObject({ type: z.literal("latency"), ...timing, ms: z.int().min(0).max(MAX_LATENCY_MS) }),
    z.strictObject({ type: z.literal("drop"), ...timing }),
    z.strictObject({ type: z.literal("expired_token"), ...timing }),
    z.strictObject({ type: z.literal("lost_reply"), ...timing }),
  ])
  .meta({ id: "Fault" });

export const actionFields = {
  as: z.string().meta({ description: "The id or email of the user who acts" }),
  service: writtenCallFields.service,
  action: z.string().meta({ description: "What the person does in the vendor's own interface, such as click" }),
  with: z.record(z.string(), z.unknown()).optional().meta({ description: "The action's arguments" }),
};

const CALL_PARTS = ["path", "method", "headers", "body", "body_base64"] as const;

export const scriptStep = z
  .strictObject({
    as: actionFields.as,
    ...writtenCallFields,
    path: writtenCallFields.path.optional(),
    action: actionFields.action.optional(),
    with: actionFields.with,
    at: isoTime.optional(),
    afterSeconds: seconds.optional().meta({ description: "A delay by the environment's clock" }),
    when: z
      .strictObject({
        diff_type: z.enum(["added", "changed", "removed"]).optional(),
        entity: z.string(),
        where: z.record(z.string(), z.unknown()).optional(),
        expected_changes: z.record(z.string(), z.unknown()).optional(),
      })
      .optional()
      .meta({ description: "Wait for the agent to write such a row, which the step may use as {{row.<column>}}" }),
    times: z.int().min(1).optional().meta({ description: "How often `when` may set it off; once by default" }),
  })
  .refine((step) => (step.path ?? step.action) !== undefined, { path: ["path"], error: "give `path` or `action`" })
  .refine(
    (step) => step.action === undefined || CALL_PARTS.every((part) => step[part] === undefined),
    "an `action` takes its arguments in `with`, and has no path, method, headers or body",
  )
  .refine((step) => step.with === undefined || step.action !== undefined, "`with` needs `action`")
  .refine((step) => step.at === undefined || step.when === undefined, "give `at` or `when`, not both")
  .refine((step) => step.times === undefined || step.when !== undefined, "`times` needs `when`")
  .refine((step) => step.at === undefined || step.afterSeconds === undefined, "give `at` or `afterSeconds`, not both")
  .refine((step) => !writtenCallProblem(step), { error: ({ input }) => writtenCallProblem(input as WrittenCall) })
  .meta({ id: "ScriptStep" });

export const setupRows = z
  .record(z.string(), z.record(z.string(), z.unknown()))
  .meta({ description: "Rows to start with, beside the template's: by service, then by table, as in a seed" });

/** What `initEnv`, or a test, may set for an environment. */
export const environmentOptions = z.object({
  clock: isoTime.optional(),
  randomSeed: z.union([z.string().max(200), z.number()]).optional(),
  strictAuth: z.boolean().optional(),
  strictWire: z.boolean().optional(),
  setup: setupRows.optional(),
  faults: z.array(faultRule).max(100).optional(),
  script: z.array(scriptStep).max(1_000).optional(),
});

export type Setup = z.infer<typeof setupRows>;
export type FaultRule = z.infer<typeof faultRule>;
export type ScriptStep = z.infer<typeof scriptStep>;
export type EnvironmentOptions = z.infer<typeof environmentOptions>;

export interface TemplateChoice {
  /** A template's name or id. */
  readonly name: string;
  /** If given, the template must be this service's. */
  readonly service?: string;
  readonly impersonateUserId?: string;
  readonly impersonateEmail?: string;
  /** If no user is named and the template has no default one, anybody will do. */
  readonly orAnybody?: boolean;
}

/** All that is needed to make an environment. */
export interface EnvironmentPlan extends EnvironmentOptions {
  readonly templates: readonly TemplateChoice[];
  /** A fixed lifetime. Without it the environment lasts until it has gone unused for the server's idle time. */
  readonly ttlSeconds?: number;
  readonly testId?: string;
  readonly subscriptions?: readonly SubscriptionOptions[];
}
