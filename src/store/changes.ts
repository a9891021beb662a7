import type { Json, Row } from "./tables.js";

/** The entrance that a change came through: the agent's, or the management API's. */
export type Origin = "agent" | "script";

/** One write to one row, from the journal. `before` is null for an insert and `after` for a delete. */
export interface Change {
  /** The number of the request that made it. */
  readonly request: number;
  readonly origin: Origin;
  readonly service: string;
  readonly table: string;
  /** Names the row within its table. */
  readonly key: string;
  readonly before: Row | null;
  readonly after: Row | null;
  /** True if the whole write is bookkeeping; otherwise the changed columns that are. */
  readonly bookkeeping: true | readonly string[];
}

/** An added or removed row: its columns, with the marks beside them. A mark that does not apply is absent. */
export type DiffRow = { [column: string]: Json } & {
  __table__: string;
  __service__: string;
  __bookkeeping__?: true;
  __script__?: true;
};

export interface DiffUpdate {
  __table__: string;
  __service__: string;
  before: Row;
  after: Row;
  /** The changed columns that nothing but bookkeeping changed. */
  __bookkeeping__?: string[];
  /** The changed columns that nothing but the script changed. */
  __script__?: string[];
}

export interface Diff {
  inserts: DiffRow[];
  updates: DiffUpdate[];
  deletes: DiffRow[];
}
