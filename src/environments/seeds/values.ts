import { isNestedDeeperThan } from "../../files/nesting.js";
import { parseTime, timeProblem } from "../../files/times.js";
import type { ColumnKind, Json } from "../../store/tables.js";
import { storableJson, storableText } from "../../store/values.js";
import { LIMITS } from "../limits.js";

export type Reading = { value: Json } | { problem: string };

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const TRUTHS = new Map([
  ["true", true],
  ["yes", true],
  ["1", true],
  ["false", false],
  ["no", false],
  ["0", false],
]);

function mismatch(wanted: string, given: unknown): Reading {
  const found = typeof given !== "object" ? JSON.stringify(given) : Array.isArray(given) ? "a list" : "an object";
  return { problem: `expected ${wanted}, found ${found.slice(0, 60)}` };
}

function readNumber(given: unknown, wanted: string, fits: (value: unknown) => boolean): Reading {
  const value = typeof given === "string" && DECIMAL.test(given.trim()) ? Number(given) : given;
  return fits(value) ? { value: (value as number) + 0 } : mismatch(wanted, given);
}

function readTime(given: unknown, kind: "time" | "date"): Reading {
  if (typeof given !== "string") return mismatch(`a ${kind} such as 2025-01-31`, given);
  const time = parseTime(given)?.toISOString();
  if (!time) return { problem: timeProblem(given) };
  if (kind === "time") return { value: time };
  return time.endsWith("T00:00:00.000Z") ? { value: time.slice(0, 10) } : mismatch("a date with no time of day", given);
}

function readJson(given: unknown): Reading {
  if (isNestedDeeperThan(given, LIMITS.jsonDepth)) return { problem: `is nested more than ${LIMITS.jsonDepth} deep` };
  if (typeof given === "object") return { value: JSON.parse(storableJson(given)) as Json };
  if (typeof given === "string" && /^\s*[[{]/.test(given)) {
    try {
      return readJson(JSON.parse(given));
    } catch {
      return { problem: "is text that is not valid JSON" };
    }
  }
  return mismatch("an object or a list", given);
}

/** Reads a seed's value for a column. `source` gives an unquoted value as it was written. */
export function readValue(kind: ColumnKind, given: unknown, source: () => string | undefined): Reading {
  if (given === null || (given === "" && kind !== "text")) return { value: null };
  switch (kind) {
    case "text":
      if (typeof given === "string") return { value: storableText(given) };
      return typeof given === "object" ? mismatch("text", given) : { value: source() ?? String(given) };
    case "boolean": {
      const value = typeof given === "object" ? undefined : TRUTHS.get(String(given).trim().toLowerCase());
      return value === undefined ? mismatch("true or false", given) : { value };
    }
    case "integer":
      return readNumber(given, "a whole number", Number.isSafeInteger);
    case "number":
      return readNumber(given, "a number", Number.isFinite);
    case "time":
    case "date":
      return readTime(given, kind);
    case "json":
      return readJson(given);
  }
}
