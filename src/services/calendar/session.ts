import type { ServiceContext } from "../contract.js";
import type { Budget } from "./recurrence/expand.js";
import type { CalendarTables, User } from "./tables.js";

export type Context = ServiceContext<CalendarTables>;
export type Handle = Context["db"];

/** One operation: who makes it, and when. */
export interface Session {
  readonly context: Context;
  readonly db: Handle;
  /** `context.now`, as it is stored. */
  readonly now: string;
  readonly user: User;
  /** Shared by the calls of a batch. */
  readonly budget: Budget;
  /** By table, the revision that this operation's writes take. */
  readonly revisions: Map<string, number>;
}
