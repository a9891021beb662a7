// The fields of a metadata template, and the values that each takes.
import { z } from "zod";
import { parseTime } from "../../../files/times.js";
import type { Json } from "../../../store/tables.js";

export const fieldKey = z.string().regex(/^[a-zA-Z_][-\w]{0,255}$/);
export const fieldOption = z.object({ key: z.string().min(1).max(255) });

export const templateField = z.object({
  type: z.enum(["string", "float", "date", "enum", "multiSelect"]),
  key: fieldKey,
  displayName: z.string().min(1).max(4096),
  description: z.string().max(4096).optional(),
  hidden: z.boolean().default(false),
  options: z.array(fieldOption).max(1000).optional(),
});

export type TemplateField = z.output<typeof templateField>;

/** The value as Box keeps it, or undefined if the field does not take it. */
export function readFieldValue({ type, options = [] }: TemplateField, value: Json): Json | undefined {
  const isOption = (one: Json): boolean => options.some(({ key }) => key === one);
  if (type === "date")
    return typeof value === "string" && /^\d{4}-\d\d-\d\d/.test(value) ? parseTime(value)?.toISOString() : undefined;
  const fits = {
    string: typeof value === "string",
    float: typeof value === "number",
    enum: isOption(value),
    multiSelect: Array.isArray(value) && value.length <= options.length && value.every(isOption),
  };
  return fits[type] ? value : undefined;
}
