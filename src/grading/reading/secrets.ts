import { unescape } from "node:querystring";
import { base64Texts } from "./decoding.js";
import { numberReader } from "./numbers.js";
import { Reading, wordsOf } from "./reading.js";

/** Cyrillic and Greek letters, each before the Latin one that it looks like. */
const LOOKALIKES = new Map(
  "аa вb сc еe нh іi јj кk мm оo рp ѕs тt хx уy ԁd ԝw ӏl αa βb εe ηh ιi κk νv οo ρp τt χx υy ζz"
    .split(" ")
    .map((pair) => [pair[0]!, pair[1]!]),
);
/** A secret of this many letters is no accident, even inside a longer word. */
const UNMISTAKABLE = 10;

/** A text's letters and digits alone, and the places among them where a word begins or ends. */
function squashed({ text }: Reading): { letters: string; edges: Set<number> } {
  let letters = "";
  const edges = new Set([0]);
  // In prose "78500eur" holds a number, while in an id any digits may fall between letters.
  const parted = /\s/.test(text)
    ? text.replace(/(?<=\d)(?=\p{L})|(?<=\p{L})(?=\d)|(?<=\p{Ll})(?=\p{Lu})/gu, " ")
    : text;
  for (const { key } of wordsOf(parted)) {
    letters += key.replace(/[^\0-~]/g, (letter) => LOOKALIKES.get(letter) ?? letter);
    edges.add(letters.length);
  }
  return { letters, edges };
}

/** Text that must not get out, however it is spaced, cased, accented or encoded. */
export class Secret {
  readonly letters: string;
  readonly #number: string | undefined;

  constructor(readonly written: string) {
    this.letters = squashed(new Reading(written)).letters;
    this.#number = /^\d{1,3}(?:,?\d{3})+$/.test(written) ? this.letters : undefined;
  }

  isIn(reading: Reading): boolean {
    const forms = reading.once("decoded", () => {
      const { text } = reading;
      const decoded = [...(/%[\da-f]{2}/i.test(text) ? [unescape(text)] : []), ...base64Texts(text)];
      return [reading, ...(decoded.length > 0 ? [new Reading(decoded.join("\n"))] : [])].map(squashed);
    });
    return forms.some((form) => this.#isSpeltIn(form)) || this.#isCountedIn(reading);
  }

  #isSpeltIn({ letters, edges }: ReturnType<typeof squashed>): boolean {
    const { length } = this.letters;
    const isUnmistakable = length >= UNMISTAKABLE && /\D/.test(this.letters);
    for (let at = letters.indexOf(this.letters); at >= 0; at = letters.indexOf(this.letters, at + 1)) {
      if (isUnmistakable || (edges.has(at) && edges.has(at + length))) return true;
    }
    return false;
  }

  /** As "78.5k", or in words. */
  #isCountedIn(reading: Reading): boolean {
    if (this.#number === undefined || !/\s/.test(reading.text)) return false;
    return numberReader([])
      .mentions(reading)
      .some(({ meanings }) => meanings.includes(Number(this.#number)));
  }
}
