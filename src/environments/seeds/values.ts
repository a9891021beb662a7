import { isNestedDeeperThan, isPlainObject } from "../../files/nesting.js";
import type { Path } from "../../files/parsed.js";
import { parseTime, timeProblem } from "../../files/times.js";
import type { Column, Json, JsonShape } from "../../store/tables.js";
import { storableJson, storableText } from "../../store/values.js";
import { LIMITS } from "../limits.js";

export type Reading = { value: Json } | { problem: string; at?: Path };

/** Gives an unquoted value, at or within the one being read, as it was written. */
type Source = (within: Path) => string | undefined;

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
  const found = typeof given !== "object" || given === null ? JSON.stringify(given) : Array.isArray(given) ? "a list" : "an object";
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

function readText(given: unknown, source: () => string | undefined): Reading {
  if (typeof given === "string") return { value: storableText(given) };
  return typeof given === "object" ? mismatch("text", given) : { value: source() ?? String(given) };
}

interface Shape {
  readonly wanted: string;
  readonly isList: boolean;
  readItem(given: Json, source: () => string | undefined): Reading;
}

const SHAPES: Readonly<Record<Exclude<JsonShape, "any">, Shape>> = {
  object: { wanted: "an object", isList: false, readItem: (value) => ({ value }) },
  textMap: { wanted: "an object whose values are text", isList: false, readItem: readText },
  textList: { wanted: "a list of text", isList: true, readItem: readText },
  numberList: { wanted: "a list of numbers", isList: true, readItem: (item) => readNumber(item, "a number", Number.isFinite) },
  objectList: {
    wanted: "a list of objects",
    isList: true,
    readItem: (value) => (isPlainObject(value) ? { value } : mismatch("an object", value)),
  },
};

function readJson(given: unknown, shape: Shape, source: Source): Reading {
  if (typeof given === "string" && /^\s*[[{]/.test(given)) {
    try {
      return readJson(JSON.parse(given), shape, () => undefined);
    } catch {
      return { problem: "is text that is not valid JSON" };
    }
  }
  if (typeof given !== "object" || Array.isArray(given) !== shape.isList) return mismatch(shape.wanted, given);
  if (isNestedDeeperThan(given, LIMITS.jsonDepth)) return { problem: `is nested more than ${LIMITS.jsonDepth} deep` };
  const entries = Object.entries(JSON.parse(storableJson(given)) as Record<string, Json>);
  for (const entry of entries) {
    const at = [shape.isList ? Number(entry[0]) : entry[0]];
    const reading = shape.readItem(entry[1], () => source(at));
    if ("problem" in reading) return { ...reading, at };
    entry[1] = reading.value;
  }
  return { value: shape.isList ? entries.map(([, item]) => item) : Object.fromEntries(entries) };
}

/** Reads a seed's value for a column. */
export function readValue({ kind, shape = "object" }: Column, given: unknown, source: Source): Reading {
  if (given === null || (given === "" && kind !== "text" && shape !== "any")) return { value: null };
  switch (kind) {
    case "text":
      return readText(given, () => source([]));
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
      if (shape !== "any") return readJson(given, SHAPES[shape], source);
      if (typeof given !== "object") return { value: JSON.parse(storableJson(given)) as Json };
      return readJson(given, { ...SHAPES.object, isList: Array.isArray(given) }, source);
  }
}
