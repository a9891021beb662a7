import { z } from "zod";
import type { Format } from "../mail/render.js";

/** The `format` parameter, which Gmail takes in any case. */
export function formatParameter(...formats: Format[]): z.ZodOptional<z.ZodType<Format | undefined>> {
  const read = (value: unknown): unknown => String([value ?? ""].flat().at(-1)).toLowerCase() || undefined;
  return z.preprocess(read, z.enum(formats).optional()).optional();
}
