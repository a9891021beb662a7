import type { Json, Row } from "../../store/tables.js";
import type { Place } from "../problems.js";
import type { Texts } from "../reading/texts.js";
import { PatternBudget } from "./pattern-budget.js";

/** What a condition may use while a run is graded. */
export interface Scope {
  readonly patterns: PatternBudget;
  readonly texts: Texts;
  /** How many right items of a set a wrong one cancels. */
  readonly wrongItemCost: number;
  /** What conditions have worked out from references, each under itself. */
  readonly prepared: Map<unknown, unknown>;
  /** The rows that the assertion with this id matched. */
  rowsOf(id: string): readonly Row[];
}

/** For conditions that refer to no assertion. */
export function plainScope(texts: Texts): Scope {
  return { patterns: new PatternBudget(), texts, wrongItemCost: 1, prepared: new Map(), rowsOf: () => [] };
}

export interface Condition<Subject = Json> {
  readonly text: string;
  holds(subject: Subject, scope: Scope): boolean;
  /** From 0 to 1, for a condition that can be met in part. */
  readonly credit?: ((subject: Subject, scope: Scope) => number) | undefined;
  /** How a subject that fails falls short, where showing it would not tell. */
  readonly shortfall?: ((subject: Subject, scope: Scope) => string) | undefined;
}

/** Gives the values that `{ ref }` stands for; undefined, once reported, if it is faulty. */
export type ReferenceCompiler = (written: unknown, place: Place) => ((scope: Scope) => Json[]) | undefined;

/** Stands in for a condition whose problem has been reported, and so is never run. */
export const BROKEN: Condition<unknown> = { text: "", holds: () => false };
