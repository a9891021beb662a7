// Top-level fields, and the shapes that most of them have.
import { refused } from "../errors.js";
import type { Session } from "../session.js";
import type { EntityTable, Stored } from "../tables/index.js";
import { entityOf } from "./catalogue.js";
import type { Args } from "./entity.js";
import { valuesOf, type Rules } from "./inputs.js";
import { PAGE_ARGUMENTS, readPage } from "./pages.js";
import type { RowSql } from "./statement.js";
import type { Values } from "./writer.js";

export interface Operation {
  /**
   * The optional arguments and input fields that it implements, such as `trash` and `input.title`. Any other that is
   * given a value is refused as not implemented, so none can be ignored.
   */
  readonly takes?: readonly string[];
  /** `columns` gives those that the query wants of a list's rows. A mutation returns what its payload is about. */
  run(args: Args, session: Session, columns: (table: EntityTable) => readonly string[] | undefined): unknown;
}

export type Operations = Readonly<Record<string, Operation>>;

/** Splits names at white space, and puts `prefix` before each. */
export function names(list: string, prefix = ""): string[] {
  return list
    .split(/\s+/)
    .filter(Boolean)
    .map((name) => prefix + name);
}

/** Works on the row that the argument `id` names. */
export function onRow<Name extends EntityTable>(
  table: Name,
  run: (row: Stored<Name>, session: Session, args: Args) => unknown,
  takes = "",
): Operation {
  return {
    takes: names(takes),
    run: async (args, session) => run(await session.read.find(table, args.id as string), session, args),
  };
}

export const one = (table: EntityTable): Operation => onRow(table, (row) => row);

export function list(table: EntityTable, where?: (args: Args) => RowSql, takes = ""): Operation {
  return {
    takes: [...PAGE_ARGUMENTS, ...names(takes)],
    run: (args, session, columns) =>
      readPage(session.read, { table, args, columns: columns(table), where: where?.(args) }),
  };
}

interface Writing {
  /** The fields of `input` that are implemented, and the other optional arguments. */
  readonly inputs: string;
  readonly options?: string;
  readonly rules?: Rules;
}

const takenBy = ({ inputs, options = "" }: Writing): string[] => [...names(inputs, "input."), ...names(options)];

export function creates<Name extends EntityTable>(
  table: Name,
  writing: Writing,
  create: (values: Values<Name>, session: Session, input: Args, args: Args) => Promise<Stored<Name>>,
): Operation {
  return {
    takes: takenBy(writing),
    async run(args, session) {
      const input = args.input as Args;
      return create(await valuesOf(session, table, input, writing.rules), session, input, args);
    },
  };
}

export function updates<Name extends EntityTable>(
  table: Name,
  writing: Writing,
  update: (
    row: Stored<Name>,
    values: Values<Name>,
    session: Session,
    input: Args,
    args: Args,
  ) => Promise<Stored<Name>> = (row, values, session) => session.write.update(table, row, values),
): Operation {
  const change = async (row: Stored<Name>, session: Session, args: Args): Promise<Stored<Name>> => {
    const input = args.input as Args;
    return update(row, await valuesOf(session, table, input, writing.rules, row), session, input, args);
  };
  return { ...onRow(table, change), takes: takenBy(writing) };
}

type Archivable = { archivedAt: string | null; trashed?: boolean | null };

/** Archiving again changes nothing. */
export function archive<Name extends EntityTable>(
  session: Session,
  table: Name,
  row: Stored<Name>,
  trash = false,
): Promise<Stored<Name>> {
  const values = { archivedAt: (row as Archivable).archivedAt ?? session.now, trashed: trash || undefined };
  return session.write.update(table, row, values as Values<Name>);
}

export function unarchive<Name extends EntityTable>(
  session: Session,
  table: Name,
  row: Stored<Name>,
): Promise<Stored<Name>> {
  const values = { archivedAt: null, trashed: (row as Archivable).trashed ? false : undefined };
  return session.write.update(table, row, values as Values<Name>);
}

export const archives = (table: EntityTable): Operation => onRow(table, (row, session) => archive(session, table, row));
export const trashes = (table: EntityTable): Operation =>
  onRow(table, (row, session) => archive(session, table, row, true));
export const unarchives = (table: EntityTable): Operation =>
  onRow(table, (row, session) => unarchive(session, table, row));

export function forAdmins({ takes, run }: Operation): Operation {
  return {
    takes,
    run(args, session, columns) {
      session.requireAdmin();
      return run(args, session, columns);
    },
  };
}

/** Refuses a name that one of `others` has, in any case. */
export function requireFreeName(
  table: EntityTable,
  row: { id?: string; name?: string },
  others: readonly { id: string; name: string }[],
): void {
  const plain = (name = ""): string => name.trim().toLowerCase();
  if (others.some((other) => other.id !== row.id && plain(other.name) === plain(row.name))) {
    const kind = table.endsWith("_labels") ? "label" : entityOf(table).type;
    throw refused(`Duplicate ${kind} name`, `Another ${kind} is already named "${row.name}".`);
  }
}

/** The position after the last of `rows`. */
export function after<Column extends string>(
  rows: readonly Record<Column, number | null>[],
  column: Column,
  step = 1000,
): number {
  return rows.reduce((last, row) => Math.max(last, (row[column] ?? 0) + step), 0);
}
