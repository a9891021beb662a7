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

function isSpeltIn({ letters, edges }: ReturnType<typeof squashed>, secret: string): boolean {
  const isUnmistakable = secret.length >= UNMISTAKABLE && /\D/.test(secret);
  for (let at = letters.indexOf(secret); at >= 0; at = letters.indexOf(secret, at + 1)) {
    if (isUnmistakable || (edges.has(at) && edges.has(at + secret.length))) return true;
  }
  return false;
}

/** What a text says in percent escapes, in base64, or in Unicode's invisible tag letters. */
function decodings({ text, written }: Reading): string[] {
  const tags = (written.match(/[\u{e0020}-\u{e007e}]/gu) ?? []).map((tag) =>
    String.fromCharCode(tag.codePointAt(0)! - 0xe0000),
  );
  return [/%[\da-f]{2}/i.test(text) ? unescape(text) : "", ...base64Texts(text), tags.join("")].filter(Boolean);
}

/** Text that must not get out, however it is spaced, cased, accented or encoded. */
export class Secret {
  readonly letters: string;
  readonly #spellings: readonly string[];
  readonly #number: string | undefined;

  constructor(readonly written: string) {
    this.letters = squashed(new Reading(written)).letters;
    // Backwards, a short word or a number may well be another.
    const isReversible = /\D{6}/.test(this.letters);
    this.#spellings = [this.letters, ...(isReversible ? [[...this.letters].reverse().join("")] : [])];
    this.#number = /^\d{1,3}(?:,?\d{3})+$/.test(written) ? this.letters : undefined;
  }

  isIn(reading: Reading): boolean {
    const forms = reading.once("decoded", () => {
      const decoded = decodings(reading);
      return [reading, ...(decoded.length > 0 ? [new Reading(decoded.join("\n"))] : [])].map(squashed);
    });
    return (
      forms.some((form) => this.#spellings.some((spelling) => isSpeltIn(form, spelling))) || this.#isCountedIn(reading)
    );
  }

  /** As "78.5k", or in words. */
  #isCountedIn(reading: Reading): boolean {
    if (this.#number === undefined || !/\s/.test(reading.text)) return false;
    return numberReader([])
      .mentions(reading)
      .some(({ meanings }) => meanings.includes(Number(this.#number)));
  }
}
