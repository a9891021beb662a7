// Pages of rows: of a whole table, or of one relation for many parents in one statement.
import type { Json, Row, Table } from "../../../store/tables.js";
import { invalidArgument } from "../errors.js";
import { groupBy } from "../../kit/lists.js";
import { tables, type EntityTable } from "../tables/index.js";
import { served } from "./catalogue.js";
import type { Args, Relation } from "./entity.js";
import { compileFilter } from "./filters.js";
import {
  afterSql,
  columnKey,
  cursorOf,
  keyAlias,
  orderOf,
  orderSql,
  readCursor,
  reversed,
  type SortKey,
} from "./order.js";
import { allOf, type RowSql, type Statement } from "./statement.js";
import type { Querier } from "./viewing.js";

export const DEFAULT_PAGE_SIZE = 50;
export const MAX_PAGE_SIZE = 250;
/** The arguments that every list understands. */
export const PAGE_ARGUMENTS = [
  "first",
  "after",
  "last",
  "before",
  "orderBy",
  "sort",
  "filter",
  "includeArchived",
  "includeDisabled",
];

export interface PageRequest {
  readonly table: EntityTable;
  readonly args: Args;
  /** The columns to read; all, unless given. */
  readonly columns?: readonly string[];
  readonly where?: RowSql;
  /** In place of the order that the arguments give. */
  readonly keys?: readonly SortKey[];
  /** In place of the page size that the arguments give. */
  readonly size?: number;
}

function pageSize(args: Args): number {
  if (args.first != null && args.last != null) throw invalidArgument("last", "must not be given together with first");
  const name = args.last == null ? "first" : "last";
  const size = (args[name] ?? DEFAULT_PAGE_SIZE) as number;
  if (size < 1) throw invalidArgument(name, "must not be less than 1");
  if (size > MAX_PAGE_SIZE) throw invalidArgument(name, `must not be greater than ${MAX_PAGE_SIZE}`);
  return size;
}

const isBackward = (args: Args): boolean => args.last != null || (args.first == null && !!args.before && !args.after);

/** Has the fields of a GraphQL connection. Cursors are made only if they are asked for. */
export class Connection {
  readonly nodes: Row[];
  private readonly more: boolean;

  /** `rows` are in the order read, with one beyond the page if there is one. */
  constructor(
    rows: readonly Row[],
    size: number,
    private readonly keys: readonly SortKey[],
    private readonly args: Args,
  ) {
    this.more = rows.length > size;
    this.nodes = rows.slice(0, size);
    if (isBackward(args)) this.nodes.reverse();
  }

  get edges(): { node: Row; cursor: string }[] {
    return this.nodes.map((node) => ({ node, cursor: cursorOf(this.keys, node) }));
  }

  get pageInfo(): Record<string, Json> {
    const backward = isBackward(this.args);
    const [first, last] = [this.nodes[0], this.nodes.at(-1)];
    return {
      hasNextPage: backward ? !!this.args.before : this.more,
      hasPreviousPage: backward ? this.more : !!this.args.after,
      startCursor: first ? cursorOf(this.keys, first) : null,
      endCursor: last ? cursorOf(this.keys, last) : null,
    };
  }
}

export const emptyConnection = (args: Args): Connection => new Connection([], pageSize(args), [], args);

/** Which rows are in the list, on any page. */
export function listCondition({ table, args, where }: PageRequest, row: string, statement: Statement): string {
  return allOf(
    served(table, row, statement, args.includeArchived === true),
    table === "users" && !args.includeDisabled && `${row}.active`,
    where?.(row, statement),
    compileFilter(table, row, args, statement),
  );
}

/** The clauses of the query for one page. */
function plan(request: PageRequest, statement: Statement) {
  const { table, args, columns } = request;
  const row = statement.alias();
  const size = request.size ?? pageSize(args);
  const keys = request.keys ?? orderOf(table, args);
  const values = keys.map((key) => key.sql(row, statement));
  const bound = (name: string, order: readonly SortKey[]): string | undefined =>
    args[name] ? afterSql(order, values, readCursor(keys, name, args[name] as string), statement) : undefined;
  const selected = columns?.map((column) => `${row}."${column}"`) ?? [`${row}.*`];
  const readOrder = isBackward(args) ? reversed(keys) : keys;
  return {
    row,
    limit: size + 1,
    select: [...selected, ...values.map((value, index) => `${value} AS ${keyAlias(index)}`)].join(", "),
    where: allOf(listCondition(request, row, statement), bound("after", keys), bound("before", reversed(keys))),
    order: orderSql(readOrder, values),
    outerOrder: orderSql(
      readOrder,
      keys.map((_, index) => keyAlias(index)),
    ),
    connection: (rows: readonly Row[]) => new Connection(rows, size, keys, args),
  };
}

export async function readPage(reader: Querier, request: PageRequest): Promise<Connection> {
  const statement = reader.statement();
  const { row, select, where, order, limit, connection } = plan(request, statement);
  const sql = `SELECT ${select} FROM ${request.table} ${row} WHERE ${where} ORDER BY ${order} LIMIT ${limit}`;
  return connection(await reader.query(statement, sql));
}

/** A page of `relation` for each of the parents. */
export async function readRelated(
  reader: Querier,
  parents: { table: EntityTable; ids: readonly string[] },
  relation: Relation,
  request: Omit<PageRequest, "table">,
): Promise<Connection[]> {
  const { table } = relation;
  const statement = reader.statement();
  const { row, select, where, order, outerOrder, limit, connection } = plan({ ...request, table }, statement);
  const related = `${relation.on("parent", row, statement, request.args)} AND ${where}`;
  const chosen = `parent.id = ANY(${statement.array(parents.ids)})`;
  // A long table has indexes, from which each parent's page can be read apart. A short one is read once for all.
  const sql = (tables[table] as Table).indexes
    ? `SELECT parent.id AS parent, page.* FROM ${parents.table} parent, LATERAL (
         SELECT ${select} FROM ${table} ${row} WHERE ${related} ORDER BY ${order} LIMIT ${limit}
       ) page WHERE ${chosen} ORDER BY ${outerOrder}`
    : `SELECT * FROM (
         SELECT parent.id AS parent, ${select}, row_number() OVER (PARTITION BY parent.id ORDER BY ${order}) AS place
         FROM ${parents.table} parent, ${table} ${row} WHERE ${chosen} AND ${related}
       ) page WHERE place <= ${limit} ORDER BY place`;
  const pages = groupBy(await reader.query(statement, sql), (found) => found.parent);
  return parents.ids.map((id) => connection(pages.get(id) ?? []));
}

const MAX_LIST_SIZE = 10_000;

/** The request for a relation that is served whole, as a plain list. */
export function wholeList({ table, listOrder = "createdAt" }: Relation): Pick<PageRequest, "keys" | "size"> {
  return { keys: [columnKey(table, listOrder, false), columnKey(table, "id", false)], size: MAX_LIST_SIZE };
}
