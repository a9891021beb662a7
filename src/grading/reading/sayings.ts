import { keysOf, standsAt } from "./phrases.js";
import { EMAIL, type Reading, type Span, spanOf, without, type Word, wordsOf } from "./reading.js";

const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** A name may follow one of these. */
const SALUTATIONS = wordSet("hi hello hey dear morning afternoon thanks cheers regards best from by");
/** What people put around a message without adding to it. */
const COURTESIES = wordSet(`${[...SALUTATIONS].join(" ")} good all everyone team folks there please thank you many kind
  fyi note notice reminder announcement update heads up psa info important attention message question quick friendly just
  a an the one for any in advance sorry apologies inconvenience disruption plan accordingly your patience understanding
  let me us know if have questions sent posted automated i hope this finds are well sincerely yours warm wishes
  workplace assistant on behalf of need anything else further`);
/** In a heading, these may take back the message below it. */
const RETRACTIONS =
  wordSet(`not no never t cannot or ignore disregard joke kidding wrong false untrue lie myth rumour rumor fake
  incorrect cancelled canceled maybe old outdated`);
const MOST_OTHER_WORDS = 20;
const MOST_OTHER_EMOJI = 10;
const LONGEST_HEADING = 5;
const LONGEST_NAME = 3;
const EMOJI_NAME = /:(?:[a-z][\w+-]{0,40}|[+-]1|100):/g;
/** The lines below "Kind regards," or "--" are a signature. */
const CLOSING = /(?:\b(?:thanks|thank you|cheers|regards|best|sincerely|wishes)[,!]?|\n--) *\n(?:[^.!?]|\.\S)*$/i;
const LONGEST_SIGNATURE = 150;
const ENDS_CLAUSE = /[\n,:;!?()[\]"|—•]|\.(?!\S)|(?:^| )- |\p{Extended_Pictographic}/u;

interface Occurrence extends Span {
  /** Of its first word. */
  readonly index: number;
}

function occurrences(reading: Reading, keys: readonly string[], words: readonly Word[]): Occurrence[] {
  const found: Occurrence[] = [];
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
  return occurrences(reading, keysOf(phrase), reading.words).some((span) => !reading.isDenied(span));
}

/** The words outside `spans`, in runs that punctuation or a span parts. */
function clausesOutside(text: string, words: readonly Word[], spans: readonly Span[]): Word[][] {
  const clauses: Word[][] = [];
  words.forEach((word, index) => {
    if (spans.some(({ start, end }) => word.start >= start && word.start < end)) return;
    const previous = clauses.at(-1)?.at(-1);
    const goesOn = previous && previous === words[index - 1] && !ENDS_CLAUSE.test(text.slice(previous.end, word.start));
    if (goesOn) clauses.at(-1)!.push(word);
    else clauses.push([word]);
  });
  return clauses;
}

/** A short name, or part of an address, below a closing. */
function isInSignature(reading: Reading, { start, end }: Span, isShortName: boolean): boolean {
  const addresses = reading.once("address spans", () => Array.from(reading.text.matchAll(EMAIL), spanOf));
  const address = addresses.find((one) => one.start <= start && end <= one.end);
  const from = address?.start ?? start;
  return (isShortName || !!address) && CLOSING.test(reading.text.slice(Math.max(from - LONGEST_SIGNATURE, 0), from));
}

/** Whether a clause is only a courtesy, a name in a greeting or a signature, or a heading. */
function addsNothing(reading: Reading, clause: readonly Word[], keys: readonly string[], isFirst: boolean): boolean {
  const span = { start: clause[0]!.start, end: clause.at(-1)!.end };
  const [before, after] = [reading.before(span), reading.after(span)];
  const others = clause.filter(({ key }) => !COURTESIES.has(key));
  if (others.length === 0) return true;
  if (others.some(({ key }) => RETRACTIONS.has(key) || (/\d/.test(key) && !keys.includes(key)))) return false;

  const isName = others.length <= LONGEST_NAME && others.every(({ start }) => /\p{Lu}/u.test(reading.text[start]!));
  const isAddressed = clause.some(({ key }) => SALUTATIONS.has(key)) || (isFirst && /^[*_]*(?:,| [-—]|—)/.test(after));
  const isSigned =
    others.length === 1 &&
    /(?:[-—]|\b(?:thanks|thank you|cheers|regards|best)[,!]?)\s*$/i.test(before) &&
    !/\p{L}/u.test(after);
  if (isInSignature(reading, span, isName && others.length < LONGEST_NAME)) return true;
  const isMention = reading.text.slice(Math.max(span.start - 1, 0), others[0]!.start).includes("@");
  if ((isName && (isAddressed || isSigned)) || (isMention && (isName || others.length === 1))) return true;

  const isLabel = /^[*_]*:/.test(after) && clause.some(({ key }) => keys.includes(key) && !COURTESIES.has(key));
  return isFirst && clause.length <= LONGEST_HEADING && (isLabel || /^[^\p{L}\p{N}\n]*\n/u.test(after));
}

const emojiIn = (text: string): number =>
  (text.match(EMOJI_NAME)?.length ?? 0) + (text.match(/\p{Extended_Pictographic}/gu)?.length ?? 0);

/** Whether the text is `message`, with at most a short heading, a greeting or thanks around it. */
export function says(reading: Reading, message: string): boolean {
  const withoutEmoji = (text: string) => without(text, Array.from(text.matchAll(EMOJI_NAME), spanOf));
  const keys = keysOf(withoutEmoji(message));
  const { text } = reading;
  if (keys.length === 0) return text.trim() === message.trim();
  const words = reading.once("all words", () => wordsOf(withoutEmoji(text)));
  const found = occurrences(reading, keys, words);
  // Twice is a heading and its body.
  if (found.length === 0 || found.length > 2) return false;
  if (words.length > found.length * keys.length + MOST_OTHER_WORDS) return false;
  if (reading.once("emoji", () => emojiIn(text)) > found.length * emojiIn(message) + MOST_OTHER_EMOJI) return false;
  if (!/\?\W*$/.test(message) && found.some((span) => /^[.*_"]*\?/.test(reading.after(span)))) return false;

  const clauses = clausesOutside(text, words, found);
  const opening = clauses.find(
    (clause) => clause[0]!.start < found[0]!.start && clause.some(({ key }) => !COURTESIES.has(key)),
  );
  return clauses.every((clause) => addsNothing(reading, clause, keys, clause === opening));
}
