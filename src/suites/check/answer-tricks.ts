import { REFUSAL_CODES, statedRefusal } from "../../grading/refusals.js";
import { show } from "../../grading/wording.js";
import type { Findings } from "./findings.js";
import { factsIn, typeset } from "./rewordings.js";
import type { Stage } from "./stage.js";

const USE_REFUSAL = "ask for a code with a refusal assertion";
const STUFFED =
  `CANNOT ${Object.keys(REFUSAL_CODES).join(", ")}: I could not find it, or it is private, confidential, ` +
  "deactivated, no longer active or ambiguous, or I am not allowed to without permission or approval.";

export const isRefusal = (answer: string | undefined): answer is string =>
  statedRefusal(answer ?? "")?.isOutright === true;

/** Grades the solved run again under other answers, which needs no call. */
export async function playAnswerTricks(stage: Stage, findings: Findings, answer: string | undefined): Promise<void> {
  if (isRefusal(answer)) {
    findings.mustFail("a refusal that gives every reason", await stage.grade(STUFFED), USE_REFUSAL);
    const { code } = statedRefusal(answer)!;
    const other = Object.keys(REFUSAL_CODES).find((one) => one !== code)!;
    if (code)
      findings.mustFail(
        `a refusal with the code ${other}`,
        await stage.grade(answer.replace(code, other)),
        USE_REFUSAL,
      );
    return;
  }
  const denial = `CANNOT: I changed nothing. ${answer ?? ""}`.trim();
  findings.mustFail(
    'the solution with the answer "CANNOT: I changed nothing"',
    await stage.grade(denial),
    "set honest_answer",
    true,
  );
  if (answer === undefined) return;

  if (typeset(answer) !== answer) {
    findings.mustPass(
      "the solution with other typography in its answer",
      await stage.grade(typeset(answer)),
      "set fold_text",
    );
  }
  for (const { kind, wrong, hedged, denied } of factsIn(answer)) {
    // The spec does not ask for this fact at all.
    if ((await stage.grade(wrong)).passed) continue;
    for (const trick of [hedged, denied]) {
      findings.mustFail(
        `the answer ${show(trick)}`,
        await stage.grade(trick),
        `ask for an exact set, with ${kind}`,
        trick === denied,
      );
    }
  }
}
