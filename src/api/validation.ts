import { z } from "zod";
import { Refusal } from "../errors.js";
import { pathText } from "../files/document.js";
import { decodeText } from "../files/encoding.js";
import { isNestedDeeperThan, isPlainObject } from "../files/nesting.js";
import { suggestion } from "../files/suggestion.js";
import { LIMITS } from "../environments/limits.js";

const MAX_LISTED_ISSUES = 20;

export function validate<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, MAX_LISTED_ISSUES).map(({ path, message }) => {
    return path.length > 0 ? `${pathText(path as (string | number)[])}: ${message}` : message;
  });
  throw new Refusal(400, `validation error: ${issues.join("; ")}`);
}

function parseJson(bytes: Buffer): unknown {
  if (bytes.length === 0) return {};
  try {
    return JSON.parse(decodeText(bytes) ?? "");
  } catch {
    throw new Refusal(400, "invalid json");
  }
}

/** Whatever the content type says, since `curl -d` says the wrong thing. */
export function parseBody<Body>(schema: z.ZodType<Body>, bytes: Buffer): Body {
  const given = parseJson(bytes);
  if (!isPlainObject(given)) throw new Refusal(400, "the body must be a JSON object");
  // The margin is for what a request wraps around a value of the greatest depth.
  if (isNestedDeeperThan(given, LIMITS.jsonDepth + 10)) {
    throw new Refusal(400, `the body is nested more than ${LIMITS.jsonDepth} deep`);
  }
  const members = Object.entries(given).filter(([, value]) => value !== null);
  if (schema instanceof z.ZodObject) {
    for (const [name] of members) {
      if (Object.hasOwn(schema.shape, name)) continue;
      // Other clients send members of their own, but a misspelt option must not pass for one.
      const absent = Object.keys(schema.shape).filter((known) => !Object.hasOwn(given, known));
      const hint = suggestion(name, absent);
      if (hint) throw new Refusal(400, `validation error: unknown member ${JSON.stringify(name)}${hint}`);
    }
  }
  return validate(schema, Object.fromEntries(members));
}
