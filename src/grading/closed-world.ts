import type { Claim, Compilation, Grading } from "./assertions/assertion.js";
import { Selector } from "./assertions/selector.js";
import { ownColumns, type RowChange } from "./evidence.js";
import { readObject } from "./problems.js";
import { allowanceShape } from "./spec.js";

/** The changes that are accounted for. */
export class Ledger {
  readonly #claimed = new Map<RowChange, Set<string> | "whole">();

  add(claims: Iterable<Claim>): void {
    for (const { change, columns } of claims) {
      const earlier = this.#claimed.get(change) ?? [];
      this.#claimed.set(change, !columns || earlier === "whole" ? "whole" : new Set([...earlier, ...columns]));
    }
  }

  /** Those of a changed row's `columns` that nothing claims. */
  unclaimed(change: RowChange, columns: readonly string[] = ownColumns(change)): string[] {
    const claimed = this.#claimed.get(change);
    return claimed === "whole" ? [] : columns.filter((column) => !claimed?.has(column));
  }

  isUnexpected(change: RowChange): boolean {
    if (change.type === "changed") return this.unclaimed(change).length > 0;
    return change.bookkeeping !== true && !this.#claimed.has(change);
  }
}

/** Claims harmless changes. Those that `claimed` already accounts for come last, so that they use up no `max`. */
export type Allowance = (grading: Grading, claimed: Ledger) => Claim[];

export function compileAllowance(written: unknown, compilation: Compilation): Allowance | undefined {
  const { place } = compilation;
  const shape = readObject(allowanceShape, written, place);
  const selector = shape && Selector.compile(shape, compilation);
  if (!shape || !selector) return undefined;
  const { fields, max } = shape;
  const type = shape.diff_type ?? (fields ? "changed" : undefined);
  if (fields && type !== "changed") place.at("fields").report('only diff_type "changed" has fields');
  fields?.forEach((name, index) => {
    const at = place.at("fields", index);
    if ((selector.fields(name, at)?.column ?? name) !== name) at.report("expected a whole column");
  });

  return (grading, claimed) => {
    const touchesFields = (change: RowChange) => !fields || change.columns.some((column) => fields.includes(column));
    return selector
      .inTable(grading.evidence.netChanges)
      .filter((change) => (!type || change.type === type) && touchesFields(change) && selector.selects(change, grading))
      .sort((a, b) => Number(claimed.isUnexpected(b)) - Number(claimed.isUnexpected(a)))
      .slice(0, max)
      .map((change) => ({ change, columns: fields }));
  };
}
