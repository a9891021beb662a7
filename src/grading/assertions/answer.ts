import { compileCondition } from "../conditions/condition.js";
import { readObject } from "../problems.js";
import { answerShape } from "../spec.js";
import { show } from "../wording.js";
import type { AssertionCompiler } from "./assertion.js";

/** A condition on what the agent said at the end. */
export const compileAnswer: AssertionCompiler = (written, { place, references }) => {
  const shape = readObject(answerShape, written, place);
  if (!shape) return undefined;
  const condition = compileCondition(shape.answer, "loose", place.at("answer"), references);
  return {
    id: shape.id,
    description: shape.description,
    wanted: `answer ${condition.text}`,
    evaluate(grading) {
      const { answer } = grading.evidence;
      // Null, so that `exists` can tell that there is none.
      const passed = condition.holds(answer || null, grading);
      return { passed, found: answer ? show(answer) : "no answer", requests: [] };
    },
  };
};
