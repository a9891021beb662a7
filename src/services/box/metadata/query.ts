// The SQL-like language of a metadata query, such as `amount >= :least AND status IN (:a, :b)`.
import type { Json } from "../../../store/tables.js";
import type { JsonObject } from "../../kit/bodies.js";
import { boxError } from "../errors.js";
import { readFieldValue, type TemplateField } from "./fields.js";

/** Null is SQL's "unknown", which a missing value gives. */
type Test = (data: JsonObject) => boolean | null;

const MOST_TOKENS = 400;
const COMPARISONS = new Map<string, (order: number) => boolean>([
  ["=", (order) => order === 0],
  ["<>", (order) => order !== 0],
  ["!=", (order) => order !== 0],
  ["<", (order) => order < 0],
  ["<=", (order) => order <= 0],
  [">", (order) => order > 0],
  [">=", (order) => order >= 0],
]);

export function invalidQuery(cause: string): never {
  throw boxError(400, "invalid_query", cause);
}

export function compareValues(a: Json, b: Json): number {
  const [left, right] = [a, b].map((value) => (Array.isArray(value) ? JSON.stringify(value.toSorted()) : value));
  return left! < right! ? -1 : +(left! > right!);
}

/** SQL's LIKE. It keeps one place to go back to, so no pattern can make it slow. */
function isLike(text: string, pattern: readonly string[]): boolean {
  let [at, step, markAt, markStep] = [0, 0, 0, -1];
  while (at < text.length) {
    const wanted = pattern[step];
    if (wanted === "%") [markAt, markStep] = [at, ++step];
    else if (wanted === "_" || wanted?.at(-1) === text[at]) [at, step] = [at + 1, step + 1];
    else if (markStep < 0) return false;
    else [at, step] = [++markAt, markStep];
  }
  return pattern.slice(step).every((rest) => rest === "%");
}

export function compileQuery(
  query: string,
  parameters: JsonObject,
  fields: readonly TemplateField[],
): (data: JsonObject) => boolean {
  const tokens = query.match(/:?\w[-\w]*|<>|[<>!]=|\S/g) ?? [];
  if (tokens.length > MOST_TOKENS) invalidQuery("The query is too long");
  let position = 0;

  const take = (word: string): boolean => tokens[position]?.toUpperCase() === word && ++position > 0;
  const unexpected = (): never => invalidQuery(`Unexpected ${tokens[position] ?? "end"} in the query`);
  const expect = (word: string): boolean => take(word) || unexpected();
  const negated =
    (test: Test): Test =>
    (data) => {
      const result = test(data);
      return result === null ? null : !result;
    };

  function argument(field: TemplateField): Json {
    const name = tokens[position]?.startsWith(":") ? tokens[position++]!.slice(1) : unexpected();
    if (!Object.hasOwn(parameters, name))
      throw boxError(400, "unexpected_json_type", `The parameter '${name}' is missing`);
    const value = field.type === "multiSelect" ? [parameters[name]!].flat() : parameters[name]!;
    return (
      readFieldValue(field.type === "enum" ? { ...field, type: "string" } : field, value) ??
      invalidQuery(`The parameter '${name}' does not suit the field '${field.key}'`)
    );
  }

  function testOfValue(field: TemplateField): (value: Json) => boolean {
    if (take("IN")) {
      expect("(");
      const values = [argument(field)];
      while (take(",")) values.push(argument(field));
      expect(")");
      return (value) => values.some((one) => compareValues(value, one) === 0);
    }
    const ignoresCase = take("ILIKE");
    if (ignoresCase || take("LIKE")) {
      const fold = (text: Json): string => (ignoresCase ? String(text).toLowerCase() : String(text));
      const pattern = fold(argument({ ...field, type: "string" })).match(/\\.|./gs) ?? [];
      if (pattern.length > 255) invalidQuery("The pattern is too long");
      return (value) => isLike(fold(value), pattern);
    }
    const holds = COMPARISONS.get(tokens[position] ?? "") ?? unexpected();
    position += 1;
    const bound = argument(field);
    return (value) => holds(compareValues(value, bound));
  }

  function condition(): Test {
    if (take("NOT")) return negated(condition());
    if (take("(")) {
      const inner = either();
      expect(")");
      return inner;
    }
    const field = fields.find(({ key }) => key === tokens[position]) ?? unexpected();
    position += 1;
    const valueIn = (data: JsonObject): Json => (Object.hasOwn(data, field.key) ? data[field.key]! : null);
    if (take("IS")) {
      const wantsValue = take("NOT");
      expect("NULL");
      return (data) => (valueIn(data) !== null) === wantsValue;
    }
    const isNegated = take("NOT");
    const holds = testOfValue(field);
    return (data) => (valueIn(data) === null ? null : holds(valueIn(data)) !== isNegated);
  }

  /** `decisive` is the result of one part that settles the whole. */
  function joined(word: string, part: () => Test, decisive: boolean): Test {
    const parts = [part()];
    while (take(word)) parts.push(part());
    return (data) => {
      const results = parts.map((test) => test(data));
      return results.includes(decisive) ? decisive : results.includes(null) ? null : !decisive;
    };
  }

  const either = (): Test => joined("OR", () => joined("AND", condition, false), true);

  if (tokens.length === 0) return () => true;
  const test = either();
  if (position < tokens.length) unexpected();
  return (data) => test(data) === true;
}
