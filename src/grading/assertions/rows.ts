import { RunawayPattern } from "../conditions/pattern-budget.js";
import { describeChange, latestRow, ownColumns, type RowChange, visibleColumns } from "../evidence.js";
import { readObject } from "../problems.js";
import type { Mismatch } from "../result.js";
import { rowsShape } from "../spec.js";
import { firstFew } from "../wording.js";
import type { AssertionCompiler, Grading, Moment, Outcome } from "./assertion.js";
import { Count } from "./count.js";
import { Selector } from "./selector.js";

/** `added`, `removed`, `changed` and `unchanged`. */
export const compileRows: AssertionCompiler = (written, compilation) => {
  const { place } = compilation;
  const shape = readObject(rowsShape, written, place);
  const selector = shape && Selector.compile(shape, compilation);
  if (!shape || !selector) return undefined;

  const { id, description, diff_type: type } = shape;
  const unchanged = type === "unchanged";
  if (unchanged && (shape.expected_count ?? 0) !== 0) place.at("expected_count").report('"unchanged" takes no count');
  const count = new Count(unchanged ? 0 : shape.expected_count, place.at("expected_count"));
  const ignored = [...(shape.ignore ?? []), ...(shape.ignore_fields ?? [])];
  const expectedColumns = selector.expectedColumns.length ? [...selector.expectedColumns, ...ignored] : undefined;
  const strict = shape.strict ?? compilation.strict;

  function evaluate(grading: Grading, selector: Selector): Outcome {
    const { evidence } = grading;
    const inTable = selector
      .inTable(evidence.netChanges)
      .filter((change) => shape?.bookkeeping !== false || change.bookkeeping !== true);
    const selected = inTable.filter(
      (change) => (unchanged || change.type === type) && selector.selects(change, grading),
    );
    const matched = selected.filter((change) => selector.changedAsExpected(change, grading, ignored));
    if (type === "added") for (const change of matched.slice(0, count.max)) grading.added.add(change);
    if (type === "changed" && expectedColumns && matched.length < count.min) {
      matched.push(...editsOfAddedRows(selector, grading).slice(0, count.min - matched.length));
    }
    const tooFew = matched.length < count.min;
    const nearest = tooFew ? nearestRow(selector, type, inTable, new Set(matched), grading) : null;
    const tooMany = matched.length > count.max ? `: ${firstFew(matched, (change) => describeChange(change))}` : "";

    return {
      passed: count.admits(matched.length),
      found: `${matched.length || "none"}${tooMany}`,
      nearest,
      requests: matched.length || !nearest ? evidence.requestsBehind(matched) : nearest.requests,
      rows: matched.map(latestRow),
      moments: matched.flatMap((change) => momentOf(change, selector, grading)),
      claims: matched
        .filter((change) => change.bookkeeping !== true)
        .slice(0, count.max)
        .map((change) => ({ change, columns: expectedColumns })),
      sideEffects: (strict && expectedColumns ? selected : []).map((change) => ({
        change,
        columns: ownColumns(change).filter((column) => !expectedColumns?.includes(column)),
      })),
    };
  }

  return {
    id,
    description,
    wanted: `${unchanged ? "no change to" : `${count.describe(`${type} row`)} in`} ${selector.text}`,
    ...(count.max > 0 && { fields: selector.fields, isEvent: true }),
    evaluate: (grading) => evaluate(grading, selector),
  };
};

/**
 * Added and then changed folds to added. A spec that asks for a row to be added and then asks for a change to it
 * can only mean that later edit. No other new row may stand in for a changed one.
 */
function editsOfAddedRows(selector: Selector, grading: Grading): RowChange[] {
  return selector
    .inTable([...grading.added])
    .map((added) => grading.evidence.editsSinceAdded(added))
    .filter((edit) => selector.selects(edit, grading) && selector.changedAsExpected(edit, grading));
}

/** The write that made the change what it is. */
function momentOf(change: RowChange, { expectedColumns }: Selector, { evidence }: Grading): Moment[] {
  const writes = evidence.writesTo(change);
  const columns = expectedColumns.length ? expectedColumns : visibleColumns(change);
  const decisive = writes.findLast((write) =>
    change.type === "changed"
      ? write.type === "added" || write.columns.some((column) => columns.includes(column))
      : write.type === change.type,
  );
  const write = decisive ?? writes.at(-1);
  return write ? [{ request: write.request, among: "writes", step: write.step }] : [];
}

/** Patterns meet rows here that the verdict never showed them, so one that runs away costs only the hint. */
function mismatchesForHint(selector: Selector, change: RowChange, grading: Grading): Mismatch[] | undefined {
  try {
    return selector.mismatches(change, { ...grading, patterns: grading.hintPatterns });
  } catch (error) {
    if (error instanceof RunawayPattern) return undefined;
    throw error;
  }
}

function nearestRow(
  selector: Selector,
  type: string,
  candidates: readonly RowChange[],
  matched: ReadonlySet<RowChange>,
  grading: Grading,
): Outcome["nearest"] {
  const [nearest] = candidates
    .filter((change) => !matched.has(change))
    .flatMap((change) => {
      const mismatches = mismatchesForHint(selector, change, grading);
      if (!mismatches) return [];
      if (change.type !== type) mismatches.unshift({ column: "diff_type", wanted: type, found: change.type });
      const onlyBookkeeping = change.type === "changed" ? !ownColumns(change).length : change.bookkeeping === true;
      if (!mismatches.length)
        mismatches.push({ column: "diff_type", wanted: type, found: "changed in ignored columns" });
      return { change, mismatches, distance: mismatches.length + (onlyBookkeeping ? 0.5 : 0) };
    })
    .sort((a, b) => a.distance - b.distance);
  return nearest ? { ...grading.evidence.report(nearest.change), mismatches: nearest.mismatches } : null;
}
