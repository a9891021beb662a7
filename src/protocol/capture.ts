import { z } from "zod";

// Every pattern here means the same in JavaScript, in Python and to `grep -E`, but for a file's `only`.

const file = z.object({
  path: z
    .string()
    .regex(/^[\w-]+(\/[\w-]+)*(\.\w+)?$/)
    .describe("Relative to the capture folder."),
  encoding: z.enum(["utf8", "base64"]).describe("Placeholders are filled in only in utf8 content."),
  content: z.string(),
  include: z
    .array(z.string())
    .describe("Local files whose text goes first, if they can be read. A leading $NAME is an inherited variable."),
  only: z.string().optional().describe("If given, the file holds just the distinct matches of this, one to a line."),
});

const inherited = z.object({
  inherit: z.string().describe("The name of the inherited variable whose value goes here."),
  drop: z
    .string()
    .optional()
    .describe("If given, the value is split at commas and spaces, and entries that match in lower case are left out."),
});

const variable = z.object({
  name: z.string(),
  parts: z.array(z.union([z.string(), inherited])).describe("Those that are not empty are joined to make the value."),
  separator: z.string(),
});

/**
 * All that it takes to capture a process, for a launcher in any language. Text may hold the placeholders `{{dir}}`,
 * `{{pathSeparator}}`, `{{proxyUrl}}`, `{{relayHost}}` and `{{relayPort}}`. docs/capture.md says how to apply it.
 */
export const captureDocument = z.object({
  version: z.literal(1),
  proxyUrl: z.string(),
  domains: z.array(z.string()).describe("Every host at or below these is simulated."),
  hosts: z
    .array(z.string())
    .describe("The hosts that clients are known to call. Each is simulated, wholly or in part."),
  files: z.array(file),
  remove: z.string().describe("Inherited variables whose names match this are not passed on."),
  tokens: z.object({
    replace: z
      .array(z.object({ pattern: z.string(), value: z.string() }))
      .describe("Applied to every inherited value."),
    keep: z.array(z.string()).describe("Values that are left as they are: the seed's own tokens."),
    variables: z
      .array(z.object({ name: z.string(), value: z.string() }))
      .default([])
      .describe("An inherited value of 20 characters or more under such a name is replaced, unless it is kept."),
  }),
  defaults: z
    .array(z.object({ name: z.string(), value: z.string(), unless: z.array(z.string()) }))
    .default([])
    .describe("Set only if every variable in `unless` is empty."),
  variables: z.array(variable),
});

export type CaptureDocument = z.infer<typeof captureDocument>;
export type CaptureFile = z.infer<typeof file>;
export type CaptureVariable = z.infer<typeof variable>;
