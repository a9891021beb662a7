// GitHub's search syntax: words, phrases and qualifiers, with AND, OR, NOT and brackets.
import { type ApiError, notImplemented } from "../../kit/errors.js";
import { invalid } from "../errors.js";

export interface Term {
  /** Undefined for free text. */
  readonly qualifier?: string;
  /** Several for `label:a,b`. */
  readonly values: readonly string[];
  readonly isQuoted: boolean;
}

export type Query =
  Term | { readonly not: Query } | { readonly all: readonly Query[] } | { readonly any: readonly Query[] };

const [MAX_LENGTH, MAX_TERMS, MAX_DEPTH] = [2000, 100, 10];
const TOKEN = /[()]|(?:"[^"]*"?|[^\s()"])+/g;
/** Repeating one of these widens a search. */
const ALTERNATIVES = ["repo", "org", "user", "owner", "author", "language", "extension"];

export const badQuery = (message: string): ApiError => invalid("Search", "q", "invalid", message);

export interface Vocabulary {
  readonly known: readonly string[];
  /** Those that GitHub has and the replica lacks. Any other `name:value` is text. */
  readonly lacking: readonly string[];
}

function termOf(token: string, { known, lacking }: Vocabulary): Query {
  if (/^-./s.test(token)) return { not: termOf(token.replace(/^-+(?=.)/s, ""), { known, lacking }) };
  const [, name = "", value = ""] = /^([a-z_-]+):(.+)$/is.exec(token) ?? [];
  const [qualifier, isQuoted] = [name.toLowerCase(), token.includes('"')];
  if (lacking.includes(qualifier)) throw notImplemented(`the search qualifier ${qualifier}:`);
  if (!known.includes(qualifier)) return { values: [token.replaceAll('"', "")], isQuoted };
  return {
    qualifier,
    values: (value.match(/(?:"[^"]*"?|[^,"])+/g) ?? [value]).slice(0, 50).map((one) => one.replaceAll('"', "")),
    isQuoted,
  };
}

function conjoin(parts: readonly Query[]): Query {
  const named = (qualifier: string): Query[] =>
    parts.filter(
      (part) => "qualifier" in part && ALTERNATIVES.indexOf(part.qualifier!) === ALTERNATIVES.indexOf(qualifier),
    );
  const groups = [ALTERNATIVES.slice(0, 4).flatMap(named), ...ALTERNATIVES.slice(4).map(named)].filter(
    (group) => group.length > 1,
  );
  return {
    all: [...parts.filter((part) => !groups.some((group) => group.includes(part))), ...groups.map((any) => ({ any }))],
  };
}

export function parseQuery(text: string, vocabulary: Vocabulary): Query {
  if (text.trim() === "") throw invalid("Search", "q", "missing");
  const tokens = text.length > MAX_LENGTH ? undefined : (text.match(TOKEN) ?? []);
  if (!tokens || tokens.length > MAX_TERMS) throw badQuery("The search is too long.");
  let at = 0;

  function group(depth: number): Query {
    if (depth > MAX_DEPTH) throw badQuery("The search nests too deeply.");
    const options: Query[][] = [[]];
    for (let negated = false; at < tokens!.length;) {
      const token = tokens![at++]!;
      if (token === ")" && depth > 0) break;
      if (token === "OR") options.push([]);
      else if (token === "NOT" || (token === "-" && tokens![at] === "(")) negated = !negated;
      else if (token !== "AND" && token !== ")") {
        const part = token === "(" ? group(depth + 1) : termOf(token, vocabulary);
        options.at(-1)!.push(negated ? { not: part } : part);
        negated = false;
      }
    }
    const filled = options.filter((parts) => parts.length > 0);
    return filled.length > 1 ? { any: filled.map(conjoin) } : conjoin(filled[0] ?? []);
  }
  return group(0);
}

export interface Logic<Result> {
  term(qualifier: string | undefined, value: string, term: Term): Result;
  not(result: Result): Result;
  all(results: Result[]): Result;
  any(results: Result[]): Result;
}

export function fold<Result>(query: Query, logic: Logic<Result>): Result {
  if ("not" in query) return logic.not(fold(query.not, logic));
  if ("all" in query) return logic.all(query.all.map((part) => fold(part, logic)));
  if ("any" in query) return logic.any(query.any.map((part) => fold(part, logic)));
  return logic.any(query.values.map((value) => logic.term(query.qualifier, value, query)));
}

/** The values given for a qualifier, or the free text, except what is negated. */
export function valuesOf(query: Query, qualifier: string | undefined): string[] {
  const flat = (lists: string[][]): string[] => lists.flat();
  return fold<string[]>(query, {
    term: (name, value) => (name === qualifier ? [value] : []),
    not: () => [],
    all: flat,
    any: flat,
  });
}

type Test<Item> = (item: Item) => boolean;

/** For what is searched in memory. */
export function testOf<Item>(query: Query, term: Logic<Test<Item>>["term"]): Test<Item> {
  return fold<Test<Item>>(query, {
    term,
    not: (test) => (item) => !test(item),
    all: (tests) => (item) => tests.every((test) => test(item)),
    any: (tests) => (item) => tests.some((test) => test(item)),
  });
}
