import type { Evaluation } from "./contents.js";

/** Why two evaluations cannot be compared, if their suites' versions differ. */
export function versionWarning(current: Evaluation, baseline: Evaluation | undefined): string | undefined {
  const [now, before] = [current, baseline ?? current].map(({ summary }) => summary.suiteVersion ?? "none");
  if (now === before) return undefined;
  return `The suite's version is ${now} here and ${before} in the baseline, so the scores are not comparable.`;
}
