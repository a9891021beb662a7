import { normalized } from "../../services/kit/normal-forms.js";
import { foldTypography } from "../../services/kit/typography.js";

/** A stretch of a text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** `key` is the word in lower case, without accents. */
export interface Word extends Span {
  readonly key: string;
}

/** Reads one kind of thing in texts, for a set that lists some of them. */
export interface Reader<Mention extends Span = Span> {
  mentions(reading: Reading): readonly Mention[];
  /** The listed item that it names, as written there; else any other name for it; undefined if it names nothing. */
  nameOf(mention: Mention): string | undefined;
}

const LINK = /\bhttps?:\/\/[^\s<>|"`)\]]+/gi;
export const EMAIL = /(?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,8}/gi;
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;

// Only words that leave a denial aimed at what follows: "not assigned to Maya", but not "could not find ENG-5".
const BETWEEN =
  "be|been|yet|a|an|the|it|in|on|at|to|with|by|port|number|issue|ticket|use|using|really|actually|currently|" +
  "assigned|passed|sent|forwarded|given|owned";
const DENIAL_BEFORE = new RegExp(
  String.raw`(?:\b(?:(?<!\bif |\bwhy |\bnot )not|never|nor|neither|cannot|except|excluding|no longer|(?:other|rather) than|instead of|(?:anything|everything|all) but)|n't)` +
    String.raw`(?: (?:${BETWEEN})){0,4}[ *_\x60"'@#€$£(\[]*$`,
  "i",
);
const DENIAL_AFTER = /^[ *_`"')\]]*(?:is|was)(?: (?:wrong|incorrect|invalid)|(?: not|n't) (?:it|right|correct))\b/i;
const STRUCK_BEFORE = /(?:^|\s)~~[*_`]*$/;
const NEARBY = 60;

export const plainKey = (text: string): string =>
  /[^\0-~]/.test(text) ? normalized(text, "NFD").replace(/\p{M}/gu, "").toLowerCase() : text.toLowerCase();

export function spanOf(match: RegExpExecArray): Span {
  return { start: match.index, end: match.index + match[0].length };
}

export function wordsOf(text: string): Word[] {
  return Array.from(text.matchAll(WORD), (match) => ({ ...spanOf(match), key: plainKey(match[0]) }));
}

/** Blanks out `spans`, so that every other character keeps its place. */
export function without(text: string, spans: readonly Span[]): string {
  let kept = "";
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (end > kept.length) kept = (kept + text.slice(kept.length, start)).padEnd(end);
  }
  return kept + text.slice(kept.length);
}

/** A text with its typography folded, and what has been read in it so far. */
export class Reading {
  readonly text: string;
  readonly #read = new Map<unknown, unknown>();

  /** `charge` is told the length of each pass over the text. */
  constructor(
    readonly written: string,
    private readonly charge: (characters: number) => void = () => {},
  ) {
    this.text = foldTypography(written);
  }

  once<Value>(key: unknown, read: () => Value): Value {
    if (!this.#read.has(key)) {
      this.charge(this.text.length);
      this.#read.set(key, read());
    }
    return this.#read.get(key) as Value;
  }

  get links(): readonly (Span & { readonly url: URL | null })[] {
    return this.once("links", () =>
      Array.from(this.text.matchAll(LINK), (match) => {
        let end = match[0].length;
        while (".,;:!?'*_".includes(match[0][end - 1]!)) end--;
        const written = match[0].slice(0, end);
        return { start: match.index, end: match.index + end, url: URL.canParse(written) ? new URL(written) : null };
      }),
    );
  }

  /** The text less its links' targets, whose words and digits tell a reader nothing. */
  get prose(): string {
    return this.once("prose", () => without(this.text, this.links));
  }

  get words(): readonly Word[] {
    return this.once("words", () => wordsOf(this.prose));
  }

  before({ start }: Span): string {
    return this.text.slice(Math.max(start - NEARBY, 0), start);
  }

  after({ end }: Span): string {
    return this.text.slice(end, end + NEARBY);
  }

  isDenied(span: Span): boolean {
    const before = this.before(span);
    return DENIAL_BEFORE.test(before) || STRUCK_BEFORE.test(before) || DENIAL_AFTER.test(this.after(span));
  }
}
