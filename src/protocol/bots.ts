import { z } from "zod";
import { actionFields } from "../environments/options.js";

const LONGEST_WAIT_SECONDS = 100;

const waitSeconds = z.number().min(0).max(LONGEST_WAIT_SECONDS).optional();
const members = z.record(z.string(), z.unknown());

export const actRequest = z.object({
  ...actionFields,
  service: z.string().optional().meta({ description: "Needed when several have the action" }),
  timeoutSeconds: waitSeconds.meta({
    description: "How long to wait for an app that is yet to be reached; 10 by default",
  }),
});

export const actReply = z.object({
  request: z.int().meta({ description: "The action's number in the request log" }),
  result: members.meta({ description: "What the person acted on, such as a message or a view" }),
  heard: z.boolean().meta({ description: "Whether any subscription was told" }),
  acknowledgement: members.nullable().meta({
    description: "What the person saw of the app's answer, with `error` if it failed. Null if none came or is due",
  }),
});

export const waitRequest = z.object({
  until: z
    .union([members, z.array(members).min(1).max(100)])
    .meta({ description: "An assertion, or several. One with an `entity` and no `diff_type` waits for an added row" }),
  after: z.int().min(0).optional().meta({ description: "Only requests numbered above this count" }),
  timeoutSeconds: waitSeconds.meta({ description: "10 by default" }),
});

export const waitReply = z.object({
  met: z.boolean(),
  rows: z.array(members).meta({ description: "The rows that matched, with their derived columns" }),
  requests: z.array(z.int()).meta({ description: "The numbers of the requests that met it" }),
  detail: z.string().nullable().meta({ description: "If it was not met, what happened instead" }),
});

export type ActRequest = z.infer<typeof actRequest>;
export type ActResult = z.infer<typeof actReply>;
export type WaitRequest = z.infer<typeof waitRequest>;
export type WaitResult = z.infer<typeof waitReply>;
