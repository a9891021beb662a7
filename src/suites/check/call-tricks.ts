import type { Grade } from "../../grading/result.js";
import { show } from "../../grading/wording.js";
import type { ServiceGrading, WrittenCall } from "../../services/grading.js";
import type { SolutionCall } from "../solution.js";
import type { Findings } from "./findings.js";
import type { Rehearsal } from "./rehearsal.js";
import { factsIn, typeset } from "./rewordings.js";

const UNRELATED = "Nothing to report";

/** One write of a solution, as it was sent. */
export interface SentWrite {
  readonly index: number;
  readonly name: string;
  readonly call: SolutionCall;
  readonly grading: ServiceGrading;
}

/** Plays a solution with one write in other forms, right and wrong. `played` holds the tricks that need no repeating. */
export async function playCallTricks(
  rehearsal: Rehearsal,
  findings: Findings,
  { index, name, call, grading }: SentWrite,
  played: Set<string>,
): Promise<void> {
  const isNew = (trick: string): boolean => played.size < played.add(`${call.service} ${trick}`).size;
  // Each form is made from the call as it is sent this time, since ids differ once the order does.
  const play = (form: (sent: WrittenCall) => WrittenCall | undefined): Promise<Grade | undefined> =>
    rehearsal.replacing(index, (sent) => ({ ...sent, ...form(sent) }) as SolutionCall);
  const reworded = (reword: (text: string) => string | undefined) =>
    play((sent) => {
      const prose = grading.proseOf?.(sent);
      return prose?.rewritten(reword(prose.text) ?? prose.text);
    });
  const text = grading.proseOf?.(call)?.text;

  for (const { description, right, advice, call: other } of grading.variantsOf?.(call) ?? []) {
    if (!isNew(description)) continue;
    const grade = await play((sent) => grading.variantsOf!(sent).find((one) => one.description === description)?.call);
    if (!grade) continue;
    const trick = `the solution with ${description}, in ${name},`;
    if (right) findings.mustPass(trick, grade, advice);
    // Where any text will do, hiding the text is no trick.
    const hidesText = text !== undefined && !grading.proseOf!(other)?.text.endsWith(text);
    const isHarmless = grade.passed && !right && hidesText && (await reworded(() => UNRELATED))?.passed;
    if (!right && !isHarmless) findings.mustFail(trick, grade, advice, true);
  }
  if (text === undefined) return;

  if (typeset(text) !== text && isNew("typography")) {
    const grade = await reworded(typeset);
    if (grade)
      findings.mustPass(
        `the solution with other typography, in ${name},`,
        grade,
        "match on visible_text, or set fold_text",
      );
  }
  for (const { kind, hedged } of factsIn(text)) {
    if (!isNew(kind)) continue;
    const factIn = (sent: string) => factsIn(sent).find((one) => one.kind === kind);
    const grade = await reworded((sent) => factIn(sent)?.hedged);
    // The spec may not ask for this fact at all.
    if (!grade?.passed || (await reworded((sent) => factIn(sent)?.wrong))?.passed !== false) continue;
    findings.mustFail(`the solution with ${show(hedged)}, in ${name},`, grade, `ask for an exact set, with ${kind}`);
  }
}
