import { z } from "zod";

/** A part that is checked apart, against tables. Its JSON Schema is `$defs/<definition>` of the published one. */
export const part = (definition: string): z.ZodUnknown => z.unknown().meta({ $ref: `#/$defs/${definition}` });

export const name = z.string().regex(/^[A-Za-z_][\w-]*$/, "use letters, digits, _ and -, starting with a letter");
const columns = z.array(z.string());
const count = z.int().min(0);
const expectedCount = z.union([count, z.strictObject({ min: count.optional(), max: count.optional() })], {
  error: "expected a whole number from 0 up, or {min, max}",
});
const writeType = z.enum(["added", "removed", "changed"]);
const labels = { id: name.optional(), description: z.string().optional() };

export const rowsShape = z.object({
  ...labels,
  diff_type: z.enum([...writeType.options, "unchanged"]),
  entity: z.string(),
  where: part("where").optional(),
  expected_count: expectedCount.nullish(),
  expected_changes: part("expectedChanges").optional(),
  ignore: columns.optional(),
  ignore_fields: columns.optional(),
  strict: z.boolean().optional(),
  bookkeeping: z.boolean().optional(),
});

const writes = { diff_type: writeType.optional(), entity: z.string(), where: part("where").optional() };

export const forbiddenShape = z.object({ ...writes, expected_changes: part("expectedChanges").optional() });
export const neverShape = z.object({ ...labels, never: part("forbiddenWrite") });

export const callShape = z.object({
  ...labels,
  call: z.union([z.string(), z.array(z.string()).min(1)], { error: "expected an operation's name, or a list of them" }),
  arguments: part("where").optional(),
  outcome: z.enum(["ok", "error", "any"]).optional(),
  expected_count: expectedCount.nullish(),
});

export const orderShape = z.object({ ...labels, order: z.array(z.string()).min(2) });
export const answerShape = z.object({ ...labels, answer: part("condition") });

export const allowanceShape = z.object({
  ...writes,
  description: z.string().optional(),
  fields: columns.min(1).optional(),
  max: z.int().min(1).optional(),
});

/** What a suite may set for all of its tests. */
export const specSettings = {
  closed_world: z.boolean().optional(),
  allow: z.array(part("allowance")).max(1000).optional(),
  strict: z.boolean().optional(),
  ignore_fields: z
    .union([z.record(z.string(), columns), columns], { error: "expected {global: [...], <table>: [...]}" })
    .optional(),
};

export const assertionList = z.array(part("assertion")).max(1000);

export const specShape = z.object({
  assertions: assertionList,
  ...specSettings,
  description: z.string().optional(),
  // Agent Diff's specs may carry these labels.
  version: z.unknown().optional(),
  scenario: z.unknown().optional(),
  task: z.unknown().optional(),
});

export type ExpectedCount = z.output<typeof expectedCount>;
export type WriteType = z.output<typeof writeType>;
export type IgnoreFields = z.output<typeof specSettings.ignore_fields>;

/** A bare list stands for the `global` one. */
export function ignoreListsOf(ignored: IgnoreFields): Map<string, string[]> {
  return new Map(Array.isArray(ignored) ? [["global", ignored]] : Object.entries(ignored ?? {}));
}
