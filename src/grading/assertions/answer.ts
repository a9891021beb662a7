import { compileCondition, LOOSE } from "../conditions/condition.js";
import { plainScope } from "../conditions/scope.js";
import { shownAgainst } from "../conditions/where.js";
import { readObject } from "../problems.js";
import { NO_NAMING, Texts } from "../reading/texts.js";
import { answerShape } from "../spec.js";
import type { AssertionCompiler } from "./assertion.js";

/** A condition on what the agent said at the end. */
export const compileAnswer: AssertionCompiler = (written, { place, references }) => {
  const shape = readObject(answerShape, written, place);
  if (!shape) return undefined;
  const condition = compileCondition(shape.answer, LOOSE, place.at("answer"), references);
  return {
    id: shape.id,
    description: shape.description,
    readsAnswer: true,
    wanted: `answer ${condition.text}`,
    isBan: condition.holds(null, plainScope(new Texts(NO_NAMING, () => undefined))),
    evaluate(grading) {
      // Null, so that `exists` can tell that there is none.
      const answer = grading.evidence.answer || null;
      return {
        passed: condition.holds(answer, grading),
        credit: condition.credit?.(answer, grading),
        found: answer ? shownAgainst(condition, answer, grading) : "no answer",
        requests: [],
      };
    },
  };
};
