import { stringsIn, valueAt } from "../conditions/values.js";
import { ABOUT } from "../entities.js";
import { readObject } from "../problems.js";
import { choiceReader } from "../reading/choices.js";
import { identifierReader, isIdentifier } from "../reading/identifiers.js";
import type { Reader } from "../reading/reading.js";
import { namedIn } from "../conditions/sets.js";
import { isDeleted, isOwn, latestRow } from "../row-change.js";
import { reportedShape, reportShape } from "../spec.js";
import { firstFew } from "../wording.js";
import type { AssertionCompiler } from "./assertion.js";
import { Selector } from "./selector.js";

/** The answer names the things that the agent changed, and no others. */
export const compileReport: AssertionCompiler = (written, compilation) => {
  const shape = readObject(reportShape, written, compilation.place);
  if (!shape) return undefined;
  compilation.needs.identifiers = true;
  const parts = [shape.report].flat().flatMap((item, index) => {
    const place = compilation.place.at("report", ...(Array.isArray(shape.report) ? [index] : []));
    const part = readObject(reportedShape, item, place);
    const selector = part && Selector.compile(part, { ...compilation, place });
    const field = selector?.fields(part!.by ?? ABOUT, place.at("by"));
    return field ? { type: part!.diff_type, selector: selector!, field } : [];
  });
  const among = (shape.among ?? []).map((candidate) => [candidate].flat());

  return {
    id: shape.id,
    description: shape.description,
    readsAnswer: true,
    wanted: `an answer that names just what was changed in ${parts.map(({ selector }) => selector.text).join(" and ")}`,
    isBan: true,
    evaluate(grading) {
      const { evidence, texts } = grading;
      const changes = parts.flatMap(({ type, selector, field }) =>
        evidence
          .netChangesTo(selector.entity)
          .filter(
            (change) => isOwn(change) && change.type === (type ?? change.type) && selector.selects(change, grading),
          )
          .filter((change) => change.type !== "added" || !isDeleted(change.entity, change.after))
          .map((change) => ({ change, names: stringsIn(valueAt(latestRow(change), field.path)) })),
      );
      const names = [...new Set(changes.flatMap(({ names }) => names))];
      const reader: Reader =
        among.length === 0 && names.every(isIdentifier) ? identifierReader(names, texts) : choiceReader(names, among);
      const reading = texts.read(evidence.answer);
      const reported = new Set(
        namedIn(reading, reader).flatMap((named) => (reading.isDenied(named) ? [] : named.name)),
      );
      // A row may go by several names, as a relation does by those of both its ends.
      const unreported = changes.filter(({ names }) => names.length > 0 && !names.some((name) => reported.has(name)));
      const unchanged = [...reported].filter((name) => !names.includes(name));
      const faults = [
        unreported.length > 0 && `it leaves out ${firstFew(unreported, ({ names }) => names[0]!, 5)}`,
        unchanged.length > 0 && `it names what was not changed: ${firstFew(unchanged, (name) => name, 5)}`,
      ].filter(Boolean);
      const requests = evidence.requestsBehind(unreported.map(({ change }) => change));
      return { passed: faults.length === 0, found: faults.join("; ") || "that it does", requests };
    },
  };
};
