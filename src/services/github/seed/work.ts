// A seed while it is being completed.
import { z } from "zod";
import { parseTime } from "../../../files/times.js";
import type { Column, RowOf } from "../../../store/tables.js";
import { SEED_TIME, type SeedContext, type SeedRows } from "../../contract.js";
import { groupBy } from "../../kit/lists.js";
import { idAtTime } from "../ids.js";
import { type GitHubTables, type Stored, type TableName, tables } from "../tables/index.js";
import { seedShorthand } from "./shorthand.js";

type Shorthand = typeof seedShorthand;
type Extras<Name> = Name extends keyof Shorthand ? RowOf<{ key: []; columns: Shorthand[Name] }> : unknown;
export type Given<Name extends TableName> = Partial<Stored<Name> & Extras<Name>>;
export type GivenRows = { [Name in TableName]: Given<Name>[] };

export const minutesAfter = (time: string, minutes: number): string =>
  new Date(Date.parse(time) + minutes * 60_000).toISOString();

const anyText = z.union([z.string(), z.number().transform(String)]);
const anyObject = z.record(z.string(), z.json());
const SHAPES = {
  any: z.json(),
  object: anyObject,
  textMap: z.record(z.string(), anyText),
  textList: z.array(anyText),
  numberList: z.array(z.number()),
  objectList: z.array(anyObject),
};
const anyTime = z
  .string()
  .transform((text) => parseTime(text)?.toISOString())
  .pipe(z.string("expected a time such as 2025-01-31T09:00:00Z"));

function shapeOf({ kind, shape = "object", nullable }: Column): z.ZodType {
  const plain = {
    text: anyText,
    boolean: z.boolean(),
    integer: z.int(),
    number: z.number(),
    time: anyTime,
    date: anyTime,
    json: SHAPES[shape],
  }[kind];
  return nullable ? plain.nullish() : plain.optional();
}

const rowShapes = new Map<TableName, z.ZodType>();

function rowShape(table: TableName): z.ZodType {
  if (!rowShapes.has(table)) {
    const columns = Object.entries<Column>({ ...tables[table].columns, ...seedShorthand[table as keyof Shorthand] });
    rowShapes.set(
      table,
      z.strictObject(
        Object.fromEntries(
          columns.filter(([, { holdsBytes }]) => !holdsBytes).map(([name, column]) => [name, shapeOf(column)]),
        ),
      ),
    );
  }
  return rowShapes.get(table)!;
}

interface Place {
  readonly table: TableName;
  readonly row: object;
  readonly column: string;
}

export class SeedWork {
  readonly rows: GivenRows;
  private readonly problems: (Place & { cause: string })[] = [];
  /** Where each nested row was written. */
  private readonly origins = new Map<object, Place>();
  private repositories?: Map<string, Given<"repositories">[]>;

  constructor(
    rows: SeedRows<GitHubTables>,
    readonly seed: SeedContext,
  ) {
    this.rows = rows as GivenRows;
  }

  /** Who did what the seed credits to nobody. */
  get someone(): string | undefined {
    return this.rows.memberships.find(({ role }) => role === "admin")?.user ?? this.rows.users[0]?.login;
  }

  report(table: TableName, row: object, column: string, cause: string): undefined {
    const origin = this.origins.get(row);
    if (origin) return this.report(origin.table, origin.row, origin.column, `${column}: ${cause}`);
    this.problems.push({ table, row, column, cause });
  }

  finish(): string[] {
    return this.problems.map(({ table, row, column, cause }) => {
      const index = (this.rows[table] as object[]).indexOf(row);
      const { message, name } = row as { message?: string; name?: string };
      return index < 0
        ? `${table}: ${JSON.stringify(message ?? name)}: ${column}: ${cause}`
        : `${table}[${index}].${column}: ${cause}`;
    });
  }

  /** Reads the rows of `table` that are written inside another row. */
  nested<Name extends TableName>(table: Name, owner: TableName, row: object, column: string): Given<Name>[] {
    return ((row as Record<string, unknown[] | undefined>)[column] ?? []).flatMap((item, index) => {
      const { data, error } = rowShape(table).safeParse(item);
      const [issue] = error?.issues ?? [];
      if (issue) return this.report(owner, row, column, `${[index, ...issue.path].join(".")}: ${issue.message}`) ?? [];
      this.origins.set(data as object, { table: owner, row, column });
      return [data as Given<Name>];
    });
  }

  /** Moves nested rows into their table, with what they have from their owner. */
  adopt<Name extends TableName>(
    table: Name,
    owner: TableName,
    row: object,
    column: string,
    inherited: (index: number) => Given<Name>,
  ): Given<Name>[] {
    const children = this.nested(table, owner, row, column);
    for (const [index, child] of children.entries())
      (this.rows[table] as Given<Name>[]).push(Object.assign(child, { ...inherited(index), ...child }));
    return children;
  }

  /** By its full name, by its name alone if that is clear, or by none if there is only one. */
  repository(name: string | undefined): Given<"repositories"> | undefined {
    if (!this.repositories) {
      const named = this.rows.repositories.flatMap((row) =>
        ["", row.full_name, row.full_name?.split("/")[1]].map((key) => ({ key, row })),
      );
      this.repositories = new Map(
        [...groupBy(named, ({ key }) => key ?? "?")].map(([key, all]) => [key, all.map(({ row }) => row)]),
      );
    }
    const fitting = this.repositories.get(name ?? "") ?? [];
    const originals = fitting.length > 1 ? fitting.filter(({ fork_of }) => !fork_of) : fitting;
    return originals.length === 1 ? originals[0] : undefined;
  }

  /** Gives each row that has no id the first free one for its time, as a request would. */
  giveIds<Row extends { id?: number }>(rows: readonly Row[], timeOf: (row: Row) => string | null | undefined): void {
    const lacking = rows.filter(({ id }) => id === undefined);
    if (lacking.length === 0) return;
    const taken = new Set(rows.map(({ id }) => id));
    const next = new Map<number, number>();
    for (const row of lacking) {
      const first = idAtTime(timeOf(row) ?? SEED_TIME);
      let id = next.get(first) ?? first;
      while (taken.has(id)) id++;
      taken.add((row.id = id));
      next.set(first, id + 1);
    }
  }

  /** Numbers the rows that have none, from the oldest, after the highest number of their group. */
  giveNumbers<Column extends string, Row extends { [Key in Column]?: number } & { created_at?: string }>(
    rows: readonly Row[],
    column: Column,
    groupOf: (row: Row) => string | undefined,
  ): void {
    if (rows.every((row) => row[column] !== undefined)) return;
    for (const group of groupBy(rows, groupOf).values()) {
      let last = group.reduce((highest, row) => Math.max(highest, row[column] ?? 0), 0);
      const lacking = group.filter((row) => row[column] === undefined);
      lacking.sort((a, b) => Date.parse(a.created_at ?? SEED_TIME) - Date.parse(b.created_at ?? SEED_TIME));
      for (const row of lacking) Object.assign(row, { [column]: ++last });
    }
  }

  checkAmong<Name extends TableName>(
    table: Name,
    column: keyof Given<Name> & string,
    allowed: readonly string[],
  ): void {
    for (const row of this.rows[table] as Given<Name>[]) {
      const value = row[column] as string | null | undefined;
      if (value != null && !allowed.includes(value))
        this.report(table, row, column, `must be one of ${allowed.join(", ")}`);
    }
  }
}
