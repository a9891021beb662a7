// Pieces of SQL over the issue `i`. Whatever a query says goes in as a bound value.
import { sql, type RawBuilder } from "kysely";

export type Sql = RawBuilder<unknown>;

export const column = (name: string): Sql => sql.ref(`i.${name}`);

export const textArray = (values: readonly string[]): Sql =>
  sql`array(select json_array_elements_text(${JSON.stringify(values)}::text::json))`;

/** One value is compared by `=`, with which an index also gives the order of its later columns. */
export function among(expression: Sql, values: readonly string[]): Sql {
  if (values.length === 0) return sql`false`;
  return values.length === 1 ? sql`${expression} = ${values[0]}` : sql`${expression} = any (${textArray(values)})`;
}

export const allOf = (parts: readonly Sql[]): Sql =>
  parts.length > 0 ? sql`(${sql.join(parts, sql` and `)})` : sql`true`;
export const anyOf = (parts: readonly Sql[]): Sql =>
  parts.length > 0 ? sql`(${sql.join(parts, sql` or `)})` : sql`false`;
export const not = (part: Sql): Sql => sql`not (${part})`;
