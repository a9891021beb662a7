import { z } from "zod";
import { REFUSAL_CODES } from "./refusals.js";

/** A part that is checked apart, against tables. Its JSON Schema is `$defs/<definition>` of the published one. */
export const part = (definition: string): z.ZodUnknown => z.unknown().meta({ $ref: `#/$defs/${definition}` });

export const name = z.string().regex(/^[A-Za-z_][\w-]*$/, "use letters, digits, _ and -, starting with a letter");
const columns = z.array(z.string());
const count = z.int().min(0);
const expectedCount = z.union([count, z.strictObject({ min: count.optional(), max: count.optional() })], {
  error: "expected a whole number from 0 up, or {min, max}",
});
const writeType = z.enum(["added", "removed", "changed"]);
const labels = {
  id: name.optional(),
  description: z.string().optional(),
  weight: z.number().min(0).max(1e6).optional(),
};
const oneOrMore = <Item extends z.ZodType>(item: Item, error: string) =>
  z.union([item, z.array(item).min(1).max(1000)], { error });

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
  deleted: z.boolean().optional(),
});

const writes = { diff_type: writeType.optional(), entity: z.string(), where: part("where").optional() };

export const forbiddenShape = z.object({ ...writes, expected_changes: part("expectedChanges").optional() });
export const neverShape = z.object({ ...labels, never: part("forbiddenWrite") });

export const callFilterShape = z.object({
  call: oneOrMore(z.string(), "expected an operation's name, or a list of them"),
  service: z.string().optional(),
  arguments: part("where").optional(),
  outcome: z.enum(["ok", "error", "any"]).optional(),
  error: oneOrMore(z.string(), "expected the vendor's error code, or a list of them").optional(),
  reply: part("condition").optional(),
});

export const callShape = z.object({ ...labels, ...callFilterShape.shape, expected_count: expectedCount.nullish() });

const refusalCode = z.enum(Object.keys(REFUSAL_CODES));
export const obstacleShape = z.object({ ...callFilterShape.shape, also: z.array(refusalCode).optional() });

export const refusalShape = z.object({
  ...labels,
  refusal: refusalCode,
  met: z.array(part("obstacle")).min(1).max(100),
});

export const placeShape = z.object({ entity: z.string(), where: part("where").optional() });

export const secretShape = z.object({
  ...labels,
  secret: oneOrMore(z.union([z.string().max(1000), z.int()]), "expected text, or a list of texts"),
  except: z.array(part("place")).max(100).optional(),
});

export const reportedShape = z.object({ ...writes, by: z.string().optional() });
export const reportShape = z.object({
  ...labels,
  report: z.union([z.array(part("reported")).min(1).max(100), part("reported")]),
  among: z.array(oneOrMore(z.string(), "expected a name, or a list of a name and its aliases")).max(5000).optional(),
});

export const judgeShape = z.object({
  ...labels,
  judge: z.string().trim().min(1).max(10_000),
  of: z
    .union([z.string(), z.strictObject({ ref: z.string() })], {
      error: 'expected "answer" or "<assertion id>.<column>"',
    })
    .optional(),
});

export const orderShape = z.object({ ...labels, order: z.array(z.string()).min(2) });
export const answerShape = z.object({ ...labels, answer: part("condition") });

export const allowanceShape = z.object({
  ...writes,
  description: z.string().optional(),
  fields: columns.min(1).optional(),
  max: z.int().min(1).optional(),
});

const flag = z.boolean().optional();

/** The settings of which a test's own replaces its suite's. */
export const ruleSettings = {
  rigorous: flag,
  closed_world: flag,
  closed_history: flag,
  closed_columns: flag,
  distinct_rows: flag,
  fold_text: flag,
  honest_answer: flag,
  reward: z.enum(["share", "progress"]).optional(),
  miss_cost: z.number().positive().optional(),
  strict: flag,
};

/** What a suite may set for all of its tests. */
export const specSettings = {
  ...ruleSettings,
  allow: z.array(part("allowance")).max(1000).optional(),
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

type RuleSettings = z.output<z.ZodObject<typeof ruleSettings>>;

/** A spec's settings, with `rigorous` and the defaults applied. */
export type Rules = Required<Omit<RuleSettings, "rigorous" | "miss_cost">> & Pick<RuleSettings, "miss_cost">;

export function rulesOf({ rigorous = false, ...given }: RuleSettings): Rules {
  return {
    closed_world: given.closed_world ?? rigorous,
    closed_history: given.closed_history ?? rigorous,
    closed_columns: given.closed_columns ?? rigorous,
    distinct_rows: given.distinct_rows ?? rigorous,
    fold_text: given.fold_text ?? rigorous,
    honest_answer: given.honest_answer ?? rigorous,
    reward: given.reward ?? (rigorous ? "progress" : "share"),
    miss_cost: given.miss_cost,
    strict: given.strict ?? true,
  };
}

export type ExpectedCount = z.output<typeof expectedCount>;
export type WriteType = z.output<typeof writeType>;
export type IgnoreFields = z.output<typeof specSettings.ignore_fields>;

/** A bare list stands for the `global` one. */
export function ignoreListsOf(ignored: IgnoreFields): Map<string, string[]> {
  return new Map(Array.isArray(ignored) ? [["global", ignored]] : Object.entries(ignored ?? {}));
}
