import { isDeepStrictEqual } from "node:util";
import { type Queryable, quoteName } from "./database.js";
import { columnSql, indexesAndTriggersSql, indexSql, qualifiedName, tableSql } from "./ddl.js";
import { type ColumnKind, type Json, type Tables, usualValue } from "./tables.js";

type Names = readonly string[];

interface ColumnLayout {
  readonly kind: ColumnKind;
  readonly nullable: boolean;
  /** What Postgres cannot be asked, so a layout that was read from a schema lacks it. */
  readonly declared?: { readonly default: Json; readonly holds: string | null };
}

interface TableLayout {
  readonly key: Names;
  readonly columns: Readonly<Record<string, ColumnLayout>>;
  readonly unique: readonly Names[];
  readonly indexes: readonly Names[];
}

/** What stored rows depend on in a service's tables. */
export type Layout = Readonly<Record<string, TableLayout>>;

const KINDS: Readonly<Record<string, ColumnKind>> = {
  text: "text",
  bool: "boolean",
  int8: "integer",
  float8: "number",
  timestamptz: "time",
  date: "date",
  jsonb: "json",
};

const mapValues = <From, To>(from: Readonly<Record<string, From>>, to: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(from).map(([name, value]) => [name, to(value)]));

const lacking = (wanted: readonly Names[], present: readonly Names[]): Names[] =>
  wanted.filter((columns) => !present.some((other) => isDeepStrictEqual(columns, other)));

export function layoutOf(tables: Tables): Layout {
  return mapValues(tables, ({ key, columns, unique = [], indexes = [] }) => ({
    key,
    columns: mapValues(columns, (column) => ({
      kind: column.kind,
      nullable: column.nullable ?? false,
      declared: { default: usualValue(column), holds: column.holdsBytes ? "bytes" : (column.shape ?? null) },
    })),
    unique,
    indexes,
  }));
}

interface FoundTable {
  name: string;
  columns: Record<string, { type: string; nullable: boolean }>;
  indexes: { primary: boolean; unique: boolean; columns: string[] }[];
}

/** The layout that a schema has. */
export async function readLayout(source: Queryable, schema: string): Promise<Layout> {
  const { rows } = await source.query<FoundTable>(
    `SELECT relname AS name,
       (SELECT json_object_agg(attname, json_build_object('type', typname, 'nullable', NOT attnotnull))
        FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid WHERE attrelid = found.oid AND attnum > 0) AS columns,
       (SELECT json_agg(json_build_object('primary', indisprimary, 'unique', indisunique, 'columns', ARRAY(
          SELECT attname FROM unnest(indkey) WITH ORDINALITY AS part (number, place)
          JOIN pg_attribute ON attrelid = found.oid AND attnum = number ORDER BY place)))
        FROM pg_index WHERE indrelid = found.oid) AS indexes
     FROM pg_depend JOIN pg_class found ON found.oid = objid
     WHERE refclassid = 'pg_namespace'::regclass AND refobjid = $1::regnamespace AND classid = 'pg_class'::regclass
       AND relkind = 'r'`,
    [quoteName(schema)],
  );
  const layoutOfFound = ({ columns, indexes }: FoundTable): TableLayout => ({
    key: indexes.find(({ primary }) => primary)!.columns,
    columns: mapValues(columns, ({ type, nullable }) => ({ kind: KINDS[type]!, nullable })),
    unique: indexes.filter(({ primary, unique }) => unique && !primary).map((index) => index.columns),
    indexes: indexes.filter(({ unique }) => !unique).map((index) => index.columns),
  });
  return Object.fromEntries(rows.map((table) => [table.name, layoutOfFound(table)]));
}

function* columnObstacles(was: ColumnLayout | undefined, is: ColumnLayout | undefined): Generator<string> {
  if (!is) return yield "is gone";
  if (!was)
    return is.nullable || is.declared!.default !== null
      ? undefined
      : yield "is new, and needs a default or to be nullable";
  if (was.kind !== is.kind) return yield `was ${was.kind} and is now ${is.kind}`;
  if (was.nullable !== is.nullable) yield is.nullable ? "is now nullable" : "is no longer nullable";
  if (!was.declared) return;
  const { holds, default: usual } = is.declared!;
  if (was.declared.holds !== holds) yield `held ${was.declared.holds ?? was.kind} and now holds ${holds ?? is.kind}`;
  else if (!isDeepStrictEqual(was.declared.default, usual)) yield "has another default";
}

/** What keeps rows of an earlier layout from being rows of the present one as they stand. */
export function* obstacles(earlier: Layout, present: Layout): Generator<string> {
  for (const [name, was] of Object.entries(earlier)) {
    const is = present[name];
    if (!is) {
      yield `the table ${name} is gone`;
      continue;
    }
    if (!isDeepStrictEqual(was.key, is.key)) yield `${name} has another key`;
    for (const column of Object.keys({ ...was.columns, ...is.columns })) {
      for (const cause of columnObstacles(was.columns[column], is.columns[column])) yield `${name}.${column} ${cause}`;
    }
    const isEmpty = (column: string): boolean => !was.columns[column] && is.columns[column]!.declared!.default === null;
    for (const columns of lacking(is.unique, was.unique).filter((columns) => !columns.some(isEmpty))) {
      yield `${name} (${columns.join(", ")}) is newly unique, which stored rows may not be`;
    }
    for (const columns of lacking(was.unique, is.unique)) yield `${name} (${columns.join(", ")}) is no longer unique`;
  }
}

/** Gives a schema that has `found` the tables, columns and indexes that it lacks. */
export function alterSql(schema: string, found: Layout, tables: Tables): string {
  const statements = Object.entries(tables).flatMap(([name, table]) => {
    const was = found[name];
    if (!was) return [tableSql(schema, name, table), indexesAndTriggersSql(schema, { [name]: table })];
    const target = qualifiedName(schema, name);
    const added = Object.entries(table.columns).filter(([column]) => !was.columns[column]);
    return [
      ...added.map(([column, definition]) => `ALTER TABLE ${target} ADD ${columnSql(column, definition)}`),
      ...lacking(table.unique ?? [], was.unique).map((columns) => indexSql(target, columns, "UNIQUE INDEX")),
      ...lacking(table.indexes ?? [], was.indexes).map((columns) => indexSql(target, columns, "INDEX")),
    ];
  });
  return statements.join(";\n");
}
