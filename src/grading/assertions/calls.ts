import type { Row } from "../../store/tables.js";
import { allOf } from "../conditions/condition.js";
import { argumentFields } from "../conditions/fields.js";
import { compileWhere } from "../conditions/where.js";
import { requestNumbers } from "../evidence.js";
import { readObject } from "../problems.js";
import { callShape } from "../spec.js";
import { firstFew, show } from "../wording.js";
import type { AssertionCompiler } from "./assertion.js";
import { Count } from "./count.js";

const ANY_OPERATION = "*";
const NOUNS = { ok: "successful call", error: "refused call", any: "call" };

/** Calls that must, or must not, be made. */
export const compileCall: AssertionCompiler = (written, { place, references, operations }) => {
  const shape = readObject(callShape, written, place);
  if (!shape) return undefined;
  const names = [shape.call].flat();
  for (const name of names) if (name !== ANY_OPERATION) operations.push({ name, place: place.at("call") });
  const count = new Count(shape.expected_count, place.at("expected_count"));
  const where = allOf(compileWhere(shape.arguments, argumentFields, place.at("arguments"), references));
  const outcome = shape.outcome ?? (count.min > 0 ? "ok" : "any");

  return {
    id: shape.id,
    description: shape.description,
    wanted: `${count.describe(NOUNS[outcome])} to ${names.join(" or ")}${where.text && ` where ${where.text}`}`,
    isEvent: count.max > 0,
    evaluate(grading) {
      const named = grading.evidence.requests
        .flatMap(({ number, calls }) => calls.map((call, step) => ({ ...call, request: number, step })))
        .filter(({ operation }) => names.includes(operation) || names.includes(ANY_OPERATION));
      const matched = named.filter(
        (call) =>
          (outcome === "any" || (outcome === "ok") === (call.error === undefined)) &&
          where.holds(call.arguments as Row, grading),
      );
      const nearMisses = matched.length < count.min ? named.filter((call) => !matched.includes(call)) : [];
      const shown = matched.length > count.max ? matched : nearMisses;
      const listed = firstFew(
        shown,
        (call) =>
          `${call.operation} ${show(call.arguments)}${call.error ? ` (${call.error})` : ""} in request ${call.request}`,
      );
      return {
        passed: count.admits(matched.length),
        found: `${matched.length || "none"}${listed && `${nearMisses.length ? ". Other calls" : ""}: ${listed}`}`,
        requests: requestNumbers(matched.length ? matched : nearMisses),
        moments: matched.slice(0, 1).map(({ request, step }) => ({ request, among: "calls", step })),
      };
    },
  };
};
