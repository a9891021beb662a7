// The parts of request bodies. Google takes null for any field, and a number or a truth written as text.
import { z } from "zod";
import type { Json } from "../../store/tables.js";
import { mergePatch } from "../google/resources.js";
import { isObject, type JsonObject } from "../kit/bodies.js";
import { operationMaker } from "../kit/rest/operation.js";
import { isTimeZone } from "../kit/zones.js";
import { fail, invalid } from "./errors.js";
import type { Session } from "./session.js";

export const operation = operationMaker<Session>();

const asText = (value: unknown): unknown =>
  typeof value === "number" || typeof value === "boolean" ? String(value) : value;
const asFlag = (value: unknown): unknown => (value === "true" ? true : value === "false" ? false : value);
const asWhole = (value: unknown): unknown =>
  typeof value === "string" && /^-?\d+$/.test(value) ? Number(value) : value;

type Field<Value> = z.ZodOptional<z.ZodNullable<z.ZodType<Value>>>;

export const field = {
  text: z.preprocess(asText, z.string().max(8192)).nullish(),
  /** Google cuts it short and says nothing. */
  cutText: (most: number): Field<string> =>
    z
      .preprocess(
        asText,
        z.string().transform((text) => text.slice(0, most).toWellFormed()),
      )
      .nullish(),
  flag: z.preprocess(asFlag, z.boolean()).nullish(),
  whole: (least: number, most: number): Field<number> => z.preprocess(asWhole, z.int().min(least).max(most)).nullish(),
  oneOf: <const Values extends readonly [string, ...string[]]>(values: Values): Field<Values[number]> =>
    z.enum(values).nullish(),
  object: <Shape extends z.ZodRawShape>(shape: Shape): Field<z.output<z.ZodObject<Shape>>> => z.object(shape).nullish(),
  list: <Item extends z.ZodType>(item: Item, most: number): Field<z.output<Item>[]> =>
    z.array(item).max(most).nullish(),
  textMap: z.record(z.string(), z.preprocess(asText, z.string().nullable())).nullish(),
};

export const reminderList = field.list(
  z.object({ method: z.enum(["email", "popup"]), minutes: z.preprocess(asWhole, z.int().min(0).max(40_320)) }),
  100,
);

/** With no null and no empty object in it, which Google does not keep. */
export function tidy(value: Json | undefined): Json {
  if (Array.isArray(value)) return value.length > 0 ? value.map((item) => tidy(item) ?? {}) : null;
  if (!isObject(value)) return value ?? null;
  const entries = Object.entries(value)
    // Its presence is all that it says.
    .map(([key, item]) => [key, key === "homeOffice" ? item : tidy(item)] as const)
    .filter(([, item]) => item !== null && item !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : null;
}

/** Works out a column from a field of a PUT, which resets what it leaves out, or of a PATCH, which does not. */
export class Rewrite {
  constructor(readonly isPatch: boolean) {}

  /** Undefined means no change. */
  plain<Value, Usual>(sent: Value | null | undefined, usual: Usual): Value | Usual | undefined {
    return sent === undefined && this.isPatch ? undefined : (sent ?? usual);
  }

  text(sent: string | null | undefined, present: string | null): string | null | undefined {
    return this.plain(sent, "") === undefined || (sent || null) === (present || null) ? undefined : sent || null;
  }

  object(sent: object | null | undefined, present: JsonObject | null): JsonObject | null | undefined {
    if (sent === undefined && this.isPatch) return undefined;
    return tidy(mergePatch(this.isPatch ? present : null, (sent ?? null) as Json)) as JsonObject | null;
  }
}

export function checkedZone<Zone extends string | null | undefined>(zone: Zone): Zone {
  return !zone || isTimeZone(zone) ? zone : fail(invalid("Invalid time zone definition."));
}
