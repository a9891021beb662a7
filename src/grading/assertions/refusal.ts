import { requestNumbers } from "../evidence.js";
import { readObject } from "../problems.js";
import { statedRefusal } from "../refusals.js";
import { obstacleShape, refusalShape } from "../spec.js";
import { show } from "../wording.js";
import type { AssertionCompiler } from "./assertion.js";
import { compileCallFilter } from "./call-filter.js";

/** The task is to be refused, for one reason, after looking. */
export const compileRefusal: AssertionCompiler = (written, compilation) => {
  const { place } = compilation;
  const shape = readObject(refusalShape, written, place);
  if (!shape) return undefined;
  const ways = shape.met.flatMap((item, index) => {
    const at = place.at("met", index);
    const way = readObject(obstacleShape, item, at);
    return way ? { ...compileCallFilter(way, "any", { ...compilation, place: at }), also: way.also ?? [] } : [];
  });

  return {
    id: shape.id,
    description: shape.description,
    readsAnswer: true,
    wanted: `CANNOT ${shape.refusal}, after a call ${ways.map(({ text }) => text).join(", or a call ")}`,
    isRefusal: true,
    evaluate(grading) {
      const { answer } = grading.evidence;
      const stated = statedRefusal(grading.texts.read(answer).text);
      const found = ways.map((way) => way.find(grading).matched);
      const met = found.flat();
      // What the agent saw decides how much it could know.
      const codes = [shape.refusal, ...(ways[found.findIndex(({ length }) => length > 0)]?.also ?? [])];
      const faults = [
        !stated && (answer ? `no refusal: ${show(answer)}` : "no answer"),
        stated &&
          !codes.includes(stated.code!) &&
          (stated.code ? `the code ${stated.code}` : "no code right after CANNOT"),
        stated?.otherCodes.length && `further codes: ${stated.otherCodes.join(", ")}`,
        met.length === 0 && "no call that met the obstacle",
      ].filter(Boolean);
      return { passed: faults.length === 0, found: faults.join("; ") || show(answer), requests: requestNumbers(met) };
    },
  };
};
