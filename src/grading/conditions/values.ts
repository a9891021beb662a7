import { isDeepStrictEqual } from "node:util";
import { isPlainObject } from "../../files/nesting.js";
import { parseTime } from "../../files/times.js";
import type { ColumnKind, Json } from "../../store/tables.js";
import { show } from "../wording.js";

/** A column's kind, or `loose` for what arrives as text whatever it means: a form's field, an answer. */
export type ValueKind = ColumnKind | "loose";

/** An operand that its operator, or the column's kind, cannot take. */
export class BadOperand extends Error {}

const DAY_MS = 86_400_000;
const DECIMAL = /^-?\d+(?:\.\d+)?$/;

export function asNumber(value: unknown): number | undefined {
  if (typeof value === "number") return Number.isFinite(value) ? value : undefined;
  return typeof value === "string" && DECIMAL.test(value) ? Number(value) : undefined;
}

export function asText(value: Json): string | undefined {
  if (value === null) return undefined;
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** The strings in a value, without its keys. */
export function stringsIn(value: Json | undefined): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** As `asText`, but JSON is its strings, a line each, and not their escapes and keys. */
export function shownText(value: Json): string | undefined {
  return typeof value === "object" && value !== null ? stringsIn(value).join("\n") : asText(value);
}

export function isReference(operand: unknown): operand is { ref: unknown } {
  return isPlainObject(operand) && Object.keys(operand).join() === "ref";
}

interface Moment {
  readonly ms: number;
  readonly wholeDay: boolean;
}

function asMoment(value: unknown): Moment | undefined {
  if (typeof value !== "string") return undefined;
  const time = parseTime(value);
  return time && { ms: time.getTime(), wholeDay: !value.includes(":") };
}

/** Below, at or above zero as a value is before, at or after the operand; undefined if the two cannot be compared. */
export type Comparison = (value: Json) => number | undefined;

function compareWithMoment(bound: Moment): Comparison {
  return (value) => {
    const moment = asMoment(value);
    if (!moment) return undefined;
    const unit = moment.wholeDay || bound.wholeDay ? DAY_MS : 1;
    return Math.floor(moment.ms / unit) - Math.floor(bound.ms / unit);
  };
}

export function comparisonWith(operand: unknown, kind: ValueKind): Comparison {
  const isTime = kind === "time" || kind === "date";
  const isNumber = kind === "integer" || kind === "number";
  if (kind === "boolean") throw new BadOperand("this column is true or false, so it has no order");
  const moment = isNumber ? undefined : asMoment(operand);
  if (moment) return compareWithMoment(moment);
  const bound = isTime ? undefined : asNumber(operand);
  if (bound === undefined) {
    const wanted = isNumber ? "a number" : `${isTime ? "" : "a number or "}a time such as 2025-03-01T09:00:00Z`;
    throw new BadOperand(`expected ${wanted}, not ${show(operand)}`);
  }
  return (value) => {
    const number = asNumber(value);
    return number === undefined ? undefined : number - bound;
  };
}

function looselyEqual(value: Json, operand: unknown): boolean {
  if (typeof value === typeof operand) return isDeepStrictEqual(value, operand);
  if (typeof value === "number" || typeof operand === "number") {
    return asNumber(value) !== undefined && asNumber(value) === asNumber(operand);
  }
  return asText(value) === asText(operand as Json);
}

export function equalityWith(operand: unknown, kind: ValueKind): (value: Json) => boolean {
  if (operand === null) return (value) => value === null;
  if (kind === "json") return (value) => value === operand || isDeepStrictEqual(value, operand);
  if (kind === "loose") return (value) => looselyEqual(value, operand);
  if (Array.isArray(operand)) throw new BadOperand('expected one value; for any of several, use "in"');
  if (kind === "text" || kind === "boolean") {
    if (typeof operand === (kind === "text" ? "string" : "boolean")) return (value) => value === operand;
    throw new BadOperand(
      kind === "text"
        ? `this column is text, so put ${show(operand)} in quotes`
        : `expected true or false, not ${show(operand)}`,
    );
  }
  const compare = comparisonWith(operand, kind);
  return (value) => compare(value) === 0;
}

/** The value at `path` inside `value`; null if the path leads nowhere. */
export function valueAt(value: Json | undefined, path: readonly string[]): Json {
  let current = value ?? null;
  for (const step of path) {
    if (typeof current !== "object" || current === null || !Object.hasOwn(current, step)) return null;
    current = (current as Record<string, Json>)[step] ?? null;
  }
  return current;
}
