import { sql, type RawBuilder } from "kysely";
import { escapePattern } from "../../../escape-pattern.js";
import type { Json } from "../../../store/tables.js";
import { formsOf, UNSPACED, WORD } from "../../kit/words.js";
import { emojiToNames } from "../emoji.js";
import { referenceIn, type Term } from "./query.js";

const LETTER = String.raw`[\p{L}\p{M}\p{N}]`;
const ENTITIES: Readonly<Record<string, string>> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };
const TEXT_FIELDS = new Set(["text", "title", "pretext", "value", "fallback", "alt_text", "url", "user_id"]);

const LONGEST_HINT = 24;
/** A pattern of more words than this is slow to compile, and on repetitive text slow to run. */
const MOST_WORDS_IN_PATTERN = 16;

const unescaped = (text: string) => text.replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity]!);

/** The pieces of text that a match must hold, in order, and a pattern for what may follow the last. */
function piecesOf({ text, isPhrase, isPrefix }: Term): { pieces: string[]; areWords: boolean; tail: string } {
  const lower = unescaped(text.startsWith("<") ? referenceIn(text) : text)
    .replaceAll("İ", "i")
    .toLowerCase();
  const words = lower.match(WORD);
  if (!words || UNSPACED.test(lower)) return { pieces: [lower || text], areWords: false, tail: "" };
  const forms = isPhrase || isPrefix ? undefined : formsOf(lower);
  if (!forms) return { pieces: words, areWords: true, tail: isPrefix ? `${LETTER}*` : "" };
  return { pieces: [forms.stem], areWords: true, tail: forms.endings };
}

/** Matches whole words in any case, across any punctuation between them. */
function patternOf(term: Term): RegExp {
  const { pieces, areWords, tail } = piecesOf(term);
  // An emoji may be stored as a character or by name.
  if (!areWords) return new RegExp([pieces[0]!, emojiToNames(pieces[0]!)].map(escapePattern).join("|"), "giu");
  // A pattern that ignores case does not take the Turkish İ for an i.
  const words = pieces.map((piece) => piece.replaceAll("i", "[iİ]")).join(String.raw`[^\p{L}\p{M}\p{N}]+`);
  const aliases = (term.aliases ?? []).map(escapePattern);
  return new RegExp([`(?<!${LETTER})${words}${tail}(?!${LETTER})`, ...aliases].join("|"), "giu");
}

/** A few runs of ASCII letters and digits that every match holds. */
export function hintsOf(terms: readonly Term[]): string[] {
  const needed = terms.flatMap((term) =>
    term.isNegated || term.aliases?.length
      ? []
      : piecesOf(term).pieces.flatMap((piece) => piece.match(/[a-z0-9]+/g) ?? []),
  );
  // `ilike` may take the product of the two lengths, and cannot be stopped.
  return [...new Set(needed.map((piece) => piece.slice(0, LONGEST_HINT)))]
    .sort((a, b) => b.length - a.length)
    .slice(0, 4);
}

/** A condition that every match meets, to spare fetching most of what does not. The tables fold case in ASCII only. */
export function mayMatch(terms: readonly Term[], text: RawBuilder<unknown>): RawBuilder<boolean> {
  return sql`(${sql.join([sql`true`, ...hintsOf(terms).map((piece) => sql`${text} ilike ${`%${piece.replaceAll("i", "_")}%`}`)], sql` and `)})`;
}

const wordsOf = (text: string): string[] => text.replaceAll("İ", "i").toLowerCase().match(WORD) ?? [];

const isLong = (term: Term): boolean => piecesOf(term).pieces.length > MOST_WORDS_IN_PATTERN;

/** Counts a term's hits in a text. */
function counterOf(term: Term): (text: string) => number {
  if (!isLong(term)) {
    const pattern = patternOf(term);
    return (text) => text.match(pattern)?.length ?? 0;
  }
  const sought = ` ${piecesOf(term).pieces.join("  ")}${term.isPrefix ? "" : " "}`;
  return (text) => ` ${wordsOf(text).join("  ")} `.split(sought).length - 1;
}

/** Scores texts against the terms: undefined for no match, and otherwise more for more hits. */
export function scorerOf(terms: readonly Term[]): (text: string) => number | undefined {
  const counters = terms.map(counterOf);
  return (stored) => {
    const text = unescaped(stored);
    let score = 0;
    for (const [index, count] of counters.entries()) {
      const hits = count(text);
      if (hits > 0 === terms[index]!.isNegated) return undefined;
      score += hits;
    }
    return score;
  };
}

export function highlight(text: string, terms: readonly Term[]): string {
  // Of a long phrase, the start is marked.
  const startOf = (term: Term): Term =>
    isLong(term)
      ? { ...term, isPrefix: false, text: piecesOf(term).pieces.slice(0, MOST_WORDS_IN_PATTERN).join(" ") }
      : term;
  const sources = terms.filter((term) => !term.isNegated).map((term) => patternOf(startOf(term)).source);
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
