import type { Json } from "../../store/tables.js";
import { parseJson as parse } from "../kit/bodies.js";
import { fail } from "./errors.js";

/** Parses JSON into something that Postgres can store, or fails with `code`. */
export function parseJson(text: string, code: string): Json {
  return parse(text, (cause) => (cause === undefined ? fail(code) : fail(code, cause)));
}
