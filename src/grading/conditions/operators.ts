import type { Json } from "../../store/tables.js";
import { hasPhrase, says } from "../reading/sayings.js";
import type { Reading } from "../reading/reading.js";
import { show } from "../wording.js";
import { compilePythonPattern, type Pattern } from "./python-pattern.js";
import type { Scope } from "./scope.js";
import { asNumber, asText, BadOperand, comparisonWith, equalityWith, shownText, type ValueKind } from "./values.js";
import { hasOnlyNumber, wholeWordTest } from "./words.js";

export type Test = (value: Json, scope: Scope) => boolean;

export interface Operator {
  /** Throws `BadOperand`. */
  readonly make: (operand: unknown, kind: ValueKind) => Test;
  /** Holds exactly where the test that `make` gives does not. */
  readonly negated?: true;
  readonly takesReference?: true;
  /** Where typography is folded: whether that is done to the value alone, or to the operand too. */
  readonly folds?: "value" | "both";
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

function onText(kind: ValueKind, test: (text: string, scope: Scope) => boolean, read = asText): Test {
  if (kind === "boolean" || kind === "integer" || kind === "number") {
    throw new BadOperand(`this operator is for text, and the column holds a ${kind === "boolean" ? kind : "number"}`);
  }
  return (value, scope) => {
    const seen = read(value);
    return seen !== undefined && test(seen, scope);
  };
}

function onReading(kind: ValueKind, test: (reading: Reading) => boolean): Test {
  return onText(kind, (seen, { texts }) => test(texts.read(seen)), shownText);
}

function substring(method: "includes" | "startsWith" | "endsWith", fold = (text: string) => text): Operator {
  return {
    takesReference: true,
    folds: "both",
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
        return (value, scope) => (Array.isArray(value) ? value.some(equals) : inText(value, scope));
      });
      return (value, scope) => tests[quantifier]((test) => test(value, scope));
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

const wordsIn = (operand: unknown): string[] =>
  (Array.isArray(operand) ? list(operand) : [operand]).map((item) =>
    patternText(typeof item === "number" ? String(item) : text(item).trim()),
  );

const word: Operator = {
  takesReference: true,
  folds: "both",
  make(operand, kind) {
    // As JSON text, a line break before a word reads as a letter of it.
    const tests = wordsIn(operand)
      .map(wholeWordTest)
      .map((test) => [onText(kind, test), onReading(kind, ({ text }) => test(text))]);
    return (value, scope) => tests.every((ways) => ways.some((test) => test(value, scope)));
  },
};

const phrase: Operator = {
  takesReference: true,
  make(operand, kind) {
    const phrases = wordsIn(operand);
    return onReading(kind, (reading) => phrases.every((one) => hasPhrase(reading, one)));
  },
};

const saying: Operator = {
  takesReference: true,
  make(operand, kind) {
    const message = text(operand);
    return onReading(kind, (reading) => says(reading, message));
  },
};

const sameItems: Operator = {
  make(operand, kind) {
    if (!Array.isArray(operand)) throw new BadOperand(`expected a list, not ${show(operand)}`);
    if (kind !== "json" && kind !== "loose")
      throw new BadOperand("this operator is for a list, and the column holds none");
    const tests = operand.map((item) => equalityWith(item, kind));
    return (value) => {
      if (!Array.isArray(value) || value.length !== tests.length) return false;
      const left = [...value];
      return tests.every((test) => left.some(test) && left.splice(left.findIndex(test), 1));
    };
  },
};

const onlyNumber: Operator = {
  folds: "value",
  make(operand, kind) {
    const wanted = asNumber(operand);
    if (wanted === undefined) throw new BadOperand(`expected a number, not ${show(operand)}`);
    return onText(kind, (seen) => hasOnlyNumber(seen, wanted));
  },
};

const regex: Operator = {
  folds: "value",
  make(operand, kind) {
    const written = patternText(operand);
    let pattern: Pattern;
    try {
      pattern = compilePythonPattern(written);
    } catch (error) {
      throw new BadOperand(`broken pattern: ${(error as Error).message}`);
    }
    return onText(kind, (seen, { patterns }) => patterns.test(pattern, written, seen));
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
    phrase,
    says: saying,
    only_number: onlyNumber,
    regex,
    exists,
    not_null: exists,
    is_null: { ...exists, negated: true },
    same_items: sameItems,
    has_any: membership("some"),
    has_all: membership("every"),
  }),
);
