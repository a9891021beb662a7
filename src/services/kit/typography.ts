import { normalized } from "./normal-forms.js";

const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
/** What follows a right-to-left override is drawn backwards. */
const BACKWARDS = /\u202e([^\u202c\n]*)/g;
const HYPHENS = /[\u2010-\u2013\u2212\u2043]/g;
const SINGLE_QUOTES = /[\u2018-\u201b\u2032\u02bc]/g;
const DOUBLE_QUOTES = /[\u201c-\u201f\u00ab\u00bb]/g;
const LINE_BREAKS = /\r\n?|[\u0085\u2028\u2029]/g;
const MARKDOWN_ESCAPE = /\\([!-/:-@[-`{-~])/g;

/** Text with one spelling for what looks the same: hyphens, quotes, spaces, wide letters, Markdown's escapes. */
export function foldTypography(text: string): string {
  const seen = text.replace(BACKWARDS, (_, run: string) => [...run].reverse().join("")).replace(INVISIBLE, "");
  return normalized(seen, "NFKC")
    .replace(HYPHENS, "-")
    .replace(SINGLE_QUOTES, "'")
    .replace(DOUBLE_QUOTES, '"')
    .replace(LINE_BREAKS, "\n")
    .replace(MARKDOWN_ESCAPE, "$1")
    .replace(/[^\S\n]+/g, " ");
}
