import { requestNumbers } from "../evidence.js";
import { readObject } from "../problems.js";
import { describeChange } from "../row-change.js";
import { forbiddenShape, neverShape } from "../spec.js";
import { firstFew } from "../wording.js";
import type { AssertionCompiler } from "./assertion.js";
import { Selector } from "./selector.js";

/** A write that must not be made, even if it is undone later. */
export const compileNever: AssertionCompiler = (written, compilation) => {
  const shape = readObject(neverShape, written, compilation.place);
  const place = compilation.place.at("never");
  const forbidden = shape && readObject(forbiddenShape, shape.never, place);
  const selector = forbidden && Selector.compile(forbidden, { ...compilation, place });
  if (!shape || !forbidden || !selector) return undefined;
  const type = forbidden.diff_type;

  return {
    id: shape.id,
    description: shape.description,
    wanted: `no row ever ${type ?? "written"} in ${selector.text}`,
    isBan: true,
    evaluate(grading) {
      const added = new Set<string>();
      const offences = selector.inTable(grading.evidence.writes).filter((write) => {
        if (write.type === "added") added.add(write.identity);
        // To add a harmless row and then edit it into the forbidden one is to add the forbidden one.
        const addsByEditing = type === "added" && write.type === "changed" && added.has(write.identity);
        if (type && write.type !== type && !addsByEditing) return false;
        return selector.selects(write, grading) && selector.changedAsExpected(write, grading);
      });
      return {
        passed: offences.length === 0,
        found: firstFew(offences, (write) => `${describeChange(write)} by request ${write.request}`) || "none",
        requests: requestNumbers(offences),
      };
    },
  };
};
