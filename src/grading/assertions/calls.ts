import { requestNumbers } from "../evidence.js";
import { readObject } from "../problems.js";
import { callShape } from "../spec.js";
import type { AssertionCompiler } from "./assertion.js";
import { compileCallFilter, describeCalls } from "./call-filter.js";
import { Count } from "./count.js";

const NOUNS = { ok: "successful call", error: "refused call", any: "call" };

/** Calls that must, or must not, be made. */
export const compileCall: AssertionCompiler = (written, compilation) => {
  const shape = readObject(callShape, written, compilation.place);
  if (!shape) return undefined;
  const count = new Count(shape.expected_count, compilation.place.at("expected_count"));
  const filter = compileCallFilter(shape, count.min > 0 && shape.reply === undefined ? "ok" : "any", compilation);

  return {
    id: shape.id,
    description: shape.description,
    wanted: `${count.describe(NOUNS[filter.outcome])} ${filter.text}`,
    isEvent: count.max > 0,
    isBan: count.min === 0,
    usualWeight: 0,
    evaluate(grading) {
      const { named, matched } = filter.find(grading);
      const nearMisses = matched.length < count.min ? named.filter((call) => !matched.includes(call)) : [];
      const listed = describeCalls(matched.length > count.max ? matched : nearMisses);
      return {
        passed: count.admits(matched.length),
        found: `${matched.length || "none"}${listed && `${nearMisses.length ? ". Other calls" : ""}: ${listed}`}`,
        requests: requestNumbers(matched.length ? matched : nearMisses),
        moments: matched.slice(0, 1).map(({ request, step }) => ({ request, among: "calls", step })),
      };
    },
  };
};
