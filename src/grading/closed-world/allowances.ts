import type { Claim, Compilation, Grading } from "../assertions/assertion.js";
import { Selector } from "../assertions/selector.js";
import { readObject } from "../problems.js";
import { isDeleted, type RowChange, withSources } from "../row-change.js";
import { allowanceShape } from "../spec.js";
import type { Ledger } from "./ledger.js";

/** A kind of change that is harmless. */
export interface Allowance {
  readonly max: number;
  /** What it would claim of one change, whatever its `max`. */
  claimOn(change: RowChange, grading: Grading): Claim | undefined;
  /** Of the net changes. Those that `claimed` already accounts for come last, so that they use up no `max`. */
  claims(grading: Grading, claimed: Ledger): Claim[];
}

export function compileAllowance(written: unknown, compilation: Compilation): Allowance | undefined {
  const { place, rules } = compilation;
  const shape = readObject(allowanceShape, written, place);
  const selector = shape && Selector.compile(shape, compilation);
  if (!shape || !selector) return undefined;
  const { fields, max = Infinity } = shape;
  const type = shape.diff_type ?? (fields ? "changed" : undefined);
  if (fields && type === "removed") place.at("fields").report('only diff_type "changed" or "added" has fields');
  fields?.forEach((name, index) => {
    const at = place.at("fields", index);
    if ((selector.fields(name, at)?.column ?? name) !== name) at.report("expected a whole column");
  });
  const asked = [...selector.whereColumns, ...(fields ?? [])];

  const claimOn: Allowance["claimOn"] = (change, grading) => {
    if (change.entity !== selector.entity || (type && change.type !== type)) return undefined;
    const columns = change.type === "changed" && fields ? withSources(change, fields) : undefined;
    if (columns && !change.columns.some((column) => columns.includes(column))) return undefined;
    return selector.selects(change, grading) ? { change, columns, asked } : undefined;
  };
  return {
    max,
    claimOn,
    claims: (grading, claimed) =>
      grading.evidence
        .netChangesTo(selector.entity)
        // The history of such a row decides, and it must not take the place of one that stands.
        .filter(
          (change) => !(rules.closed_history && change.type === "added" && isDeleted(change.entity, change.after)),
        )
        .flatMap((change) => claimOn(change, grading) ?? [])
        .sort((a, b) => Number(claimed.isUnexpected(b.change)) - Number(claimed.isUnexpected(a.change)))
        .slice(0, max),
  };
}
