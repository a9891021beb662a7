import type { Json } from "../../store/tables.js";
import { show } from "../wording.js";
import type { PatternBudget } from "./pattern-budget.js";
import { compilePythonPattern, type Pattern } from "./python-pattern.js";
import { asNumber, asText, BadOperand, comparisonWith, equalityWith, type ValueKind } from "./values.js";
import { hasOnlyNumber, wholeWordTest } from "./words.js";

export type Test = (value: Json, patterns: PatternBudget) => boolean;

export interface Operator {
  /** Throws `BadOperand`. */
  readonly make: (operand: unknown, kind: ValueKind) => Test;
  /** Holds exactly where the test that `make` gives does not. */
  readonly negated?: true;
  readonly takesReference?: true;
}

const LONGEST_PATTERN = 5000;

function list(operand: unknown): unknown[] {
  if (Array.isArray(operand) && operand.length > 0) return operand;
  throw new BadOperand(`expected a list of one or more values, not ${show(operand)}`);
}

function text(operand: unknown): string {
  if (typeof operand === "string" && operand !== "") return operand;
  throw new BadOperand(`expected text in quotes, at least one character long, not ${show(operand)}`);
}

function patternText(operand: unknown): string {
  if (text(operand).length <= LONGEST_PATTERN) return text(operand);
  throw new BadOperand(`expected at most ${LONGEST_PATTERN} characters`);
}

function onText(kind: ValueKind, test: (text: string, patterns: PatternBudget) => boolean): Test {
  if (kind === "boolean" || kind === "integer" || kind === "number") {
    throw new BadOperand(`this operator is for text, and the column holds a ${kind === "boolean" ? kind : "number"}`);
  }
  return (value, patterns) => {
    const seen = asText(value);
    return seen !== undefined && test(seen, patterns);
  };
}

function substring(method: "includes" | "startsWith" | "endsWith", fold = (text: string) => text): Operator {
  return {
    takesReference: true,
    make(operand, kind) {
      const wanted = fold(text(operand));
      return onText(kind, (seen) => fold(seen)[method](wanted));
    },
  };
}

function order(holds: (difference: number) => boolean): Operator {
  return {
    takesReference: true,
    make(operand, kind) {
      const compare = comparisonWith(operand, kind);
      return (value) => holds(compare(value) ?? NaN);
    },
  };
}

function membership(quantifier: "some" | "every"): Operator {
  return {
    make(operand, kind) {
      const tests = list(operand).map((item): Test => {
        const equals = equalityWith(item, kind === "loose" ? kind : "json");
        const wanted = kind === "json" && typeof item !== "string" ? undefined : text(item);
        const inText = onText(kind, (seen) => wanted !== undefined && seen.includes(wanted));
        return (value, patterns) => (Array.isArray(value) ? value.some(equals) : inText(value, patterns));
      });
      return (value, patterns) => tests[quantifier]((test) => test(value, patterns));
    },
  };
}

const eq: Operator = { make: equalityWith, takesReference: true };
const ne: Operator = { ...eq, negated: true };
const contains = substring("includes");
const lower = (text: string) => text.toLowerCase();

const oneOf: Operator = {
  make(operand, kind) {
    const tests = list(operand).map((item) => equalityWith(item, kind));
    return (value) => tests.some((test) => test(value));
  },
};

const exists: Operator = {
  make(operand) {
    if (typeof operand !== "boolean") throw new BadOperand(`expected true or false, not ${show(operand)}`);
    return (value) => (value !== null) === operand;
  },
};

const word: Operator = {
  takesReference: true,
  make(operand, kind) {
    const tests = (Array.isArray(operand) ? list(operand) : [operand]).map((item) =>
      wholeWordTest(patternText(typeof item === "number" ? String(item) : text(item).trim())),
    );
    return onText(kind, (seen) => tests.every((test) => test(seen)));
  },
};

const onlyNumber: Operator = {
  make(operand, kind) {
    const wanted = asNumber(operand);
    if (wanted === undefined) throw new BadOperand(`expected a number, not ${show(operand)}`);
    return onText(kind, (seen) => hasOnlyNumber(seen, wanted));
  },
};

const regex: Operator = {
  make(operand, kind) {
    const written = patternText(operand);
    let pattern: Pattern;
    try {
      pattern = compilePythonPattern(written);
    } catch (error) {
      throw new BadOperand(`broken pattern: ${(error as Error).message}`);
    }
    return onText(kind, (seen, patterns) => patterns.test(pattern, written, seen));
  },
};

export const operators: ReadonlyMap<string, Operator> = new Map(
  Object.entries<Operator>({
    eq,
    ne,
    neq: ne,
    not_eq: ne,
    in: oneOf,
    not_in: { ...oneOf, negated: true },
    gt: order((difference) => difference > 0),
    gte: order((difference) => difference >= 0),
    lt: order((difference) => difference < 0),
    lte: order((difference) => difference <= 0),
    contains,
    not_contains: { ...contains, negated: true },
    i_contains: substring("includes", lower),
    starts_with: substring("startsWith"),
    ends_with: substring("endsWith"),
    i_starts_with: substring("startsWith", lower),
    i_ends_with: substring("endsWith", lower),
    word,
    only_number: onlyNumber,
    regex,
    exists,
    not_null: exists,
    is_null: { ...exists, negated: true },
    has_any: membership("some"),
    has_all: membership("every"),
  }),
);
