import type { Row } from "../../store/tables.js";
import type { References, Scope } from "../conditions/condition.js";
import type { FieldFinder } from "../conditions/fields.js";
import type { PatternBudget } from "../conditions/pattern-budget.js";
import type { Entities } from "../entities.js";
import type { Evidence, RowChange } from "../evidence.js";
import type { Place } from "../problems.js";
import type { AssertionResult } from "../result.js";

/** What an assertion may use while it is compiled. */
export interface Compilation {
  readonly place: Place;
  readonly entities: Entities;
  readonly references: References;
  /** The ids of the earlier assertions that `order` may name. */
  readonly events: ReadonlySet<string>;
  readonly strict: boolean;
  /** Gains the operations that are named, to be checked against the vendor's. */
  readonly operations: { name: string; place: Place }[];
}

/** What an assertion may use while a run is graded. */
export interface Grading extends Scope {
  readonly evidence: Evidence;
  /** For finding the nearest row, which must not spend what the verdict needs. */
  readonly hintPatterns: PatternBudget;
  /** The rows that `added` assertions have matched so far. */
  readonly added: Set<RowChange>;
  outcomeOf(id: string): Outcome;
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
  readonly columns?: readonly string[];
}

export interface Outcome {
  readonly passed: boolean;
  readonly found: string;
  readonly requests: number[];
  readonly nearest?: AssertionResult["nearest"];
  /** For references. */
  readonly rows?: readonly Row[];
  /** For `order`. */
  readonly moments?: readonly Moment[];
  /** For the closed world. */
  readonly claims?: readonly Claim[];
  /** Changes that break `strict` unless `allow` covers them. */
  readonly sideEffects?: readonly Required<Claim>[];
}

export interface Assertion {
  readonly id: string | undefined;
  readonly description: string | undefined;
  readonly wanted: string;
  /** Present if later assertions may refer to the rows that it matched. */
  readonly fields?: FieldFinder;
  /** Whether `order` may name it. */
  readonly isEvent?: boolean;
  evaluate(grading: Grading): Outcome;
}

/** Reports its problems at `compilation.place`, and gives undefined if it cannot go on. */
export type AssertionCompiler = (written: unknown, compilation: Compilation) => Assertion | undefined;
