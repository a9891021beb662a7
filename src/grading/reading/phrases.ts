import { foldTypography } from "../../services/kit/typography.js";
import { type Reading, type Span, type Word, wordsOf } from "./reading.js";

interface Entry<Meaning> {
  readonly keys: readonly string[];
  readonly meanings: Meaning[];
}

export interface Found<Meaning> extends Span {
  readonly meanings: readonly Meaning[];
  readonly words: number;
}

/** What may part two words of one name: not a comma, a bar or a line's end. */
const WITHIN_NAME = /^(?:[ *_`]*|[ *_`]*[-'.@/&:+#()"]{1,2}[ *_`]*)$/;
const LONGEST_GAP = 8;

export const keysOf = (phrase: string): string[] => wordsOf(foldTypography(phrase)).map(({ key }) => key);

export function standsAt(words: readonly Word[], index: number, keys: readonly string[]): boolean {
  return keys.every((key, offset) => words[index + offset]?.key === key);
}

/** Names and what they mean, found in text as whole words, whatever their case and accents. */
export class Phrases<Meaning> {
  readonly #byFirstWord = new Map<string, (Entry<Meaning> & { readonly hasPunctuation: boolean })[]>();

  add(phrase: string, meaning: Meaning): void {
    const keys = keysOf(phrase);
    if (keys.length === 0) return;
    const entries = this.#byFirstWord.get(keys[0]!) ?? [];
    const same = entries.find((entry) => entry.keys.join() === keys.join());
    if (!same) entries.push({ keys, meanings: [meaning], hasPunctuation: /[^\p{L}\p{N} '.@-]/u.test(phrase) });
    else if (!same.meanings.includes(meaning)) same.meanings.push(meaning);
    this.#byFirstWord.set(
      keys[0]!,
      entries.sort((a, b) => b.keys.length - a.keys.length),
    );
  }

  meaningsOf(phrase: string): readonly Meaning[] {
    const keys = keysOf(phrase);
    return this.#byFirstWord.get(keys[0] ?? "")?.find((entry) => entry.keys.join() === keys.join())?.meanings ?? [];
  }

  /** Where names overlap, the longest wins. */
  findIn(reading: Reading): Found<Meaning>[] {
    return reading.once(this, () => {
      const { words, prose } = reading;
      const isJoined = (index: number): boolean => {
        const [from, to] = [words[index]!.end, words[index + 1]!.start];
        return to - from <= LONGEST_GAP && WITHIN_NAME.test(prose.slice(from, to));
      };
      const found: Found<Meaning>[] = [];
      for (let index = 0; index < words.length; index++) {
        const entry = this.#byFirstWord
          .get(words[index]!.key)
          ?.find(
            ({ keys, hasPunctuation }) =>
              standsAt(words, index, keys) &&
              (hasPunctuation || keys.slice(1).every((_, offset) => isJoined(index + offset))),
          );
        if (!entry) continue;
        const { start } = words[index]!;
        index += entry.keys.length - 1;
        found.push({ start, end: words[index]!.end, meanings: entry.meanings, words: entry.keys.length });
      }
      return found;
    });
  }
}
