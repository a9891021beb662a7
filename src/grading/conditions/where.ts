import { isDeepStrictEqual } from "node:util";
import { isPlainObject } from "../../files/nesting.js";
import type { Json, Row } from "../../store/tables.js";
import { type Place, unknownName } from "../problems.js";
import type { Mismatch } from "../result.js";
import { show } from "../wording.js";
import { allOf, compileCondition, connect, CONNECTIVES, type References } from "./condition.js";
import type { FieldFinder } from "./fields.js";
import { BROKEN, type Condition, type Scope } from "./scope.js";
import { valueAt } from "./values.js";

/** One entry of a `where` or of `expected_changes`, which can say how a subject falls short. */
export interface Clause<Subject> extends Condition<Subject> {
  /** The columns that it reads. */
  readonly columns: readonly string[];
  mismatch(subject: Subject, scope: Scope): Mismatch;
}

export interface Transition {
  readonly before: Row | null;
  readonly after: Row | null;
}

export function mismatchesOf<Subject>(clauses: readonly Clause<Subject>[], subject: Subject, scope: Scope): Mismatch[] {
  return clauses.filter((clause) => !clause.holds(subject, scope)).map((clause) => clause.mismatch(subject, scope));
}

/** A value that fails a condition, and how it falls short if the condition can say. */
export function shownAgainst(condition: Condition, value: Json, scope: Scope): string {
  const shortfall = condition.shortfall?.(value, scope);
  return shortfall ? `${show(value)}, which ${shortfall}` : show(value);
}

function entriesOf(written: unknown, place: Place): [string, unknown][] {
  if (written === undefined || written === null) return [];
  return isPlainObject(written) ? Object.entries(written) : (place.report("expected an object, keyed by column") ?? []);
}

export function compileWhere(
  written: unknown,
  findField: FieldFinder,
  place: Place,
  references: References,
): Clause<Row>[] {
  return entriesOf(written, place).flatMap(([key, operand]): Clause<Row>[] => {
    if (CONNECTIVES.includes(key)) {
      const columns = new Set<string>();
      const joined = connect(key, operand, place.at(key), (inner, at) => {
        if (!isPlainObject(inner) || Object.keys(inner).length === 0)
          return at.report("expected some columns") ?? BROKEN;
        const clauses = compileWhere(inner, findField, at, references);
        for (const column of clauses.flatMap((clause) => clause.columns)) columns.add(column);
        return allOf(clauses);
      });
      const read = [...columns];
      const found = (row: Row) => read.map((column) => show(valueAt(row, [column]))).join(", ");
      return [
        {
          ...joined,
          columns: read,
          mismatch: (row) => ({ column: read.join(", "), wanted: joined.text, found: found(row) }),
        },
      ];
    }
    const field = findField(key, place.at(key));
    if (!field) return [];
    const condition = compileCondition(operand, field, place.at(key), references);
    return [
      {
        text: `${key} ${condition.text}`,
        columns: [field.column],
        holds: (row, scope) => condition.holds(valueAt(row, field.path), scope),
        credit: condition.credit && ((row, scope) => condition.credit!(valueAt(row, field.path), scope)),
        mismatch: (row, scope) => ({
          column: key,
          wanted: condition.text,
          found: shownAgainst(condition, valueAt(row, field.path), scope),
        }),
      },
    ];
  });
}

export function compileExpectedChanges(
  written: unknown,
  findField: FieldFinder,
  place: Place,
  references: References,
): Clause<Transition>[] {
  return entriesOf(written, place).flatMap(([key, operand]): Clause<Transition>[] => {
    const at = place.at(key);
    const field = findField(key, at);
    if (!field) return [];
    const hasEnds =
      isPlainObject(operand) && ("from" in operand || "to" in operand || Object.keys(operand).length === 0);
    const ends = Object.entries(hasEnds ? operand : { to: operand }).map(([end, condition]) => {
      if (end !== "from" && end !== "to") at.at(end).report(unknownName("key", end, ["from", "to"]));
      return { end, condition: compileCondition(condition, field, hasEnds ? at.at(end) : at, references) };
    });
    const wanted = ["changed", ...ends.map(({ end, condition }) => `${end} ${condition.text.replace(/^= /, "")}`)];
    const valuesOf = ({ before, after }: Transition) =>
      [valueAt(before, field.path), valueAt(after, field.path)] as const;
    const credit = ends.length === 1 && ends[0]!.end === "to" ? ends[0]!.condition.credit : undefined;
    return [
      {
        text: `${key} ${wanted.join(" ")}`,
        columns: [field.column],
        credit:
          credit &&
          ((transition, scope) =>
            isDeepStrictEqual(...valuesOf(transition)) ? 0 : credit(valuesOf(transition)[1], scope)),
        holds(transition, scope) {
          const [from, to] = valuesOf(transition);
          if (isDeepStrictEqual(from, to)) return false;
          return ends.every(({ end, condition }) => condition.holds(end === "from" ? from : to, scope));
        },
        mismatch(transition) {
          const [from, to] = valuesOf(transition);
          const found = isDeepStrictEqual(from, to) ? `still ${show(to)}` : `changed from ${show(from)} to ${show(to)}`;
          return { column: key, wanted: wanted.join(" "), found };
        },
      },
    ];
  });
}
