// The text after `~`: words in any order, phrases, wildcards, and Lucene's AND, OR and NOT.
import { sql } from "kysely";
import { notImplemented } from "../../kit/errors.js";
import { formsOf, UNSPACED } from "../../kit/words.js";
import { failJql } from "../errors.js";
import { allOf, anyOf, not, type Sql } from "./sql.js";

interface Sought {
  /** For Postgres's `~*`. */
  readonly pattern: string;
  /** For `ilike`, which is far cheaper and rules out most rows. */
  readonly hint: string;
  readonly isExcluded: boolean;
}

/** Any one of the lists must match whole. */
export type TextQuery = readonly (readonly Sought[])[];

// Text is stored in byte order, in which Postgres knows the letters and the case of ASCII alone.
const LETTERS = String.raw`a-z0-9\u00c0-\u1fff`;
const WORDS = /[\p{L}\p{M}\p{N}*?]+/gu;
const LONGEST_TEXT = 1000;

function letterPattern(letter: string): string {
  if (letter === "*" || letter === "?") return `[${LETTERS}]${letter === "*" ? "*" : ""}`;
  const upper = letter.toUpperCase();
  return letter < "\x80" || upper === letter || upper.length > letter.length ? letter : `[${letter}${upper}]`;
}

function sought(words: readonly string[], isStemmed: boolean, isExcluded: boolean): Sought {
  const stems = words.map((word) => (isStemmed ? formsOf(word) : undefined) ?? { stem: word, endings: "" });
  const body = stems.map(({ stem, endings }) => [...stem].map(letterPattern).join("") + endings).join(`[^${LETTERS}]+`);
  const pattern = UNSPACED.test(body) ? body : `(^|[^${LETTERS}])${body}($|[^${LETTERS}])`;
  return { pattern, hint: `%${/[a-z0-9]+/.exec(stems[0]!.stem)?.[0] ?? ""}%`, isExcluded };
}

export function readText(field: string, text: string): TextQuery {
  if (text.trim() === "") failJql(`The field '${field}' does not support searching for an empty string.`);
  if (/^\s*[*?]/.test(text)) {
    const [first] = text.trim();
    failJql(
      `The text query '${text}' for field '${field}' is not valid: the '${first}' character is not allowed at the start of a wildcard query.`,
    );
  }
  if (text.length > LONGEST_TEXT || text.split('"').length % 2 === 0)
    failJql(`Unable to parse the text '${text}' for field '${field}'.`);
  const alternatives: Sought[][] = [[]];
  let isNegated = false;
  for (const [part, sign, phrase] of text.matchAll(/([-+!]?)(?:"([^"]*)"(?:~\d*)?|[^\s"]+)/g)) {
    if (/[^\s\\](~[\d.]*|\^[\d.]+)$/.test(part)) throw notImplemented("fuzzy, proximity and boosted text search");
    if (/^(AND|OR|NOT|&&|\|\|)$/.test(part) && /[()]/.test(text)) throw notImplemented("brackets in text search");
    if (part === "OR" || part === "||") alternatives.push([]);
    else if (part === "NOT") isNegated = true;
    else if (part !== "AND") {
      const found =
        (phrase?.replace(/[*?]/g, " ") ?? part.replace(/\\+[*?]|\?+$/g, " ")).toLowerCase().match(WORDS) ?? [];
      const words = found.flatMap((word) => word.replace(/^[*?]+/, "").replace(/\*+/g, "*") || []);
      if (words.join("").replace(/[^*?]/g, "").length > 8)
        failJql(`Unable to parse the text '${text}' for field '${field}'.`);
      const isExcluded = isNegated || sign === "-" || sign === "!";
      if (words.length > 0) alternatives.at(-1)!.push(sought(words, phrase === undefined, isExcluded));
      isNegated = false;
    }
  }
  return alternatives.filter((all) => all.length > 0);
}

/** Null where `text` is. */
export function matchesText(text: Sql, query: TextQuery): Sql {
  const one = ({ pattern, hint, isExcluded }: Sought): Sql => {
    const found = sql`(${text} ilike ${hint} and ${text} ~* ${pattern})`;
    return isExcluded ? not(found) : found;
  };
  return anyOf(query.map((all) => allOf(all.map(one))));
}
