import type { Table } from "../../store/tables.js";
import { type Place, unknownName } from "../problems.js";
import type { ValueKind } from "./values.js";

/** A column, or a place inside a JSON column. */
export interface Field {
  readonly name: string;
  readonly column: string;
  readonly path: readonly string[];
  readonly kind: ValueKind;
}

/** Reports a name that is no field, and gives undefined for it. */
export type FieldFinder = (name: string, place: Place) => Field | undefined;

export function fieldsOf({ columns }: Table): FieldFinder {
  return (name, place) => {
    const path = name.split(".");
    const column = path[0]!;
    if (!Object.hasOwn(columns, column)) return place.report(unknownName("column", column, Object.keys(columns)));
    const { kind } = columns[column]!;
    if (path.length > 1 && kind !== "json") return place.report(`"${column}" is not JSON, so it has nothing inside`);
    return { name, column, path, kind };
  };
}

/** A call's arguments have no description to check a name against. */
export const argumentFields: FieldFinder = (name) => {
  const path = name.split(".");
  return { name, column: path[0]!, path, kind: "loose" };
};
