import type { z } from "zod";
import { readObject } from "../problems.js";
import {
  describeChange,
  isDeleted,
  latestRow,
  ownColumns,
  type RowChange,
  visibleColumns,
  withSources,
} from "../row-change.js";
import { rowsShape, type Rules } from "../spec.js";
import { firstFew } from "../wording.js";
import type { AssertionCompiler, Claim, Grading, Moment, Outcome } from "./assertion.js";
import { Count } from "./count.js";
import { nearestRow } from "./nearest.js";
import { Selector } from "./selector.js";

/** `added`, `removed`, `changed` and `unchanged`. */
export const compileRows: AssertionCompiler = (written, compilation) => {
  const { place, rules } = compilation;
  const shape = readObject(rowsShape, written, place);
  const selector = shape && Selector.compile(shape, compilation);
  if (!shape || !selector) return undefined;

  const { id, description, diff_type: type } = shape;
  const unchanged = type === "unchanged";
  if (unchanged && (shape.expected_count ?? 0) !== 0) place.at("expected_count").report('"unchanged" takes no count');
  const count = new Count(unchanged ? 0 : shape.expected_count, place.at("expected_count"));
  const rows = new RowsAssertion(shape, selector, count, rules);

  return {
    id,
    description,
    wanted: `${unchanged ? "no change to" : `${count.describe(`${type} row`)} in`} ${selector.text}`,
    isBan: count.min === 0,
    ...(count.max > 0 && { fields: selector.fields, isEvent: true }),
    ...(count.min > 0 &&
      !unchanged && { asksFor: { entity: selector.entity, type, columns: selector.expectedColumns } }),
    evaluate: (grading) => rows.evaluate(grading),
  };
};

class RowsAssertion {
  private readonly ignored: readonly string[];

  constructor(
    private readonly shape: z.output<typeof rowsShape>,
    private readonly selector: Selector,
    private readonly count: Count,
    private readonly rules: Rules,
  ) {
    this.ignored = [...(shape.ignore ?? []), ...(shape.ignore_fields ?? [])];
  }

  evaluate(grading: Grading): Outcome {
    const { shape, selector, count, rules } = this;
    const { evidence } = grading;
    const type = shape.diff_type;
    const expects = selector.expectedColumns.length > 0;
    const inTable = evidence.netChangesTo(selector.entity).filter((change) => this.sees(change, grading));
    const ofType = inTable.filter((change) => type === "unchanged" || change.type === type);
    const selected = ofType.filter((change) => selector.selects(change, grading));
    const matched = selected.filter((change) => selector.changedAsExpected(change, grading, this.ignored));
    if (type === "added") for (const change of matched.slice(0, count.max)) grading.added.add(change);
    if (type === "changed" && expects && matched.length < count.min) {
      matched.push(...editsOfAddedRows(selector, grading).slice(0, count.min - matched.length));
    }
    const lacking = Math.max(count.min - matched.length, 0);
    const others = lacking > 0 ? new Set(matched) : undefined;
    // A row that is right for another assertion is no attempt at this one, unless it is the very row that is meant.
    const nearest = (taken: ReadonlySet<RowChange>) => {
      const meant = new Set(selected);
      const candidates = inTable.filter((change) => !others!.has(change) && (!taken.has(change) || meant.has(change)));
      return nearestRow(selector, type, candidates, grading);
    };
    const tooMany = matched.length > count.max ? `: ${firstFew(matched, (change) => describeChange(change))}` : "";
    const paysInPart = others && rules.reward === "progress";
    const begun = paysInPart
      ? this.begun(
          selected.filter((change) => !others.has(change)),
          grading,
        ).slice(0, lacking)
      : [];
    const earned = Math.min(matched.length, count.min) + begun.reduce((sum, { credit }) => sum + credit, 0);

    return {
      passed: count.admits(matched.length),
      credit: count.min > 0 ? earned / count.min : 0,
      attempts:
        paysInPart && count.min === 1 && rules.miss_cost !== undefined ? this.attempts(ofType, grading) : undefined,
      found: `${matched.length || "none"}${tooMany}`,
      nearest: others && nearest,
      requests: evidence.requestsBehind(matched),
      rows: matched.map(latestRow),
      moments: matched.flatMap((change) => momentOf(change, selector, grading)),
      claims: [
        ...matched.filter((change) => change.bookkeeping !== true).slice(0, count.max),
        ...begun.map(({ change }) => change),
      ].map((change) => this.claimOn(change)),
      sideEffects: ((shape.strict ?? rules.strict) && expects ? selected : []).map((change) => {
        const expected = this.claimOn(change).columns!;
        return { change, columns: ownColumns(change).filter((column) => !expected.includes(column)) };
      }),
      demand:
        count.min > 0
          ? { rows: matched.map((change) => this.nameOf(change)), min: count.min, max: count.max }
          : undefined,
    };
  }

  private sees(change: RowChange, grading: Grading): boolean {
    const { shape, count, rules } = this;
    if (shape.bookkeeping === false && change.bookkeeping === true) return false;
    if (count.min === 0) return true;
    const isGone =
      change.type === "added" && rules.closed_history && !shape.deleted && isDeleted(change.entity, change.after);
    return !isGone && !(rules.distinct_rows && grading.isTaken(this.nameOf(change)));
  }

  /** Changes to other columns of one row are not the same change. */
  private nameOf({ identity, type }: RowChange): string {
    return `${identity} ${type} ${this.selector.expectedColumns.toSorted().join()}`;
  }

  private claimOn(change: RowChange): Claim {
    const { expectedColumns, whereColumns } = this.selector;
    const columns = expectedColumns.length > 0 ? withSources(change, [...expectedColumns, ...this.ignored]) : undefined;
    return { change, columns, asked: [...whereColumns, ...expectedColumns, ...this.ignored] };
  }

  /** Rows in which some of the expected changes were made, and the rest not tried. */
  private begun(selected: readonly RowChange[], grading: Grading): { change: RowChange; credit: number }[] {
    return selected
      .map((change) => ({ change, credit: this.selector.shareMade(change, grading) }))
      .filter(({ credit }) => credit > 0);
  }

  private attempts(changes: readonly RowChange[], grading: Grading): Outcome["attempts"] {
    return changes
      .map((change) => ({ change, credit: this.selector.creditFor(change, grading) }))
      .filter(({ credit }) => credit > 0 && credit < 1)
      .sort((a, b) => b.credit - a.credit);
  }
}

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
  const columns = expectedColumns.length ? withSources(change, expectedColumns) : visibleColumns(change);
  const decisive = writes.findLast((write) =>
    change.type === "changed"
      ? write.type === "added" || write.columns.some((column) => columns.includes(column))
      : write.type === change.type,
  );
  const write = decisive ?? writes.at(-1);
  return write ? [{ request: write.request, among: "writes", step: write.step }] : [];
}
