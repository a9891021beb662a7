import type { Row } from "../../store/tables.js";
import { allOf } from "../conditions/condition.js";
import type { Scope } from "../conditions/scope.js";
import { type FieldFinder, fieldsOf } from "../conditions/fields.js";
import {
  type Clause,
  compileExpectedChanges,
  compileWhere,
  mismatchesOf,
  type Transition,
} from "../conditions/where.js";
import type { Entity } from "../entities.js";
import type { Mismatch } from "../result.js";
import { latestRow, type RowChange, visibleColumns, withSources } from "../row-change.js";
import type { Compilation } from "./assertion.js";

interface WrittenSelector {
  readonly diff_type?: string | undefined;
  readonly entity: string;
  readonly where?: unknown;
  readonly expected_changes?: unknown;
}

/** Picks changes by their table, `where` and `expected_changes`. */
export class Selector {
  readonly fields: FieldFinder;
  /** The columns that `expected_changes` names. */
  readonly expectedColumns: readonly string[];
  readonly whereColumns: readonly string[];
  readonly text: string;
  readonly #where: readonly Clause<Row>[];
  readonly #expected: readonly Clause<Transition>[];

  static compile(written: WrittenSelector, compilation: Compilation): Selector | undefined {
    const entity = compilation.entities.find(written.entity, compilation.place.at("entity"));
    return entity && new Selector(entity, written, compilation);
  }

  private constructor(
    readonly entity: Entity,
    written: WrittenSelector,
    { place, references, needs }: Compilation,
  ) {
    needs.derived ||= entity.isDerived;
    this.fields = fieldsOf(entity, needs);
    this.#where = compileWhere(written.where, this.fields, place.at("where"), references);
    const changesPlace = place.at("expected_changes");
    this.#expected = compileExpectedChanges(written.expected_changes, this.fields, changesPlace, references);
    if (this.#expected.length && (written.diff_type ?? "changed") !== "changed") {
      changesPlace.report('only diff_type "changed" has expected_changes; use "where"');
    }
    this.expectedColumns = this.#expected.flatMap(({ columns }) => columns);
    this.whereColumns = this.#where.flatMap(({ columns }) => columns);
    const where = this.#where.length ? ` where ${allOf(this.#where).text}` : "";
    this.text = `${written.entity}${where}${this.#expected.length ? ` with ${allOf(this.#expected).text}` : ""}`;
  }

  inTable<Change extends RowChange>(changes: readonly Change[]): Change[] {
    return changes.filter(({ entity }) => entity === this.entity);
  }

  /** Whether `where` matches the row, before or after. */
  selects({ before, after }: Transition, scope: Scope): boolean {
    return [after, before].some((row) => row && this.#where.every((clause) => clause.holds(row, scope)));
  }

  /** Whether the row changed as expected or, if nothing in particular is expected, in any way that matters. */
  changedAsExpected(change: RowChange, scope: Scope, ignored: readonly string[] = []): boolean {
    if (change.type !== "changed") return this.#expected.length === 0;
    if (this.#expected.length) return this.#expected.every((clause) => clause.holds(change, scope));
    return visibleColumns(change).some((column) => !ignored.includes(column));
  }

  /** The share of the expected changes that were made; 0 if any of the others was made wrongly. */
  shareMade(change: RowChange, scope: Scope): number {
    const unmade = this.#expected.filter((clause) => !clause.holds(change, scope));
    const isTried = unmade.some(({ columns }) =>
      withSources(change, columns).some((column) => change.columns.includes(column)),
    );
    return isTried || this.#expected.length === 0 ? 0 : 1 - unmade.length / this.#expected.length;
  }

  /** How much of its sets a row has right; 0 if it fails in anything else. */
  creditFor(change: RowChange, scope: Scope): number {
    const creditOf = <Subject>(clauses: readonly Clause<Subject>[], subject: Subject): number => {
      const all = allOf(clauses);
      return all.credit?.(subject, scope) ?? Number(all.holds(subject, scope));
    };
    const ofWhere = creditOf(this.#where, latestRow(change));
    return ofWhere && ofWhere * creditOf(this.#expected, change);
  }

  mismatches(change: RowChange, scope: Scope): Mismatch[] {
    const [closest = []] = [change.after, change.before]
      .flatMap((row) => (row ? [mismatchesOf(this.#where, row, scope)] : []))
      .sort((a, b) => a.length - b.length);
    return [...closest, ...(change.type === "changed" ? mismatchesOf(this.#expected, change, scope) : [])];
  }
}
