// Partial responses: the `fields` parameter, as in `nextPageToken,items(id,start/dateTime)`.
import { isObject } from "../kit/bodies.js";
import type { Discovery, Schema } from "./discovery.js";
import { invalidParameter } from "./errors.js";

/** True selects all that is below. */
export type Mask = true | Map<string, Mask>;

const MAX_LENGTH = 8000;
const MAX_DEPTH = 32;

function merge(a: Mask | undefined, b: Mask): Mask {
  if (a === undefined) return b;
  if (a === true || b === true) return true;
  for (const [name, mask] of b) a.set(name, merge(a.get(name), mask));
  return a;
}

/** Refuses a mask that is malformed, or names what `root` cannot hold. */
export function parseFields(text: string, root: Schema, schemas: Discovery["schemas"]): Mask {
  const fail = (what: string = text.slice(0, 200)): never => {
    throw invalidParameter("fields", `Invalid field selection ${what}`);
  };
  if (text.length > MAX_LENGTH) fail();
  const tokens = text.match(/[,/().]|[^\s,/().]+/g) ?? [];
  let at = 0;
  const take = (token: string): boolean => tokens[at] === token && ++at > 0;

  function below(schema: Schema, name: string): Schema {
    if (schema.$ref ?? schema.items) return below(schema.items ?? schemas[schema.$ref!]!, name);
    if (name === "*" || schema.type === "any") return { type: "any" };
    const { properties = {}, additionalProperties } = schema;
    return Object.hasOwn(properties, name) ? properties[name]! : (additionalProperties ?? fail(name));
  }

  function path(schema: Schema, depth: number): Mask {
    const name = tokens[at++];
    if (name === undefined || ",/().".includes(name) || depth > MAX_DEPTH) return fail();
    const inner = below(schema, name);
    if (take("/") || take(".")) return new Map([[name, path(inner, depth + 1)]]);
    if (!take("(")) return new Map([[name, true]]);
    const mask = list(inner, depth + 1);
    return take(")") ? new Map([[name, mask]]) : fail();
  }

  function list(schema: Schema, depth: number): Mask {
    let mask = path(schema, depth);
    while (take(",")) mask = merge(mask, path(schema, depth));
    return mask;
  }

  const mask = list(root, 0);
  return at < tokens.length ? fail() : mask;
}

function select(value: unknown, masks: readonly Mask[]): unknown {
  if (masks.includes(true)) return value;
  if (Array.isArray(value)) return value.map((item) => select(item, masks) ?? {});
  if (!isObject(value)) return undefined;
  const entries = Object.entries(value).flatMap(([name, item]) => {
    const inner = (masks as Map<string, Mask>[]).flatMap((mask) =>
      [mask.get(name) ?? [], (name !== "*" && mask.get("*")) || []].flat(),
    );
    const kept = inner.length > 0 ? select(item, inner) : undefined;
    return kept === undefined ? [] : [[name, kept]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function applyFields(value: unknown, mask: Mask): unknown {
  return select(value, [mask]) ?? {};
}
