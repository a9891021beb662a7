import { z } from "zod";
import type { Json } from "../../store/tables.js";
import { parseJson } from "./json.js";
import { fail } from "./errors.js";

// A form sends every value as text and JSON does not, so each kind takes both.

const MAX_LIST_LENGTH = 1000;
const FLAGS = new Map([
  ["true", true],
  ["1", true],
  ["false", false],
  ["0", false],
  ["", false],
]);

const scalar = z.union([z.string(), z.number(), z.boolean()], "must provide a string").transform(String);

function splitList(value: unknown): unknown {
  if (typeof value !== "string") return value;
  return value.trimStart().startsWith("[") ? parseJson(value, "invalid_array_arg") : value.split(",");
}

function wholeNumber(value: unknown): unknown {
  if (value === "") return undefined;
  return typeof value === "string" && /^\s*-?\d+(\.0*)?\s*$/.test(value) ? Number(value) : value;
}

const list = z
  .preprocess(splitList, z.array(scalar, "must provide a list").max(MAX_LIST_LENGTH, "too many items"))
  .transform((items) => [...new Set(items.map((item) => item.trim()).filter(Boolean))]);

/** The kinds of argument. Each is optional unless its name says otherwise. */
export const arg = {
  required: scalar,
  text: scalar.optional(),
  /** One that is not a thread's means the top level, but it must look like a time. */
  threadTs: scalar.transform((ts) => (/^(\d{10,}(\.\d*)?)?$/.test(ts) ? ts : fail("invalid_thread_ts"))).optional(),
  flag: scalar
    .transform((value) => FLAGS.get(value.toLowerCase()))
    .pipe(z.boolean("must provide a boolean"))
    .optional(),
  integer: z.preprocess(wholeNumber, z.int("must provide an integer").optional()).optional(),
  requiredInteger: z.preprocess(wholeNumber, z.int("must provide an integer")),
  /** Comma-separated, or an array. */
  list: list.optional(),
  requiredList: list,
  oneOf: <const Value extends string>(...values: Value[]): z.ZodOptional<z.ZodType<Value>> =>
    z.enum(values, "must be a valid enum value").optional(),
  /** JSON, or JSON in a string. Fails with `code` if it cannot be read. */
  json: (code: string): z.ZodOptional<z.ZodType<Json | undefined>> =>
    z
      .custom<Json>()
      .transform((value) => (value === "" ? undefined : typeof value === "string" ? parseJson(value, code) : value))
      .optional(),
};

export const cursorArguments = { cursor: arg.text, limit: arg.integer };
export const pageArguments = { count: arg.integer, page: arg.integer };

export type ArgumentsOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

export function readArguments<Output>(schema: z.ZodType<Output>, sent: Readonly<Record<string, Json>>): Output {
  const result = schema.safeParse(sent);
  if (result.success) return result.data;
  const lines = result.error.issues.map(({ path, message }) => {
    const name = String(path[0]);
    return sent[name] === undefined ? `missing required field: ${name}` : `${message} [json-pointer:/${name}]`;
  });
  fail("invalid_arguments", ...new Set(lines));
}
