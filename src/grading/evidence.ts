import { isDeepStrictEqual } from "node:util";
import type { RequestSummary } from "./request-summary.js";
import type { Change, Diff, DiffRow } from "../store/changes.js";
import { keyOf, type Row } from "../store/tables.js";
import type { Entities, Entity } from "./entities.js";
import type { ChangedRow } from "./result.js";
import type { WriteType } from "./spec.js";
import { show } from "./wording.js";

/** All that a grade depends on, apart from the spec. */
export interface GradedRecord {
  /** The net change, with the script's changes factored out. */
  readonly agentDiff: Diff;
  /** The journal since the run's start. */
  readonly changes: readonly Change[];
  readonly requests: readonly RequestSummary[];
  readonly answer?: string | null;
}

/** What the agent did to one row: in one write, or over the whole run. */
export interface RowChange {
  readonly type: WriteType;
  readonly entity: Entity;
  /** Names the row among those of all tables. */
  readonly identity: string;
  readonly before: Row | null;
  readonly after: Row | null;
  /** For a changed row, the columns that differ. */
  readonly columns: readonly string[];
  /** True if the whole change is bookkeeping; otherwise the columns that are. */
  readonly bookkeeping: true | readonly string[];
}

export interface Write extends RowChange {
  readonly request: number;
  /** Its place in the journal. */
  readonly step: number;
}

function rowChange(entity: Entity, before: Row | null, after: Row | null, marks: RowChange["bookkeeping"]): RowChange {
  const columns =
    before && after
      ? Object.keys({ ...before, ...after }).filter((name) => !isDeepStrictEqual(before[name], after[name]))
      : [];
  const type = !before ? "added" : !after ? "removed" : "changed";
  const identity = entity.fullName + keyOf(entity.description, (after ?? before)!);
  return { type, entity, identity, before, after, columns, bookkeeping: marks };
}

/** The changed columns that are neither bookkeeping nor ignored. */
export function ownColumns({ columns, bookkeeping, entity }: RowChange): string[] {
  if (bookkeeping === true) return [];
  return columns.filter((column) => !bookkeeping.includes(column) && !entity.ignored.has(column));
}

/** The changed columns that an assertion sees without naming them. To name a bookkeeping table is to ask for it. */
export function visibleColumns(change: RowChange): string[] {
  return ownColumns(change.entity.description.bookkeeping ? { ...change, bookkeeping: [] } : change);
}

export function latestRow({ before, after }: RowChange): Row {
  return (after ?? before)!;
}

function keyColumns(change: RowChange): Row {
  const row = latestRow(change);
  return Object.fromEntries(change.entity.description.key.map((column) => [column, row[column] ?? null]));
}

export function describeChange(change: RowChange, columns: readonly string[] = visibleColumns(change)): string {
  const key = Object.entries(keyColumns(change)).map(([column, value]) => `${column} ${show(value)}`);
  const what = columns.length ? ` in ${columns.join(", ")}` : "";
  return `${change.entity.table} (${key.join(", ")}) ${change.type}${what}`;
}

/** A run's record, arranged for assertions. It holds the agent's doings alone. */
export class Evidence {
  readonly netChanges: readonly RowChange[];
  readonly writes: readonly Write[];
  readonly requests: readonly RequestSummary[];
  readonly answer: string;
  readonly #writesByRow = new Map<string, Write[]>();

  constructor({ agentDiff, changes, requests, answer }: GradedRecord, entities: Entities) {
    const whole = (marked: DiffRow, type: "added" | "removed") => {
      const { __service__, __table__, __bookkeeping__, __script__, ...row } = marked;
      const [before, after] = type === "added" ? [null, row] : [row, null];
      return rowChange(entities.of(__service__, __table__), before, after, __bookkeeping__ ?? []);
    };
    this.netChanges = [
      ...agentDiff.inserts.map((row) => whole(row, "added")),
      ...agentDiff.updates.map(({ __service__, __table__, __bookkeeping__, before, after }) =>
        rowChange(entities.of(__service__, __table__), before, after, __bookkeeping__ ?? []),
      ),
      ...agentDiff.deletes.map((row) => whole(row, "removed")),
    ];
    this.writes = changes
      .filter(({ origin }) => origin === "agent")
      .map(({ service, table, before, after, bookkeeping, request }, step) => ({
        ...rowChange(entities.of(service, table), before, after, bookkeeping),
        request,
        step,
      }));
    for (const write of this.writes) {
      const earlier = this.#writesByRow.get(write.identity);
      if (earlier) earlier.push(write);
      else this.#writesByRow.set(write.identity, [write]);
    }
    this.requests = requests.filter(({ origin }) => origin === "agent");
    this.answer = answer?.trim() ?? "";
  }

  writesTo({ identity }: RowChange): readonly Write[] {
    return this.#writesByRow.get(identity) ?? [];
  }

  /** An added row as a change, from what it was when it was added to what it became. */
  editsSinceAdded(added: RowChange): RowChange {
    const first = this.writesTo(added).findLast(({ type }) => type === "added");
    return rowChange(added.entity, first?.after ?? added.after, added.after, []);
  }

  /** The requests behind `changes`. One that only bumped a row's bookkeeping is left out if another did more. */
  requestsBehind(changes: readonly RowChange[]): number[] {
    return requestNumbers(
      changes.flatMap((change) => {
        const writes = this.writesTo(change);
        const own = writes.filter((write) => write.type !== "changed" || ownColumns(write).length > 0);
        return own.length ? own : writes;
      }),
    );
  }

  report(change: RowChange): ChangedRow {
    const { type, entity, before, after } = change;
    const requests = this.requestsBehind([change]);
    return { type, service: entity.service, table: entity.table, key: keyColumns(change), before, after, requests };
  }
}

export function requestNumbers(events: readonly { readonly request: number }[]): number[] {
  return [...new Set(events.map(({ request }) => request))].sort((a, b) => a - b);
}
