import { z } from "zod";
import { LIMITS } from "../environments/limits.js";
import type { LoggedRequest } from "../environments/log/logged-request.js";
import { isoTime, scriptStep, seconds } from "../environments/options.js";
import type { Diff } from "../store/changes.js";
import { diff } from "./diff.js";
import { environmentDetails } from "./environments.js";

const message = {
  headers: z.record(z.string(), z.string()),
  body: z.string(),
  encoding: z.literal("base64").optional(),
};

export type RequestEntry = LoggedRequest & { readonly changes: Diff };

const loggedRequest = z.object({
  number: z.int(),
  kind: z.enum(["call", "timer", "advance", "script"]),
  origin: z.enum(["agent", "script"]),
  service: z.string().nullable(),
  actorId: z.string().nullable(),
  at: isoTime,
  durationMs: z.number(),
  calls: z.array(
    z.object({ operation: z.string(), arguments: z.record(z.string(), z.unknown()), error: z.string().optional() }),
  ),
  gaps: z.array(z.object({ operation: z.string(), detail: z.string() })),
  leniencies: z
    .array(z.object({ operation: z.string(), detail: z.string() }))
    .optional()
    .meta({ description: "Present if the vendor would not have taken the request in this form" }),
  fault: z.string().nullable(),
  error: z.string().nullable(),
  instruction: z
    .union([z.object({ seconds }), z.object({ steps: z.array(scriptStep) }), z.object({ lapsed: z.string() })])
    .optional(),
  request: z.object({ method: z.string(), url: z.url(), ...message, directBase: z.string().optional() }).nullable(),
  response: z.object({ status: z.int(), ...message }).nullable(),
});

const requestEntry = loggedRequest
  .extend({ changes: diff })
  .meta({ id: "Request" }) as unknown as z.ZodType<RequestEntry>;

export const requestPage = z.object({
  requests: z.array(requestEntry),
  next: z.int().nullable().meta({ description: "The `after` of the next page; null on the last" }),
});

export const requestPageQuery = z.object({
  after: z.coerce.number().int().min(0).default(0).meta({ description: "The number of the last request already seen" }),
  limit: z.coerce.number().int().min(1).max(1_000).default(100),
});

export const forkRequest = z.object({
  snapshotId: z.string().optional().meta({ description: "By default, now" }),
  count: z.int().min(1).max(LIMITS.forksAtOnce).optional(),
});

export const fork = z
  .object({
    ...environmentDetails.shape,
    runId: z.string().optional().meta({ description: "If the parent had a run" }),
  })
  .meta({ id: "Fork" });

export const forkReply = z.object({
  ...fork.shape,
  forks: z.array(fork).meta({ description: "All; the first is also above" }),
});

export const advanceRequest = z
  .object({ seconds: seconds.optional(), to: isoTime.optional() })
  .refine((by) => (by.seconds === undefined) !== (by.to === undefined), "give exactly one of seconds and to");

export const scriptRequest = z.object({ steps: z.array(scriptStep).min(1).max(1_000) });

export const scriptReply = z.object({
  requests: z
    .array(loggedRequest as unknown as z.ZodType<LoggedRequest>)
    .meta({ description: "The calls that ran at once" }),
});

export const replayRequest = z.object({
  environment: environmentDetails.pick({
    services: true,
    randomSeed: true,
    clock: true,
    startedAt: true,
    strictAuth: true,
    strictWire: true,
    setup: true,
    faults: true,
    script: true,
  }),
  requests: z.array(requestEntry),
});

export const replayReply = z.object({
  identical: z.boolean(),
  replayed: z.int().meta({ description: "How many requests agreed" }),
  difference: z
    .object({ request: z.int(), part: z.string(), recorded: z.string(), replayed: z.string() })
    .nullable()
    .meta({ description: "The first, with the text around it" }),
});

export type ForkRequest = z.infer<typeof forkRequest>;
export type ForkDetails = z.infer<typeof fork>;
export type AdvanceRequest = z.infer<typeof advanceRequest>;
export type RequestPage = z.infer<typeof requestPage>;
export type ReplayRequest = z.infer<typeof replayRequest>;
export type ReplayResult = z.infer<typeof replayReply>;
