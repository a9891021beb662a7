import type { Json } from "../../store/tables.js";
import { storableText } from "../../store/values.js";
import { fail } from "./errors.js";

const MAX_DEPTH = 64;

/** Parses JSON into something that Postgres can store, or fails with `code`. */
export function parseJson(text: string, code: string): Json {
  function clean(value: Json, depth: number): Json {
    if (typeof value === "string") return storableText(value);
    if (typeof value === "number") return Number.isFinite(value) ? value : fail(code, "a number is too large");
    if (value === null || typeof value === "boolean") return value;
    if (depth > MAX_DEPTH) fail(code, `JSON may nest ${MAX_DEPTH} deep at most`);
    if (Array.isArray(value)) return value.map((item) => clean(item, depth + 1));
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [storableText(key), clean(item, depth + 1)]));
  }

  let parsed: Json;
  try {
    parsed = JSON.parse(text) as Json;
  } catch {
    fail(code);
  }
  return clean(parsed, 1);
}

export function isObject(value: unknown): value is { [key: string]: Json } {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
