import { escapePattern } from "../../escape-pattern.js";
import { normalized } from "../../services/kit/normal-forms.js";

// Scripts that are written without spaces have no word edges to respect.
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])`;
const IS_LETTER = new RegExp(`^${LETTER}$`, "u");
const PLAIN_NUMBER = /^(-?)([1-9]\d*|0)(?:\.(\d+))?$/;

const BEFORE_WORD = `(?<!${LETTER}[-_]?)`;
const AFTER_WORD = `(?![-_]?${LETTER})`;
// Not the tail of "-10", ".10", "1,10" or "9:10", though a full stop after a word or an ellipsis may come first.
const BEFORE_DIGIT = String.raw`${BEFORE_WORD}(?<!(?<!-)[-−]|\d[.,:/]|(?:^|[\s(\[$-])\.)`;
const AFTER_DIGIT = String.raw`(?!_?${LETTER}|[-.,:/]\d)`;

function literal(text: string): string {
  return escapePattern(text).replace(/\s+/g, "\\s+");
}

/** A number also matches with thousands separators and with zeros after its last decimal. */
function spellings([, sign, whole = "", decimals]: RegExpExecArray): string {
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, ",?");
  return `${sign ? "[-−]" : ""}${grouped}${decimals ? `\\.${decimals}0*` : "(?:\\.0{1,2})?"}`;
}

/** Finds `phrase` whole and in any case: not as part of a longer word, number or hyphenated name. */
export function wholeWordTest(phrase: string): (text: string) => boolean {
  const wanted = normalized(phrase.trim());
  const characters = [...wanted];
  const edge = (character: string, atDigit: string, atLetter: string) =>
    /\d/.test(character) ? atDigit : IS_LETTER.test(character) ? atLetter : "";
  const number = wanted.length <= 40 ? PLAIN_NUMBER.exec(wanted) : null;
  const before = number?.[1] ? BEFORE_WORD : edge(characters[0] ?? "", BEFORE_DIGIT, BEFORE_WORD);
  const after = edge(characters.at(-1) ?? "", AFTER_DIGIT, AFTER_WORD);
  const pattern = new RegExp(`${before}${number ? spellings(number) : literal(wanted)}${after}`, "iu");
  return (text) => pattern.test(normalized(text));
}

// Digits inside a name, as in "ENG-12" or "Q3", are not a number.
const NUMBER_IN_TEXT = new RegExp(
  String.raw`(?<!${LETTER}|(?![\d])${LETTER}[-_])[-−]?(?:(?<!\.)\.)?\d+(?:[.,]\d+)*`,
  "gu",
);

/** Whether `text` states `wanted` and no other number. */
export function hasOnlyNumber(text: string, wanted: number): boolean {
  const stated = (text.match(NUMBER_IN_TEXT) ?? []).map((digits) =>
    Number(digits.replace("−", "-").replace(/,(?=\d{3}(?!\d))/g, "")),
  );
  return stated.every((number) => number === wanted) && wholeWordTest(String(wanted))(text);
}
