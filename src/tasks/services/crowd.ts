import type { Spec } from "../family.js";

/** More of a `where`: a text that is not asked to name people may not mention nine of them. */
export const noCrowd = (holds: Spec): Spec =>
  "people" in holds || "pairs" in holds ? {} : { not: { visible_text: { regex: "^(?:[^@]*@){9}" } } };
