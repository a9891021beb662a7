import { keysOf } from "./phrases.js";

/** Words that say nothing of a text's subject, and those of a placeholder. */
const EMPTY_WORDS = new Set(
  `a an the and or of to in on at by for with from as is are was were be been it its this that i we you he she they s t
  will has have had not so hi hello hey thanks please sorry oops test testing draft wip tbd todo working looking checking
  moment one done`.split(/\s+/),
);
/** However short the final text, a draft may have this many words that it lacks. */
const FEW_WORDS = 5;

/** Every number is the same word here, since a correction is often of a number. */
export function subjectWords(text: string): Set<string> {
  return new Set(keysOf(text).flatMap((key) => (EMPTY_WORDS.has(key) ? [] : /^\d+$/.test(key) ? "0" : key)));
}

/** Whether `draft` could be an earlier try at a text with these words: a third of its own are among them, and few are not. */
export function resembles(draft: string, final: ReadonlySet<string>): boolean {
  const words = [...subjectWords(draft)];
  const novel = words.filter((word) => !final.has(word)).length;
  return novel * 3 <= words.length * 2 && novel <= Math.max(final.size / 2, FEW_WORDS);
}
