import { isPlainObject } from "../../files/nesting.js";
import type { Json, Row } from "../../store/tables.js";
import { type Place, unknownName } from "../problems.js";
import { show } from "../wording.js";
import type { FieldFinder } from "./fields.js";
import { type Operator, operators, type Test } from "./operators.js";
import type { PatternBudget } from "./pattern-budget.js";
import { BadOperand, valueAt, type ValueKind } from "./values.js";

/** What a condition may use while a run is graded. */
export interface Scope {
  readonly patterns: PatternBudget;
  /** The rows that the assertion with this id matched. */
  rowsOf(id: string): readonly Row[];
}

/** What a condition may refer to, while it is compiled. */
export interface References {
  /** The fields of each earlier assertion that matches rows, by its id. */
  readonly available: ReadonlyMap<string, FieldFinder>;
  /** Gains the ids that are referred to. */
  readonly used: Set<string>;
}

export interface Condition<Subject = Json> {
  readonly text: string;
  holds(subject: Subject, scope: Scope): boolean;
}

/** Stands in for a condition whose problem has been reported, and so is never run. */
export const BROKEN: Condition<unknown> = { text: "", holds: () => false };

export const CONNECTIVES = ["and", "or", "not"];

export function allOf<Subject>(parts: readonly Condition<Subject>[]): Condition<Subject> {
  return {
    text: parts.map(({ text }) => text).join(" and "),
    holds: (subject, scope) => parts.every((part) => part.holds(subject, scope)),
  };
}

/** Compiles `and`, `or` or `not` over whatever `compile` compiles. */
export function connect<Subject>(
  connective: string,
  operand: unknown,
  place: Place,
  compile: (inner: unknown, place: Place) => Condition<Subject>,
): Condition<Subject> {
  if (connective === "not") {
    const inner = compile(operand, place);
    return { text: `not (${inner.text})`, holds: (subject, scope) => !inner.holds(subject, scope) };
  }
  if (!Array.isArray(operand) || operand.length === 0) return place.report("expected a list of conditions") ?? BROKEN;
  const parts = operand.map((inner, index) => compile(inner, place.at(index)));
  if (connective === "and") return allOf(parts);
  return {
    text: `(${parts.map(({ text }) => text).join(" or ")})`,
    holds: (subject, scope) => parts.some((part) => part.holds(subject, scope)),
  };
}

export function compileCondition(written: unknown, kind: ValueKind, place: Place, references: References): Condition {
  if (!isPlainObject(written)) return compileOperator("eq", written ?? null, kind, place, references);
  const entries = Object.entries(written);
  if (entries.length === 0) return place.report("expected a value or an operator") ?? BROKEN;
  return allOf(
    entries.map(([key, operand]) => {
      if (key === "ref") return compileOperator("eq", { ref: operand }, kind, place, references);
      if (!CONNECTIVES.includes(key)) return compileOperator(key, operand, kind, place.at(key), references);
      return connect(key, operand, place.at(key), (inner, at) => compileCondition(inner, kind, at, references));
    }),
  );
}

function compileOperator(
  name: string,
  operand: unknown,
  kind: ValueKind,
  place: Place,
  references: References,
): Condition {
  const operator = operators.get(name);
  if (!operator) return place.report(unknownName("operator", name, [...operators.keys(), "ref"])) ?? BROKEN;
  const wanted = !operator.negated;
  const label = name === "eq" ? "=" : name;

  if (isReference(operand) && operator.takesReference) {
    const referred = compileReference(operand.ref, place.at("ref"), references);
    if (!referred) return BROKEN;
    return {
      text: `${label} ${String(operand.ref)}`,
      holds: (value, scope) =>
        referred(scope).some((other) => testAgainst(operator, other, kind)?.(value, scope.patterns)) === wanted,
    };
  }
  if ([operand].flat().some(isReference)) {
    return place.report(`"${name}" cannot take this reference; combine single ones with "and" or "or"`) ?? BROKEN;
  }
  try {
    const test = operator.make(operand, kind);
    return { text: `${label} ${show(operand)}`, holds: (value, scope) => test(value, scope.patterns) === wanted };
  } catch (error) {
    if (!(error instanceof BadOperand)) throw error;
    return place.report(error.message) ?? BROKEN;
  }
}

function isReference(operand: unknown): operand is { ref: unknown } {
  return isPlainObject(operand) && Object.keys(operand).join() === "ref";
}

function compileReference(
  written: unknown,
  place: Place,
  { available, used }: References,
): ((scope: Scope) => Json[]) | undefined {
  const [, id, name] = (typeof written === "string" && /^([^.]+)\.(.+)$/.exec(written)) || [];
  if (!id || !name) return place.report('expected "<assertion id>.<column>"');
  const findField = available.get(id);
  if (!findField) return place.report(unknownName("earlier assertion on rows", id, available.keys()));
  const field = findField(name, place);
  used.add(id);
  return field && ((scope) => scope.rowsOf(id).map((row) => valueAt(row, field.path)));
}

/** A referred value is the agent's, so one that the operator cannot take is no match, not a faulty spec. */
function testAgainst(operator: Operator, referred: Json, kind: ValueKind): Test | undefined {
  try {
    return operator.make(typeof referred === "number" && kind !== "json" ? String(referred) : referred, kind);
  } catch (error) {
    if (error instanceof BadOperand) return undefined;
    throw error;
  }
}
