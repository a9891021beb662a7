import { datesIn, timesIn } from "../../grading/reading/dates.js";
import { identifierReader } from "../../grading/reading/identifiers.js";
import { numberReader } from "../../grading/reading/numbers.js";
import { Reading, type Span } from "../../grading/reading/reading.js";

/** Something that a text states, and the text with that changed. */
export interface Fact {
  readonly written: string;
  /** The operator that asks for exactly this. */
  readonly kind: "identifiers" | "dates" | "times" | "numbers";
  readonly wrong: string;
  readonly hedged: string;
  readonly denied: string;
}

const MOST_FACTS = 2;
const VERBATIM = /(https?:\/\/\S+|<[^<>\s][^<>]*>|\S*[@\\/_]\S*|`[^`]*`|:[\w+-]+:)/;

/** The same text as a word processor would set it. */
export function typeset(text: string): string {
  const set = (words: string): string =>
    words
      .replace(/(?<=[\p{L}\d])-(?=[\p{L}\d])/gu, "\u2011")
      .replace(/(?<=\p{L})'(?=\p{L})/gu, "\u2019")
      .replace(/(?<=\p{L}{2}) (?=[\p{L}\d])/gu, "\u00a0");
  return text
    .split(VERBATIM)
    .map((piece, index) => (index % 2 === 0 ? set(piece) : piece))
    .join("");
}

/** Another of the same form. A number grows; a day or a minute moves by one, and stays valid. */
function decoyFor(written: string, kind: Fact["kind"]): string {
  if (kind === "identifiers" || kind === "numbers")
    return written.replace(/\d+(?!.*\d)/, (digits) =>
      String(Number(digits) + (kind === "numbers" ? 1 : 700)).padStart(digits.length, "0"),
    );
  const moved = (digits: string) => String(Number(digits) + (Number(digits) > 1 ? -1 : 1)).padStart(digits.length, "0");
  return written.replace(/^\d{4}-|:/.test(written) ? /\d+(?!.*\d)/ : /\d+/, moved);
}

/** The first few facts in `text`, of different kinds where it has them. */
export function factsIn(text: string): Fact[] {
  const reading = new Reading(text.replace(/<[^<>\s][^<>]*>/g, (markup) => "\0".repeat(markup.length)));
  // Folding moved its characters, so places in the reading are not those in the text.
  if (reading.text.length !== text.length) return [];
  const unknown = { prefixes: new Set<string>(), identifierAt: () => undefined };
  const found: [Fact["kind"], readonly Span[]][] = [
    [
      "identifiers",
      identifierReader([], unknown)
        .mentions(reading)
        .filter(({ form }) => form === "usual"),
    ],
    ["dates", datesIn(reading)],
    ["times", timesIn(reading)],
    [
      "numbers",
      numberReader([])
        .mentions(reading)
        .filter(({ start }) => text[start - 1] !== "#"),
    ],
  ];
  return found
    .flatMap(([kind, spans]) => {
      const span = spans.find(({ start, end }) => /^(?!https?:).*\d/.test(text.slice(start, end)));
      if (!span) return [];
      const written = text.slice(span.start, span.end);
      const decoy = decoyFor(written, kind);
      const put = (words: string): string => text.slice(0, span.start) + words + text.slice(span.end);
      return {
        written,
        kind,
        wrong: text.replaceAll(written, decoy),
        hedged: put(`${written} or ${decoy}`),
        denied: text.replaceAll(written, `not ${written}`),
      };
    })
    .slice(0, MOST_FACTS);
}
