import type { ColumnType } from "kysely";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };
export type Row = Record<string, Json>;
/** Rows by table name. */
export type Rows = Record<string, Row[]>;

/** A `time` is an ISO 8601 string in UTC with milliseconds; a `date` is `YYYY-MM-DD`. */
export type ColumnKind = "text" | "boolean" | "integer" | "number" | "time" | "date" | "json";

/** What a JSON column may hold. The seed loader refuses anything else, so a service can rely on it. */
interface JsonShapes {
  object: Record<string, Json>;
  textMap: Record<string, string>;
  textList: string[];
  numberList: number[];
  objectList: Record<string, Json>[];
  /** Serialise what you write to such a column, or text would be taken for JSON. */
  any: Json;
}

export type JsonShape = keyof JsonShapes;

export interface ColumnOptions<Value> {
  /** A nullable column that is left out is null, unless it has a default. */
  readonly nullable?: boolean;
  readonly default?: Value;
  /** The table whose one-column key this column holds. Checked when a seed is loaded. */
  readonly references?: string;
  /** The service changes this column by itself, so it counts against neither `strict` nor `closed_world`. */
  readonly bookkeeping?: boolean;
  /** The table was released without it. Seeds that leave it out then keep their fingerprints, and so their ids. */
  readonly addedLater?: boolean;
}

export interface Column<Value = unknown> extends ColumnOptions<Value> {
  readonly kind: ColumnKind;
  /** Of a JSON column. */
  readonly shape?: JsonShape;
  /** The text is a hash in the store for bytes. */
  readonly holdsBytes?: boolean;
  /** Never set: carries the column's value type. */
  readonly valueType?: Value;
}

export interface Table {
  readonly key: readonly string[];
  readonly columns: Readonly<Record<string, Column>>;
  /** Each index slows the building of a pooled schema, so add one only for a list that can grow long. */
  readonly indexes?: readonly (readonly string[])[];
  /** Columns of one inverted index: the words of a text, the items of a list, or a boolean. See `kit/inverted.ts`. */
  readonly invertedIndex?: readonly string[];
  readonly unique?: readonly (readonly string[])[];
  /** The service writes every row of this table by itself. */
  readonly bookkeeping?: boolean;
}

export type Tables = Readonly<Record<string, Table>>;

type ColumnMaker<Value> = <const Options extends ColumnOptions<Value> = Record<never, never>>(
  options?: Options,
) => Column<Value> & Options;

function columnMaker<Value>(kind: ColumnKind, shape?: JsonShape): ColumnMaker<Value> {
  return <Options>(options?: Options) => ({ ...options, kind, ...(shape && { shape }) }) as Column<Value> & Options;
}

export const text = columnMaker<string>("text");
export const boolean = columnMaker<boolean>("boolean");
/** A whole number that a JavaScript number holds exactly. */
export const integer = columnMaker<number>("integer");
export const number = columnMaker<number>("number");
export const time = columnMaker<string>("time");
export const date = columnMaker<string>("date");
/** The hash of bytes in the store for bytes. */
export const bytes: ColumnMaker<string> = (options) => ({ ...text(options), holdsBytes: true });
/** As in `json("textList")({ default: [] })`. Write a value as it is: the driver serialises it. */
export const json = <Shape extends JsonShape = "object">(shape?: Shape): ColumnMaker<JsonShapes[Shape]> =>
  columnMaker<JsonShapes[Shape]>("json", shape ?? "object");

type ValueOf<C> = C extends { valueType?: infer Value } ? Value | (C extends { nullable: true } ? null : never) : never;
type InsertOf<C> = C extends { nullable: true } | { default: NonNullable<unknown> }
  ? ValueOf<C> | undefined
  : ValueOf<C>;

/** The Kysely database type of a set of tables. */
export type DatabaseOf<T extends Tables> = {
  [Name in keyof T]: {
    -readonly [C in keyof T[Name]["columns"]]: ColumnType<
      ValueOf<T[Name]["columns"][C]>,
      InsertOf<T[Name]["columns"][C]>,
      ValueOf<T[Name]["columns"][C]>
    >;
  };
};

/** A whole row of one table. */
export type RowOf<T extends Table> = { -readonly [C in keyof T["columns"]]: ValueOf<T["columns"][C]> };

/** Names a row within its table. */
export function keyOf(table: Table, row: Row): string {
  return JSON.stringify(table.key.map((column) => row[column]));
}

/** What a row holds that was written without this column. */
export const usualValue = (column: Column): Json => (column.default as Json | undefined) ?? null;
