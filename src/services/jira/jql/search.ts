// Runs a query. A page token holds the sort values of the last issue, so a page costs the same anywhere, and an issue
// that leaves the results between pages makes none be missed.
import { createHash } from "node:crypto";
import { sql } from "kysely";
import type { Json } from "../../../store/tables.js";
import { parseJson } from "../../kit/bodies.js";
import { decodeCursor, encodeCursor } from "../../kit/paging.js";
import { fail, failJql } from "../errors.js";
import type { Session } from "../session.js";
import type { Issue } from "../tables.js";
import { isDate } from "../times.js";
import { Compiler } from "./compile.js";
import { searchable } from "./fields.js";
import { parseJql } from "./parse.js";
import { BY_KEY } from "./relations.js";
import type { SortKey } from "./searchable.js";
import { allOf, among, anyOf, column, not, type Sql } from "./sql.js";
import type { Query } from "./syntax.js";

const MOST_SORT_FIELDS = 7;

type Sorting = SortKey & { readonly isDescending: boolean };

export interface Search {
  readonly where: Sql;
  readonly order: readonly Sorting[];
  /** Whether the query restricts anything. */
  readonly isBounded: boolean;
  /** Tells this order's page tokens from those of others. */
  readonly signature: string;
}

function orderOf(session: Session, order: Query["order"]): Sorting[] {
  if (order.length > MOST_SORT_FIELDS)
    failJql(`The ORDER BY clause can contain a maximum of ${MOST_SORT_FIELDS} fields.`);
  const keys = order.flatMap(({ field, direction }, index) => {
    if (order.findIndex((other) => other.field.toLowerCase() === field.toLowerCase()) < index) {
      failJql(`The sort field '${field}' is referenced multiple times in the JQL sort.`);
    }
    const { sort, sortsDescending = false } =
      searchable(session, field) ?? failJql(`Not able to sort using field '${field}'.`);
    const isDescending = direction ? direction === "desc" : sortsDescending;
    return (sort ?? failJql(`Field '${field}' does not support sorting.`)).map((key) => ({ ...key, isDescending }));
  });
  return [...keys, ...BY_KEY.map((key) => ({ ...key, isDescending: keys[0]?.isDescending ?? true }))];
}

/** Finds what meets all the queries and the caller may see, in the order of the first that gives one. */
export async function prepareSearch(
  session: Session,
  texts: readonly string[],
  more: readonly Sql[] = [],
): Promise<Search> {
  const queries = texts.map(parseJql);
  const compiler = new Compiler(session);
  const conditions = [...more];
  for (const { where } of queries) if (where) conditions.push(await compiler.compile(where));
  const isBounded = conditions.length > 0;
  const hidden = session.allProjects.flatMap((project) => (session.projects.includes(project) ? [] : project.key));
  if (hidden.length > 0) conditions.push(not(among(column("project"), hidden)));
  const order = queries.find((query) => query.order.length > 0)?.order ?? [];
  const signature = createHash("sha256").update(JSON.stringify(order)).digest("hex").slice(0, 8);
  return { where: allOf(conditions), order: orderOf(session, order), isBounded, signature };
}

function isOfType(value: Json, { type, isNullable = false }: SortKey): boolean {
  if (value === null) return isNullable;
  if (type === "bigint") return Number.isSafeInteger(value);
  if (type === "float8") return typeof value === "number";
  if (typeof value !== "string") return false;
  if (type === "timestamptz") return isDate(value.slice(0, 10)) && new Date(value).toJSON() === value;
  return type === "text" || isDate(value);
}

/** The issues that sort after a token's. Empty values sort last, or first when descending. */
function after({ order, signature }: Search, token: string): Sql {
  const refuse = (): never => fail(400, "The provided next page token is invalid or expired.");
  const values = parseJson(decodeCursor(signature, token) ?? refuse(), refuse);
  if (
    !Array.isArray(values) ||
    values.length !== order.length ||
    !order.every((key, at) => isOfType(values[at]!, key))
  ) {
    return refuse();
  }
  const bound = (at: number): Sql => sql`${values[at]}::${sql.raw(order[at]!.type)}`;
  const beyond = order.reduceRight<Sql>(
    (rest, { expression, isDescending, isNullable }, at) => {
      const isNull = sql`${expression} is null`;
      if (values[at] === null) return anyOf([...(isDescending ? [not(isNull)] : []), allOf([isNull, rest])]);
      const further = sql`${expression} ${sql.raw(isDescending ? "<" : ">")} ${bound(at)}`;
      return anyOf([
        further,
        ...(isNullable && !isDescending ? [isNull] : []),
        allOf([sql`${expression} = ${bound(at)}`, rest]),
      ]);
    },
    sql`false`,
  );
  // This says no more, but lets an index start in the right place.
  const { isDescending } = order[0]!;
  const end = order.findIndex((key) => key.isNullable || key.isDescending !== isDescending);
  const leading = order.slice(0, end === -1 ? undefined : end);
  if (leading.length === 0) return beyond;
  const [columns, bounds] = [leading.map(({ expression }) => expression), leading.map((_, at) => bound(at))];
  return allOf([sql`(${sql.join(columns)}) ${sql.raw(isDescending ? "<=" : ">=")} (${sql.join(bounds)})`, beyond]);
}

export interface Found {
  readonly issues: Issue[];
  readonly nextPageToken: string | undefined;
}

export async function findPage(
  session: Session,
  search: Search,
  size: number,
  from: { token?: string | null; offset?: number },
): Promise<Found> {
  const names = search.order.map((_, at) => `sort_${at}`);
  const keys = search.order.map(({ expression }, at) => sql`${expression} as ${sql.ref(names[at]!)}`);
  const order = search.order.map(
    ({ isDescending }, at) => sql`${sql.ref(names[at]!)} ${sql.raw(isDescending ? "desc" : "asc")}`,
  );
  const found = sql`
    select i.*, ${sql.join(keys)} from issues i
    where ${search.where} and ${from.token ? after(search, from.token) : sql`true`}`;
  const reach = size + 1 + (from.offset ?? 0);
  const parts = search.order[0]!.parts?.map(
    (part) => sql`(${found} and ${part} order by ${sql.join(order.slice(1))} limit ${sql.lit(reach)})`,
  );
  const { rows } = await sql<Issue & Record<string, Json>>`
    ${parts ? sql.join(parts, sql` union all `) : found} order by ${sql.join(order)}
    limit ${sql.lit(size + 1)} ${from.offset ? sql`offset ${from.offset}` : sql``}
  `.execute(session.db);
  const last = rows.length > size ? rows[size - 1] : undefined;
  const nextPageToken = last && encodeCursor(search.signature, JSON.stringify(names.map((name) => last[name])));
  return { issues: rows.slice(0, size), nextPageToken };
}

export async function countIssues({ db }: Session, { where }: Pick<Search, "where">): Promise<number> {
  return (await sql<{ count: number }>`select count(*) from issues i where ${where}`.execute(db)).rows[0]!.count;
}

/** Whether a row meets a search, even one that has been deleted. */
export async function meets({ db }: Session, issue: Issue, { where }: Search): Promise<boolean> {
  const row = sql`jsonb_populate_record(null::issues, ${JSON.stringify(issue)}::text::jsonb)`;
  return (await sql`select from ${row} i where ${where}`.execute(db)).rows.length > 0;
}
