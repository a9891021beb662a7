// The order of a list, and cursors that hold a place in it by the values that it is sorted by.
import type { ColumnKind, Json, Row } from "../../../store/tables.js";
import { invalidArgument, notImplemented, tooComplex } from "../errors.js";
import { parseTime } from "../rules/time.js";
import type { EntityTable } from "../tables/index.js";
import { entityOf, expressionOf, own } from "./catalogue.js";
import type { Args, Expression } from "./entity.js";
import { allOf, anyOf, type Statement } from "./statement.js";

const MAX_SORTS = 10;

export interface SortKey extends Expression {
  readonly name: string;
  readonly descending: boolean;
  /** Left out for a value that is never null. */
  readonly nulls?: "first" | "last";
}

export function columnKey(table: EntityTable, name: string, descending: boolean): SortKey {
  return { ...(expressionOf(table, name) as Expression), name, descending };
}

function chosenKeys(table: EntityTable, name: string, { order, nulls, ...options }: Args): SortKey[] {
  const { sorts, type } = entityOf(table);
  const sort = own(sorts, name);
  if (!sort) throw notImplemented(`sorting ${type} by ${name}`);
  const known = typeof sort === "string" ? [] : (sort.options ?? []);
  const unknown = Object.keys(options).find((option) => options[option] && !known.includes(option));
  if (unknown) throw notImplemented(`the sort option ${name}.${unknown}`);
  return (typeof sort === "string" ? [expressionOf(table, sort) as Expression] : sort.by(options)).map((key) => ({
    ...key,
    name,
    descending: order === "Descending",
    nulls: nulls === "first" ? "first" : "last",
  }));
}

/** What `sort` asks for, then newest first. */
export function orderOf(table: EntityTable, args: Args): SortKey[] {
  const sorts = ((args.sort ?? []) as Args[]).flatMap((sort) => Object.entries(sort).filter(([, options]) => options));
  if (sorts.length > MAX_SORTS) throw tooComplex(`A list may be sorted by ${MAX_SORTS} things.`);
  return [
    ...sorts.flatMap(([name, options]) => chosenKeys(table, name, options as Args)),
    columnKey(table, args.orderBy === "updatedAt" ? "updatedAt" : "createdAt", true),
    columnKey(table, "id", true),
  ];
}

export function reversed(keys: readonly SortKey[]): SortKey[] {
  return keys.map((key) => ({
    ...key,
    descending: !key.descending,
    nulls: key.nulls && (key.nulls === "last" ? "first" : "last"),
  }));
}

/** `values` is the SQL of each key. */
export function orderSql(keys: readonly SortKey[], values: readonly string[]): string {
  return keys
    .map(
      ({ descending, nulls }, index) => `${values[index]}${descending ? " DESC" : ""}${nulls ? ` NULLS ${nulls}` : ""}`,
    )
    .join(", ");
}

/** The name under which a row carries the value of a key. */
export const keyAlias = (index: number): string => `key${index}`;

const signature = (keys: readonly SortKey[]): string => keys.map(({ name }) => name[0]).join("");

export function cursorOf(keys: readonly SortKey[], row: Row): string {
  return Buffer.from(JSON.stringify([signature(keys), ...keys.map((_, index) => row[keyAlias(index)])])).toString(
    "base64url",
  );
}

function fits(kind: ColumnKind, value: unknown): boolean {
  if (kind === "integer" || kind === "number") return Number.isFinite(value);
  if (typeof value !== "string") return false;
  return kind === "text" || parseTime(value)?.slice(0, kind === "date" ? 10 : undefined) === value;
}

export function readCursor(keys: readonly SortKey[], argument: string, cursor: string): Json[] {
  let parsed: unknown;
  try {
    parsed = JSON.parse(Buffer.from(cursor, "base64url").toString());
  } catch {
    // Refused below.
  }
  const [mark, ...place] = Array.isArray(parsed) ? (parsed as Json[]) : [];
  const sound = (key: SortKey, index: number): boolean =>
    place[index] === null ? key.nulls !== undefined : fits(key.kind, place[index]);
  if (mark === signature(keys) && place.length === keys.length && keys.every(sound)) return place;
  throw invalidArgument(argument, "must be a cursor from the same list in the same order");
}

/** The rows that come after `place`. */
export function afterSql(
  keys: readonly SortKey[],
  values: readonly string[],
  place: readonly Json[],
  statement: Statement,
): string {
  const marks = keys.map(({ kind }, index) => (place[index] === null ? null : statement.value(place[index], kind)));
  const descending = keys[0]?.descending;
  // A comparison of whole rows is the form that an index can start from.
  if (keys.every((key) => key.descending === descending && !key.nulls)) {
    return `(${values.join(", ")}) ${descending ? "<" : ">"} (${marks.join(", ")})`;
  }
  return keys.reduceRight((later, key, index) => {
    const [value, mark] = [values[index], marks[index]];
    if (mark === null) return anyOf(key.nulls === "first" && `${value} IS NOT NULL`, allOf(`${value} IS NULL`, later));
    const beyond = `${value} ${key.descending ? "<" : ">"} ${mark}`;
    return anyOf(beyond, key.nulls === "last" && `${value} IS NULL`, allOf(`${value} = ${mark}`, later));
  }, "FALSE");
}
