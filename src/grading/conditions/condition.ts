import { isPlainObject } from "../../files/nesting.js";
import { foldTypography } from "../../services/kit/typography.js";
import type { Json } from "../../store/tables.js";
import { type Place, unknownName } from "../problems.js";
import { show } from "../wording.js";
import type { Field, FieldFinder } from "./fields.js";
import { type Operator, operators, type Test } from "./operators.js";
import { compilePairs } from "./pairs.js";
import { BROKEN, type Condition, type ReferenceCompiler, type Scope } from "./scope.js";
import { SET_KINDS } from "./set-kinds.js";
import { compileSet } from "./sets.js";
import { BadOperand, isReference, valueAt, type ValueKind } from "./values.js";

/** What a condition may use while it is compiled. */
export interface References {
  /** The fields of each earlier assertion that matches rows, by its id. */
  readonly available: ReadonlyMap<string, FieldFinder>;
  /** Gains the ids that are referred to. */
  readonly used: Set<string>;
  /** Whether text operators fold typography in every column. */
  readonly foldsText: boolean;
  /** What grading will need beyond the journal. */
  readonly needs: { people: boolean; identifiers: boolean };
}

/** What a condition is about. */
export type Topic = Pick<Field, "kind" | "isProse">;

export const LOOSE: Topic = { kind: "loose" };

export const OPERATOR_NAMES = [...operators.keys(), ...Object.keys(SET_KINDS), "pairs"];

export const CONNECTIVES = ["and", "or", "not"];

export function allOf<Subject>(parts: readonly Condition<Subject>[]): Condition<Subject> {
  const partial = parts.filter(({ credit }) => credit);
  const credit = (subject: Subject, scope: Scope): number =>
    parts.every((part) => part.credit ?? part.holds(subject, scope))
      ? partial.reduce((sum, part) => sum + part.credit!(subject, scope), 0) / partial.length
      : 0;
  return {
    credit: partial.length > 0 ? credit : undefined,
    shortfall: (subject, scope) => parts.flatMap((part) => part.shortfall?.(subject, scope) || []).join("; "),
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

export function compileCondition(written: unknown, about: Topic, place: Place, references: References): Condition {
  if (!isPlainObject(written)) return compileOperator("eq", written ?? null, about, place, references);
  const entries = Object.entries(written);
  if (entries.length === 0) return place.report("expected a value or an operator") ?? BROKEN;
  return allOf(
    entries.map(([key, operand]) => {
      if (key === "ref") return compileOperator("eq", { ref: operand }, about, place, references);
      if (!CONNECTIVES.includes(key)) return compileOperator(key, operand, about, place.at(key), references);
      return connect(key, operand, place.at(key), (inner, at) => compileCondition(inner, about, at, references));
    }),
  );
}

function foldedOperand(operand: unknown): unknown {
  if (Array.isArray(operand)) return operand.map(foldedOperand);
  return typeof operand === "string" ? foldTypography(operand) : operand;
}

function folding(operator: Operator): Operator {
  return {
    ...operator,
    make(operand, kind) {
      const test = operator.make(operator.folds === "value" ? operand : foldedOperand(operand), kind);
      return (value, scope) => test(typeof value === "string" ? scope.texts.read(value).text : value, scope);
    },
  };
}

function compileOperator(
  name: string,
  operand: unknown,
  { kind, isProse }: Topic,
  place: Place,
  references: References,
): Condition {
  const compileReference = referenceCompiler(references);
  if (name === "pairs" || Object.hasOwn(SET_KINDS, name)) {
    if (!["text", "json", "loose"].includes(kind)) return place.report("this operator is for text") ?? BROKEN;
    const kinds = name === "pairs" && isPlainObject(operand) ? [operand.of].flat() : [name];
    for (const need of ["people", "identifiers"] as const) references.needs[need] ||= kinds.includes(need);
    return name === "pairs"
      ? compilePairs(operand, place, compileReference)
      : compileSet(name, operand, place, compileReference);
  }
  const plain = operators.get(name);
  if (!plain) return place.report(unknownName("operator", name, [...OPERATOR_NAMES, "ref"])) ?? BROKEN;
  const operator = isProse || (references.foldsText && plain.folds) ? folding(plain) : plain;
  const wanted = !operator.negated;
  const label = name === "eq" ? "=" : name;

  if (isReference(operand) && operator.takesReference) {
    const referred = compileReference(operand.ref, place.at("ref"));
    if (!referred) return BROKEN;
    return {
      text: `${label} ${String(operand.ref)}`,
      holds: (value, scope) =>
        referred(scope).some((other) => testAgainst(operator, other, kind)?.(value, scope)) === wanted,
    };
  }
  if ([operand].flat().some(isReference)) {
    return place.report(`"${name}" cannot take this reference; combine single ones with "and" or "or"`) ?? BROKEN;
  }
  try {
    const test = operator.make(operand, kind);
    return { text: `${label} ${show(operand)}`, holds: (value, scope) => test(value, scope) === wanted };
  } catch (error) {
    if (!(error instanceof BadOperand)) throw error;
    return place.report(error.message) ?? BROKEN;
  }
}

export function referenceCompiler({ available, used }: References): ReferenceCompiler {
  return (written, place) => {
    const [, id, name] = (typeof written === "string" && /^([^.]+)\.(.+)$/.exec(written)) || [];
    if (!id || !name) return place.report('expected "<assertion id>.<column>"');
    const findField = available.get(id);
    if (!findField) return place.report(unknownName("earlier assertion on rows", id, available.keys()));
    const field = findField(name, place);
    used.add(id);
    return field && ((scope) => scope.rowsOf(id).map((row) => valueAt(row, field.path)));
  };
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
