import type { Row } from "../../store/tables.js";
import type { References } from "../conditions/condition.js";
import type { FieldFinder } from "../conditions/fields.js";
import type { PatternBudget } from "../conditions/pattern-budget.js";
import type { Scope } from "../conditions/scope.js";
import type { Needs } from "../derive.js";
import type { Entities, Entity } from "../entities.js";
import type { Evidence } from "../evidence.js";
import type { Question } from "../judging.js";
import type { Place } from "../problems.js";
import type { AssertionResult, Judgment } from "../result.js";
import type { RowChange } from "../row-change.js";
import type { Rules, WriteType } from "../spec.js";

/** What an assertion may use while it is compiled. */
export interface Compilation {
  readonly place: Place;
  readonly entities: Entities;
  readonly references: References;
  /** The ids of the earlier assertions that `order` may name. */
  readonly events: ReadonlySet<string>;
  readonly rules: Rules;
  /** Gains what grading will need. */
  readonly needs: Needs;
  /** Gains the operations that are named, to be checked against the vendor's. */
  readonly operations: { name: string; service: string | undefined; place: Place }[];
}

/** What an assertion may use while a run is graded. */
export interface Grading extends Scope {
  readonly evidence: Evidence;
  /** For finding the nearest row, which must not spend what the verdict needs. */
  readonly hintPatterns: PatternBudget;
  /** The rows that `added` assertions have matched so far. */
  readonly added: Set<RowChange>;
  outcomeOf(id: string): Outcome;
  /** Under `distinct_rows`, whether a row of some `demand` went to another assertion. */
  isTaken(row: string): boolean;
  /** Undefined until the judge has been asked. */
  verdictOn(question: Question): Judgment | undefined;
}

/** When something happened. Within a request, writes are ordered among writes and calls among calls. */
export interface Moment {
  readonly request: number;
  readonly among: "writes" | "calls";
  readonly step: number;
}

/** A change that is accounted for: whole, or in some columns. */
export interface Claim {
  readonly change: RowChange;
  readonly columns?: readonly string[] | undefined;
  /** For an added row, the columns that may differ from their defaults. */
  readonly asked?: readonly string[];
}

export interface Outcome {
  readonly passed: boolean;
  /** It failed only because an assertion that it refers to did. */
  readonly isMoot?: boolean;
  /** The share of it that was done, from 0 to 1. */
  readonly credit?: number | undefined;
  /** Rows that fail only by some items of a set, the best first. */
  readonly attempts?: readonly { readonly change: RowChange; readonly credit: number }[] | undefined;
  /** For `distinct_rows`: names of the rows that it matched, and how many it can use. */
  readonly demand?: { readonly rows: readonly string[]; readonly min: number; readonly max: number } | undefined;
  readonly found: string;
  readonly requests: number[];
  /** The row that comes closest, given the rows that assertions have matched. */
  readonly nearest?: ((matched: ReadonlySet<RowChange>) => AssertionResult["nearest"]) | undefined;
  /** For references. */
  readonly rows?: readonly Row[];
  /** For `order`. */
  readonly moments?: readonly Moment[];
  /** For the closed world. */
  readonly claims?: readonly Claim[];
  /** Changes that break `strict` unless `allow` covers them. */
  readonly sideEffects?: readonly { readonly change: RowChange; readonly columns: readonly string[] }[];
}

export interface Assertion {
  readonly id: string | undefined;
  readonly description: string | undefined;
  readonly wanted: string;
  /** Present if later assertions may refer to the rows that it matched. */
  readonly fields?: FieldFinder;
  /** Whether `order` may name it. */
  readonly isEvent?: boolean;
  /** Whether it holds for an agent that does nothing. */
  readonly isBan?: boolean;
  readonly isRefusal?: boolean;
  /** Whether it looks at what the agent said at the end. */
  readonly readsAnswer?: boolean;
  /** Its weight in the reward where the spec gives none; 1 if left out. */
  readonly usualWeight?: number;
  /** The kind of change that it wants. `columns` is empty where any will do. */
  readonly asksFor?: { readonly entity: Entity; readonly type: WriteType; readonly columns: readonly string[] };
  evaluate(grading: Grading): Outcome;
}

/** Reports its problems at `compilation.place`, and gives undefined if it cannot go on. */
export type AssertionCompiler = (written: unknown, compilation: Compilation) => Assertion | undefined;
