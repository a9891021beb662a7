// How an entity is described. Its fields, connections, filters and orders all follow from the description: a field
// is a column of its name, or the row that the column `<field>Id` refers to, unless the description says otherwise.
import type { ColumnKind, Json, Row } from "../../../store/tables.js";
import type { Viewing } from "./viewing.js";
import type { EntityTable, Stored } from "../tables/index.js";
import type { RowSql, Statement } from "./statement.js";

/** A field's arguments, or an input object, as GraphQL has checked them. */
export type Args = { readonly [name: string]: Json | undefined };

/** A value that SQL works out, to be selected, filtered on or sorted by. */
export interface Expression {
  readonly kind: ColumnKind;
  readonly sql: RowSql;
}

/** Other rows that belong to a row. The field's type says whether they are served as a connection, a list or one. */
export interface Relation {
  readonly table: EntityTable;
  on(parent: string, child: string, statement: Statement, args: Args): string;
  /** The column that a plain list is in ascending order of; `createdAt` unless given. */
  readonly listOrder?: string;
  /** In a filter, a condition made only of exclusions also holds for a row that has none of these. */
  readonly exclusionsMatchNone?: boolean;
}

export interface Sort {
  /** The options that it takes beside `order` and `nulls`. */
  readonly options?: readonly string[];
  by(options: Args): Expression[];
}

/** The condition for a row to go by `key`; nothing, if the key is not of the right form. */
export type OtherKey = (alias: string, statement: Statement, key: string) => string | undefined;

export interface Entity<R = Row> {
  /** Its GraphQL type, and other types that have the same fields. */
  readonly type: string;
  readonly otherTypes?: readonly string[];
  /** Linear deletes these and never archives them, so a row with `archivedAt` is not served at all. */
  readonly archivedMeansDeleted?: boolean;
  /** Which rows are anyone's to see, or the viewer's alone. */
  readonly owned?: RowSql;
  /** Which rows are in sight, when some teams are hidden from the viewer. */
  readonly visible?: RowSql;
  /** What finds a row beside its id, in the order in which to try. */
  readonly otherKeys?: readonly OtherKey[];
  readonly relations?: Readonly<Record<string, Relation>>;
  readonly expressions?: Readonly<Record<string, Expression>>;
  readonly computed?: Readonly<Record<string, (row: R, session: Viewing, args: Args) => unknown>>;
  /** The columns that `computed` reads; all, unless given. */
  readonly computedFrom?: readonly string[];
  /** Fields of features that the replica does not have, and so can only be in one state. */
  readonly constants?: Readonly<Record<string, Json>>;
  /** Fields that would have something to say, and are not implemented. */
  readonly lacks?: readonly string[];
  /** A name stands for that column. */
  readonly sorts?: Readonly<Record<string, Sort | string>>;
}

export type Entities = { readonly [Name in EntityTable]: Entity<Stored<Name>> };

export const expression = (kind: ColumnKind, sql: RowSql): Expression => ({ kind, sql });

/** The rows of `table` whose `column` holds the parent's id. */
export function referring(table: EntityTable, column: string): Relation {
  return { table, on: (parent, child) => `${child}."${column}" = ${parent}.id` };
}

/** The rows of `table` whose ids are in a list that the parent holds. */
export function listedIn(table: EntityTable, column: string): Relation {
  return { table, on: (parent, child) => `${parent}."${column}" ? ${child}.id` };
}

/** The rows of `table` that hold the parent's id in a list. */
export function listing(table: EntityTable, column: string): Relation {
  return { table, on: (parent, child) => `${child}."${column}" ? ${parent}.id` };
}

/** The rows of `table` that rows of `links` join to the parent. `condition` may speak of `link`. */
export function through(table: EntityTable, links: string, from: string, to: string, condition = "TRUE"): Relation {
  return {
    table,
    on: (parent, child) => `EXISTS (SELECT FROM ${links} link
      WHERE link."${from}" = ${parent}.id AND link."${to}" = ${child}.id AND ${condition})`,
  };
}

export const LINK_STANDS = `link."archivedAt" IS NULL`;

export const everyRow = (table: EntityTable): Relation => ({ table, on: () => "TRUE" });

/** The number of unarchived rows of `table` whose `column` holds this row's id. */
export function countOf(table: EntityTable, column: string): Expression {
  return expression(
    "integer",
    (row) =>
      `(SELECT count(*) FROM ${table} counted WHERE counted."${column}" = ${row}.id AND counted."archivedAt" IS NULL)`,
  );
}

/** A column of the row that `reference` refers to. */
export function lookUp(reference: string, table: EntityTable, column: string, kind: ColumnKind = "text"): Expression {
  return expression(
    kind,
    (row) => `(SELECT other."${column}" FROM ${table} other WHERE other.id = ${row}."${reference}")`,
  );
}

export const sortBy = (...keys: Expression[]): Sort => ({ by: () => keys });
