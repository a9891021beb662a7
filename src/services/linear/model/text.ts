// Comparing text without regard to case or accents, the same way on every store and in every locale.
import { decomposedSql, normalized } from "../../kit/normal-forms.js";
import type { Statement } from "./statement.js";

/** Letters that count as another although they are not its capital. */
const VARIANTS = new Map([
  ["İ", "i"],
  ["ẞ", "ß"],
  ["ς", "σ"],
]);

const LETTERS_AT_ONCE = 64;

const lowerLetter = (letter: string): string => {
  const lower = VARIANTS.get(letter) ?? letter.toLowerCase();
  return lower.length === letter.length ? lower : letter;
};

export function lowerCase(text: string): string {
  return [...text].map(lowerLetter).join("");
}

/** SQL for `text` with the variants of the letters of `sought`, which is in lower case, replaced by them. */
export function withoutVariantsSql(text: string, sought: string): string {
  return [...VARIANTS].reduce(
    (sql, [variant, letter]) => (sought.includes(letter) ? `replace(${sql}, '${variant}', '${letter}')` : sql),
    text,
  );
}

/**
 * SQL for `text` in lower case, as far as that matters for finding `sought` in it. Under the C collation `lower`
 * knows only ASCII, so the other letters of `sought` are mapped by hand.
 */
export function lowerCaseSql(text: string, sought: string, statement: Statement): string {
  const letters = [...new Set(lowerCase(sought))].filter((letter) => {
    return letter > "\x7f" && lowerLetter(letter.toUpperCase()) === letter && letter.toUpperCase() !== letter;
  });
  const lower = withoutVariantsSql(`lower(${text} COLLATE "C")`, lowerCase(sought));
  if (letters.length === 0) return lower;
  const capitals = letters.map((letter) => letter.toUpperCase());
  // `translate` compares each character with each letter. Between two subqueries, the time limit can stop it.
  let sql = lower;
  for (let at = 0; at < letters.length; at += LETTERS_AT_ONCE) {
    const [from, to] = [capitals, letters].map((all) => statement.value(all.slice(at, at + LETTERS_AT_ONCE).join("")));
    sql = `translate((SELECT ${sql}), ${from}, ${to})`;
  }
  return sql;
}

export function withoutAccents(text: string): string {
  return normalized(text, "NFD").replace(/[\u0300-\u036f]/g, "");
}

export function withoutAccentsSql(text: string): string {
  return String.raw`regexp_replace(${decomposedSql(text)}, '[\u0300-\u036f]', '', 'g')`;
}
