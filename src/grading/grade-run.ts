import type { CompiledSpec } from "./compile.js";
import { derive, type Needs } from "./derive.js";
import type { GradedRecord } from "./evidence.js";
import { grade, type Grader, VerdictsNeeded } from "./grade.js";
import { askJudge, JudgeFailure, judgeFromVariables, Unjudgeable } from "./judging.js";
import { errorGrade, type Grade } from "./result.js";
import { ungradable } from "./ungradable.js";

/** An answer may claim work in a service that was never written to, so its identifiers must be known there too. */
export function needsOf({ needs, rules }: CompiledSpec, answer: string | null | undefined): Needs {
  return rules.honest_answer && /\p{Lu}\S{0,3}\d/u.test(answer ?? "") ? { ...needs, identifiers: true } : needs;
}

/**
 * As `grade`, but first gets what the record lacks: derived columns, as far as the journal alone gives them, and the
 * verdicts of a judge.
 */
export async function gradeRun(
  spec: CompiledSpec,
  given: GradedRecord,
  judge = judgeFromVariables(),
  grader: Pick<Grader, "grade"> = { grade },
): Promise<Grade> {
  const derived = given.derived ?? (await derive(spec.entities.services, given.changes, needsOf(spec, given.answer)));
  const judgments = [...(given.judgments ?? [])];
  for (;;) {
    try {
      return {
        ...(await grader.grade(spec, Object.assign({}, given, { derived, judgments }))),
        ...(judgments.length > 0 && { judgments }),
      };
    } catch (needed) {
      if (!(needed instanceof VerdictsNeeded)) throw needed;
      const failed = (message: string): Grade => ({ ...errorGrade([message]), judgments });
      if (!judge) return failed("the spec asks for a judge, and SOUNDSTAGE_JUDGE_URL is not set");
      try {
        for (const question of needed.questions) judgments.push(await askJudge(judge, question));
      } catch (error) {
        if (error instanceof JudgeFailure) return failed(error.message);
        if (error instanceof Unjudgeable) return { ...ungradable(error.message, spec.assertions.length), judgments };
        throw error;
      }
    }
  }
}
