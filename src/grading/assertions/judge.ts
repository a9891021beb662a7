import { referenceCompiler } from "../conditions/condition.js";
import { shownText } from "../conditions/values.js";
import { readObject } from "../problems.js";
import { judgeShape } from "../spec.js";
import { plural, show } from "../wording.js";
import type { AssertionCompiler } from "./assertion.js";

/** More would overrun a small model, and an agent could then turn its failure into an error. */
const LONGEST_TEXT = 20_000;
const MOST_TEXTS = 20;

/** A question about meaning, to which a model must say yes. */
export const compileJudge: AssertionCompiler = (written, { place, references }) => {
  const shape = readObject(judgeShape, written, place);
  if (!shape) return undefined;
  const { judge: question, of = "answer" } = shape;
  const subject = typeof of === "string" ? of : of.ref;
  const referred = subject === "answer" ? undefined : referenceCompiler(references)(subject, place.at("of"));

  return {
    id: shape.id,
    description: shape.description,
    readsAnswer: !referred,
    wanted: `a judge's yes to ${show(question)}, of ${subject}`,
    evaluate(grading) {
      const values = referred ? referred(grading) : [grading.evidence.answer];
      const texts = [...new Set(values.map((value) => shownText(value)?.trim() ?? ""))];
      const failed = (found: string) => ({ passed: false, found, requests: [] });
      if (texts.length === 0 || texts.includes("")) return failed("no text to judge");
      if (texts.length > MOST_TEXTS) return failed(`more than ${plural(MOST_TEXTS, "text")} to judge`);
      if (texts.some(({ length }) => length > LONGEST_TEXT))
        return failed(`a text of more than ${LONGEST_TEXT} characters`);
      const verdicts = texts.map((text) => grading.verdictOn({ question, text }));
      const shown = verdicts.find((verdict) => !verdict?.holds) ?? verdicts[0];
      const passed = verdicts.every((verdict) => verdict?.holds);
      return {
        passed,
        found: `${passed ? "yes" : "no"}${shown?.reason ? `: ${show(shown.reason)}` : ""}`,
        requests: [],
      };
    },
  };
};
