import { type Entity, VISIBLE_TEXT } from "../entities.js";
import { type Place, unknownName } from "../problems.js";
import type { ValueKind } from "./values.js";

/** A column, or a place inside a JSON column. */
export interface Field {
  readonly name: string;
  readonly column: string;
  readonly path: readonly string[];
  readonly kind: ValueKind;
  /** Whether its typography is always folded. */
  readonly isProse?: boolean;
}

/** Reports a name that is no field, and gives undefined for it. */
export type FieldFinder = (name: string, place: Place) => Field | undefined;

/** `needs` learns whether a derived column is named. */
export function fieldsOf({ description, derived }: Entity, needs: { derived: boolean }): FieldFinder {
  const columns = { ...description.columns, ...derived };
  return (name, place) => {
    const path = name.split(".");
    const column = path[0]!;
    if (!Object.hasOwn(columns, column)) return place.report(unknownName("column", column, Object.keys(columns)));
    const { kind } = columns[column]!;
    if (path.length > 1 && kind !== "json") return place.report(`"${column}" is not JSON, so it has nothing inside`);
    needs.derived ||= Object.hasOwn(derived, column);
    return { name, column, path, kind, isProse: column === VISIBLE_TEXT };
  };
}

/** A call's arguments have no description to check a name against. `*` is all of them. */
export const argumentFields: FieldFinder = (name) => {
  if (name === "*") return { name, column: name, path: [], kind: "json" };
  const path = name.split(".");
  return { name, column: path[0]!, path, kind: "loose" };
};
