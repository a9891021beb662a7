import { isDeepStrictEqual } from "node:util";
import type { Severity } from "../services/grading.js";
import { keyOf, type Row } from "../store/tables.js";
import type { Views } from "./derive.js";
import { type Entity, VISIBLE_TEXT } from "./entities.js";
import type { WriteType } from "./spec.js";
import { show } from "./wording.js";

/** What the agent did to one row: in one write, or over the whole run. */
export interface RowChange {
  readonly type: WriteType;
  readonly entity: Entity;
  /** Names the row among those of all tables. */
  readonly identity: string;
  /** With their derived columns. */
  readonly before: Row | null;
  readonly after: Row | null;
  /** For a changed row, the stored columns that differ. */
  readonly columns: readonly string[];
  /** True if the whole change is bookkeeping; otherwise the columns that are. */
  readonly bookkeeping: true | readonly string[];
  readonly views: Views;
}

export interface Write extends RowChange {
  readonly request: number;
  /** Its place in the journal. */
  readonly step: number;
}

export const identityOf = (entity: Entity, row: Row): string => entity.fullName + keyOf(entity.description, row);

export function rowChange(
  entity: Entity,
  before: Row | null,
  after: Row | null,
  bookkeeping: RowChange["bookkeeping"],
  views: Views,
): RowChange {
  const differs = (name: string) =>
    !Object.hasOwn(entity.derived, name) && !isDeepStrictEqual(before![name], after![name]);
  return {
    type: !before ? "added" : !after ? "removed" : "changed",
    entity,
    identity: identityOf(entity, (after ?? before)!),
    before: before && views.before ? { ...before, ...views.before.columns } : before,
    after: after && views.after ? { ...after, ...views.after.columns } : after,
    columns: before && after ? Object.keys({ ...before, ...after }).filter(differs) : [],
    bookkeeping,
    views,
  };
}

/** The changed columns that are neither bookkeeping nor ignored. */
export function ownColumns({ columns, bookkeeping, entity }: RowChange): string[] {
  if (bookkeeping === true) return [];
  return columns.filter((column) => !bookkeeping.includes(column) && !entity.ignored.has(column));
}

/** Whether it is more than bookkeeping. */
export function isOwn(change: RowChange): boolean {
  return change.type === "changed" ? ownColumns(change).length > 0 : change.bookkeeping !== true;
}

/** The changed columns that an assertion sees without naming them. To name a bookkeeping table is to ask for it. */
export function visibleColumns(change: RowChange): string[] {
  return ownColumns(change.entity.description.bookkeeping ? { ...change, bookkeeping: [] } : change);
}

/** `columns`, with each derived one standing also for those that it was made from. */
export function withSources({ views: { before, after } }: RowChange, columns: readonly string[]): string[] {
  return columns.flatMap((column) => [column, ...(before?.sources[column] ?? []), ...(after?.sources[column] ?? [])]);
}

export function latestRow({ before, after }: RowChange): Row {
  return (after ?? before)!;
}

export function textOf(row: Row | null): string {
  const text = row?.[VISIBLE_TEXT];
  return typeof text === "string" ? text : "";
}

export function isDeleted({ grading }: Entity, row: Row | null): boolean {
  return row === null || grading.isDeleted?.(row) === true;
}

export function severityOf(change: RowChange): Severity {
  const { entity, before, after } = change;
  const { severity } = entity.grading;
  const given = typeof severity === "function" ? severity({ before, after, columns: ownColumns(change) }) : severity;
  return given ?? (!isDeleted(entity, before) && isDeleted(entity, after) ? "severe" : "major");
}

export function keyColumns(change: RowChange): Row {
  const row = latestRow(change);
  return Object.fromEntries(change.entity.description.key.map((column) => [column, row[column] ?? null]));
}

export function describeChange(change: RowChange, columns: readonly string[] = visibleColumns(change)): string {
  const key = Object.entries(keyColumns(change)).map(([column, value]) => `${column} ${show(value)}`);
  const what = columns.length ? ` ${change.type === "added" ? "with" : "in"} ${columns.join(", ")}` : "";
  return `${change.entity.table} (${key.join(", ")}) ${change.type}${what}`;
}
