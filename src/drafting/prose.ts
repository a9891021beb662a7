import { datesIn } from "../grading/reading/dates.js";
import { identifierReader } from "../grading/reading/identifiers.js";
import { numberReader } from "../grading/reading/numbers.js";
import { Reading } from "../grading/reading/reading.js";
import type { IdentifierFacts } from "../grading/reading/identifiers.js";
import type { Json, Row } from "../store/tables.js";
import { piecesOf, type ReferenceTo } from "./conditions.js";
import type { MadeValues } from "./made-values.js";

/** Writes conditions on what people read, which hold however it is set and fail if other candidates are added. */
export class ProseWriter {
  constructor(
    private readonly made: MadeValues,
    private readonly referenceTo: ReferenceTo,
    private readonly facts: IdentifierFacts,
  ) {}

  message(text: string): Json {
    return this.made.within(text).length > 0 ? this.withMadeValues(text) : { says: text };
  }

  answer(text: string): Json {
    if (this.made.within(text).length > 0) return this.withMadeValues(text);
    const reading = new Reading(text);
    const numbers = numberReader([])
      .mentions(reading)
      .map(({ meanings }) => meanings[0]!);
    const dates = datesIn(reading).map(({ meanings }) => meanings[0]!);
    const hasDates = dates.length > 0 && dates.every((date) => /^\d/.test(date));
    const sets = { ...this.identifiers(text), ...(numbers.length > 0 && { numbers }), ...(hasDates && { dates }) };
    const isOnlyNumber = /^-?[\d,.]+$/.test(text) && numbers.length === 1;
    if (isOnlyNumber) return sets;
    return { [Object.keys(sets).length > 0 || !/\d/.test(text) ? "word" : "says"]: text, ...sets };
  }

  private withMadeValues(text: string): Json {
    return { ...(piecesOf(text, this.made, this.referenceTo, "i_contains") as Row), ...this.identifiers(text) };
  }

  private identifiers(text: string): Row {
    const reader = identifierReader([], this.facts);
    const mentions = reader
      .mentions(new Reading(text))
      .filter(({ form, name }) => form !== "loose" && !name.includes("#"));
    const identifiers = [...new Set(mentions.map(({ name }) => name))].map((name) => {
      const ref = this.made.has(name) ? this.referenceTo(name) : undefined;
      return ref === undefined ? name : { ref };
    });
    return identifiers.length > 0 ? { identifiers } : {};
  }
}
