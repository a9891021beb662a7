import { CompiledQuery } from "kysely";
import type { ColumnKind } from "../../../store/tables.js";

/** Who is asking, and when. */
export interface Viewpoint {
  readonly viewerId: string;
  readonly now: string;
  /** The teams that the viewer may not see into. */
  readonly hiddenTeamIds: readonly string[];
  /** Marks or refuses an id in a form that Linear does not take. */
  requireUuid(property: string, id: string): void;
}

/** SQL about the row that `alias` names. */
export type RowSql = (alias: string, statement: Statement) => string;

const CASTS: Record<ColumnKind, string> = {
  text: "text",
  boolean: "boolean",
  integer: "float8",
  number: "float8",
  time: "timestamptz",
  date: "date",
  json: "jsonb",
};

/** Collects the parameters of one SQL statement. Nothing that a client sent ever goes into the text. */
export class Statement {
  private readonly parameters: unknown[] = [];
  private aliases = 0;

  constructor(readonly viewpoint: Viewpoint) {}

  /** Whether it has more parameters by now than a query that a person would write. */
  get isLong(): boolean {
    return this.parameters.length > 24;
  }

  alias(): string {
    return `t${this.aliases++}`;
  }

  /** A parameter whose type Postgres takes from where it stands. */
  parameter(value: unknown): string {
    return `$${this.parameters.push(value)}`;
  }

  value(value: unknown, kind: ColumnKind = "text"): string {
    return `${this.parameter(value)}::${CASTS[kind]}`;
  }

  array(values: readonly unknown[], kind: ColumnKind = "text"): string {
    const items = values.map((value) => `"${String(value).replace(/["\\]/g, "\\$&")}"`);
    return `${this.value(`{${items.join(",")}}`, kind)}[]`;
  }

  get now(): string {
    return this.value(this.viewpoint.now, "time");
  }

  get viewer(): string {
    return this.value(this.viewpoint.viewerId);
  }

  /** Postgres refuses a parameter that is never used, so only those that ended up in the text are sent. */
  compile(sql: string): CompiledQuery {
    const used: unknown[] = [];
    const text = sql.replace(/\$(\d+)/g, (_mark, index: string) => `$${used.push(this.parameters[Number(index) - 1])}`);
    return CompiledQuery.raw(text, used);
  }
}

type Condition = string | false | undefined;

function join(conditions: readonly Condition[], operator: string): string {
  const given = conditions.filter(Boolean);
  return given.length > 0 ? `(${given.join(operator)})` : "TRUE";
}

export const allOf = (...conditions: Condition[]): string => join(conditions, " AND ");
/** As in Linear's filters, no alternatives at all restrict nothing. */
export const anyOf = (...conditions: Condition[]): string => join(conditions, " OR ");
export const not = (condition: string): string => `(${condition}) IS NOT TRUE`;

/** Rows whose columns have these values. A list stands for any of its items. */
export type Match<Row> = { readonly [Column in keyof Row]?: Row[Column] | readonly string[] } | RowSql;

export function matching<Row>(match: Match<Row>, alias: string, statement: Statement): string {
  if (typeof match === "function") return match(alias, statement);
  return allOf(
    ...Object.entries(match).map(([name, value]) => {
      const column = `${alias}."${name}"`;
      if (value === null) return `${column} IS NULL`;
      return `${column} = ${Array.isArray(value) ? `ANY(${statement.array(value)})` : statement.parameter(value)}`;
    }),
  );
}

/** The ids of a row and of all below it, in a table with `parentId`. */
export function subtree(table: string, rootId: string): string {
  return `(WITH RECURSIVE tree(id) AS (SELECT ${rootId} COLLATE "C"
    UNION SELECT child.id FROM ${table} child JOIN tree ON child."parentId" = tree.id) SELECT id FROM tree)`;
}
