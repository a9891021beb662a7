import type { Json } from "../store/tables.js";
import type { MadeValues } from "./made-values.js";
import { leavesOf } from "./log.js";

/** `<assertion>.<column>` for a made value, if an earlier assertion matches the row that holds it. */
export type ReferenceTo = (value: string) => string | undefined;

/** A short value must stand whole, or ENG-4 would be found in ENG-42. */
const LONGEST_WORD = 20;

export const ANY_VALUE = { exists: true } as const;

const allOf = (conditions: Json[]): Json =>
  conditions.length > 1 ? { and: conditions } : (conditions[0] ?? ANY_VALUE);

/** What must hold of text that has made values in it: its own words, and each of those values. */
export function piecesOf(
  text: string,
  made: MadeValues,
  referenceTo: ReferenceTo,
  operator: "contains" | "i_contains",
): Json {
  const conditions = made.split(text).flatMap((piece, index): Json[] => {
    if (index % 2 === 0) return /[\p{L}\p{N}]/u.test(piece) ? [{ [operator]: piece.trim() }] : [];
    const ref = referenceTo(piece);
    return ref === undefined ? [] : [piece.length <= LONGEST_WORD ? { word: { ref } } : { contains: { ref } }];
  });
  return allOf(conditions);
}

/** A condition that `value` meets, and that its counterpart in another episode would meet too. */
export function conditionFor(value: Json, made: MadeValues, referenceTo: ReferenceTo): Json {
  if (made.has(value)) {
    const ref = referenceTo(String(value));
    return ref === undefined ? ANY_VALUE : { ref };
  }
  if (typeof value === "string")
    return made.within(value).length > 0 ? piecesOf(value, made, referenceTo, "contains") : value;
  if (typeof value !== "object" || value === null) return value;
  const inside = leavesOf(value).flatMap(([, leaf]) => (typeof leaf === "string" ? made.within(leaf) : []));
  if (inside.length === 0) return { eq: value };
  return allOf(inside.flatMap((one) => referenceTo(one) ?? []).map((ref) => ({ contains: { ref } })));
}
