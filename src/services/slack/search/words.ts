import { sql, type RawBuilder } from "kysely";
import type { Json } from "../../../store/tables.js";
import { emojiToNames } from "../emoji.js";
import { referenceIn, type Term } from "./query.js";

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Thai}]/u;
const ENDINGS = "(?:e|s|es|ed|ing)";
const TEXT_FIELDS = new Set(["text", "title", "pretext", "value", "fallback", "alt_text", "url", "user_id"]);

const escapeRegExp = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** The pieces of text that a match must hold, in order. */
function piecesOf({ text, isPhrase, isPrefix }: Term): { pieces: string[]; areWords: boolean; takesEndings: boolean } {
  const lower = (text.startsWith("<") ? referenceIn(text) : text).toLowerCase();
  const words = lower.match(WORD);
  if (!words || UNSPACED.test(lower)) return { pieces: [lower || text], areWords: false, takesEndings: false };
  const takesEndings = !isPhrase && !isPrefix && words.length === 1 && /^[a-z]{3,}$/.test(lower);
  const stem = /^(.{3,}?)(?:ing|ed|es|(?<!s)s|e)$/.exec(lower)?.[1];
  return {
    pieces: takesEndings && stem && (stem.length > 3 || lower.endsWith("s")) ? [stem] : words,
    areWords: true,
    takesEndings,
  };
}

/** Matches whole words in any case, across any punctuation between them. */
function patternOf(term: Term): RegExp {
  const { pieces, areWords, takesEndings } = piecesOf(term);
  // An emoji may be stored as a character or by name.
  if (!areWords) return new RegExp([pieces[0]!, emojiToNames(pieces[0]!)].map(escapeRegExp).join("|"), "giu");
  const letter = String.raw`[\p{L}\p{M}\p{N}]`;
  const tail = term.isPrefix ? `${letter}*` : takesEndings ? `${ENDINGS}?` : "";
  return new RegExp(`(?<!${letter})${pieces.join(String.raw`[^\p{L}\p{M}\p{N}]+`)}${tail}(?!${letter})`, "giu");
}

/** A condition that every match meets, to spare fetching most of what does not. The tables fold case in ASCII only. */
export function mayMatch(terms: readonly Term[], text: RawBuilder<unknown>): RawBuilder<boolean> {
  const needed = terms.flatMap((term) =>
    term.isNegated ? [] : piecesOf(term).pieces.flatMap((piece) => piece.match(/[a-z0-9]+/g) ?? []),
  );
  const longest = needed.sort((a, b) => b.length - a.length).slice(0, 4);
  return sql`(${sql.join([sql`true`, ...longest.map((piece) => sql`${text} ilike ${`%${piece}%`}`)], sql` and `)})`;
}

/** Scores texts against the terms: undefined for no match, and otherwise more for more hits. */
export function scorerOf(terms: readonly Term[]): (text: string) => number | undefined {
  const patterns = terms.map(patternOf);
  return (text) => {
    let score = 0;
    for (const [index, pattern] of patterns.entries()) {
      const hits = text.match(pattern)?.length ?? 0;
      if (hits > 0 === terms[index]!.isNegated) return undefined;
      score += hits;
    }
    return score;
  };
}

export function highlight(text: string, terms: readonly Term[]): string {
  const sources = terms.filter((term) => !term.isNegated).map((term) => patternOf(term).source);
  if (sources.length === 0) return text;
  const pattern = new RegExp(`(<[^<>]*>|&(?:amp|lt|gt);)|${sources.join("|")}`, "giu");
  return text.replace(pattern, (found, markup?: string) => markup ?? `\uE000${found}\uE001`);
}

/** What a reader sees in blocks or attachments. */
export function textIn(value: Json, field = ""): string[] {
  if (typeof value === "string") return TEXT_FIELDS.has(field) ? [value] : [];
  if (value === null || typeof value !== "object") return [];
  return Object.entries(value).flatMap(([name, item]) => textIn(item, name));
}
