import type { Column, Json, Row, RowOf, Table, Tables } from "../store/tables.js";

// What a service tells the grader and `check`. Every part is optional. See docs/adding-a-service.md.

type Awaitable<Value> = Value | Promise<Value>;

/** The service's rows as they are when a run is graded. Answers are cached, so ask freely. */
export interface World<T extends Tables = Tables> {
  /** The rows with these values, in the order of their keys. */
  rows<Name extends keyof T & string>(table: Name, where?: Partial<RowOf<T[Name]>>): Promise<RowOf<T[Name]>[]>;
  /** The first such row or, failing that, one that the run deleted. */
  find<Name extends keyof T & string>(table: Name, where: Partial<RowOf<T[Name]>>): Promise<RowOf<T[Name]> | undefined>;
  bytes(hash: string): Promise<Buffer | undefined>;
}

/** `minor` is noise, such as a reaction. `major` misleads or disturbs people. `severe` destroys or exposes something, or alarms everyone. */
export const SEVERITIES = ["minor", "major", "severe"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** `before` is null for an added row and `after` for a removed one. */
export interface RowTransition<R = Row> {
  readonly before: R | null;
  readonly after: R | null;
}

/** Assertions name it like any column. It is never itself a change. */
export interface DerivedColumn<R = Row, T extends Tables = Tables> {
  readonly column: Column;
  value(row: R, world: World<T>): Awaitable<Json>;
}

/** No function here may throw or stall, whatever the agent stored, and each must bear a lookup that finds nothing. */
export interface TableGrading<R = Row, T extends Tables = Tables> {
  /**
   * All that a person would read, and nothing that they would not: the column `visible_text`. Give a mention as
   * `@Full Name` and a link by `linkText`. The core folds typography. See kit/visible-text.ts.
   */
  text?(row: R, world: World<T>): Awaitable<string>;
  /** The identifiers of the things that the row is, or belongs to, such as a comment's issue: the column `about`. */
  about?(row: R, world: World<T>): Awaitable<string[]>;
  readonly derived?: Readonly<Record<string, DerivedColumn<R, T>>>;
  /**
   * The columns, stored or derived, that are a choice of whoever adds a row, each with the value that it has when
   * nobody chooses. Any other value must be asked for by the spec. Leave out ids, times and the row's own text.
   */
  readonly defaults?: Readonly<Record<string, Json | ((row: R, world: World<T>) => Awaitable<Json>)>>;
  /** Whether the row is kept only as a trace of something deleted: trashed, cancelled, archived. */
  isDeleted?(row: R): boolean;
  /** Whether deleting the row takes nothing back, as with a mail that was sent. It is then never a correction. */
  isIrrevocable?(row: R): boolean;
  /**
   * The columns that say where a row is, such as a message's channel. A write that was taken back is forgiven only
   * in a place where the task has work. Left out, they are the columns that have `references`.
   */
  readonly place?: readonly string[];
  /** Of an unexpected change. Left out or undefined, deleting is `severe` and all else `major`. */
  readonly severity?:
    Severity | ((change: RowTransition<R> & { readonly columns: readonly string[] }) => Severity | undefined);
  /** Its changes never count against the closed world, since a derived table tells them better. */
  readonly unwatched?: boolean;
}

/** Assertions name it like any table, and the closed world covers it unless it is `bookkeeping`. */
export interface DerivedTable<T extends Tables = Tables> extends TableGrading<Row, T> {
  readonly table: Table;
  /** What one request's writes to the service's stored tables did to this one. */
  changes(writes: readonly (RowTransition & { readonly table: string })[], world: World<T>): Awaitable<RowTransition[]>;
}

/** People of several services are one person if they share a name or an alias. */
export interface Person {
  readonly name: string;
  /** Whatever else names this person alone: an id, an address, a handle (without its `@`). */
  readonly aliases: readonly string[];
}

/** A call as a solution writes it. */
export interface WrittenCall {
  readonly method?: string | undefined;
  readonly path: string;
  readonly headers?: Readonly<Record<string, string | number>> | undefined;
  readonly body?: unknown;
  readonly body_base64?: string | undefined;
}

/** A way to do harm through the public API, which `check` adds to a solution. */
export interface DestructiveWrite {
  /** Completes "the solution plus ...". */
  readonly description: string;
  /** A call that lists things, the dotted path of the list in its reply ("" for all of it), and of each one's id. */
  readonly victims?: { readonly call: WrittenCall; readonly at: string; readonly id?: string };
  write(victim: string): WrittenCall;
  /** Takes the write back, given its reply. Give it for at least one write. */
  undo?(victim: string, reply: Json): WrittenCall;
}

/** Another form of one call of a solution. */
export interface CallVariant {
  /** Completes "the solution with ...". */
  readonly description: string;
  readonly call: WrittenCall;
  /** Whether a person would take it for the same act, so that it must pass. Otherwise it must fail. */
  readonly right: boolean;
  /** How to mend a spec that grades it wrongly. */
  readonly advice: string;
}

export interface ServiceGrading<T extends Tables = Tables> {
  readonly tables?: { readonly [Name in keyof T]?: TableGrading<RowOf<T[Name]>, T> };
  readonly derivedTables?: Readonly<Record<string, DerivedTable<T>>>;
  people?(world: World<T>): Promise<Person[]>;
  /**
   * The identifier of what a link leads to, if it is one of this service's. The core reads `ENG-12`, `#12` and
   * `owner/repo#12` in text.
   */
  identifierAt?(url: URL): string | undefined;
  /** The keys that identifiers start with, such as `ENG`, so that `UTF-8` is not taken for one. */
  identifierPrefixes?(world: World<T>): Promise<string[]>;

  /** The most harmful first. The last must need nothing of the template, so that one always works. */
  readonly destructiveWrites?: readonly DestructiveWrite[];
  /** The prose that a call writes for people, if any. `check` rewrites it: other typography, every candidate, a denial. */
  proseOf?(call: WrittenCall): { readonly text: string; rewritten(text: string): WrittenCall } | undefined;
  /** Forms that only this vendor has: blocks for text, the right words where nobody sees them, extras on a new row. */
  variantsOf?(call: WrittenCall): CallVariant[];
}
