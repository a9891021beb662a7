import { addressReader, type Candidate, choiceReader } from "../reading/choices.js";
import { dateReader, timeReader } from "../reading/dates.js";
import { identifierReader, isIdentifier } from "../reading/identifiers.js";
import { numberReader } from "../reading/numbers.js";
import { keysOf } from "../reading/phrases.js";
import type { Reader } from "../reading/reading.js";
import type { Texts } from "../reading/texts.js";
import { asNumber } from "./values.js";

/** A kind of thing that a text can name. */
export interface SetKind {
  /** Completes "expected ...". */
  readonly example: string;
  accepts(item: string): boolean;
  reader(items: readonly string[], texts: Texts, among: readonly Candidate[]): Reader;
}

const hasWords = (item: string): boolean => keysOf(item).length > 0;

export const SET_KINDS: Readonly<Record<string, SetKind>> = {
  identifiers: { example: "an identifier such as ENG-12 or #12", accepts: isIdentifier, reader: identifierReader },
  people: {
    example: "a person's full name, address or id",
    accepts: hasWords,
    reader: (items, texts) => texts.directory.reader(items),
  },
  numbers: { example: "a number", accepts: (item) => asNumber(item) !== undefined, reader: numberReader },
  dates: {
    example: "a date such as 2026-04-14",
    accepts: (item) => /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$/.test(item),
    reader: dateReader,
  },
  times: {
    example: 'a time such as "15:30"',
    accepts: (item) => /^([01]\d|2[0-3]):[0-5]\d$/.test(item),
    reader: timeReader,
  },
  addresses: {
    example: "an email address",
    accepts: (item) => /^[^\s@]+@[^\s@]+\.[^\s@]+$/.test(item),
    reader: addressReader,
  },
  choices: { example: "a name", accepts: hasWords, reader: (items, _texts, among) => choiceReader(items, among) },
};
