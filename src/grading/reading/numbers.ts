import { datesIn, timesIn } from "./dates.js";
import { EMAIL, type Reader, type Reading, type Span, spanOf, without, wordsOf } from "./reading.js";

interface Mention extends Span {
  /** What it may mean, the likeliest first: "9.400" is 9.4 or 9400. */
  readonly meanings: readonly number[];
  /** "More than 5" and "5 or so" do not state 5. */
  readonly vague: boolean;
}

const UNITS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const SMALL = new Map([
  ...UNITS.map((word, value) => [word, value] as const),
  ...TENS.map((word, index) => [word, 20 + 10 * index] as const),
]);
const SCALES = new Map(Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9 }));

const NO_NUMBER =
  /(?<![\p{L}\d])\p{L}[\p{L}\d]{0,30}[-_]\d+|(?<![\d.])\d{1,3}(?:\.\d{1,3}){2,3}(?![\d,])|:(?:[a-z][\w+-]{0,40}|[+-]1|100):/gu;
const DIGITS =
  /(?<![\p{L}\d])(?:EUR|USD|GBP)?((?<![\d-] ?|^|\n)-(?=\d)|^-(?=\d))?(\d{1,3}(?:[, ']\d{3}(?!\d)){1,5}|\d+|(?<!\.)(?=\.\d))(\.\d+|,\d\d(?![\d,]))?(k\b| (?:thousand|million|billion)\b)?/gu;
/** They are not read, but count as a number that nobody asked for. */
const OTHER_DIGITS = /[^\P{Nd}0-9]+/gu;
const NUMBERING = /^ ?(\d{1,3})[.)](?= \S)/gm;
const PRONOUN_BEFORE = /\b(?:that|this|the|no|any|which|each|every|some|last|next|other|another|new|right|good) $/i;
const BOUND_BEFORE =
  /(?:\b(?:at (?:least|most)|(?:more|less|fewer|greater) than|over|under|above|below|up to) |[<≤≥] ?)[*_`€$£]*$/i;
const BOUND_AFTER = /^[*_`]*(?:\+(?! ?\d)| or (?:more|less|fewer|so|above|below)\b)/i;

function numbering(prose: string): Span[] {
  let expected = 1;
  return [...prose.matchAll(NUMBERING)]
    .flatMap((match) => {
      if (Number(match[1]) !== expected && match[1] !== "1") return [];
      expected = Number(match[1]) + 1;
      return [spanOf(match)];
    })
    .filter((_, __, all) => all.length > 1);
}

function inDigits(text: string): Omit<Mention, "vague">[] {
  return Array.from(text.matchAll(DIGITS), (match) => {
    const [, sign = "", whole = "", fraction = "", scale = ""] = match;
    const factor = scale === "k" ? 1e3 : (SCALES.get(scale.trim()) ?? 1);
    const value = (digits: string): number => Number((Number(sign + digits) * factor).toPrecision(15));
    const plain = whole.replace(/\D/g, "");
    const grouped = /^\.\d{3}$/.test(fraction) && whole.length <= 3 ? [value(plain + fraction.slice(1))] : [];
    return { ...spanOf(match), meanings: [value(plain + fraction.replace(",", ".")), ...grouped] };
  });
}

function inWords(text: string): Omit<Mention, "vague">[] {
  const found: { start: number; end: number; total: number; part: number; room: number }[] = [];
  for (const { start, end, key } of wordsOf(text)) {
    const [small, scale] = [SMALL.get(key), SCALES.get(key)];
    if (small === undefined && scale === undefined) continue;
    let number = found.at(-1);
    const gap = number ? text.slice(number.end, Math.min(start, number.end + 8)) : "";
    const joins = number && (/^[ -]$/.test(gap) || (number.room >= 100 && /^(, | and )$/.test(gap)));
    if (!number || !joins || (small !== undefined && small >= number.room)) {
      if (
        key === "one" &&
        (PRONOUN_BEFORE.test(text.slice(Math.max(start - 10, 0), start)) || text.startsWith(" of ", end))
      )
        continue;
      found.push((number = { start, end, total: 0, part: 0, room: 0 }));
    }
    number.end = end;
    // `room` bounds what may follow: "twenty" takes a unit, and "five" takes nothing.
    number.room = scale ?? (small! >= 20 ? 10 : 0);
    number.part = scale ? (number.part || 1) * scale : number.part + small!;
    if (scale && scale >= 1000) [number.total, number.part] = [number.total + number.part, 0];
  }
  return found.map(({ start, end, total, part }) => ({ start, end, meanings: [total + part] }));
}

function scan(reading: Reading): Mention[] {
  const { prose, links } = reading;
  const others = [NO_NUMBER, EMAIL].flatMap((pattern) => Array.from(prose.matchAll(pattern), spanOf));
  const text = without(prose, [...others, ...datesIn(reading), ...timesIn(reading), ...numbering(prose)]);
  const digits = inDigits(text);
  // Of a link, a reader takes in the port at most.
  const ports = links.flatMap(({ url, ...span }) => (url?.port ? [{ ...span, meanings: [Number(url.port)] }] : []));
  const foreign = Array.from(text.matchAll(OTHER_DIGITS), (match) => ({ ...spanOf(match), meanings: [NaN] }));
  return [...digits, ...inWords(without(text, digits)), ...ports, ...foreign]
    .map((mention) => {
      const before = reading.before(mention);
      const isBound = BOUND_BEFORE.test(before) || BOUND_AFTER.test(reading.after(mention));
      return { ...mention, vague: isBound };
    })
    .sort((a, b) => a.start - b.start);
}

export function numberReader(items: readonly string[]): Reader<Mention> {
  const listed = new Map(items.map((item) => [Number(item), item]));
  return {
    mentions: (reading) => reading.once("numbers", () => scan(reading)),
    nameOf({ meanings, vague }) {
      if (vague) return `a bound of ${meanings[0]}`;
      return meanings.map((meaning) => listed.get(meaning)).find((item) => item !== undefined) ?? String(meanings[0]);
    },
  };
}
