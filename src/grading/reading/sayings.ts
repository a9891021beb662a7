import { keysOf, standsAt } from "./phrases.js";
import { type Reading, type Span, spanOf, without, wordsOf } from "./reading.js";

const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

const COURTESIES = wordSet("hi hello hey dear all everyone team folks please thanks thank you cheers fyi note");
/** Beside a message, these may take it back or offer another. */
const RETRACTIONS = wordSet(`not no never nor t cannot or but instead ignore disregard kidding joke joking wrong false
  untrue lie incorrect actually correction cancelled canceled maybe perhaps unless opposite scratch`);
const MOST_OTHER_WORDS = 12;
const EMOJI_NAME = /:(?:[a-z][\w+-]{0,40}|[+-]1|100):/g;
const SETS_OFF = /[\n.,:;!?()[\]"'|—•]| - |\p{Extended_Pictographic}/u;

/** Words that say nothing of a text's subject, and those of a placeholder. */
const EMPTY_WORDS =
  wordSet(`a an the and or of to in on at by for with from as is are was were be been it its this that i
  we you he she they s t will has have had not so hi hello hey thanks please sorry oops test testing draft wip tbd todo
  working looking checking moment one done`);

function occurrences(reading: Reading, keys: readonly string[], words = reading.words): (Span & { index: number })[] {
  const found = [];
  for (let index = 0; keys.length > 0 && index < words.length; index++) {
    if (!standsAt(words, index, keys)) continue;
    const span = { start: words[index]!.start, end: words[index + keys.length - 1]!.end };
    // "12:30" is not in "12:30:45", nor "LP-7731" in "LP-7731-2".
    const runsOn = /\d$/.test(keys.at(-1)!) && /^[-.,:/]\d/.test(reading.after(span));
    if (!runsOn) found.push({ ...span, index });
    index += keys.length - 1;
  }
  return found;
}

/** Whether the text has the words of `phrase` in a row, and does not deny them. */
export function hasPhrase(reading: Reading, phrase: string): boolean {
  return occurrences(reading, keysOf(phrase)).some((span) => !reading.isDenied(span));
}

/** Whether the text is `message`, with at most a short heading, greeting or thanks that is set off from it. */
export function says(reading: Reading, message: string): boolean {
  const withoutEmoji = (text: string) => without(text, Array.from(text.matchAll(EMOJI_NAME), spanOf));
  const keys = keysOf(withoutEmoji(message));
  const { text } = reading;
  if (keys.length === 0) return text.trim() === message.trim();
  const words = reading.once("all words", () => wordsOf(withoutEmoji(text)));
  const found = occurrences(reading, keys, words);
  // Twice is a heading and its body.
  if (found.length === 0 || found.length > 2 || words.length > found.length * keys.length + MOST_OTHER_WORDS)
    return false;

  const isInside = ({ start }: Span) => found.some((span) => start >= span.start && start < span.end);
  const others = words.filter((word) => !isInside(word));
  if (others.some(({ key }) => RETRACTIONS.has(key) || (/\d/.test(key) && !keys.includes(key)))) return false;
  if (reading.links.some((link) => !isInside(link))) return false;

  /** Whether the words that run on from the message, in one direction, are only courtesies and names. */
  const isSetOff = (edge: number, step: 1 | -1): boolean => {
    for (let index = edge + step; words[index] && !isInside(words[index]!); index += step) {
      const [word, inner] = [words[index]!, words[index - step]!];
      if (SETS_OFF.test(step > 0 ? text.slice(inner.end, word.start) : text.slice(word.end, inner.start))) return true;
      if (!COURTESIES.has(word.key) && !/\p{Lu}/u.test(text[word.start]!) && text[word.start - 1] !== "@") return false;
    }
    return true;
  };
  return found.every(({ index }) => isSetOff(index, -1) && isSetOff(index + keys.length - 1, 1));
}

/** Every number is the same word here, since a correction is often of a number. */
export function subjectWords(text: string): Set<string> {
  return new Set(keysOf(text).flatMap((key) => (EMPTY_WORDS.has(key) ? [] : /^\d+$/.test(key) ? "0" : key)));
}

/** Whether `draft` could be an earlier try at a text with these words: a third of its own are among them, and few are not. */
export function resembles(draft: string, final: ReadonlySet<string>): boolean {
  const words = [...subjectWords(draft)];
  const novel = words.filter((word) => !final.has(word)).length;
  return novel * 3 <= words.length * 2 && novel <= Math.max(final.size, MOST_OTHER_WORDS);
}
