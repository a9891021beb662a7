import { requestNumbers } from "../evidence.js";
import { readObject, unknownName } from "../problems.js";
import { orderShape } from "../spec.js";
import type { AssertionCompiler, Moment } from "./assertion.js";

function precedes(first: Moment, second: Moment): boolean {
  if (first.request !== second.request) return first.request < second.request;
  return first.among === second.among && first.step < second.step;
}

const inSequence = (a: Moment, b: Moment) => a.request - b.request || a.step - b.step;

/** What earlier assertions matched must have happened in this order. */
export const compileOrder: AssertionCompiler = (written, { place, events }) => {
  const shape = readObject(orderShape, written, place);
  if (!shape) return undefined;
  shape.order.forEach((id, index) => {
    const at = place.at("order", index);
    if (!events.has(id)) at.report(unknownName("earlier assertion on rows or calls", id, events));
    else if (shape.order.indexOf(id) < index) at.report(`"${id}" cannot come before itself`);
  });

  return {
    id: shape.id,
    description: shape.description,
    wanted: shape.order.join(" before "),
    usualWeight: 0,
    evaluate(grading) {
      const steps = shape.order.map((id) => ({
        id,
        moments: (grading.outcomeOf(id).moments ?? []).toSorted(inSequence),
      }));
      const passed = steps.every(({ moments: [first] }, index) => {
        const previous = steps[index - 1]?.moments.at(-1);
        return first !== undefined && (!previous || precedes(previous, first));
      });
      const found = steps.map(({ id, moments }) =>
        moments.length ? `${id} in request ${requestNumbers(moments).join(", ")}` : `${id} never`,
      );
      return { passed, found: found.join("; "), requests: requestNumbers(steps.flatMap(({ moments }) => moments)) };
    },
  };
};
