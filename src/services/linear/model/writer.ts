import { isDeepStrictEqual } from "node:util";
import type { ServiceContext } from "../../contract.js";
import type { EntityTable, LinearTables, Stored, TableName } from "../tables/index.js";
import { columnOf } from "./catalogue.js";
import type { Reader } from "./reader.js";
import { matching, type Match, type RowSql, type Statement } from "./statement.js";

/** `asked` is what the caller asked for; `effect` is what Linear does by itself as a result, which is bookkeeping. */
export type Cause = "asked" | "effect";

export type Values<Name extends TableName> = Partial<Stored<Name>>;
/** New values, or SQL for them. */
export type Assignments<Name extends TableName> = { [Column in keyof Stored<Name>]?: Stored<Name>[Column] | RowSql };

/** Those of `values` that `row` does not have already. */
export function changesTo<R extends object>(row: R, values: Partial<R>): Partial<R> {
  const differs = ([column, value]: [string, unknown]): boolean =>
    value !== undefined && !isDeepStrictEqual(row[column as keyof R], value);
  return Object.fromEntries(Object.entries(values).filter(differs)) as Partial<R>;
}

export const isEmpty = (values: object): boolean => Object.keys(values).length === 0;

/** One request's writes. */
export class Writer {
  constructor(
    private readonly context: ServiceContext<LinearTables>,
    private readonly reader: Reader,
  ) {}

  /** Gives the row its id and times, unless it has them. */
  async create<Name extends EntityTable>(
    table: Name,
    values: Values<Name>,
    cause: Cause = "asked",
  ): Promise<Stored<Name>> {
    return (await this.createAll(table, [values], cause))[0] as Stored<Name>;
  }

  async createAll<Name extends EntityTable>(
    table: Name,
    rows: readonly Values<Name>[],
    cause: Cause,
  ): Promise<Stored<Name>[]> {
    const { now } = this.reader.viewpoint;
    const whole = (rows as readonly { id?: string; createdAt?: string; updatedAt?: string }[]).map((row) => ({
      ...row,
      id: row.id ?? this.context.ids.uuid(),
      createdAt: row.createdAt ?? now,
      updatedAt: row.updatedAt ?? now,
    }));
    const created = await this.insert(table, whole as Values<Name>[], cause);
    for (const row of created) this.reader.remember(table, row as { id: string });
    return created;
  }

  /** Adds the rows that are not there yet, to a table of pairs. */
  async link<Name extends Exclude<TableName, EntityTable>>(
    table: Name,
    rows: readonly Stored<Name>[],
    cause: Cause,
  ): Promise<void> {
    await this.insert(table, rows, cause, "ON CONFLICT DO NOTHING");
  }

  /** Writes only what changes; if nothing does, `updatedAt` stays too. */
  async update<Name extends EntityTable>(
    table: Name,
    row: Stored<Name>,
    asked: Values<Name>,
    effects: Values<Name> = {},
  ): Promise<Stored<Name>> {
    const [first, second] = [changesTo(row, asked), changesTo(row, effects)];
    for (const column of Object.keys(second) as (keyof Stored<Name> & string)[]) {
      // A column that is always bookkeeping needs no statement of its own.
      if (isEmpty(first) || !columnOf(table, column)?.bookkeeping) continue;
      first[column] = second[column];
      delete second[column];
    }
    const match = { id: (row as { id: string }).id } as Match<Stored<Name>>;
    let updated = row;
    for (const [changes, cause] of [
      [first, "asked"],
      [second, "effect"],
    ] as const) {
      if (isEmpty(changes)) continue;
      updated = (await this.assign(table, match, changes, cause, "RETURNING *"))[0] as Stored<Name>;
      this.reader.remember(table, updated as { id: string });
    }
    return updated;
  }

  /** Changes every matching row, archived or not. */
  async updateAll<Name extends EntityTable>(
    table: Name,
    match: Match<Stored<Name>>,
    values: Assignments<Name>,
    cause: Cause = "effect",
  ): Promise<void> {
    await this.assign(table, match, values, cause, "");
  }

  async remove<Name extends TableName>(table: Name, match: Match<Stored<Name>>, cause: Cause): Promise<void> {
    const statement = this.reader.statement();
    await this.execute(table, cause, statement, `DELETE FROM ${table} t WHERE ${matching(match, "t", statement)}`);
  }

  /** Runs a statement that writes to `table`. */
  async execute<R>(table: TableName, cause: Cause, statement: Statement, sql: string): Promise<R[]> {
    const db = cause === "asked" ? this.context.db : this.context.bookkeeping;
    const { rows } = await db.executeQuery<R>(statement.compile(sql));
    this.reader.forget(table);
    return rows;
  }

  private assign<Name extends EntityTable>(
    table: Name,
    match: Match<Stored<Name>>,
    values: Assignments<Name>,
    cause: Cause,
    tail: string,
  ): Promise<Stored<Name>[]> {
    const statement = this.reader.statement();
    const set = Object.entries({ updatedAt: this.reader.viewpoint.now, ...values }).map(
      ([column, value]: [string, unknown]) =>
        `"${column}" = ${typeof value === "function" ? (value as RowSql)("t", statement) : statement.parameter(value)}`,
    );
    return this.execute(
      table,
      cause,
      statement,
      `UPDATE ${table} t SET ${set.join(", ")} WHERE ${matching(match, "t", statement)} ${tail}`,
    );
  }

  private async insert<Name extends TableName>(
    table: Name,
    rows: readonly Values<Name>[],
    cause: Cause,
    tail = "RETURNING *",
  ): Promise<Stored<Name>[]> {
    if (rows.length === 0) return [];
    const statement = this.reader.statement();
    const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))] as (keyof Stored<Name> & string)[];
    const tuples = rows.map((row) =>
      columns.map((column) => (row[column] === undefined ? "DEFAULT" : statement.parameter(row[column]))),
    );
    const sql = `INSERT INTO ${table} ("${columns.join('", "')}") VALUES (${tuples.join("), (")}) ${tail}`;
    return this.execute(table, cause, statement, sql);
  }
}
